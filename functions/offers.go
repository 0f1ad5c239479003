package functions

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"time"

	"sealedmove/functions/internal/store"
)

// This file serves the open lobby's list. An offer is bytes that the mailbox does not read.

const (
	maxOfferBytes = 512
	// offerLifetime and maxWait together stay under two minutes, by when every reader has seen an offer lapse.
	offerLifetime = 90 * time.Second
	// offerRetry is how long a poster that has met a cap should wait.
	offerRetry = 30 * time.Second

	lobbyIsOff = "the operator has switched the lobby off"
)

// offerList is the answer to GET /api/offers.
type offerList struct {
	Offers [][]byte `json:"offers"`
	// Tag follows from the offers alone, so every instance gives the same.
	Tag string `json:"tag"`
}

// putOffer adds or renews the offer of a token, or with an empty body withdraws it.
func (h *Handler) putOffer(w http.ResponseWriter, r *http.Request, name string) reply {
	h.limitTransfer(w)
	if h.config.NoLobby {
		return refuse(http.StatusForbidden, lobbyIsOff)
	}
	token, ok := store.ParseBox(name)
	if !ok {
		return refuse(http.StatusBadRequest, "wrong token: it must be 32 hex digits")
	}
	body, refusal, refused := h.receive(w, r, h.limits.requests, maxOfferBytes, fmt.Sprintf("the offer is too large: the limit is %d bytes", maxOfferBytes))
	if refused {
		return refusal
	}
	caps := h.limits.store.Offers
	switch err := h.store.PutOffer(r.Context(), store.Offer{Token: token, Client: h.client(r), Body: bytes.Clone(body)}); {
	case errors.Is(err, store.ErrClientsOffers):
		return refuseFor(offerRetry, http.StatusTooManyRequests, fmt.Sprintf("too many offers from this address: the limit is %d", caps.PerClient))
	case errors.Is(err, store.ErrOffersFull):
		return refuseFor(offerRetry, http.StatusServiceUnavailable, fmt.Sprintf("the lobby is full: it holds %d offers", caps.InAll))
	case err != nil:
		return storeFailure(err)
	}
	return reply{status: http.StatusNoContent}
}

// listOffers answers at once unless the reader has the list as it is, and wants to wait for a change.
func (h *Handler) listOffers(r *http.Request) reply {
	if h.config.NoLobby {
		return refuse(http.StatusForbidden, lobbyIsOff)
	}
	known := r.URL.Query().Get("after")
	wait, ok := parseWait(r.URL.Query().Get("wait"))
	if !ok {
		return refuse(http.StatusBadRequest, wrongWait)
	}
	if refusal, refused := h.charge(r, h.limits.requests, 1); refused {
		return refusal
	}
	answer, news := h.readOffers(r.Context(), known)
	if news || wait == 0 {
		return answer
	}
	return h.waitingReader(1, func(ctx context.Context) reply { return h.awaitOffers(ctx, known, wait) })
}

// readOffers reports news if the list's tag is not the known one, or the store fails.
func (h *Handler) readOffers(ctx context.Context, known string) (answer reply, news bool) {
	bodies, err := h.store.Offers(ctx)
	if err != nil {
		return storeFailure(err), true
	}
	sum := sha256.New()
	for _, body := range bodies {
		fmt.Fprintf(sum, "%d:%s", len(body), body)
	}
	list := offerList{Offers: append([][]byte{}, bodies...), Tag: hex.EncodeToString(sum.Sum(nil)[:8])}
	return success(list), list.Tag != known
}

// awaitOffers reads the list once more when the wait is over, since nothing announces that an offer has lapsed.
func (h *Handler) awaitOffers(ctx context.Context, known string, wait time.Duration) reply {
	watcher, stop := h.store.Watch(store.OffersBox())
	defer stop()
	timeout := time.NewTimer(wait)
	defer timeout.Stop()
	for {
		over := true
		select {
		case <-watcher.Signals():
			watcher.Take()
			over = false
		case <-timeout.C:
		case <-h.draining:
		case <-ctx.Done():
		}
		if answer, news := h.readOffers(ctx, known); news || over {
			return answer
		}
	}
}
