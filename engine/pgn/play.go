package pgn

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"sealedmove/engine"
)

// play checks a draft against each rule set that it may mean. If none fits, the fault reported is
// that of the one which got furthest.
func (d *draft) play() (*Game, *Error) {
	variants, err := ruleSets(d.tags)
	if err != nil {
		return nil, &Error{Line: d.line, Cause: err}
	}
	var fault *Error
	furthest := -1
	for _, v := range variants {
		r := replay{variant: v, comments: map[int][]string{}}
		if err := r.run(d); err == nil {
			return r.result(d), nil
		} else if r.steps > furthest {
			fault, furthest = err, r.steps
		}
	}
	return nil, fault
}

// replay plays a draft's moves under one rule set.
type replay struct {
	variant  *engine.Variant
	game     *engine.Game
	steps    int
	comments map[int][]string

	// The round being collected.
	round engine.Round
	seats int // how many have had their word
	exits []engine.Exit
}

func (r *replay) run(d *draft) *Error {
	start := r.variant.Start()
	if fen := tagValue(d.tags, tagFEN); fen != "" {
		var err error
		if start, err = r.variant.ParsePosition(fen); err != nil {
			return &Error{Line: d.line, Cause: errors.New("bad FEN tag: " + err.Error())}
		}
	}
	r.game = engine.NewGame(start)
	line := d.line
	for _, it := range d.items {
		line = it.line
		if move, err := r.take(it); err != nil {
			return &Error{Line: line, Move: move, Cause: err}
		}
	}
	if err := r.end(d); err != nil {
		return &Error{Line: max(line, d.resultLine), Cause: err}
	}
	return nil
}

// take returns the move's label with an error that is about a move.
func (r *replay) take(it item) (label string, err error) {
	switch it.kind {
	case moveItem:
		if err = r.move(it.text); err != nil {
			label = moveNumber(r.game.Position()) + " " + clip(it.text)
		}
	case commentItem:
		after := r.steps
		if r.seats > 0 || len(r.exits) > 0 {
			after++
		}
		r.comments[after] = append(r.comments[after], it.text)
	case exitItem:
		err = r.exit(it.text)
	case faultItem:
		err = it.err
	}
	return label, err
}

func (r *replay) move(text string) error {
	if outcome := r.game.Outcome(); outcome.Over() && !r.game.PlayOn() {
		return errors.New("the game has already ended by " + string(outcome.Reason))
	}
	position := r.game.Position()
	seat, words := engine.Seat(r.seats), r.variant.Seats()
	if !r.variant.Simultaneous() {
		for seat = range position.Movers().All() {
			words = 1
		}
	}
	name := r.variant.SeatName(seat)
	switch moves := position.Movers().Has(seat) && !r.leaving(seat); {
	case !moves && text != noMove:
		return errors.New(name + " is out of the game, so its move must be written " + noMove)
	case moves && text == noMove:
		return errors.New(name + " must move: there is no passing")
	case moves:
		move, err := position.ParseSAN(seat, text)
		if err != nil && words > 1 {
			return errors.New("for " + name + ": " + err.Error())
		} else if err != nil {
			return err
		}
		r.round[seat] = move
	}
	if r.seats++; r.seats < words {
		return nil
	}
	return r.step()
}

func (r *replay) step() error {
	if _, err := r.game.Play(r.round, r.exits...); err != nil {
		return err
	}
	r.round, r.seats, r.exits = engine.Round{}, 0, nil
	r.steps++
	return nil
}

func (r *replay) leaving(seat engine.Seat) bool {
	return slices.ContainsFunc(r.exits, func(exit engine.Exit) bool { return exit.Seat == seat })
}

