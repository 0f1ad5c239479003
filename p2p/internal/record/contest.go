package record

import (
	"bytes"
	"cmp"
	"slices"

	"sealedmove/engine"
	"sealedmove/p2p/internal/wire"
)

// This file chooses among the resolutions of a contested round. docs/protocol.md has the same steps as pseudocode.

// lookahead is how many later rounds can show who built on a resolution. In a turn-based game each
// seat moves within two rounds, and the countersignatures follow in a third.
const lookahead = 3

// option is a resolution together with what the later rounds say about it.
type option struct {
	*resolution
	sequel
	next RoundStart
	// votedOutNext are removed by a binding motion in the next round, so they need not build on the option.
	votedOutNext engine.SeatSet
	standing     Standing
}

// sequel is what has been signed on top of a resolution.
type sequel struct {
	builders engine.SeatSet
	// reachesEnd means that the game ends there, or within the lookahead and with the help of no claim.
	reachesEnd bool
}

// resolve returns the resolution of a round, or nil while it has none. contested reports that the
// messages of later rounds may change the answer.
func (r *Record) resolve(state *RoundState) (chosen *resolution, contested bool) {
	if len(state.Tallies) == 0 && state.Signed(wire.Agree) == 0 {
		switch ways := state.resolutions(0); len(ways) {
		case 0:
			return nil, false
		case 1:
			return ways[0], false
		}
	}
	options := r.options(state)
	chosen = state.settled(options)
	if chosen == nil && !state.Deadlocked {
		// A resignation cannot be taken back by a vote, so an outright end comes before every motion.
		if chosen = firstThat(options, option.isOutright); chosen != nil {
			return chosen, true
		}
		state.applyMotions(options)
		if !state.Deadlocked && r.holder != nil && state.Holds(*r.holder) && !state.Gone.Has(*r.holder) {
			return nil, true
		}
		chosen = firstThat(options, func(o option) bool { return !state.Deadlocked && o.gone == state.Gone })
	}
	if (state.Deadlocked || state.needsClaim(state.Gone)) && !state.asFirstReleased {
		if end := state.provedEnd(options); end != nil {
			state.Gone, state.Deadlocked = end.gone, false
			return end, true
		}
	}
	return chosen, true
}

func (o option) isOutright() bool { return o.outright }

func firstThat(options []option, holds func(option) bool) *resolution {
	if i := slices.IndexFunc(options, holds); i >= 0 {
		return options[i].resolution
	}
	return nil
}

// needsClaim reports whether going on without these seats takes more than the binding motions.
func (state *RoundState) needsClaim(gone engine.SeatSet) bool { return gone&^state.votedOut != 0 }

// provedEnd returns a resolution that leads to the end of the game with no claim, or nil. Such an
// end outranks every claim, whichever was signed first. It does not outrank a binding motion.
func (state *RoundState) provedEnd(options []option) *resolution {
	if end := firstThat(options, option.isOutright); end != nil {
		return end
	}
	return firstThat(options, func(o option) bool {
		keepsBindingMotions := o.gone.Contains(state.Gone & state.votedOut)
		return o.reachesEnd && !state.needsClaim(o.gone) && keepsBindingMotions
	})
}

// options returns the round's resolutions under every combination of passed motions, the preferred one first.
func (r *Record) options(state *RoundState) []option {
	var all []option
	for _, way := range state.everyResolution() {
		game := r.game.Upto(int(state.Round) - 1)
		next, err := state.apply(way, game)
		if err != nil {
			continue
		}
		after := r.readRound(next)
		all = append(all, option{way, r.sequelOf(after, game, lookahead), next, after.votedOut, state.standing(way.gone)})
	}
	slices.SortStableFunc(all, func(a, b option) int {
		return cmp.Or(
			trueFirst(a.standing == Proved, b.standing == Proved),
			trueFirst(a.conceded, b.conceded),
			trueFirst(a.ends || a.draw, b.ends || b.draw),
			b.used-a.used,
			(b.builders&^state.Cheats).Count()-(a.builders&^state.Cheats).Count(),
			bytes.Compare(a.digest[:], b.digest[:]))
	})
	return all
}

func trueFirst(a, b bool) int {
	switch {
	case a && !b:
		return -1
	case b && !a:
		return 1
	}
	return 0
}

