// Package functions is the mailbox: the only server code of Sealed Move. Peers that cannot reach
// each other yet leave sealed messages in a box whose name only they know. The mailbox cannot read
// them, and imports nothing of the game.
//
//	POST /api/mail/{box}?days=N&keep=BYTES&spare    appends the body
//	POST /api/mail                                  appends {"posts":[{"box":"…","days":N,"message":"base64"},…]}
//	GET  /api/mail/{box}?after=CURSOR&wait=SECONDS  {"messages":["base64",…],"cursor":"…"}
//	GET  /api/wait?boxes=BOX.CURSOR,…&wait=SECONDS  {"boxes":[{"messages":[…],"cursor":"…"},…]}
//	GET  /api/ice                                   {"iceServers":[…]}
//	GET  /api/health                                {"status":"ok"} while the store takes messages
//
// A refusal is {"error":"cause"}. docs/hosting.md lists the limits and the settings.
package functions

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"sealedmove/functions/internal/store"
)

// Handler serves the mailbox's routes.
type Handler struct {
	config  Config
	limits  limits
	store   store.Store
	waiting atomic.Int64
	// drain closes draining, which makes every reader that waits, now or later, answer at once.
	drain    func()
	draining chan struct{}
}

// NewHandler returns a mailbox, or says which setting is wrong. The zero Config gives one that
// keeps its boxes in memory.
func NewHandler(config Config) (*Handler, error) {
	return newHandler(config, limitsFor(config))
}

// NewServerlessHandler is NewHandler for platforms whose instances share no memory. It refuses the
// memory store, with which two players would each post to a mailbox of their own.
func NewServerlessHandler(config Config) (*Handler, error) {
	if config.RedisURL == "" {
		return nil, errors.New("REDIS_URL is not set: serverless instances share no memory, so they need a Redis or Valkey")
	}
	return NewHandler(config)
}

func newHandler(config Config, limits limits) (*Handler, error) {
	if err := config.validate(); err != nil {
		return nil, err
	}
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	h := &Handler{config: config, limits: limits, draining: make(chan struct{})}
	h.drain = sync.OnceFunc(func() { close(h.draining) })
	if config.RedisURL == "" {
		h.store = store.NewMemory(limits.store, limits.memoryBytes)
		return h, nil
	}
	shared, err := store.NewRedis(config.RedisURL, limits.store)
	if err != nil {
		return nil, fmt.Errorf("REDIS_URL: %w", err)
	}
	h.store = shared
	return h, nil
}

// Close ends the waits in progress and releases the store.
func (h *Handler) Close() error {
	h.drain()
	return h.store.Close()
}

// ServeHTTP answers one request.
func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) { h.serve(w, r, nil) }

// serve lets a reader wait in lot, if there is one.
func (h *Handler) serve(w http.ResponseWriter, r *http.Request, lot *parking) {
	began := time.Now()
	route, answer := h.route(w, r)
	if await := answer.await; await != nil {
		if lot != nil && lot.park(w, r, func() reply { return h.log(route, began, await(context.Background())) }) {
			return
		}
		answer = await(r.Context())
	}
	h.log(route, began, answer).write(w, h.limits.transfer)
}

// log notes an answer, never with its box, body or client, and passes it on.
func (h *Handler) log(route string, began time.Time, answer reply) reply {
	level := slog.LevelDebug
	if status := max(answer.status, answer.gravest); status >= http.StatusInternalServerError {
		level = slog.LevelError
	} else if status >= http.StatusBadRequest {
		level = slog.LevelInfo
	}
	h.config.Log.LogAttrs(context.Background(), level, "request", slog.String("route", route), slog.Int("status", answer.status),
		slog.Int64("ms", time.Since(began).Milliseconds()), slog.String("cause", answer.logged))
	return answer
}

// route picks the answer, and names the route for the log.
func (h *Handler) route(w http.ResponseWriter, r *http.Request) (string, reply) {
	box, isMail := strings.CutPrefix(r.URL.Path, "/api/mail/")
	isBatch, isWait := r.URL.Path == "/api/mail", r.URL.Path == "/api/wait"
	switch {
	case !isMail && !isBatch && !isWait && r.URL.Path != "/api/ice" && r.URL.Path != "/api/health":
		return "unknown", refuse(http.StatusNotFound, "no such route: the mailbox has /api/mail/{box}, /api/mail, /api/wait, /api/ice and /api/health")
	case r.Method == http.MethodOptions:
		return "preflight", preflight(w)
	case isMail && r.Method == http.MethodPost:
		return "post", h.post(w, r, box)
	case isMail && r.Method == http.MethodGet:
		return "read", h.read(r, box)
	case isMail:
		return "unknown", wrongMethod(w, "GET, POST, OPTIONS")
	case isBatch && r.Method == http.MethodPost:
		return "batch", h.postMany(w, r)
	case isBatch:
		return "unknown", wrongMethod(w, "POST, OPTIONS")
	case isWait && r.Method == http.MethodGet:
		return "wait", h.readMany(r)
	case isWait:
		return "unknown", wrongMethod(w, "GET, OPTIONS")
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		return "unknown", wrongMethod(w, "GET, HEAD, OPTIONS")
	case r.URL.Path == "/api/ice":
		return "ice", h.ice(r)
	default:
		return "health", h.health(r.Context())
	}
}

func preflight(w http.ResponseWriter) reply {
	w.Header().Set("Access-Control-Allow-Methods", "GET, POST")
	w.Header().Set("Access-Control-Allow-Headers", "Content-Type")
	w.Header().Set("Access-Control-Max-Age", "86400")
	return reply{status: http.StatusNoContent}
}

func wrongMethod(w http.ResponseWriter, allowed string) reply {
	w.Header().Set("Allow", allowed)
	return refuse(http.StatusMethodNotAllowed, "this route takes only "+allowed)
}

func (h *Handler) health(ctx context.Context) reply {
	if err := h.store.Ping(ctx); err != nil {
		return storeFailure(err)
	}
	return success(map[string]string{"status": "ok"})
}