// exit takes the inside of an exit command, such as "blue timeout".
func (r *replay) exit(text string) error {
	name, reason, _ := strings.Cut(oneLine(text), " ")
	_, known := terminations[engine.Reason(reason)]
	for seat := range engine.Seat(r.variant.Seats()) {
		if known && name == r.variant.SeatName(seat) && !r.leaving(seat) {
			r.exits = append(r.exits, engine.Exit{Seat: seat, Reason: engine.Reason(reason)})
			return nil
		}
	}
	return errors.New("the exit " + strconv.Quote(clip(text)) +
		" must name a seat once, then resignation, timeout, abandonment or forfeit")
}

// end brings the game to the result that the file states, which the board alone may not show.
func (r *replay) end(d *draft) error {
	if r.seats > 0 {
		return errors.New("the last round has no move for " + r.variant.SeatName(engine.Seat(r.seats)))
	}
	stated, err := d.statedResult()
	if err != nil || isDisputed(d.tags) {
		return err // The first release wrote the claimed result into a disputed game. It does not count.
	}
	outcome := r.game.Outcome()
	if len(r.exits) > 0 || stated != undecided && stated != scoreOf(r.variant, outcome) {
		if !outcome.Over() || r.game.PlayOn() {
			if err := r.endOffBoard(stated, exitReason(tagValue(d.tags, tagTermination))); err != nil {
				return err
			}
		}
	}
	outcome = r.game.Outcome()
	if reached := scoreOf(r.variant, outcome); stated != undecided && stated != reached {
		return errors.New("the result is given as " + clip(string(stated)) + ", but the game ends " + string(reached) + " by " + string(outcome.Reason))
	}
	return nil
}

func (r *replay) endOffBoard(stated score, reason engine.Reason) error {
	if len(r.exits) == 0 {
		position := r.game.Position()
		losers := position.Alive() & stated.losers()
		if losers == 0 && reason == engine.Timeout {
			losers = position.Alive() // elsewhere a flag draws against a side that cannot mate
		}
		if losers == 0 {
			r.game.Agree()
			return nil
		}
		for seat := range losers.All() {
			r.exits = append(r.exits, engine.Exit{Seat: seat, Reason: reason})
		}
	}
	return r.step()
}

func (d *draft) statedResult() (score, error) {
	tagged, ok := parseScore(typeset.Replace(strings.ReplaceAll(tagValue(d.tags, tagResult), " ", "")))
	switch {
	case d.result == "" && !ok:
		return undecided, nil
	case !ok || tagged == undecided && d.result != "":
		return d.result, nil
	case d.result == "" || d.result == undecided || d.result == tagged:
		return tagged, nil
	}
	return "", errors.New("the Result tag says " + clip(string(tagged)) + ", but the moves end with " + clip(string(d.result)))
}

// terminations are the standard values of the Termination tag for each way of leaving a game.
var terminations = map[engine.Reason]string{
	engine.Resignation: "normal",
	engine.Timeout:     "time forfeit",
	engine.Abandonment: "abandoned",
	engine.Forfeit:     "rules infraction",
}

// exitReason also understands sentences such as "Anna won on time", in which a name may hold any word.
func exitReason(termination string) engine.Reason {
	termination = strings.ToLower(termination)
	if _, how, ok := strings.Cut(termination, " won "); ok {
		termination = how
	}
	switch {
	case strings.Contains(termination, "time"):
		return engine.Timeout
	case strings.Contains(termination, "abandon"):
		return engine.Abandonment
	case strings.Contains(termination, "infraction"), strings.Contains(termination, "forfeit"):
		return engine.Forfeit
	}
	return engine.Resignation
}

func (r *replay) result(d *draft) *Game {
	game := &Game{Tags: slices.DeleteFunc(d.tags, derived), Play: r.game}
	if game.Disputed() {
		game.Tags = slices.DeleteFunc(game.Tags, func(tag Tag) bool { return strings.EqualFold(tag.Name, tagTermination) })
	}
	if len(r.comments) > 0 {
		game.Comments = make(map[int]string, len(r.comments))
	}
	for after, parts := range r.comments {
		game.Comments[after] = strings.Join(parts, " ")
	}
	return game
}
