package match

import (
	"math"
	"slices"
	"time"

	"sealedmove/engine"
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

// Instant is a point on one device's own Timeline, and means nothing on another device.
type Instant time.Duration

// Never is later than any instant, and longAgo earlier. Both leave room to add a duration.
const (
	Never   = Instant(math.MaxInt64 / 2)
	longAgo = -Never
)

// Sub returns the time from earlier to i.
func (i Instant) Sub(earlier Instant) time.Duration { return time.Duration(i - earlier) }

// Add returns the instant d after i.
func (i Instant) Add(d time.Duration) Instant { return i + Instant(d) }

// Timeline merges a device's two clocks. Elapsed time is the greater of what they say: the
// monotonic clock may stop in sleep and restarts on reload, and the wall clock may be set back.
type Timeline struct {
	// offset is the instant at which the monotonic clock read zero, and skew the wall time then.
	offset, skew time.Duration
}

// ResumeTimeline continues from an instant that was stored at the given wall time.
func ResumeTimeline(stored Instant, storedWall, wall, monotonic time.Duration) Timeline {
	now := stored.Add(max(wall-storedWall, 0))
	return Timeline{offset: time.Duration(now) - monotonic, skew: wall - monotonic}
}

// Now returns the instant for a reading of both clocks.
func (t *Timeline) Now(wall, monotonic time.Duration) Instant {
	// Browsers blur both clocks, and adding up every small difference would make time run fast.
	const blur = 250 * time.Millisecond
	if jump := wall - monotonic - t.skew; jump.Abs() > blur {
		t.offset, t.skew = t.offset+max(jump, 0), t.skew+jump
	}
	return Instant(monotonic + t.offset)
}

// Monotonic returns what the monotonic clock reads at an instant.
func (t *Timeline) Monotonic(i Instant) time.Duration { return time.Duration(i) - t.offset }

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
	able, committed [engine.MaxSeats]Instant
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
func (m *Match) Heard(seat engine.Seat) { m.heard[seat] = m.now }

// Outage notes that the device could not reach the others until now. Every countdown starts again.
func (m *Match) Outage() { m.away = m.now }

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
		t = &roundTimes{start: m.now, committed: [...]Instant{Never, Never, Never, Never}}
		for seat := range state.Live.All() {
			for other := range m.Record.Setup.All().Without(seat).All() {
				t.able[seat] = max(t.able[seat], m.contributed[other])
			}
			// The last seat to be ready has seen nothing by it, and a voter had a countdown of its own to wait out.
			if state.Round == 1 || m.carried(seat, state.Round-1) {
				t.able[seat] = m.now
			}
		}
		m.rounds[state.Prev] = t
	}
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

// carried reports whether a seat voted for a motion that passed in a round.
func (m *Match) carried(seat engine.Seat, round wire.Round) bool {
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

// Clock is a seat's time: Left until From, and less from then on if Running. From may lie ahead.
type Clock struct {
	Left    time.Duration
	From    Instant
	Running bool
}

// Clock returns a seat's clock. Another seat's is an estimate until its commit reports its time.
func (m *Match) Clock(seat engine.Seat) Clock {
	state, setup := m.Record.Tip(), m.Record.Setup
	if state.Over {
		return m.finalClock(seat)
	}
	clock, t := Clock{Left: state.Left[seat]}, m.rounds[state.Prev]
	if t == nil || state.Deadlocked || !(state.Movers &^ state.Gone).Has(seat) {
		return clock
	}
	switch action := state.Action(seat); {
	case action == nil:
		clock.From, clock.Running = m.clockStart(t, seat, t.start)
	case action.Kind == wire.Commit:
		clock.Left = setup.Clock().AfterLock(clock.Left, setup.Ran(action))
	case action.Kind == wire.Flag:
		clock.Left = 0
	}
	return clock
}

// finalClock counts a commit that the end of the game left unplayed, so that no clock jumps back.
func (m *Match) finalClock(seat engine.Seat) Clock {
	tip, setup := m.Record.Tip(), m.Record.Setup
	last, left := m.Record.State(tip.Round-1), tip.Left[seat]
	if action := last.Action(seat); action != nil && action.Kind == wire.Commit && left != 0 {
		left = setup.Clock().AfterLock(last.Left[seat], setup.Ran(action))
	}
	return Clock{Left: left}
}
