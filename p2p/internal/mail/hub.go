package mail

import (
	"context"
	"slices"
	"sync"
	"time"
)

// Hub is all that the couriers of one program share of a mailbox: the requests that read their
// boxes, the order of their posts, and the ICE servers. It keeps them within the six connections
// that a browser has for a host.
type Hub struct {
	client Client

	mu      sync.Mutex
	readers []*reader
	ice     *iceAnswer
	// holds counts the callers of Hold that have not let go.
	holds int
	schedule
	gate
	bundle
}

// NewHub returns a hub for the URL of a mailbox's routes. It runs nothing while its couriers are idle.
func NewHub(url string) *Hub { return &Hub{client: Client{URL: url}} }

// Hold keeps the lasting boxes from being read until release is called, so that many games that are opened together share one request.
func (h *Hub) Hold() (release func()) {
	count := func(holds int) {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.holds += holds
		h.plan()
	}
	count(1)
	return sync.OnceFunc(func() { count(-1) })
}

// Need says how much a box's mail matters, for when not every box can be first.
type Need struct {
	InPlay bool
	// Active is when a player last did something there.
	Active time.Time
	// Spare marks a box that no game of this device depends on. It must be set before the courier polls.
	Spare bool
	// Rest is how long the box is left alone after its news has been read.
	Rest time.Duration
}

// compare puts the greater need first.
func (n Need) compare(other Need) int {
	switch {
	case n.InPlay == other.InPlay:
		return other.Active.Compare(n.Active)
	case n.InPlay:
		return -1
	}
	return 1
}

// setNeed changes a courier's need, which the hub's lock guards.
func (h *Hub) setNeed(need *Need, to Need) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if need.compare(to) != 0 || need.Rest != to.Rest {
		*need = to
		h.admit()
		h.plan()
	}
}

// outcome is what one request gave for one box.
type outcome struct {
	page Page
	err  error
}

// maxUnhandled is how far the hub reads ahead of a slow handler. Beyond that it leaves the box out.
const maxUnhandled = 8

// reader is a courier that polls. Readers at the same place share their part of a request.
type reader struct {
	// place is past all that inbox holds.
	place Place
	need  *Need
	inbox chan outcome
	// A thorough reader is told when its box has no more. While it is unsure of that, its requests do not wait.
	lasting, thorough, unsure bool
	// ready means that the courier has handled everything.
	ready               bool
	retry               backoff
	lastRead, notBefore time.Time
}

func (r *reader) hasRoom() bool { return len(r.inbox) < cap(r.inbox) }

func (r *reader) mayAsk(now time.Time) bool { return r.hasRoom() && !now.Before(r.notBefore) }

// join has the hub read a box from the first call of next until leave.
func (h *Hub) join(r *reader) *reader {
	h.mu.Lock()
	defer h.mu.Unlock()
	r.inbox, r.lastRead, r.unsure = make(chan outcome, maxUnhandled), time.Now().Add(-quietTurn), r.thorough
	if q := h.waitFor(r.place); q != nil && r.unsure {
		h.forget(q)
	}
	h.readers = append(h.readers, r)
	return r
}

func (h *Hub) leave(r *reader) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.readers = slices.DeleteFunc(h.readers, func(other *reader) bool { return other == r })
	h.plan()
}

// next waits for a reader's next outcome, and returns false once ctx has ended.
func (h *Hub) next(ctx context.Context, r *reader) (outcome, bool) {
	h.mu.Lock()
	r.ready = len(r.inbox) == 0
	h.plan()
	h.mu.Unlock()
	select {
	case o := <-r.inbox:
		return o, ctx.Err() == nil
	case <-ctx.Done():
		return outcome{}, false
	}
}

// abandon gives up the request that waits for a reader, unless it has only just been made.
func (h *Hub) abandon(r *reader) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if q := h.waitFor(r.place); q != nil && time.Since(q.began) >= time.Second {
		h.forget(q)
		h.plan()
	}
}
