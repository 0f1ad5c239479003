package functions

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"strconv"
	"time"

	"sealedmove/functions/internal/store"
)

const (
	wrongBoxName = "wrong box name: it must be 32 hex digits"
	tooLarge     = "the message is too large: the limit is 16 KiB"
)

type page struct {
	Messages [][]byte `json:"messages"`
	Cursor   string   `json:"cursor"`
}

func (h *Handler) post(w http.ResponseWriter, r *http.Request, name string) reply {
	// Set first, since net/http also reads what is left of a body before it sends a refusal.
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(h.limits.transfer))
	box, ok := store.ParseBox(name)
	if !ok {
		return refuse(http.StatusBadRequest, wrongBoxName)
	}
	if r.ContentLength > maxMessageBytes {
		w.Header().Set("Connection", "close") // answers without waiting for the body
		return refuse(http.StatusRequestEntityTooLarge, tooLarge)
	}
	query, requests, bytesBudget := r.URL.Query(), h.limits.requests, h.limits.bytes
	keep, err := strconv.ParseUint(cmp.Or(query.Get("keep"), "0"), 10, 31)
	if err != nil {
		return refuse(http.StatusBadRequest, "keep must be a number of bytes")
	}
	if query.Has("spare") {
		requests, bytesBudget = withReserve(requests), withReserve(bytesBudget)
	}
	if refusal, refused := h.charge(r, requests, 1); refused {
		return refusal
	}
	message, err := io.ReadAll(io.LimitReader(r.Body, maxMessageBytes+1))
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return refuse(http.StatusRequestTimeout, "the client is too slow: a message must arrive within 10 seconds")
	case err != nil:
		return refuse(http.StatusBadRequest, "the message was cut short")
	case len(message) > maxMessageBytes:
		w.Header().Set("Connection", "close")
		return refuse(http.StatusRequestEntityTooLarge, tooLarge)
	case len(message) == 0:
		return refuse(http.StatusBadRequest, "the message is empty")
	}
	if refusal, refused := h.charge(r, bytesBudget, store.Weight(message)); refused {
		return refusal
	}
	// The clone sheds the read buffer's spare room, which the caps do not count.
	done, err := h.store.Append(r.Context(), box, bytes.Clone(message), int(keep))
	if errors.Is(err, store.ErrBoxFull) || errors.Is(err, store.ErrStoreFull) {
		done.Dropped = store.Weight(message) // What was not stored costs nothing, however often it is tried.
	}
	if h.settle(r, done); err != nil {
		return storeFailure(err)
	}
	return reply{status: http.StatusNoContent}
}

func (h *Handler) read(r *http.Request, name string) reply {
	box, ok := store.ParseBox(name)
	if !ok {
		return refuse(http.StatusBadRequest, wrongBoxName)
	}
	query := r.URL.Query()
	wait, ok := parseWait(query.Get("wait"))
	if !ok {
		return refuse(http.StatusBadRequest, "wait must be a number of seconds, from 0 to 25")
	}
	if refusal, refused := h.charge(r, h.limits.requests, 1); refused {
		return refusal
	}
	mail, err := h.store.Read(r.Context(), box, store.ParseCursor(query.Get("after")))
	if err != nil || len(mail.Messages) > 0 || wait == 0 {
		return deliver(mail, err)
	}
	if h.waiting.Add(1) > h.limits.waiting {
		h.waiting.Add(-1)
		return refuseFor(5*time.Second, http.StatusServiceUnavailable, "too many readers are waiting on this instance")
	}
	return reply{await: func(ctx context.Context) reply {
		defer h.waiting.Add(-1)
		return deliver(h.await(ctx, box, mail, wait))
	}}
}

func deliver(mail store.Page, err error) reply {
	if err != nil {
		return storeFailure(err)
	}
	if mail.Messages == nil {
		mail.Messages = [][]byte{} // [] in JSON, not null
	}
	return success(page{Messages: mail.Messages, Cursor: mail.Next.String()})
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

// await returns the first messages that follow the empty page, or an empty page after the wait.
func (h *Handler) await(ctx context.Context, box store.Box, mail store.Page, wait time.Duration) (store.Page, error) {
	signals, stop := h.store.Watch(box)
	defer stop()
	timeout := time.NewTimer(wait)
	defer timeout.Stop()
	for len(mail.Messages) == 0 {
		select {
		case <-signals:
		case <-timeout.C:
			return h.store.Read(ctx, box, mail.Next) // Its cursor tells the reader if the box was lost meanwhile.
		case <-h.draining:
			return mail, nil
		case <-ctx.Done():
			return mail, nil
		}
		var err error
		if mail, err = h.store.Read(ctx, box, mail.Next); err != nil {
			return mail, err
		}
	}
	return mail, nil
}
