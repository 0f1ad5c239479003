package functions

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"sealedmove/functions/internal/store"
)

const wrongWait = "wait must be a number of seconds, from 0 to 25"

type page struct {
	Messages [][]byte `json:"messages"`
	Cursor   string   `json:"cursor"`
	// End says that the page had room for any further message, so the box has no more. Only a reader that asks is told.
	End bool `json:"end,omitempty"`
}

// pages has one page for each box that was asked for, in the same order.
type pages struct {
	Boxes []page `json:"boxes"`
}

// reading is one request's progress in its boxes.
type reading struct {
	boxes []store.Box
	// mail has the page last read of each box. Before the first read it holds only the client's cursor.
	mail     []store.Page
	size     store.PageSize
	tellsEnd bool
	// present words the answer.
	present func([]page) reply
}

// read answers for one box.
func (h *Handler) read(r *http.Request, name string) reply {
	box, ok := store.ParseBox(name)
	if !ok {
		return refuse(http.StatusBadRequest, wrongBoxName)
	}
	return h.answer(r, &reading{
		boxes: []store.Box{box}, mail: []store.Page{{Next: store.ParseCursor(r.URL.Query().Get("after"))}},
		size: wholePage, present: func(mail []page) reply { return success(mail[0]) },
	})
}

// readMany answers for a list of boxes, each of which may be followed by a dot and its cursor.
func (h *Handler) readMany(r *http.Request) reply {
	list := r.URL.Query().Get("boxes")
	if list == "" {
		return refuse(http.StatusBadRequest, "boxes is missing: it must list BOX or BOX.CURSOR, separated by commas")
	}
	if strings.Count(list, ",") >= maxBoxes {
		return refuse(http.StatusBadRequest, fmt.Sprintf("too many boxes: one request may name %d", maxBoxes))
	}
	many := &reading{size: sharedPage, present: func(mail []page) reply { return success(pages{mail}) }}
	for i, entry := range strings.Split(list, ",") {
		name, cursor, _ := strings.Cut(entry, ".")
		box, ok := store.ParseBox(name)
		if !ok {
			return refuse(http.StatusBadRequest, fmt.Sprintf("entry %d of boxes has a %s", i+1, wrongBoxName))
		}
		many.boxes, many.mail = append(many.boxes, box), append(many.mail, store.Page{Next: store.ParseCursor(cursor)})
	}
	return h.answer(r, many)
}

// answer reads the boxes, and leaves the waiting, if there is any, to its caller.
func (h *Handler) answer(r *http.Request, g *reading) reply {
	g.tellsEnd = r.URL.Query().Has("end")
	wait, ok := parseWait(r.URL.Query().Get("wait"))
	if !ok {
		return refuse(http.StatusBadRequest, wrongWait)
	}
	units, requests := unitsFor(len(g.boxes)), h.limits.requests
	if r.URL.Query().Has("spare") {
		requests = withReserve(requests)
	}
	if refusal, refused := h.charge(r, requests, units); refused {
		return refusal
	}
	if err := g.fetch(r.Context(), h.store, g.boxes); err != nil || g.hasMail() || wait == 0 {
		return g.deliver(err)
	}
	return h.waitingReader(units, func(ctx context.Context) reply { return g.deliver(h.await(ctx, g, wait)) })
}

// waitingReader counts a reader against the instance's cap for as long as await takes.
func (h *Handler) waitingReader(units int, await func(context.Context) reply) reply {
	if h.waiting.Add(int64(units)) > h.limits.waiting {
		h.waiting.Add(-int64(units))
		return refuseFor(5*time.Second, http.StatusServiceUnavailable, "too many readers are waiting on this instance")
	}
	return reply{await: func(ctx context.Context) reply {
		defer h.waiting.Add(-int64(units))
		return await(ctx)
	}}
}

// parseWait shortens a wait that is too long, so that a client need not know the limit.
func parseWait(text string) (time.Duration, bool) {
	if text == "" {
		return 0, true
	}
	seconds, err := strconv.ParseFloat(text, 64)
	if valid := err == nil && seconds >= 0; !valid {
		return 0, false
	}
	return time.Duration(min(seconds, maxWait.Seconds()) * float64(time.Second)), true
}

// await reads on until some box has mail, or the wait is over.
func (h *Handler) await(ctx context.Context, g *reading, wait time.Duration) error {
	watcher, stop := h.store.Watch(g.boxes...)
	defer stop()
	timeout := time.NewTimer(wait)
	defer timeout.Stop()
	for !g.hasMail() {
		select {
		case <-watcher.Signals():
		case <-timeout.C:
			return g.fetch(ctx, h.store, g.boxes) // The cursors tell the reader if a box was lost meanwhile.
		case <-h.draining:
			return nil
		case <-ctx.Done():
			return nil
		}
		if err := g.fetch(ctx, h.store, watcher.Take()); err != nil {
			return err
		}
	}
	return nil
}

// fetch reads the next page of the given boxes. It reads them side by side, so that Redis gets them in batches.
func (g *reading) fetch(ctx context.Context, from store.Store, boxes []store.Box) error {
	failures := make([]error, len(g.boxes))
	var reads sync.WaitGroup
	for i, box := range g.boxes {
		if slices.Contains(boxes, box) {
			reads.Go(func() { g.mail[i], failures[i] = from.Read(ctx, box, g.mail[i].Next, g.size) })
		}
	}
	reads.Wait()
	return cmp.Or(failures...)
}

func (g *reading) hasMail() bool {
	return slices.ContainsFunc(g.mail, func(mail store.Page) bool { return len(mail.Messages) > 0 })
}

func (g *reading) deliver(err error) reply {
	if err != nil {
		return storeFailure(err)
	}
	answers := make([]page, len(g.mail))
	for i, mail := range g.mail {
		// The copy makes an empty page [] in JSON, not null.
		answers[i] = page{Messages: append([][]byte{}, mail.Messages...), Cursor: mail.Next.String()}
		room := g.size.Bytes
		for _, message := range mail.Messages {
			room -= len(message)
		}
		answers[i].End = g.tellsEnd && len(mail.Messages) > 0 && len(mail.Messages) < g.size.Messages && room >= maxMessageBytes
	}
	return g.present(answers)
}
