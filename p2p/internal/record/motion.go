package record

import (
	"slices"

	"sealedmove/engine"
	"sealedmove/p2p/internal/wire"
)

// Ground is what a motion holds against the missing seats.
type Ground uint8

// The numbers are on the wire and never change.
const (
	// NoAction: gone past the grace, without an action for the round.
	NoAction Ground = 1 + iota
	// OutOfTime: no action and no flag, though the clock and the lag budget have run out.
	OutOfTime
	NoEcho
	NoReveal
	// Cheated: the record holds signed proof.
	Cheated
)

// Reason is how the game words a drop on this ground.
func (g Ground) Reason() engine.Reason {
	switch g {
	case OutOfTime:
		return engine.Timeout
	case Cheated:
		return engine.Forfeit
	default:
		return engine.Abandonment
	}
}

// Motion proposes that a round go on without some seats. It passes when every live seat that it
// does not name votes to drop.
type Motion struct {
	Ground Ground
	// Gone are leaving in this round anyway, by their own action or an earlier motion.
	Gone engine.SeatSet
	// Missing are the seats that the ground is held against.
	Missing engine.SeatSet
	// Silent never voted on the same motion without them, and are dropped with it.
	Silent engine.SeatSet
}

// Total is every seat that the motion names.
func (m Motion) Total() engine.SeatSet { return m.Gone | m.Missing | m.Silent }

// parent is the same motion with nobody named silent.
func (m Motion) parent() Motion {
	m.Silent = 0
	return m
}

func (m Motion) wellFormed(all engine.SeatSet) bool {
	return NoAction <= m.Ground && m.Ground <= Cheated && m.Missing != 0 && all.Contains(m.Total()) &&
		m.Total().Count() == m.Gone.Count()+m.Missing.Count()+m.Silent.Count()
}

// Tally is the state of the vote on one motion.
type Tally struct {
	Motion
	Voters, Drops, Keeps engine.SeatSet
	// Objectors are named by the motion and voted to keep: they deny it.
	Objectors engine.SeatSet
	Passed    bool
	// Binding is a passed motion with a majority or with proof behind it. Any other is only a claim.
	Binding bool
	// overruled is a mere claim, one of whose voters a binding motion removes.
	overruled bool
	// released need not wait for the votes that are still out.
	released engine.SeatSet
}

// countVotes fills in Tallies and votedOut.
func (state *RoundState) countVotes() {
	for _, a := range state.acts {
		if a.Kind == wire.Drop && state.tally(a.Motion) == nil && state.admissible(a.Motion) {
			state.Tallies = append(state.Tallies, state.count(a.Motion))
		}
	}
	// A motion's Gone must rest on motions that name fewer seats, so those are judged first.
	slices.SortStableFunc(state.Tallies, func(a, b *Tally) int { return a.Total().Count() - b.Total().Count() })
	for _, t := range state.Tallies {
		if t.Binding = t.Passed && state.canBind(t) && state.surelyLeaving().Contains(t.Gone); t.Binding {
			state.votedOut |= t.Total()
		}
	}
	var namedEarlier engine.SeatSet
	for _, t := range state.Tallies {
		t.overruled = !state.canBind(t) && t.Voters&state.votedOut != 0
		if t.Passed = t.Binding || t.Passed && !t.overruled && !state.outweighed(t, namedEarlier); t.Passed {
			namedEarlier |= t.Total()
		}
		state.release(t)
	}
}

// surelyLeaving are the seats that leave in this round by their own action or by a binding motion.
func (state *RoundState) surelyLeaving() engine.SeatSet { return state.Leavers() | state.votedOut }

// outweighed reports whether more seats deny a claim than make it, or only cheats make it. The
// denial of a seat that is leaving anyway does not count.
func (state *RoundState) outweighed(claim *Tally, namedEarlier engine.SeatSet) bool {
	leaving := state.surelyLeaving() | claim.Gone&namedEarlier
	return (claim.Objectors&^leaving).Count() > claim.Voters.Count() || state.Cheats.Contains(claim.Voters)
}

