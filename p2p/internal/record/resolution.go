package record

import (
	"slices"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/wire"
)

// resolution is one way in which a round's messages resolve it. Honest play gives one. Races and
// cheats can give several, and Record.resolve picks among them.
type resolution struct {
	// gone left by a motion.
	gone  engine.SeatSet
	exits []engine.Exit
	moves engine.Round
	ran   [engine.MaxSeats]time.Duration
	draw  bool
	// ends means that the exits end the game and no move is played.
	ends bool
	// outright means that resignations and flags end it, whatever else was signed.
	outright bool
	// conceded means that a concession stands in for a resignation.
	conceded bool
	// used counts the actions that the resolution rests on.
	used   int
	digest wire.Hash
}

// choice is at most one action of each seat.
type choice [engine.MaxSeats]*Act

// resolutions returns every way in which the round resolves without the seats in gone.
func (state *RoundState) resolutions(gone engine.SeatSet) []*resolution {
	var found []*resolution
	state.eachChoice(state.Live&^gone, choice{}, func(c choice) {
		way := state.decide(gone, c)
		if way == nil {
			return
		}
		way.digest = state.digest(way)
		if i := slices.IndexFunc(found, func(o *resolution) bool { return o.digest == way.digest }); i >= 0 {
			known := found[i]
			known.outright, known.conceded = known.outright || way.outright, known.conceded || way.conceded
			known.used = max(known.used, way.used)
			return
		}
		found = append(found, way)
	})
	if gone == 0 && state.draw != nil {
		found = append(found, state.draw)
	}
	return found
}

// agreedDraw returns the draw that the round's messages agree on, or nil. A cheat's agreement
// closes one only if an honest seat built on that before it knew; next are the next round's acts.
func (state *RoundState) agreedDraw(next []*Act) *resolution {
	closers := state.Signed(wire.Agree) & state.Movers
	if closers == 0 || !state.AllOfferDraw() {
		return nil
	}
	way := &resolution{draw: true}
	way.digest = state.digest(way)
	builtOn := slices.ContainsFunc(next, func(a *Act) bool { return a.Prev == way.digest && (state.Live &^ state.Cheats).Has(a.Seat) })
	if closers&^state.Cheats == 0 && !builtOn {
		return nil
	}
	return way
}

func (state *RoundState) eachChoice(seats engine.SeatSet, c choice, visit func(choice)) {
	for seat := range seats.All() {
		actions := state.actions(seat)
		if concession := state.concession(seat); concession != nil {
			actions = append(actions, concession)
		}
		for _, action := range append(actions, nil) {
			c[seat] = action
			state.eachChoice(seats.Without(seat), c, visit)
		}
		return
	}
	visit(c)
}

func (state *RoundState) decide(gone engine.SeatSet, c choice) *resolution {
	way := resolution{gone: gone}
	staying := state.Live &^ gone
	for seat := range state.Live.All() {
		switch action := c[seat]; {
		case gone.Has(seat):
			way.exits = append(way.exits, engine.Exit{Seat: seat, Reason: state.exitReason(seat)})
		case action != nil:
			way.used++
			way.conceded = way.conceded || action.Kind == wire.Result
			if state.leaves(action) {
				staying = staying.Without(seat)
				way.exits = append(way.exits, state.exitBy(action))
			}
		}
	}
	if staying.Count() <= 1 {
		return state.decideByExits(way, staying, c)
	}
	if way.conceded {
		return nil // The others play on, and may have used the seat's sealed move already.
	}
	var view ActionIDs
	for seat := range (state.Movers &^ gone).All() {
		if c[seat] == nil {
			return nil
		}
		view[seat] = c[seat].ID
	}
	for seat := range (state.Movers & staying).All() {
		i := slices.IndexFunc(state.acts, func(a *Act) bool {
			return a.Seat == seat && state.revealed(a) != engine.NoMove && state.agree(a.Actions, view, gone)
		})
		if i < 0 {
			return nil
		}
		way.moves[seat], way.ran[seat] = state.revealed(state.acts[i]), state.setup.Ran(c[seat])
	}
	return &way
}

// decideByExits ends the game when at most one seat stays. Flags rank by when they fell, which
// is by the time that was left, since all clocks of a round start together; never by arrival.
func (state *RoundState) decideByExits(way resolution, staying engine.SeatSet, c choice) *resolution {
	const resigned, dropped = -2, -1
	latest, last := time.Duration(resigned), engine.SeatSet(0)
	for _, exit := range way.exits {
		at := time.Duration(dropped)
		switch {
		case exit.Reason == engine.Resignation:
			at = resigned
		case !way.gone.Has(exit.Seat):
			at = state.Left[exit.Seat]
		}
		if at > latest {
			latest, last = at, 0
		}
		if at == latest {
			last = last.With(exit.Seat)
		}
	}
	way.ends, way.outright = true, way.gone == 0
	for seat := range (staying & state.Movers).All() {
		if state.timed() && state.Left[seat] <= latest {
			if c[seat] == nil {
				return nil // Its flag may have fallen first.
			}
			way.outright = false
		}
	}
	if staying == 0 && last.Count() == 1 {
		way.exits = slices.DeleteFunc(way.exits, func(exit engine.Exit) bool { return last.Has(exit.Seat) })
	}
	return &way
}

// digest is what the next round's messages repeat. Once a motion is involved it leaves out why
// seats left, because a dropped seat's own flag may yet arrive.
func (state *RoundState) digest(way *resolution) wire.Hash {
	const stays, resigns, flags, isDropped = 0, 1, 2, 3
	var fates [engine.MaxSeats]uint8
	for _, exit := range way.exits {
		switch {
		case way.gone != 0:
			fates[exit.Seat] = isDropped
		case exit.Reason == engine.Resignation:
			fates[exit.Seat] = resigns
		default:
			fates[exit.Seat] = flags
		}
	}
	w := make(wire.Writer, 0, 96).Fixed(state.Prev[:]).U32(uint32(state.Round)).Bool(way.draw)
	for seat := range state.setup.Seats {
		move := ""
		if fates[seat] == stays && way.moves[seat] != engine.NoMove {
			move = way.moves[seat].String()
		}
		w = w.U8(fates[seat]).Text(move).Millis(way.ran[seat])
	}
	return wire.Sum("round", w)
}

// apply plays a resolution on game, which stands at the start of this round, and returns the start of the next.
// An agreed draw is no step, and leaves game as it is.
func (state *RoundState) apply(way *resolution, game *engine.Game) (RoundStart, error) {
	if !way.draw {
		if _, err := game.Play(way.moves, way.exits...); err != nil {
			return RoundStart{}, err
		}
	}
	next := RoundStart{Round: state.Round + 1, Prev: way.digest, Position: game.Position(), Left: state.Left,
		Live: game.Position().Alive(), Movers: game.Movers(), Over: way.draw || game.Outcome().Over()}
	if next.Over {
		next.Live, next.Movers = state.Live, 0
	}
	for seat := range state.Movers.All() {
		if way.moves[seat] != engine.NoMove {
			next.Left[seat] = state.setup.Clock().AfterLock(state.Left[seat], way.ran[seat])
		}
	}
	for _, exit := range way.exits {
		if exit.Reason == engine.Timeout {
			next.Left[exit.Seat] = 0
		}
	}
	return next, nil
}
