package p2p

import (
	"time"

	"sealedmove/engine/timeline"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/node"
)

// clock reads the device's two clocks for the pure layers, which read none.
type clock struct {
	started  time.Time
	timeline timeline.Timeline
	// now is as of the last reading, so that a whole step sees one time.
	now timeline.Instant
}

// newClock continues from the entries of a journal, or starts at zero if it is empty.
func newClock(entries []journal.Entry) clock {
	c := clock{started: time.Now()}
	c.timeline = timeline.Resume(journal.Marks(entries), time.Duration(c.started.UnixNano()), 0)
	c.read(nil)
	return c
}

// read begins a step. The node, once there is one, finds out whether a jump of the wall clock was a sleep.
func (c *clock) read(n *node.Node) {
	now := time.Now()
	wall, monotonic := time.Duration(now.UnixNano()), now.Sub(c.started)
	if n != nil {
		c.now = n.Tick(&c.timeline, wall, monotonic)
		return
	}
	c.now = c.timeline.Now(wall, monotonic)
	c.timeline.Settle(0) // No clock runs in the lobby.
}

// timeOf is for comparing with time.Now, by the monotonic clock.
func (c *clock) timeOf(i timeline.Instant) time.Time { return c.started.Add(c.timeline.Monotonic(i)) }
