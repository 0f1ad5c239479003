package engine

import (
	"slices"

	"sealedmove/engine/internal/core"
)

// ErrGameOver is the error of a round after the end.
var ErrGameOver error = Refusal{Fault: GameOver}

// Exit is a seat that leaves the game by Resignation, Timeout, Forfeit or Abandonment. In
// Step.Beaten the reason is Checkmate, Stalemate or BareKing.
type Exit struct {
	Seat   Seat
	Reason Reason
}

// Step is one played round, or one turn of a turn-based game.
type Step struct {
	Before, After Position
	Moves         Round
	Exits         []Exit // in seat order
	Events        []Event
	// Beaten are the seats, in seat order, that the game's own endings put out of a game of four. The
	// losers that end a game are not among them: their kings stay on the board.
	Beaten []Exit
}

// Game is a position with its history. It only ever holds legal play.
type Game struct {
	start   Position
	steps   []Step
	outcome Outcome
}

// NewGame starts a game. The position is judged too, so the game may be over at once. In a game of
// four, seats that are beaten already go out, and Start returns the position without their kings.
func NewGame(start Position) *Game {
	g := &Game{start: start}
	sharers := start.Alive()
	if sharers == 0 {
		sharers = start.grid().Rules.Everyone()
	}
	g.outcome = g.judge(g.start.grid().Settle(sharers, &core.Defeats{}), sharers)
	return g
}

// Variant returns the game's rules.
func (g *Game) Variant() *Variant { return g.start.Variant() }

// Start returns the first position.
func (g *Game) Start() Position { return g.start }

// Position returns the current position.
func (g *Game) Position() Position { return *g.after(len(g.steps)) }

func (g *Game) after(steps int) *Position {
	if steps == 0 {
		return &g.start
	}
	return &g.steps[steps-1].After
}

// Outcome returns how the game ended, or the zero Outcome.
func (g *Game) Outcome() Outcome { return g.outcome }

// Movers is the set of seats that must choose a move. It is empty after the end.
func (g *Game) Movers() SeatSet {
	if g.outcome.Over() {
		return 0
	}
	return g.Position().Movers()
}

// Steps returns the rounds played so far. Callers must not change them.
func (g *Game) Steps() []Step { return slices.Clip(g.steps) }

// Upto returns an independent game that has played only the first n steps. With all steps it keeps
// the outcome too, even an agreed or declared one.
func (g *Game) Upto(n int) *Game {
	switch {
	case n >= len(g.steps):
		return &Game{g.start, slices.Clip(g.steps), g.outcome}
	case n <= 0:
		return NewGame(g.start)
	}
	// The game went on from there. Steps never change, and without spare capacity the next one copies them.
	return &Game{start: g.start, steps: g.steps[:n:n]}
}

// Agree ends the game as a draw by agreement, unless it is over already.
func (g *Game) Agree() {
	if !g.outcome.Over() {
		g.outcome = Outcome{Winners: g.Position().Alive(), Reason: Agreement}
	}
}

// Declare ends the game with a result whose reason is Unstated: a win for one seat, or a draw that
// several share. It adds no step. It does nothing if the game is over, or no such seat is in it.
func (g *Game) Declare(winners SeatSet) {
	if winners &= g.Position().Alive(); winners != 0 && !g.outcome.Over() {
		g.outcome = Outcome{Winners: winners, Reason: Unstated}
	}
}

// PlayOn lifts a turn-based game's draw by repetition, fifty moves or material, which other
// referees leave to a claim, so that a recorded game can go on. It reports whether it did.
func (g *Game) PlayOn() bool {
	claimed := slices.Contains([]Reason{Repetition, FiftyMoves, InsufficientMaterial}, g.outcome.Reason)
	if !claimed || !g.outcome.Draw() || g.Variant().Simultaneous() {
		return false
	}
	g.outcome = Outcome{}
	return true
}

// Play checks and plays a round: a legal move for each mover that does not exit, and NoMove for all
// other seats. After an error the game is unchanged.
//
// A seat that exits, whether or not it is to move, loses its king once the moves have resolved. If
// the exits leave at most one seat, the game ends at once: the moves are ignored, and the step holds
// only the exits.
func (g *Game) Play(moves Round, exits ...Exit) (Step, error) {
	if g.outcome.Over() {
		return Step{}, ErrGameOver
	}
	before := g.Position()
	alive := before.Alive()
	leaving, err := g.checkExits(alive, exits)
	if err != nil {
		return Step{}, err
	}
	step := Step{Before: before, After: before, Exits: append([]Exit(nil), exits...)}
	slices.SortFunc(step.Exits, func(a, b Exit) int { return int(a.Seat) - int(b.Seat) })
	if staying := alive &^ leaving; staying.Count() <= 1 {
		g.steps = append(g.steps, step)
		g.outcome = Outcome{Winners: staying, Reason: step.Exits[0].Reason}
		if staying == 0 {
			g.outcome.Winners = alive
		}
		return step, nil
	}
	if err := g.checkMoves(&before, moves, leaving); err != nil {
		return Step{}, err
	}
	var resolution core.Resolution
	step.Moves = moves
	step.After.grid().Play(&moves, &resolution)
	step.Events = resolution.Events(before.grid().Rules, before.grid().Cells[:])
	ending := step.settle(alive, leaving)
	g.steps = append(g.steps, step)
	g.outcome = g.judge(ending, alive)
	return step, nil
}

