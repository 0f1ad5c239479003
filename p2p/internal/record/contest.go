package record

import (
	"bytes"
	"cmp"
	"slices"

	"sealedmove/engine"
	"sealedmove/p2p/internal/wire"
)

// lookahead is how many later rounds can show who built on a resolution. In a turn-based game each
// seat moves within two rounds, and the countersignatures follow in a third.
const lookahead = 3

// candidate is a resolution with the support that later messages give it.
type candidate struct {
	*resolution
	next     RoundStart
	builders engine.SeatSet
	// ousted were removed by a binding motion on top of the resolution, and need not build on it.
	ousted   engine.SeatSet
	standing Standing
}

// rule picks the resolution of a round, or nil while it is unresolved. contested reports that later
// rounds' messages may change the answer.
func (r *Record) rule(state *RoundState) (v *resolution, contested bool) {
	plain := state.resolutions(0)
	switch {
	case len(state.Tallies) > 0 || state.Signed(wire.Agree) != 0:
	case len(plain) == 0:
		return nil, false
	case len(plain) == 1:
		return plain[0], false
	}
	candidates := r.candidates(state)
	if final := state.final(candidates); final != nil || state.Deadlocked {
		return final, true
	}
	// A resignation cannot be taken back by a claim, so an outright end comes before any motion.
	if i := slices.IndexFunc(candidates, func(c candidate) bool { return c.outright }); i >= 0 {
		return candidates[i].resolution, true
	}
	if state.settleMotions(candidates); state.Deadlocked || r.holder != nil && state.Holds(*r.holder) {
		return nil, true
	}
	for _, c := range candidates {
		if c.gone == state.Gone {
			return c.resolution, true
		}
	}
	return nil, true
}

// candidates returns the round's resolutions under every combination of passed motions, the strongest first.
func (r *Record) candidates(state *RoundState) []candidate {
	var all []candidate
	for _, v := range state.everyResolution() {
		game := r.game.Upto(int(state.Round) - 1)
		next, err := state.apply(v, game)
		if err != nil {
			continue
		}
		after := r.readRound(next)
		all = append(all, candidate{v, next, r.builders(after, game, lookahead), after.removed, state.standing(v.gone)})
	}
	slices.SortStableFunc(all, func(a, b candidate) int {
		return cmp.Or(
			first(a.standing == Proved, b.standing == Proved),
			first(a.ends || a.draw, b.ends || b.draw),
			b.used-a.used,
			(b.builders&^state.Cheats).Count()-(a.builders&^state.Cheats).Count(),
			bytes.Compare(a.digest[:], b.digest[:]))
	})
	return all
}

func first(a, b bool) int {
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

// builders returns the seats that signed anything on top of a round's opening, up to depth rounds on.
func (r *Record) builders(state *RoundState, game *engine.Game, depth int) engine.SeatSet {
	seats := state.signers()
	if depth == 1 || state.Over || seats == state.Live {
		return seats
	}
	for _, v := range state.everyResolution() {
		branch := game.Upto(int(state.Round) - 1)
		if next, err := state.apply(v, branch); err == nil {
			seats |= r.builders(r.readRound(next), branch, depth-1)
		}
	}
	return seats
}

// final returns the resolution that everyone has built on, which nothing signed later can undo.
func (state *RoundState) final(candidates []candidate) *resolution {
	var found *candidate
	for i, c := range candidates {
		needed := c.next.Live &^ c.ousted
		if c.standing == Proved {
			needed &^= c.gone
		}
		for _, t := range state.Tallies {
			if t.Binding && t.Total()&^c.gone != 0 {
				needed |= t.Voters
			}
		}
		if needed &^= state.Cheats; needed == 0 || needed&^c.builders != 0 {
			continue
		}
		if found == nil {
			found = &candidates[i]
		} else if found.standing != Proved && found.gone|c.gone == state.Live {
			state.Deadlocked = true // Two halves of the table each went on without the other.
			return nil
		}
	}
	if found == nil {
		return nil
	}
	state.Gone = found.gone
	return found.resolution
}

// settleMotions sets state.Gone, or state.Deadlocked. Whoever is named by none of the passed motions has
// voted on all of them and waited for each, so their union is what every such seat arrives at.
func (state *RoundState) settleMotions(candidates []candidate) {
	var binding engine.SeatSet
	for _, t := range state.Tallies {
		if !t.Passed {
			continue
		}
		// A vote signed both ways, or after the others were released, may have led the honest voters apart. Follow them if it did not.
		var with, without engine.SeatSet
		for _, c := range candidates {
			if honest := c.builders & t.Voters &^ state.Cheats &^ state.removed; t.Total()&^c.gone == 0 {
				with |= honest
			} else {
				without |= honest
			}
		}
		if t.Keeps|t.released != 0 && without != 0 {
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
