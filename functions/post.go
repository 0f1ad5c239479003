package functions

import (
	"bytes"
	"cmp"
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
