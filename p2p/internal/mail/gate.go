package mail

import (
	"context"
	"slices"
)

// maxPosts is how many couriers may post at once. Only one of them may be for a game that is not in play.
const maxPosts = 3

// gate lets posts out by need, where a browser would send them in the order in which they came.
type gate struct{ queued, posting []*ticket }

type ticket struct {
	need     *Need
	admitted chan struct{}
}

// awaitGate returns when a courier may post, or ctx has ended. The caller must call done.
func (h *Hub) awaitGate(ctx context.Context, need *Need) (done func()) {
	t := &ticket{need, make(chan struct{})}
	h.mu.Lock()
	h.queued = append(h.queued, t)
	h.admit()
	h.mu.Unlock()
	select {
	case <-t.admitted:
	case <-ctx.Done():
	}
	return func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		isThis := func(other *ticket) bool { return other == t }
		h.queued, h.posting = slices.DeleteFunc(h.queued, isThis), slices.DeleteFunc(h.posting, isThis)
		h.admit()
	}
}

func (g *gate) admit() {
	quiet := func(t *ticket) bool { return !t.need.InPlay }
	for len(g.queued) > 0 && len(g.posting) < maxPosts {
		first := slices.MinFunc(g.queued, func(a, b *ticket) int { return a.need.compare(*b.need) })
		if quiet(first) && slices.ContainsFunc(g.posting, quiet) {
			return
		}
		g.queued = slices.DeleteFunc(g.queued, func(t *ticket) bool { return t == first })
		g.posting = append(g.posting, first)
		close(first.admitted)
	}
}
