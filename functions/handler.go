// Package functions is the mailbox: the only server code of Sealed Move. Peers that cannot reach
// each other yet leave sealed messages in a box whose name only they know. The mailbox cannot read
// them, and imports nothing of the game.
//
//	POST /api/mail/{box}?days=N&keep=BYTES&spare    appends the body
//	POST /api/mail                                  appends {"posts":[{"box":"…","days":N,"message":"base64"},…]}
//	GET  /api/mail/{box}?after=CURSOR&wait=SECONDS  {"messages":["base64",…],"cursor":"…"}
//	GET  /api/wait?boxes=BOX.CURSOR,…&wait=SECONDS  {"boxes":[{"messages":[…],"cursor":"…"},…]}
//	POST /api/offers/{token}                        lists the body for 90 s, or with none withdraws it
//	GET  /api/offers?after=TAG&wait=SECONDS         {"offers":["base64",…],"tag":"…"}
//	GET  /api/push                                  {"key":"…"}, the public VAPID key
//	POST /api/push                                  forwards {"subscription":{…},"message":"base64"}
//	GET  /api/ice                                   {"iceServers":[…]}
//	GET  /api/health                                {"status":"ok"} while the store takes messages, with any "warnings":["…"]
//	GET  /api/address                               {"address":"…"}, whose budgets the request spends
//
// A refusal is {"error":"cause"}. docs/mailbox.md lists the limits and the settings.
package functions

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"sealedmove/functions/internal/ice"
	"sealedmove/functions/internal/push"
	"sealedmove/functions/internal/store"
)

// Handler serves the mailbox's routes.
type Handler struct {
	config Config
	limits limits
	store  store.Store
	// sender is nil if there is no key to push with.
	sender *push.Sender
	// turnAPI is nil unless a vendor issues the TURN credentials.
	turnAPI *ice.API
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
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	h := &Handler{config: config, limits: limits, draining: make(chan struct{})}
	h.drain = sync.OnceFunc(func() { close(h.draining) })
	err := config.validate()
	if err == nil {
		h.sender, err = senderFor(config, limits)
	}
	if err == nil {
		h.store, err = storeFor(config, limits)
	}
	if err != nil {
		if config.Data != nil {
			_ = config.Data.Close()
		}
		return nil, err
	}
	if config.TURNAPIURL != "" {
		h.turnAPI = ice.NewAPI(config.TURNAPIURL, config.TURNAPIToken, limits.issuing, config.Log)
	}
	return h, nil
}

func storeFor(config Config, limits limits) (store.Store, error) {
	switch {
	case config.Data != nil:
		return store.NewArchived(config.Data, limits.store, limits.memoryBytes)
	case config.RedisURL == "":
		return store.NewMemory(limits.store, limits.memoryBytes), nil
	}
	shared, err := store.NewRedis(config.RedisURL, limits.store)
	if err != nil {
		return nil, fmt.Errorf("REDIS_URL: %w", err)
	}
	return shared, nil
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

// log notes an answer, never with its box, body, subscription or client, and passes it on.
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

// methods has what each route takes besides OPTIONS.
var methods = map[string][]string{
	"/api/mail/":   {http.MethodGet, http.MethodPost},
	"/api/mail":    {http.MethodPost},
	"/api/wait":    {http.MethodGet},
	"/api/offers/": {http.MethodPost},
	"/api/offers":  {http.MethodGet},
	"/api/push":    {http.MethodGet, http.MethodPost},
	"/api/ice":     {http.MethodGet, http.MethodHead},
	"/api/health":  {http.MethodGet, http.MethodHead},
	"/api/address": {http.MethodGet, http.MethodHead},
}

// route picks the answer, and names the route for the log.
func (h *Handler) route(w http.ResponseWriter, r *http.Request) (string, reply) {
	box, isMail := strings.CutPrefix(r.URL.Path, "/api/mail/")
	path, get, post := r.URL.Path, r.Method == http.MethodGet, r.Method == http.MethodPost
	if isMail {
		path = "/api/mail/"
	}
	token, isOffer := strings.CutPrefix(path, "/api/offers/")
	if isOffer {
		path = "/api/offers/"
	}
	allowed, known := methods[path]
	switch {
	case !known:
		return "unknown", refuse(http.StatusNotFound, "no such route: the mailbox has /api/mail/{box}, /api/mail, /api/wait, /api/offers, /api/push, /api/ice, /api/address and /api/health")
	case r.Method == http.MethodOptions:
		return "preflight", preflight(w)
	case !slices.Contains(allowed, r.Method):
		return "unknown", wrongMethod(w, strings.Join(allowed, ", ")+", OPTIONS")
	case isMail && post:
		return "post", h.post(w, r, box)
	case isMail:
		return "read", h.read(r, box)
	case path == "/api/mail":
		return "batch", h.postMany(w, r)
	case path == "/api/wait":
		return "wait", h.readMany(r)
	case isOffer:
		return "offer", h.putOffer(w, r, token)
	case path == "/api/offers":
		return "offers", h.listOffers(r)
	case path == "/api/push" && get:
		return "push key", h.pushKey(r)
	case path == "/api/push":
		return "push", h.push(w, r)
	case path == "/api/ice":
		return "ice", h.ice(r)
	case path == "/api/address":
		return "address", success(map[string]string{"address": h.client(r)})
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
