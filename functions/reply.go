package functions

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"strconv"
	"time"

	"sealedmove/functions/internal/ice"
	"sealedmove/functions/internal/store"
)

// statusClientGone is nginx's status for a client that hung up. Only the log ever sees it.
const statusClientGone = 499

// reply is a whole answer, so that every route's headers and errors take one form.
type reply struct {
	status     int
	json       []byte
	retryAfter time.Duration
	// cause is what a refusal tells the client, and logged what it tells the operator. Neither quotes the request.
	cause, logged string
	// gravest is the highest status within a batch.
	gravest int
	// await is set instead of all else by a reader that has to wait. It must be called once.
	await func(context.Context) reply
}

func success[T page | pages | results | offerList | ice.Settings | healthReport | map[string]string](body T) reply {
	encoded, _ := json.Marshal(body) // these types hold only strings, numbers and bytes, which always encode
	return reply{status: http.StatusOK, json: append(encoded, '\n')}
}

func refuse(status int, cause string) reply {
	answer := success(map[string]string{"error": cause})
	answer.status, answer.cause, answer.logged = status, cause, cause
	return answer
}

func refuseFor(wait time.Duration, status int, cause string) reply {
	answer := refuse(status, cause)
	answer.retryAfter = wait
	return answer
}

func storeFailure(err error) reply {
	switch {
	case errors.Is(err, store.ErrBoxFull):
		return refuse(http.StatusConflict, "the box is full: it holds at most 8 MiB")
	case errors.Is(err, store.ErrStoreFull):
		return refuseFor(time.Minute, http.StatusServiceUnavailable, "the mailbox has no room left: try again later")
	case errors.Is(err, context.Canceled):
		return refuse(statusClientGone, "the client hung up")
	}
	answer := refuseFor(2*time.Second, http.StatusServiceUnavailable, "the mailbox cannot reach its store: try again shortly")
	answer.logged = err.Error()
	return answer
}

func (a reply) retrySeconds() int { return int(math.Ceil(a.retryAfter.Seconds())) }

func (a reply) setHeaders(header http.Header) {
	header.Set("Access-Control-Allow-Origin", "*")
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	if a.retryAfter > 0 {
		header.Set("Retry-After", strconv.Itoa(a.retrySeconds()))
		header.Set("Access-Control-Expose-Headers", "Retry-After")
	}
	if a.json != nil {
		header.Set("Content-Type", "application/json")
		header.Set("Content-Length", strconv.Itoa(len(a.json)))
	}
}

func (a reply) write(w http.ResponseWriter, limit time.Duration) {
	a.setHeaders(w.Header())
	// Serverless platforms have no deadlines to set: they buffer the reply themselves.
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(limit))
	w.WriteHeader(a.status)
	_, _ = w.Write(a.json) // a client that is gone cannot be told
}
