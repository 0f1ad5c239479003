package match

import (
	"math"
	"slices"
	"time"

	"sealedmove/engine"
	"sealedmove/engine/timeline"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

const (
	// LagBudget is the unreported time that a seat may use before the others count it against its clock.
	LagBudget = 20 * time.Second
	// lagRefill is what each commit gives back, so that ordinary lag never adds up.
	lagRefill = time.Second
	// sleepGap is the longest pause between two calls that does not count as sleep.
	sleepGap = 5 * time.Second
	// tick is the unit in which times go on the wire.
	tick = time.Millisecond
)

// Instant is a point on this device's timeline.
type Instant = timeline.Instant

// Never is later than any instant, and longAgo earlier. Both leave room to add a duration.
const (
	Never   = Instant(math.MaxInt64 / 2)
	longAgo = -Never
)

// timing is what this device has seen of time. None of it is in the record.
type timing struct {
	// rounds is keyed by the digest that a round builds on.
	rounds map[wire.Hash]*roundTimes
	// away is when the device last came back from sleep, an outage or a restart.
	away Instant
	// heard is each seat's last sign of life, and contributed its last message that a round could wait on.
	heard, contributed [engine.MaxSeats]Instant
	// lag is what remains of each seat's budget. Below zero, it comes off the seat's clock.
	lag [engine.MaxSeats]time.Duration
}

type roundTimes struct {
	start Instant
	// able is when each seat could have started the round: when the others' last reveals were out.
	able [engine.MaxSeats]Instant
	// committed is when each seat's commit came, and stopped when its clock stopped without one.
	committed, stopped [engine.MaxSeats]Instant
	// held were waiting for votes when the record last changed.
	held engine.SeatSet
}

func newTiming() timing {
	t := timing{rounds: map[wire.Hash]*roundTimes{}, away: longAgo}
	for seat := range t.lag {
		t.lag[seat] = LagBudget
	}
	return t
}

func (t *roundTimes) firstOther(seat engine.Seat) Instant {
	first := Never
	for other, at := range t.committed {
		if engine.Seat(other) != seat {
			first = min(first, at)
		}
	}
	return first
}

// Heard notes a sign of life from a seat.
func (m *Match) Heard(seat engine.Seat) { m.Excuse(seat, m.now) }

// Excuse lets a seat be silent until an instant, from which its absence then counts.
func (m *Match) Excuse(seat engine.Seat, until Instant) { m.heard[seat] = until }

// Outage notes that the device could not reach the others until now. Every countdown starts again,
// except over days, where the mailbox keeps what was missed.
func (m *Match) Outage() {
	if !m.OverDays() {
		m.away = m.now
	}
}

func (m *Match) noteArrival(a *record.Act) {
	m.Heard(a.Seat)
	if a.Kind != wire.Commit && a.Kind != wire.Draw {
		m.contributed[a.Seat] = m.now
	}
}

// observe starts the current round's clocks if it is new, and charges each new commit's lag.
func (m *Match) observe() {
	state := m.Record.Tip()
	if !m.Record.Started() || state.Over {
		return
	}
	t := m.rounds[state.Prev]
	if t == nil {
		never := [...]Instant{Never, Never, Never, Never}
		t = &roundTimes{start: m.now, committed: never, stopped: never}
		for seat := range state.Live.All() {
			for other := range m.Record.Setup.All().Without(seat).All() {
				t.able[seat] = max(t.able[seat], m.contributed[other])
			}
			// The last seat to be ready has seen nothing by it, and a voter had a countdown of its own to wait out.
			if state.Round == 1 || m.votedForPassedMotion(seat, state.Round-1) {
				t.able[seat] = m.now
			}
		}
		m.rounds[state.Prev] = t
	}
	held := m.rightlyHeld(state)
	for seat := range (held | t.held).All() {
		t.able[seat] = m.now
	}
	t.held = held
	for seat := range state.Movers.All() {
		commit := state.Action(seat)
		if commit == nil || commit.Kind != wire.Commit || t.committed[seat] != Never {
			continue
		}
		if from, runs := m.measuredFrom(t, seat); runs {
			unreported := m.now.Sub(from) - m.Record.Setup.Ran(commit)
			m.lag[seat] = min(m.lag[seat]+lagRefill-max(unreported, 0), LagBudget)
		}
		t.committed[seat] = m.now
	}
}

// rightlyHeld returns the seats that cannot start a round because they wait for the votes on a motion in
// the round before. That wait is no lag, unless one seat alone could have made the motion up to gain time.
func (m *Match) rightlyHeld(state *record.RoundState) (held engine.SeatSet) {
	if state.Round == 1 {
		return 0
	}
	last := m.Record.State(state.Round - 1)
	times := m.rounds[last.Prev]
	wasAway := times == nil || m.away >= times.start
	for _, t := range last.Tallies {
		if t.Drops.Count() > 1 || wasAway && t.Missing.Has(m.Seat) {
			held |= last.Held(t)
		}
	}
	return held
}

func (m *Match) votedForPassedMotion(seat engine.Seat, round wire.Round) bool {
	return slices.ContainsFunc(m.Record.State(round).Tallies, func(t *record.Tally) bool { return t.Passed && t.Drops.Has(seat) })
}

// clockStart is when a seat's clock starts, if its round started at the given instant.
func (m *Match) clockStart(t *roundTimes, seat engine.Seat, round Instant) (Instant, bool) {
	waited := min(max(t.firstOther(seat).Sub(round), 0), record.IdleLimit)
	offset, runs := m.Record.Setup.Clock().StartsAt(waited, true)
	return round.Add(offset), runs
}

// measuredFrom is the instant from which this device holds a seat to account for its time.
func (m *Match) measuredFrom(t *roundTimes, seat engine.Seat) (Instant, bool) {
	from, runs := m.clockStart(t, seat, t.able[seat])
	return max(from, m.away), runs
}
