// Package timeline merges a device's two clocks into the one on which a game's time runs. Neither
// will do alone: the monotonic clock may stop in sleep and restarts on reload, and the wall clock may be set.
//
// It reads no clock itself. The caller passes in both readings.
package timeline

import "time"

// Instant is a point on one device's Timeline, and means nothing on another device.
type Instant time.Duration

// Sub returns the time from earlier to i.
func (i Instant) Sub(earlier Instant) time.Duration { return time.Duration(i - earlier) }

// Add returns the instant d after i.
func (i Instant) Add(d time.Duration) Instant { return i + Instant(d) }

// Mark is an instant together with the wall time at which it was stored.
type Mark struct {
	At   Instant
	Wall time.Duration
}

// Timeline follows the monotonic clock. A step back of the wall clock gives no time back, and a
// step forward that undoes it costs none. Any other step forward is either a sleep or a
// correction, and is Unexplained until the caller says which with Settle.
type Timeline struct {
	// offset is the instant at which the monotonic clock read zero, and skew the wall time then.
	offset, skew time.Duration
	// setBack is how far the wall clock has been set back and not forward again.
	setBack, unexplained time.Duration
}

// Resume continues after the given marks, the oldest first, or starts at zero if there are none.
// The time since the last mark counts.
func Resume(marks []Mark, wall, monotonic time.Duration) Timeline {
	t := Timeline{offset: -monotonic, skew: wall - monotonic}
	if len(marks) == 0 {
		return t
	}
	last := marks[len(marks)-1]
	for _, mark := range marks {
		if lost := mark.lead() - last.lead(); lost > blur {
			t.setBack = max(t.setBack, lost)
		}
	}
	t.offset += time.Duration(last.At)
	t.step(wall - last.Wall)
	t.Settle(t.unexplained)
	return t
}

// lead is how far the wall clock was ahead of the timeline. It falls when that clock is set back.
func (m Mark) lead() time.Duration { return m.Wall - time.Duration(m.At) }

// blur is the difference between the clocks that is ignored. Browsers round both, and adding up
// every small difference would make time run fast.
const blur = 250 * time.Millisecond

// Now returns the instant for a reading of both clocks.
func (t *Timeline) Now(wall, monotonic time.Duration) Instant {
	if step := wall - monotonic - t.skew; step.Abs() > blur {
		t.skew += step
		t.step(step)
	}
	return Instant(monotonic + t.offset)
}

// step takes in a jump of the wall clock. One forward that is too short to undo the steps back is more likely a sleep.
func (t *Timeline) step(by time.Duration) {
	const slack = 2 * time.Second
	if by > 0 && by < t.setBack-slack {
		t.unexplained += by
		return
	}
	ahead := t.unexplained - t.setBack + by
	t.unexplained, t.setBack = max(ahead, 0), max(-ahead, 0)
}

// Unexplained is how far the wall clock has jumped ahead of what Now has counted.
func (t *Timeline) Unexplained() time.Duration { return t.unexplained }

// Settle counts so much of the unexplained time as sleep, and takes the rest as a correction.
func (t *Timeline) Settle(slept time.Duration) {
	t.offset, t.unexplained = t.offset+min(max(slept, 0), t.unexplained), 0
}

// Wall returns the wall time to store with an instant. It leaves out what is unexplained, which a restart therefore counts.
func (t *Timeline) Wall(i Instant) time.Duration { return t.Monotonic(i) + t.skew - t.unexplained }

// Monotonic returns what the monotonic clock reads at an instant.
func (t *Timeline) Monotonic(i Instant) time.Duration { return time.Duration(i) - t.offset }
