package store

import (
	"container/list"
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

const (
	// boxOverhead is what an empty box counts for against the total cap.
	boxOverhead = 256
	// maxDebts bounds the table of budgets in use, however many addresses a flood comes from.
	maxDebts = 1 << 18
	// debtSweep is how often budgets that have refilled are forgotten.
	debtSweep = 10 * time.Second
)

// Memory is the Store of a single process. It runs no goroutine: each call clears what has expired.
type Memory struct {
	limits     Limits
	totalBytes int

	mu       sync.Mutex
	boxes    map[Box]*list.Element
	byExpiry list.List // of *memoryBox, the next to expire first
	used     int
	watchers watchers
	// fullAt is when each budget in use will have refilled.
	fullAt  map[debtKey]time.Time
	sweptAt time.Time
}

type memoryBox struct {
	name     Box
	epoch    uint64
	messages [][]byte
	// dropped counts the messages that stood before these.
	dropped uint64
	weight  int
	expires time.Time
}

type debtKey struct{ budget, client string }

// NewMemory returns an empty store that refuses writes beyond totalBytes. It never evicts a live
// box to make room, so a flood cannot destroy the games in progress.
func NewMemory(limits Limits, totalBytes int) *Memory {
	return &Memory{
		limits:     limits,
		totalBytes: totalBytes,
		boxes:      map[Box]*list.Element{},
		watchers:   watchers{},
		fullAt:     map[debtKey]time.Time{},
	}
}

// Append implements Store.
func (m *Memory) Append(_ context.Context, name Box, message []byte, keep int) (Appended, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	box := m.find(name)
	isNew := box == nil
	if isNew {
		box = &memoryBox{name: name, epoch: newEpoch()}
	}
	weight, dropping := box.weight+Weight(message), 0
	for ; keep > 0 && weight > keep && dropping < len(box.messages); dropping++ {
		weight -= Weight(box.messages[dropping])
	}
	growth, done := weight-box.weight, Appended{Dropped: box.weight + Weight(message) - weight}
	if isNew {
		growth += boxOverhead
	}
	switch {
	case weight > m.limits.BoxBytes:
		return Appended{}, ErrBoxFull
	case m.used+growth > m.totalBytes:
		return Appended{}, ErrStoreFull
	case isNew:
		m.boxes[name] = m.byExpiry.PushBack(box)
	default:
		m.byExpiry.MoveToBack(m.boxes[name])
		done.Renewed = m.limits.renewal(box.weight, time.Until(box.expires))
	}
	if dropping > 0 {
		// A copy, so that what was dropped is freed while the pages that readers hold stay as they are.
		box.messages = slices.Clone(box.messages[dropping:])
	}
	box.messages, box.dropped, box.weight = append(box.messages, message), box.dropped+uint64(dropping), weight
	box.expires = time.Now().Add(m.limits.Lifetime)
	m.used += growth
	m.watchers.wake(name)
	return done, nil
}

// Read implements Store.
func (m *Memory) Read(_ context.Context, name Box, after Cursor, limit PageSize) (Page, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	box := m.find(name)
	if box == nil {
		return Page{}, nil
	}
	if after.epoch != box.epoch || after.count > box.dropped+uint64(len(box.messages)) {
		after = Cursor{epoch: box.epoch}
	}
	after.count = max(after.count, box.dropped)
	unread := box.messages[after.count-box.dropped:]
	taken, size := 0, 0
	for taken < min(len(unread), limit.Messages) {
		size += len(unread[taken])
		if taken > 0 && size > limit.Bytes {
			break
		}
		taken++
	}
	return Page{Messages: unread[:taken:taken], Next: Cursor{box.epoch, after.count + uint64(taken)}}, nil
}

// find drops every expired box, then returns the named one or nil.
func (m *Memory) find(name Box) *memoryBox {
	now := time.Now()
	for m.byExpiry.Len() > 0 {
		oldest := m.byExpiry.Front().Value.(*memoryBox)
		if now.Before(oldest.expires) {
			break
		}
		m.byExpiry.Remove(m.byExpiry.Front())
		delete(m.boxes, oldest.name)
		m.used -= oldest.weight + boxOverhead
	}
	if element := m.boxes[name]; element != nil {
		return element.Value.(*memoryBox)
	}
	return nil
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

// Spend implements Store.
func (m *Memory) Spend(_ context.Context, client string, budget Budget, units int) (time.Duration, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := time.Now()
	if now.Sub(m.sweptAt) >= debtSweep {
		maps.DeleteFunc(m.fullAt, func(_ debtKey, full time.Time) bool { return !full.After(now) })
		m.sweptAt = now
	}
	key := debtKey{budget.Name, client}
	full, known := m.fullAt[key]
	if !known && len(m.fullAt) >= maxDebts {
		return debtSweep, nil
	}
	debt := max(full.Sub(now), 0) + time.Duration(units)*budget.Refill
	if excess := debt - time.Duration(budget.Burst)*budget.Refill; excess > 0 {
		return excess, nil
	}
	m.fullAt[key] = now.Add(debt)
	return 0, nil
}

// Ping implements Store.
func (m *Memory) Ping(context.Context) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.find(Box{}); m.used+boxOverhead+m.limits.MessageBytes+messageOverhead > m.totalBytes {
		return ErrStoreFull
	}
	return nil
}

// Close implements Store.
func (*Memory) Close() error { return nil }
