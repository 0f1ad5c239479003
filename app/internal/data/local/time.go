package local

import (
	"sync"
	"time"

	"sealedmove/app/internal/data/botclient"
	"sealedmove/engine/timeline"
)

// localTime is the time of one game on this device. It is the timeline of online games, but with
// nobody to vouch for a correction, so every other step forwards counts as a sleep.
type localTime struct {
	started time.Time

	mu   sync.Mutex
	line timeline.Timeline
	// slept is set from a sleep until the table has been told.
	slept bool
}

func newLocalTime() *localTime {
	started := time.Now()
	return &localTime{started: started, line: timeline.Resume(nil, time.Duration(started.UnixNano()), 0)}
}

// epoch stands for the timeline's zero, since a table counts in time.Time.
var epoch = time.Unix(0, 0)

func (t *localTime) now() time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	wall, monotonic := time.Duration(time.Now().UnixNano()), time.Since(t.started)
	now := t.line.Now(wall, monotonic)
	sleep := t.line.Unexplained()
	t.line.Settle(sleep)
	t.slept = t.slept || sleep > 0
	return epoch.Add(time.Duration(now) + sleep)
}

func (t *localTime) onPage(at time.Time) time.Time {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.started.Add(t.line.Monotonic(timeline.Instant(at.Sub(epoch))))
}

func (t *localTime) takeSlept() (slept bool) {
	t.now()
	t.mu.Lock()
	defer t.mu.Unlock()
	slept, t.slept = t.slept, false
	return slept
}

func browserWorld() world {
	clock := newLocalTime()
	return world{
		now: clock.now, onPage: clock.onPage, slept: clock.takeSlept, suggest: botclient.Suggest,
		after: func(delay time.Duration, wake func()) func() bool { return time.AfterFunc(delay, wake).Stop },
	}
}
