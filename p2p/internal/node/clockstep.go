package node

import (
	"errors"
	"time"

	"sealedmove/engine"
	"sealedmove/engine/timeline"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/wire"
)

// When the wall clock steps forward, the device has slept or its clock was corrected, and it cannot
// tell which. Another seat can: its heartbeats carry its own time. So the node asks for one, and
// counts as sleep only the time that passed over there and not here.
const (
	// answerLimit is how long the node waits for that heartbeat before it counts the whole step.
	answerLimit = 5 * time.Second
	// lagSlack is the difference that the delay of two heartbeats may explain.
	lagSlack = 2 * time.Second
)

// ErrClockUnsure refuses a move for the few seconds in which its time cannot be reported.
var ErrClockUnsure = errors.New("this device's clock is being checked")

// clockCheck is the question whether a step was a sleep.
type clockCheck struct {
	step  time.Duration
	began match.Instant
	// asked is the node's last stamp before the step. Only a heartbeat that answers a later one is news.
	asked match.Instant
	// ahead is how far each seat's time was ahead of this one's before the step.
	ahead    map[engine.Seat]time.Duration
	answered bool
	slept    time.Duration
}

// Tick begins a step at a reading of the device's two clocks, and returns its instant.
func (n *Node) Tick(line *timeline.Timeline, wall, monotonic time.Duration) match.Instant {
	before := line.Wall(0)
	n.Advance(line.Now(wall, monotonic))
	n.explainStep(line)
	n.Advance(line.Now(wall, monotonic))
	n.wallAtZero = line.Wall(0)
	// A restart counts the wall time since the last entry, so an entry must follow each step that is not to count.
	n.clockWasSet = n.clockWasSet || line.Wall(0) != before && !n.Record.Finished()
	return n.now
}

func (n *Node) explainStep(line *timeline.Timeline) {
	step := line.Unexplained()
	if step == 0 {
		n.check = nil
		return
	}
	if n.check == nil || step > n.check.step {
		n.check = n.newClockCheck(step)
	}
	switch c := n.check; {
	case c.answered:
		line.Settle(c.slept)
	case len(c.ahead) == 0 || n.now.Sub(c.began) > answerLimit:
		line.Settle(step)
	default:
		return
	}
	n.check = nil
}

func (n *Node) newClockCheck(step time.Duration) *clockCheck {
	c := &clockCheck{step: step, began: n.now, asked: n.stamped, ahead: map[engine.Seat]time.Duration{}}
	if n.Record.Finished() || n.Record.Setup.Clock().Method == engine.NoClock {
		return c
	}
	for seat := range n.others().All() {
		if p := n.peers[seat]; n.Present(seat) && p.beat.epoch != 0 {
			c.ahead[seat] = p.beat.at.Sub(p.beatAt)
		}
	}
	n.Outage() // Until it knows better, the device must not claim or deny as one that was there.
	return c
}

// takeAnswer settles the question by the first heartbeat that was sent after the step.
func (c *clockCheck) takeAnswer(seat engine.Seat, b beat, answersTo, now match.Instant) {
	before, known := c.ahead[seat]
	if !known || c.answered || answersTo <= c.asked {
		return
	}
	c.answered = true
	if missed := b.at.Sub(now) - before; missed > lagSlack {
		c.slept = missed
	}
}

// Lock commits to a move for a round. The salt is 32 fresh random bytes.
func (n *Node) Lock(round wire.Round, move engine.Move, salt wire.Hash) error {
	if n.check != nil {
		return ErrClockUnsure
	}
	return n.Match.Lock(round, move, salt)
}
