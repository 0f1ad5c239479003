package record

import (
	"bytes"
	"slices"

	"sealedmove/p2p/internal/wire"
)

// The limits that bound what a dishonest seat can make its peers keep. No honest seat nears them.
// A refused message is not acknowledged, so one that only came too early is sent again.
const (
	// perSlot is two, which is proof enough.
	perSlot = 2
	// perSlotIfCited leaves room for the versions that other seats built on.
	perSlotIfCited = 8
	// roundsAhead is how far past the current round a message may be.
	roundsAhead = 64
	// motionsPerSeat counts, over the game, the votes of one kind on motions that were not yet known.
	motionsPerSeat = 64
)

// Has reports whether the record holds the message with this id.
func (r *Record) Has(id wire.Hash) bool { return r.ids[id] }

// Admits reports whether an act from a peer is new and within the limits.
func (r *Record) Admits(a *Act) bool {
	if r.Has(a.ID) || a.Round > r.Tip().Round+roundsAhead {
		return false
	}
	onChain := int(a.Round) <= len(r.rounds) && a.Round > 0 && r.rounds[a.Round-1].Prev == a.Prev
	if a.IsVote() {
		return r.knowsMotion(a) || r.motions[a.Kind-wire.Drop][a.Seat] < motionsPerSeat
	}
	rivals, cited := 0, false
	for _, b := range r.acts[a.Round] {
		if b.Seat == a.Seat && Slot(b.Kind) == Slot(a.Kind) && (!onChain || r.alike(a, b)) {
			rivals++
		}
		cited = cited || b.Seat != a.Seat && r.cites(b, a)
	}
	return rivals < perSlot || cited && rivals < perSlotIfCited
}

// alike reports whether b bears on a round of the chain as a does. Each way of leaving is
// admitted by itself, or a cheat could show each seat another end and no seat could learn the rest.
func (r *Record) alike(a, b *Act) bool {
	state := r.State(a.Round)
	return a.Prev == b.Prev && a.Kind == b.Kind && state.leaves(a) == state.leaves(b)
}

// cites reports whether another seat's echo or reveal needs a to resolve the round.
func (r *Record) cites(other, a *Act) bool {
	if other.Kind != wire.Echo && other.Kind != wire.Reveal || other.Prev != a.Prev {
		return false
	}
	if a.Kind != wire.Reveal {
		return other.Actions[a.Seat] == a.ID
	}
	return other.Actions == a.Actions && slices.ContainsFunc(r.acts[a.Round], func(commit *Act) bool {
		return commit.ID == a.Actions[a.Seat] && r.Setup.opens(a, commit)
	})
}

func (r *Record) knowsMotion(vote *Act) bool {
	return slices.ContainsFunc(r.acts[vote.Round], func(b *Act) bool {
		return b.Kind == wire.Drop && b.Motion == vote.Motion && b.Prev == vote.Prev
	})
}

// Add puts an authentic act into the set, without regard to the limits. Review must follow.
func (r *Record) Add(a *Act) {
	if r.Has(a.ID) {
		return
	}
	if a.IsVote() && !r.knowsMotion(a) {
		r.motions[a.Kind-wire.Drop][a.Seat]++
	}
	acts := r.acts[a.Round]
	for _, b := range acts {
		if offence, ok := contradiction(a, b); ok {
			r.convict(Proof{a.Seat, a.Round, offence})
		}
	}
	at, _ := slices.BinarySearchFunc(acts, a, func(a, b *Act) int { return bytes.Compare(a.ID[:], b.ID[:]) })
	r.acts[a.Round] = slices.Insert(acts, at, a)
	r.ids[a.ID] = true
	r.last = max(r.last, a.Round)
	if a.Kind == wire.Ready {
		r.ready = r.ready.With(a.Seat)
	}
	if round := max(a.Round, 1); r.stale == 0 || round < r.stale {
		r.stale = round
	}
}