// release ends the wait of voters who could otherwise wait for ever, because no wider motion can decide their vote.
func (state *RoundState) release(t *Tally) {
	// A voter that has been voted out waits for nothing. Nor does the last voter that is left.
	if out := t.Voters & state.votedOut; out != 0 {
		if t.released |= out; (t.Voters &^ out).Count() == 1 {
			t.released = t.Voters
		}
	}
	// If this motion named the silent voters of a claim and is void, its own voters can do no more about that claim.
	void := t.Drops == t.Voters && !t.Passed
	if parent := state.tally(t.parent()); t.Silent != 0 && void && parent != nil && !state.canBind(parent) {
		parent.released |= t.Drops
	}
}

// canBind reports whether a motion has proof behind it, or a majority to vote on it.
func (state *RoundState) canBind(t *Tally) bool {
	return t.Ground == Cheated && t.Silent == 0 || 2*t.Voters.Count() > (state.Live&^t.Gone).Count()
}

func (state *RoundState) admissible(m Motion) bool {
	return state.Live.Contains(m.Total()) && m.Total() != state.Live && (m.Ground != Cheated || state.Cheats.Contains(m.Missing))
}

func (state *RoundState) count(m Motion) *Tally {
	t := &Tally{Motion: m, Voters: state.Live &^ m.Total()}
	for _, a := range state.acts {
		switch {
		case !a.IsVote() || a.Motion != m:
		case a.Kind == wire.Drop:
			t.Drops = t.Drops.With(a.Seat)
		case t.Voters.Has(a.Seat):
			t.Keeps = t.Keeps.With(a.Seat)
		default:
			t.Objectors = t.Objectors.With(a.Seat)
		}
	}
	t.Passed = t.Drops == t.Voters
	return t
}

func (state *RoundState) tally(m Motion) *Tally {
	for _, t := range state.Tallies {
		if t.Motion == m {
			return t
		}
	}
	return nil
}

// Answered reports whether the record holds what the motion misses, or resolves the round without it.
// Only then does a keep count, so a seat cannot block a drop by its word alone.
func (state *RoundState) Answered(m Motion) bool {
	missing, gone := m.Missing&^state.Gone, m.Gone|state.Gone
	switch {
	case m.Silent != 0:
		parent := state.tally(m.parent())
		return parent != nil && (m.Silent&parent.Drops != 0 || !state.Open(parent))
	case len(state.resolutions(state.Gone)) > 0:
		return true
	case m.Ground == Cheated:
		return false
	case m.Ground == NoEcho:
		return missing&^state.Owing(wire.Echo, gone) != 0
	case m.Ground == NoReveal:
		return missing&^state.Owing(wire.Reveal, gone) != 0
	default:
		return missing&^state.Owing(wire.Commit, gone) != 0
	}
}

// Open reports whether the vote is undecided and could still change who leaves.
func (state *RoundState) Open(t *Tally) bool {
	moot := t.overruled || state.Gone.Contains(t.Missing|t.Silent)
	return t.Drops != t.Voters && !moot && (t.Keeps == 0 || !state.Answered(t.Motion))
}

// Holds reports whether seat voted to drop on an open motion. Until that is decided the seat must
// not use the missing messages, even if they arrive: the others may already have gone on without them.
func (state *RoundState) Holds(seat engine.Seat) bool {
	return slices.ContainsFunc(state.Tallies, func(t *Tally) bool { return state.Held(t).Has(seat) })
}

// Held returns the seats that wait for a motion to be decided.
func (state *RoundState) Held(t *Tally) engine.SeatSet {
	if !state.Open(t) {
		return 0
	}
	return t.Drops &^ t.released
}

// exitReason words the exit of a seat that a passed motion names.
func (state *RoundState) exitReason(seat engine.Seat) engine.Reason {
	var gravest Ground
	for _, t := range state.Tallies {
		if t.Passed && t.Missing.Has(seat) {
			gravest = max(gravest, t.Ground)
		}
	}
	if own := state.exitOf(seat); own != nil && gravest == 0 {
		return state.exitBy(own).Reason
	}
	return gravest.Reason()
}