func (state *RoundState) everyResolution() []*resolution {
	unions := []engine.SeatSet{0}
	for _, t := range state.Tallies {
		for _, gone := range unions {
			if union := gone | t.Total(); t.Passed && union != state.Live && !slices.Contains(unions, union) {
				unions = append(unions, union)
			}
		}
	}
	var all []*resolution
	for _, gone := range unions {
		all = append(all, state.resolutions(gone)...)
	}
	return all
}

// sequelOf reads a round, and every way on from it, up to depth rounds in all.
func (r *Record) sequelOf(state *RoundState, game *engine.Game, depth int) sequel {
	found := sequel{builders: state.signers(), reachesEnd: state.Over}
	if depth == 1 || state.Over || found.builders == state.Live {
		return found
	}
	for _, way := range state.everyResolution() {
		branch := game.Upto(int(state.Round) - 1)
		if next, err := state.apply(way, branch); err == nil {
			later := r.sequelOf(r.readRound(next), branch, depth-1)
			found.builders |= later.builders
			found.reachesEnd = found.reachesEnd || later.reachesEnd && !state.needsClaim(way.gone)
		}
	}
	return found
}

// settled returns the resolution that everyone concerned has built on, and sets Gone to match.
// If two halves of the table each went on without the other, it sets Deadlocked instead.
func (state *RoundState) settled(options []option) *resolution {
	var found *option
	for i, o := range options {
		if needed := state.mustBuildOn(o); needed == 0 || !o.builders.Contains(needed) {
			continue
		}
		if found == nil {
			found = &options[i]
		} else if found.standing != Proved && found.gone|o.gone == state.Live {
			state.Deadlocked = true
			return nil
		}
	}
	if found == nil {
		return nil
	}
	state.Gone = found.gone
	return found.resolution
}

// mustBuildOn returns the seats whose later signatures settle an option. A cheat's are not needed.
// Nor are those of a seat that resigned or conceded, which could otherwise take that back by playing on.
func (state *RoundState) mustBuildOn(o option) engine.SeatSet {
	seats := o.next.Live &^ o.votedOutNext
	if o.standing == Proved {
		seats &^= o.gone
	}
	for _, t := range state.Tallies {
		if t.Binding && !o.gone.Contains(t.Total()) {
			seats |= t.Voters // They voted for something else, and must show that they gave it up.
		}
	}
	seats &^= state.Cheats
	if others := seats &^ state.resigners(o); others != 0 {
		return others
	}
	return seats
}

// resigners are the seats that resign under an option, and those whose concession would end the game in this round.
func (state *RoundState) resigners(o option) (seats engine.SeatSet) {
	for _, exit := range o.exits {
		if exit.Reason == engine.Resignation && !state.asFirstReleased {
			seats = seats.With(exit.Seat)
		}
	}
	if state.endsByConcession() {
		seats |= state.Conceded
	}
	return seats
}

// applyMotions sets Gone to the seats of all passed motions, or sets Deadlocked if that leaves nobody.
// A seat that no passed motion names has voted on all of them and waited for each, so every such seat arrives at the same set.
func (state *RoundState) applyMotions(options []option) {
	var binding engine.SeatSet
	for _, t := range state.Tallies {
		if !t.Passed {
			continue
		}
		// A motion can pass after some voters stopped waiting for it: they were released, or a cheat voted both ways.
		// If the honest voters all continued without it, it does not count. If they continued both ways, the game stops.
		with, without := state.votersThatContinued(t, options)
		if stoppedWaiting := t.Keeps|t.released != 0; stoppedWaiting && without != 0 {
			state.Deadlocked = state.Deadlocked || with != 0
			continue
		}
		state.Gone |= t.Total()
		if t.Binding {
			binding |= t.Total()
		}
	}
	if state.Gone == state.Live {
		state.Gone = binding
		state.Deadlocked = state.Deadlocked || binding == 0 || binding == state.Live
	}
}

// votersThatContinued returns the honest voters that built on the round with the motion applied, and those that built on it without.
func (state *RoundState) votersThatContinued(t *Tally, options []option) (with, without engine.SeatSet) {
	honestVoters := t.Voters &^ state.Cheats &^ state.votedOut
	for _, o := range options {
		if o.gone.Contains(t.Total()) {
			with |= o.builders & honestVoters
		} else {
			without |= o.builders & honestVoters
		}
	}
	return with, without
}
