package mail

import (
	"cmp"
	"slices"
	"time"
)

const (
	// maxWaits is how many requests may wait at once. The boxes for which they have no room are read in turn.
	maxWaits = 3
	// spacing is the least time between two turns, and between two waits that are cut short to take in other boxes.
	spacing = 100 * time.Millisecond

	// A box's turn comes this often if its game is in play, if it was active within livelyFor, and otherwise.
	playingTurn, livelyTurn, quietTurn = 500 * time.Millisecond, 2 * time.Second, 8 * time.Second
	livelyFor                          = time.Minute
)

// schedule is the state of a hub's reading.
type schedule struct {
	waits []*request
	// turn is the one request in flight that does not wait.
	turn              *request
	lastTurn, lastCut time.Time
	// singlyUntil is set by a mailbox that reads one box at a time, and restUntil by a refusal for the rate.
	singlyUntil, restUntil time.Time
	replanning             bool
}

// plan starts and ends requests to suit the readers. It follows every change, under the hub's lock.
func (h *Hub) plan() {
	now := time.Now()
	for _, q := range append(slices.Clone(h.waits), h.turn) {
		if q != nil && !slices.ContainsFunc(h.readers, func(r *reader) bool { return q.holds(r.place) }) {
			h.forget(q)
		}
	}
	capacity := MaxBoxes
	if now.Before(h.singlyUntil) {
		capacity = 1
	}
	ranked := h.rank(now)
	first := min(len(ranked), maxWaits*capacity)
	h.planWaits(ranked[:first], capacity, now)
	h.planTurn(h.unasked(ranked[first:], now), capacity, now)

	if !h.replanning && slices.ContainsFunc(h.readers, func(r *reader) bool { return r.ready && h.waitFor(r.place) == nil }) {
		h.replanning = true
		time.AfterFunc(spacing, func() {
			h.mu.Lock()
			defer h.mu.Unlock()
			h.replanning = false
			h.plan()
		})
	}
}

// rank returns one reader for each place, the greatest need first. One that backs off keeps its rank, so that
// the others do not spend what is left of the address's rate.
func (h *Hub) rank(now time.Time) (ranked []*reader) {
	slices.SortStableFunc(h.readers, func(a, b *reader) int { return a.need.compare(*b.need) })
	at := map[Place]int{}
	for _, r := range h.readers {
		switch i, seen := at[r.place]; {
		case !seen:
			at[r.place], ranked = len(ranked), append(ranked, r)
		case r.ready && r.mayAsk(now):
			ranked[i] = r
		}
	}
	return ranked
}

func (h *Hub) waitFor(place Place) *request {
	for _, q := range h.waits {
		if q.holds(place) {
			return q
		}
	}
	return nil
}

// unasked returns the readers that may be read now, and whose place is in no request.
func (h *Hub) unasked(readers []*reader, now time.Time) []*reader {
	return slices.DeleteFunc(slices.Clone(readers), func(r *reader) bool {
		return !r.mayAsk(now) || r.lasting && h.holds > 0 || h.waitFor(r.place) != nil || h.turn.holds(r.place)
	})
}

// planWaits gets each of the readers into a waiting request. One that is still handling its last page goes
// along with others, but starts no request itself: that page may end its need to poll.
func (h *Hub) planWaits(readers []*reader, capacity int, now time.Time) {
	for {
		unasked := h.unasked(readers, now)
		ready := slices.IndexFunc(unasked, func(r *reader) bool { return r.ready })
		if ready < 0 {
			return
		}
		unasked[0], unasked[ready] = unasked[ready], unasked[0]
		if q, held := h.emptiestWait(readers); q != nil && (len(h.waits) == maxWaits || len(held)+len(unasked) <= capacity) {
			if now.Sub(h.lastCut) < spacing {
				return
			}
			h.forget(q)
			h.lastCut, unasked = now, append(held, unasked...)
		}
		h.waits = append(h.waits, h.ask(unasked[:min(len(unasked), capacity)], longestWait))
	}
}

// emptiestWait returns the waiting request that serves the fewest of the readers, and those.
func (h *Hub) emptiestWait(readers []*reader) (emptiest *request, fewest []*reader) {
	for _, q := range h.waits {
		held := slices.DeleteFunc(slices.Clone(readers), func(r *reader) bool { return !q.holds(r.place) })
		if emptiest == nil || len(held) < len(fewest) {
			emptiest, fewest = q, held
		}
	}
	return emptiest, fewest
}

// planTurn reads, without waiting, those of the readers that are most overdue.
func (h *Hub) planTurn(readers []*reader, capacity int, now time.Time) {
	if h.turn != nil || now.Sub(h.lastTurn) < spacing {
		return
	}
	resting := now.Before(h.restUntil) || now.Before(h.restUntil.Add(sparingFor)) && now.Sub(h.lastTurn) < sparingTurn
	due := slices.DeleteFunc(readers, func(r *reader) bool {
		return !r.ready || r.turnsMissed(now) < 1 || !r.need.InPlay && resting
	})
	if len(due) > 0 {
		slices.SortStableFunc(due, func(a, b *reader) int { return cmp.Compare(b.turnsMissed(now), a.turnsMissed(now)) })
		h.turn, h.lastTurn = h.ask(due[:min(len(due), capacity)], 0), now
	}
}

func (r *reader) turnsMissed(now time.Time) float64 {
	every := quietTurn
	if r.need.InPlay {
		every = playingTurn
	} else if now.Sub(r.need.Active) < livelyFor {
		every = livelyTurn
	}
	return float64(now.Sub(r.lastRead)) / float64(every)
}
