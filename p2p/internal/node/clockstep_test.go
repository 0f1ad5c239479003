package node

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/engine/timeline"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/tabletest"
	"sealedmove/p2p/internal/wire"
)

// device is a seat with the two clocks that it reads.
type device struct {
	*Node
	line            timeline.Timeline
	wall, monotonic time.Duration
	asleep          bool
}

// relayedPair is a game of five minutes between two devices that hear each other's posts at once.
type relayedPair [2]*device

func newRelayedPair(t *testing.T) (pair relayedPair) {
	setup := tabletest.Setup(t, "sync", "standard 300")
	for seat := range pair {
		first := journal.Entry{Identity: &journal.Identity{Seed: tabletest.Seed(engine.Seat(seat))}, Seating: &journal.Seating{Setup: setup.Encoded}}
		n, err := Open(wire.Ed25519(), []journal.Entry{first}, 0, true)
		require.NoError(t, err)
		pair[seat] = &device{Node: n}
	}
	pair.run(30 * time.Second)
	return pair
}

func (pair relayedPair) run(span time.Duration) {
	const step = 250 * time.Millisecond
	for range span / step {
		for _, d := range pair {
			if d.wall += step; !d.asleep {
				d.monotonic += step
				d.Tick(&d.line, d.wall, d.monotonic)
			}
		}
		for seat, d := range pair {
			if other := pair[1-seat]; !d.asleep {
				if posts := d.Flush().Post; !other.asleep {
					other.Receive(Mailbox, posts)
				}
			}
		}
	}
}

func (d *device) secondsLeft() float64 {
	clock := d.Clock(d.Seat)
	return (clock.Left - d.now.Sub(clock.From)).Seconds()
}

func TestAClockThatIsCorrectedWhileTheLinkIsAliveCostsNothing(t *testing.T) {
	pair := newRelayedPair(t)
	pair[0].wall += time.Hour
	pair.run(10 * time.Second)
	assert.InDelta(t, 260, pair[0].secondsLeft(), 1)
	assert.False(t, pair[1].Record.Finished())
}

func TestAStepThatUndoesAStepBackCostsNothingWithNoLink(t *testing.T) {
	pair := newRelayedPair(t)
	pair[1].asleep = true
	pair[0].wall -= time.Hour
	pair.run(10 * time.Second)
	pair[0].wall += time.Hour
	pair.run(10 * time.Second)
	assert.InDelta(t, 250, pair[0].secondsLeft(), 1)
}

func TestASleepIsCharged(t *testing.T) {
	for _, answered := range []bool{true, false} {
		pair := newRelayedPair(t)
		pair[0].asleep = true
		pair.run(time.Minute)
		pair[0].asleep, pair[1].asleep = false, !answered
		pair.run(10 * time.Second)
		assert.InDelta(t, 200, pair[0].secondsLeft(), 2, "answered: %t", answered)
	}
}