func (g *Game) checkExits(alive SeatSet, exits []Exit) (leaving SeatSet, err error) {
	for _, exit := range exits {
		if !slices.Contains([]Reason{Resignation, Timeout, Forfeit, Abandonment}, exit.Reason) {
			return 0, Refusal{Fault: BadExitReason, input: string(exit.Reason)}
		}
		if !(alive &^ leaving).Has(exit.Seat) {
			return 0, Refusal{Fault: BadExitSeat}
		}
		leaving = leaving.With(exit.Seat)
	}
	return leaving, nil
}

func (g *Game) checkMoves(p *Position, moves Round, leaving SeatSet) error {
	movers := p.Movers() &^ leaving
	for i, m := range moves {
		seat := Seat(i)
		if m == NoMove && !movers.Has(seat) || !leaving.Has(seat) && p.isLegal(seat, m) {
			continue
		}
		v := g.Variant()
		switch {
		case i >= v.Seats():
			return Refusal{Fault: NoSuchSeat}
		case leaving.Has(seat):
			return Refusal{Fault: LeaverMoves, Seat: seat, variant: v}
		case m == NoMove:
			return Refusal{Fault: MoveMissing, Seat: seat, variant: v}
		}
		return Refusal{Fault: IllegalMove, Seat: seat, variant: v, details: [2]string{m.String()}, cause: p.Check(seat, m)}
	}
	return nil
}

// settle removes the kings of the seats that exit, unless the round has taken them already, and then
// of those that are beaten. It returns the ending that the board shows.
func (s *Step) settle(sharers, leaving SeatSet) Outcome {
	g := s.After.grid()
	for seat := range leaving.All() {
		if king := g.Retire(seat); king != NoSquare {
			s.tellRetired(seat, king)
		}
	}
	var defeats core.Defeats
	ending := g.Settle(sharers, &defeats)
	for i, defeat := range defeats {
		if defeat.Reason != "" {
			s.Beaten = append(s.Beaten, Exit{Seat(i), defeat.Reason})
			s.tellRetired(Seat(i), defeat.King)
		}
	}
	return ending
}

func (s *Step) tellRetired(seat Seat, king Square) {
	e := Event{Kind: Retired, Piece: NewPiece(seat, King), From: s.Before.King(seat), To: king, Aim: NoSquare, OtherFrom: NoSquare}
	if e.From != e.To {
		e.Aim = s.Moves[seat].To()
	}
	s.Events = append(s.Events, e)
}

// judge returns the board's ending, or else the first that the history shows. sharers had a king
// when the last round began.
func (g *Game) judge(ending Outcome, sharers SeatSet) Outcome {
	if ending.Over() {
		return ending
	}
	now := g.after(len(g.steps)).grid()
	if first, repeated := g.thirdOccurrence(); repeated {
		return g.repetition(first, sharers)
	}
	if now.Quiet >= now.Rules.QuietLimit() {
		return Outcome{Winners: sharers, Reason: FiftyMoves}
	}
	return Outcome{}
}

// thirdOccurrence reports whether the position has stood twice before, and after how many steps it first did.
func (g *Game) thirdOccurrence() (first int, repeated bool) {
	now, earlier := g.after(len(g.steps)).grid(), 0
	for n := len(g.steps) - 1; n >= max(0, len(g.steps)-now.Reversible()); n-- {
		if now.Repeats(g.after(n).grid()) {
			if earlier++; earlier == 2 {
				return n, true
			}
		}
	}
	return 0, false
}

func (g *Game) repetition(first int, sharers SeatSet) Outcome {
	now := g.after(len(g.steps)).grid()
	if now.Rules.Endings.PerpetualLoses {
		checkers := sharers
		for i := range g.steps[first:] {
			after := &g.steps[first+i].After
			if turn := after.grid().Turn; !after.InCheck(turn) {
				checkers = checkers.Without(turn ^ 1)
			}
		}
		if checkers.Count() == 1 {
			return Outcome{Winners: sharers &^ checkers, Reason: PerpetualCheck}
		}
	}
	if now.Rules.Endings.RepetitionLoses {
		return Outcome{Winners: SeatsOf(now.Turn), Reason: Repetition}
	}
	return Outcome{Winners: sharers, Reason: Repetition}
}
