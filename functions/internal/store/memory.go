package store

import (
	"context"
	"slices"
	"sync"
	"time"
)

const (
	// boxOverhead is what an empty box counts for against the total cap.
	boxOverhead = 256
	// boxSweep is how often the room of expired boxes is freed.
	boxSweep = time.Minute
)

// Memory is the Store of a single process. It runs no goroutine: writes and pings clear what has expired.
type Memory struct {
	budgets
	offers     offerList
	limits     Limits
	totalBytes int
	// archive, if not nil, gets each change before any reader or sender hears of it.
	archive Archive

	// writing is held from the planning of a change until it shows. Readers do not wait for it.
	writing sync.Mutex
	used    int
	sweptAt time.Time

	mu sync.Mutex
	// boxes changes only under both locks, so either is enough to read it.
	boxes    map[Box]heldBox
	queue    []*appending
	watchers watchers
}

// heldBox is a box with the Weight of its messages. The zero value is no box.
type heldBox struct {
	Contents
	weight int
}

// room is what the box counts for against the total cap.
func (b heldBox) room() int {
	if b.weight == 0 {
		return 0
	}
	return b.weight + boxOverhead
}

// appending is one call of Append.
type appending struct {
	posts []Post
	done  []Appended
}

// NewMemory returns an empty store that refuses writes beyond totalBytes. It never evicts a live
// box to make room, so a flood cannot destroy the games in progress.
func NewMemory(limits Limits, totalBytes int) *Memory {
	return &Memory{limits: limits, totalBytes: totalBytes, boxes: map[Box]heldBox{}, watchers: watchers{}}
}

// Append implements Store. The calls that arrive while the archive is busy share its next write.
func (m *Memory) Append(_ context.Context, posts ...Post) []Appended {
	call := &appending{posts: posts, done: make([]Appended, len(posts))}
	m.mu.Lock()
	m.queue = append(m.queue, call)
	m.mu.Unlock()

	m.writing.Lock()
	defer m.writing.Unlock()
	m.mu.Lock()
	calls := m.queue
	m.queue = nil
	m.mu.Unlock()

	change := m.begin()
	for _, c := range calls {
		for i, post := range c.posts {
			c.done[i] = change.add(post)
		}
	}
	if err := change.commit(); err != nil {
		for _, c := range calls {
			for i := range c.done {
				c.done[i] = Appended{Err: err}
			}
		}
	}
	return call.done
}

// change is a set of boxes as they are about to be. It lasts while the store's writing lock is held.
type change struct {
	store *Memory
	now   time.Time
	boxes map[Box]heldBox
	used  int
}

// begin starts a change, with the removal of the expired boxes if that is due.
func (m *Memory) begin() *change {
	c := &change{store: m, now: time.Now(), boxes: map[Box]heldBox{}, used: m.used}
	if c.now.Sub(m.sweptAt) >= boxSweep {
		m.sweptAt = c.now
		for name, box := range m.boxes {
			if !box.Expires.After(c.now) {
				c.boxes[name], c.used = heldBox{}, c.used-box.room()
			}
		}
	}
	return c
}

func (c *change) add(post Post) Appended {
	limits := c.store.limits
	old, changed := c.boxes[post.Box]
	if !changed {
		old = c.store.boxes[post.Box]
	}
	box := old
	if !box.Expires.After(c.now) {
		box = heldBox{Contents: Contents{Epoch: newEpoch(), Expires: c.now}}
	}
	before, lifeLeft := box.weight, box.Expires.Sub(c.now)
	dropping, dropped := 0, 0
	for ; post.Keep > 0 && before+Weight(post.Message)-dropped > post.Keep && dropping < len(box.Messages); dropping++ {
		dropped += Weight(box.Messages[dropping])
	}
	box.weight += Weight(post.Message) - dropped
	growth := box.room() - old.room()
	switch {
	case box.weight > limits.BoxBytes:
		return Appended{Err: ErrBoxFull}
	case growth > 0 && c.used+growth > c.store.totalBytes:
		return Appended{Err: ErrStoreFull}
	case dropping > 0:
		// A copy, so that what was dropped is freed while the pages that readers hold stay as they are.
		box.Messages = slices.Clone(box.Messages[dropping:])
	}
	box.Messages, box.Dropped = append(box.Messages, post.Message), box.Dropped+uint64(dropping)
	box.Expires = c.now.Add(max(lifeLeft, limits.lifetimeOf(post)))
	c.boxes[post.Box], c.used = box, c.used+growth
	return limits.appended(post, before, dropped, lifeLeft)
}

// commit archives the change and then shows it. If archiving fails, nothing has changed.
func (c *change) commit() error {
	m := c.store
	if err := m.save(c.boxes); err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.used = c.used
	for name, box := range c.boxes {
		if box.weight == 0 {
			delete(m.boxes, name)
		} else {
			m.boxes[name] = box
			m.watchers.wake(name)
		}
	}
	return nil
}

// Read implements Store.
func (m *Memory) Read(_ context.Context, name Box, after Cursor, limit PageSize) (Page, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	box := m.boxes[name]
	if !box.Expires.After(time.Now()) {
		return Page{}, nil
	}
	if after.epoch != box.Epoch || after.count > box.Posted() {
		after = Cursor{epoch: box.Epoch}
	}
	after.count = max(after.count, box.Dropped)
	unread := box.Messages[after.count-box.Dropped:]
	taken, size := 0, 0
	for taken < min(len(unread), limit.Messages) {
		size += len(unread[taken])
		if taken > 0 && size > limit.Bytes {
			break
		}
		taken++
	}
	return Page{Messages: unread[:taken:taken], Next: Cursor{box.Epoch, after.count + uint64(taken)}}, nil
}

// Watch implements Store.
func (m *Memory) Watch(boxes ...Box) (*Watcher, func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	watcher := newWatcher()
	for _, box := range boxes {
		m.watchers.add(box, watcher)
		watcher.stir(box)
	}
	return watcher, func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		for _, box := range boxes {
			m.watchers.remove(box, watcher)
		}
	}
}

// Ping implements Store.
func (m *Memory) Ping(context.Context) error {
	m.writing.Lock()
	defer m.writing.Unlock()
	if err := m.begin().commit(); err != nil {
		return err
	}
	if m.used+boxOverhead+m.limits.MessageBytes+messageOverhead > m.totalBytes {
		return ErrStoreFull
	}
	return nil
}

// Eviction implements Store.
func (m *Memory) Eviction(context.Context) (string, error) { return "", nil }

// Close implements Store.
func (m *Memory) Close() error {
	if m.archive == nil {
		return nil
	}
	return m.archive.Close()
}
