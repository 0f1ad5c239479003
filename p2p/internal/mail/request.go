package mail

import (
	"context"
	"errors"
	"slices"
	"time"
)

const (
	// routeRetry is how long a mailbox that could not read many boxes at once is not asked to.
	routeRetry = 15 * time.Minute
	// rateRest is how long the boxes that are not in play give up their turns when the address is past its rate.
	rateRest = 15 * time.Second
	// For sparingFor after that, they share one turn in each sparingTurn, so that they do not use up the rate again.
	sparingFor, sparingTurn = 15 * time.Minute, time.Second
	// sparePace is the least time between two waits for spare boxes, for each box after the first. So a projector's
	// requests do not grow with its boards, of which one or another always has news.
	sparePace = 25 * time.Millisecond
)

// request is one read in flight, for every reader that is at one of its places.
type request struct {
	places []Place
	wait   time.Duration
	began  time.Time
	cancel context.CancelFunc
	// spare is set if every one of its boxes is.
	spare bool
}

func (q *request) holds(place Place) bool { return q != nil && slices.Contains(q.places, place) }

// ask starts a request. The caller enters it in the schedule.
func (h *Hub) ask(readers []*reader, wait time.Duration) *request {
	ctx, cancel := context.WithCancel(context.Background())
	q := &request{wait: wait, began: time.Now(), cancel: cancel, spare: true}
	for _, r := range readers {
		q.spare = q.spare && r.need.Spare
		if q.places = append(q.places, r.place); r.retry.delay > 0 || h.isUnsureOf(r.place) {
			q.wait = 0 // The first success after a failure is news in itself, and so is the end of a box.
		}
	}
	go func() {
		pages, err := Client{URL: h.client.URL, spare: q.spare}.ReadMany(ctx, q.places, q.wait)
		h.mu.Lock()
		defer h.mu.Unlock()
		if ctx.Err() == nil {
			h.forget(q)
			h.distribute(q, pages, err)
			h.plan()
		}
	}()
	return q
}

func (h *Hub) isUnsureOf(place Place) bool {
	return slices.ContainsFunc(h.readers, func(r *reader) bool { return r.unsure && r.place == place })
}

// forget ends a request, and takes it off the schedule.
func (h *Hub) forget(q *request) {
	q.cancel()
	h.waits = slices.DeleteFunc(h.waits, func(other *request) bool { return other == q })
	if h.turn == q {
		h.turn = nil
	}
}

// distribute hands an answer to its readers, and sets when they may be read again.
func (h *Hub) distribute(q *request, pages []Page, err error) {
	now := time.Now()
	refused, _ := errors.AsType[refusal](err)
	if len(q.places) > 1 && (refused.unknownRequest() || errors.Is(err, ErrNoMailbox)) {
		h.singlyUntil = now.Add(routeRetry)
		return
	}
	if errors.Is(err, ErrBusy) {
		h.restUntil = now.Add(rateRest)
	}
	readers := slices.DeleteFunc(slices.Clone(h.readers), func(r *reader) bool { return !q.holds(r.place) || !r.hasRoom() })
	// They back off together, so that they come back in one request.
	var retry backoff
	for _, r := range readers {
		retry.delay = max(retry.delay, r.retry.delay)
	}
	notBefore := now.Add(retry.next(err))
	if err == nil && q.wait > 0 && !slices.ContainsFunc(pages, func(p Page) bool { return len(p.Frames) > 0 }) {
		notBefore = q.began.Add(time.Second) // A mailbox that does not wait is not asked in a tight loop.
	} else if err == nil && q.wait > 0 && q.spare {
		notBefore = q.began.Add(time.Duration(len(q.places)-1) * sparePace)
	}
	for _, r := range readers {
		o := outcome{Page{Cursor: r.place.After}, err}
		if err == nil {
			o.page = pages[slices.Index(q.places, r.place)]
		}
		if err != nil || r.retry.delay > 0 || r.unsure || len(o.page.Frames) > 0 || o.page.Cursor != r.place.After {
			r.inbox <- o
			r.ready = false
		}
		r.unsure = r.thorough && (err != nil || !o.page.isLast())
		r.place.After, r.retry, r.lastRead, r.notBefore = o.page.Cursor, retry, now, notBefore
		if r.need.Rest > 0 && len(o.page.Frames) > 0 && o.page.isLast() {
			r.notBefore = now.Add(r.need.Rest)
		}
	}
}
