package match

import (
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// Clock is a seat's time: Left until From, and less from then on if Running. From may lie ahead.
type Clock struct {
	Left    time.Duration
	From    Instant
	Running bool
}

// Clock returns a seat's clock. Another seat's is an estimate until its commit reports its time.
// A clock that stops with no commit stays where it stood.
func (m *Match) Clock(seat engine.Seat) Clock {
	tip, setup := m.Record.Tip(), m.Record.Setup
	state := tip
	for state.Round > 1 && (state.Over || !state.Live.Has(seat)) {
		state = m.Record.State(state.Round - 1)
	}
	left, times := state.Left[seat], m.rounds[state.Prev]
	action := state.Action(seat)
	switch {
	case tip.Left[seat] == 0 || action != nil && action.Kind == wire.Flag:
		return Clock{}
	case times == nil || !state.Movers.Has(seat):
		return Clock{Left: left}
	case action != nil && action.Kind == wire.Commit:
		return Clock{Left: setup.Clock().AfterLock(left, setup.Ran(action))}
	}
	from, runs := m.clockStart(times, seat, times.start)
	if state == tip && !leavesOrStops(state, seat) {
		return Clock{left, from, runs}
	}
	if stopped := times.stopped[seat]; runs && stopped != Never {
		left = max(left-max(stopped.Sub(from), 0), 0)
	}
	return Clock{Left: left}
}

func leavesOrStops(state *record.RoundState, seat engine.Seat) bool {
	return state.Deadlocked || (state.Gone | state.Leavers()).Has(seat)
}

// noteStoppedClocks notes when each seat left the current round, and when the round before ended.
func (m *Match) noteStoppedClocks() {
	tip := m.Record.Tip()
	for round := max(tip.Round-1, 1); round <= tip.Round; round++ {
		state := m.Record.State(round)
		times := m.rounds[state.Prev]
		if times == nil {
			continue
		}
		for seat := range state.Live.All() {
			if state != tip || leavesOrStops(state, seat) {
				times.stopped[seat] = min(times.stopped[seat], m.now)
			} else {
				times.stopped[seat] = Never // A motion that had removed it has failed.
			}
		}
	}
}
