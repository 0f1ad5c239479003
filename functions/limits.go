package functions

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"sealedmove/functions/internal/store"
)

const (
	maxMessageBytes = 16 << 10
	maxBatchBytes   = 256 << 10
	maxWait         = 25 * time.Second
	maxDays         = 30

	defaultRequestsPerSecond = 100
	// burstSeconds is how many seconds' worth of requests an address may make at once.
	burstSeconds = 15

	// maxBoxes is how many boxes one request may read, and how many posts it may carry. A reader's URL then stays within the 8 KiB that proxies allow.
	maxBoxes = 64
	// A read counts as one request, and as one waiting reader, for each boxesPerUnit of its boxes. So does a batch for its posts.
	boxesPerUnit = 16
)

func unitsFor(boxes int) int { return (boxes + boxesPerUnit - 1) / boxesPerUnit }

var (
	wholePage = store.PageSize{Bytes: 256 << 10, Messages: 256}
	// sharedPage is each box's part of an answer for many. It is small, so that a backlog does not delay the others' mail.
	sharedPage = store.PageSize{Bytes: maxMessageBytes + 4<<10, Messages: 32}
)

// limits are sized for the heaviest honest use: four seats behind one address that relay 300
// rounds, each of 15 messages of 1 KiB.
type limits struct {
	store       store.Limits
	memoryBytes int
	// requests and bytes are each address's budgets. The second pays for what the store holds: a byte for a
	// lifetime costs one. It refills by 64 MiB a day, so that one address cannot fill the store.
	requests, bytes store.Budget
	// lasting spares the bytes budget when a post asks for more than a day, since one visit to sixty games can add
	// weeks to each. Here a byte costs one for all the days asked for, so asking for few buys no more room.
	lasting store.Budget
	// pushes is each address's budget of pushes, and endpoint each subscription's.
	pushes, endpoint store.Budget
	// pushing is how long a push service may take to answer.
	pushing time.Duration
	// issuing is how long a TURN API may take. The app waits three seconds for /api/ice.
	issuing time.Duration
	// waiting caps the readers that wait on one instance.
	waiting int64
	// transfer is how long a client may take to send a body, or to accept a reply.
	transfer time.Duration
}

func limitsFor(config Config) limits {
	rate := cmp.Or(config.RequestsPerSecond, defaultRequestsPerSecond)
	offers := store.OfferLimits{Lifetime: offerLifetime, PerClient: 10, InAll: 300}
	return limits{
		store:       store.Limits{Lifetime: 24 * time.Hour, MessageBytes: maxMessageBytes, BoxBytes: 8 << 20, Offers: offers},
		memoryBytes: cmp.Or(config.MemoryMiB, 256) << 20,
		requests:    store.Budget{Name: "requests", Burst: burstSeconds * rate, Refill: time.Second / time.Duration(rate)},
		bytes:       store.Budget{Name: "bytes", Burst: 16 << 20, Refill: 24 * time.Hour / (64 << 20)},
		lasting:     store.Budget{Name: "lasting", Burst: 10 << 20, Refill: 24 * time.Hour / (512 << 10)},
		pushes:      store.Budget{Name: "pushes", Burst: 64, Refill: time.Second},
		endpoint:    store.Budget{Name: "endpoint", Burst: 64, Refill: 30 * time.Second},
		pushing:     5 * time.Second,
		issuing:     2 * time.Second,
		waiting:     20_000,
		transfer:    10 * time.Second,
	}
}

// withReserve returns the budget less its last eighth, which is kept for the requests that cannot be spared.
func withReserve(budget store.Budget) store.Budget {
	budget.Burst -= budget.Burst / 8
	return budget
}

// settle charges a sender for what its post makes the store hold beyond the message's first day, and pays back what
// it freed. The post is stored by now, so the charge may leave the sender in debt.
func (h *Handler) settle(r *http.Request, post store.Post, done store.Appended) {
	if errors.Is(done.Err, store.ErrBoxFull) || errors.Is(done.Err, store.ErrStoreFull) {
		done.Freed = store.Weight(post.Message) // What was not stored costs nothing, however often it is tried.
	}
	r = r.WithContext(context.WithoutCancel(r.Context()))
	if days := post.Lifetimes; days > 1 && done.Prolonged > 0 {
		if _, refused := h.charge(r, h.limits.lasting, (done.Prolonged+days-1)/days); !refused {
			done.Prolonged = 0
		}
	}
	if units := done.Prolonged - done.Freed; units != 0 {
		unbounded := h.limits.bytes
		unbounded.Burst = math.MaxInt32
		_, _ = h.charge(r, unbounded, units) // If the store fails just now, one post goes unsettled.
	}
}

// charge spends from the budget of the request's sender, or returns the refusal.
func (h *Handler) charge(r *http.Request, budget store.Budget, units int) (refusal reply, refused bool) {
	wait, err := h.store.Spend(r.Context(), h.client(r), budget, units)
	switch {
	case err != nil:
		return storeFailure(err), true
	case wait > 0:
		return refuseFor(wait, http.StatusTooManyRequests, "too many "+budget.Name+" from this address"), true
	}
	return reply{}, false
}

func (h *Handler) client(r *http.Request) string { return clientOf(r, h.config.TrustedProxies) }

// clientOf names whose budget a request spends. Each proxy appends the address that it saw to
// X-Forwarded-For, so only the last entries, one for each trusted proxy, are not the client's own
// invention. An IPv6 client owns a whole /64.
func clientOf(r *http.Request, trustedProxies int) string {
	address := parseAddress(r.RemoteAddr)
	if trustedProxies > 0 {
		hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
		if first := len(hops) - trustedProxies; first >= 0 {
			address = cmp.Or(parseAddress(strings.TrimSpace(hops[first])), address)
		}
	}
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

// parseAddress takes an address with or without a port, and returns the zero Addr for other text.
func parseAddress(text string) netip.Addr {
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr().Unmap()
	}
	address, _ := netip.ParseAddr(text)
	return address.Unmap()
}
