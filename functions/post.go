package functions

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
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

// batch is the body of POST /api/mail.
type batch struct {
	Posts []batchEntry `json:"posts"`
}

type batchEntry struct {
	Box     string      `json:"box"`
	Days    json.Number `json:"days"`
	Keep    json.Number `json:"keep"`
	Message string      `json:"message"`
}

// results has the answer to each post of a batch, in the same order.
type results struct {
	Results []result `json:"results"`
}

type result struct {
	Status int    `json:"status"`
	Error  string `json:"error,omitempty"`
	// RetryAfter is in seconds, like the header that a single post would get.
	RetryAfter int `json:"retryAfter,omitempty"`
}

// posting is one post on its way into the store.
type posting struct {
	store.Post
	// answer has no status until the post is refused or stored.
	answer reply
}

func newPosting(name, days, keep string) *posting {
	box, ok := store.ParseBox(name)
	if !ok {
		return &posting{answer: refuse(http.StatusBadRequest, wrongBoxName)}
	}
	lifetimes, err := strconv.Atoi(cmp.Or(days, "1"))
	if err != nil || lifetimes < 1 || lifetimes > maxDays {
		return &posting{answer: refuse(http.StatusBadRequest, fmt.Sprintf("days must be a whole number from 1 to %d", maxDays))}
	}
	weight, err := strconv.ParseUint(cmp.Or(keep, "0"), 10, 31)
	if err != nil {
		return &posting{answer: refuse(http.StatusBadRequest, "keep must be a number of bytes")}
	}
	return &posting{Post: store.Post{Box: box, Keep: int(weight), Lifetimes: lifetimes}}
}

func (p *posting) answered() bool { return p.answer.status != 0 }

// post appends the request's body to one box.
func (h *Handler) post(w http.ResponseWriter, r *http.Request, name string) reply {
	h.limitTransfer(w)
	query, requests, bytesBudget := r.URL.Query(), h.limits.requests, h.limits.bytes
	p := newPosting(name, query.Get("days"), query.Get("keep"))
	if p.answered() {
		return p.answer
	}
	if query.Has("spare") {
		requests, bytesBudget = withReserve(requests), withReserve(bytesBudget)
	}
	message, refusal, refused := h.receive(w, r, requests, maxMessageBytes, tooLarge)
	if refused {
		return refusal
	}
	p.Message = bytes.Clone(message) // The clone sheds the read buffer's spare room, which the caps do not count.
	h.deposit(r, bytesBudget, p)
	return p.answer
}

// postMany appends a batch of messages, each to its own box.
func (h *Handler) postMany(w http.ResponseWriter, r *http.Request) reply {
	h.limitTransfer(w)
	body, refusal, refused := h.receive(w, r, h.limits.requests, maxBatchBytes, "the batch is too large: the limit is 256 KiB")
	if refused {
		return refusal
	}
	var sent batch
	if json.Unmarshal(body, &sent) != nil {
		return refuse(http.StatusBadRequest, `the batch must be JSON of the form {"posts":[{"box":"HEX","days":30,"message":"BASE64"}]}`)
	}
	if len(sent.Posts) == 0 || len(sent.Posts) > maxBoxes {
		return refuse(http.StatusBadRequest, fmt.Sprintf("a batch must have from 1 to %d posts", maxBoxes))
	}
	if more := unitsFor(len(sent.Posts)) - 1; more > 0 {
		if refusal, refused := h.charge(r, h.limits.requests, more); refused {
			return refusal
		}
	}
	postings := make([]*posting, len(sent.Posts))
	for i, entry := range sent.Posts {
		postings[i] = entry.posting()
	}
	// A store that stops answering must not take its time limit once for each post.
	ctx, cancel := context.WithTimeout(r.Context(), h.limits.transfer)
	defer cancel()
	h.deposit(r.WithContext(ctx), h.limits.bytes, postings...)
	return resultsOf(postings)
}

func (e batchEntry) posting() *posting {
	p := newPosting(e.Box, e.Days.String(), e.Keep.String())
	if p.answered() {
		return p
	}
	var err error
	if p.Message, err = base64.StdEncoding.DecodeString(e.Message); err != nil {
		p.answer = refuse(http.StatusBadRequest, "the message is not in base64")
	}
	return p
}

// resultsOf words the answer to a batch, and gives the log the gravest refusal in it.
func resultsOf(postings []*posting) reply {
	var all results
	var gravest reply
	for _, p := range postings {
		all.Results = append(all.Results, result{Status: p.answer.status, Error: p.answer.cause, RetryAfter: p.answer.retrySeconds()})
		if p.answer.status > gravest.status {
			gravest = p.answer
		}
	}
	answer := success(all)
	answer.logged, answer.gravest = gravest.logged, gravest.status
	return answer
}

// deposit pays for the posts that are not refused yet, stores them in one step, and answers each.
func (h *Handler) deposit(r *http.Request, bytesBudget store.Budget, postings ...*posting) {
	var paid []*posting
	var posts []store.Post
	for _, p := range postings {
		switch {
		case p.answered():
		case len(p.Message) == 0:
			p.answer = refuse(http.StatusBadRequest, "the message is empty")
		case len(p.Message) > maxMessageBytes:
			p.answer = refuse(http.StatusRequestEntityTooLarge, tooLarge)
		default:
			p.answer, _ = h.charge(r, bytesBudget, store.Weight(p.Message))
		}
		if !p.answered() {
			paid, posts = append(paid, p), append(posts, p.Post)
		}
	}
	for i, done := range h.store.Append(r.Context(), posts...) {
		h.settle(r, posts[i], done)
		paid[i].answer = reply{status: http.StatusNoContent}
		if done.Err != nil {
			paid[i].answer = storeFailure(done.Err)
		}
	}
}

// limitTransfer comes before any refusal of a request with a body, since net/http reads what is left of one before it answers.
func (h *Handler) limitTransfer(w http.ResponseWriter) {
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(h.limits.transfer))
}

// receive charges one request to the budget, and reads a body of at most limit bytes.
func (h *Handler) receive(w http.ResponseWriter, r *http.Request, budget store.Budget, limit int, overLimit string) (body []byte, refusal reply, refused bool) {
	if r.ContentLength <= int64(limit) {
		if refusal, refused := h.charge(r, budget, 1); refused {
			return nil, refusal, true
		}
		body, err := io.ReadAll(io.LimitReader(r.Body, int64(limit)+1))
		switch {
		case errors.Is(err, os.ErrDeadlineExceeded):
			return nil, refuse(http.StatusRequestTimeout, "the client is too slow: a message must arrive within 10 seconds"), true
		case err != nil:
			return nil, refuse(http.StatusBadRequest, "the message was cut short"), true
		case len(body) <= limit:
			return body, reply{}, false
		}
	}
	w.Header().Set("Connection", "close") // answers without waiting for the body
	return nil, refuse(http.StatusRequestEntityTooLarge, overLimit), true
}
