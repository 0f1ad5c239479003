// Package store keeps the mailbox's boxes, offers and rate budgets, in one process's memory, which an Archive may
// back, or in a Redis that many instances share. It knows nothing of HTTP, and never looks inside a message.
package store

import (
	"context"
	"encoding/hex"
	"errors"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"
)

// Store is a set of boxes. Its methods are safe for concurrent use.
type Store interface {
	// Append adds each post's message to its box, and says what came of each. Posts to one box keep their
	// order. The store keeps the messages' slices.
	Append(ctx context.Context, posts ...Post) []Appended
	// Read returns at once with the messages that follow the cursor. A cursor that does not point
	// into the box as it is now reads from the beginning.
	Read(ctx context.Context, box Box, after Cursor, size PageSize) (Page, error)
	// Watch stirs each box once as soon as no later append to it can be missed, and again whenever it may
	// have grown. So a caller that reads each box that is stirred loses nothing. It must call stop.
	Watch(boxes ...Box) (watcher *Watcher, stop func())
	// Spend takes units from the client's budget. If too few are left it takes none, and returns
	// how long the client must wait for them. Units below zero are given back.
	Spend(ctx context.Context, client string, budget Budget, units int) (wait time.Duration, err error)
	// PutOffer adds an offer to the end of the list, renews it in its place, or withdraws it.
	PutOffer(ctx context.Context, offer Offer) error
	// Offers returns the bodies of the list, which callers must not change.
	Offers(ctx context.Context) ([][]byte, error)
	// Ping reports whether the store answers, and returns ErrStoreFull if it has no room for a message.
	Ping(ctx context.Context) error
	// Eviction names the policy by which a full store deletes boxes before their time, and is empty if it never does.
	Eviction(ctx context.Context) (policy string, err error)
	Close() error
}

// Post is a message for a box.
type Post struct {
	Box     Box
	Message []byte
	// Keep, if above zero, drops the oldest messages until the box weighs no more than that, or holds only the new one.
	Keep int
	// Lifetimes makes the box last at least that many times Limits.Lifetime from now. Zero means one.
	Lifetimes int
}

// Appended is what came of a Post. Its figures are weights, times the lifetimes for which they are held.
type Appended struct {
	Err error
	// Prolonged is what the store now holds besides the new message for one lifetime: that message for any
	// longer, and the older messages for the time that they have gained.
	Prolonged int
	// Freed is what the messages that made way would still have been held for, up to one lifetime.
	Freed int
}

func (l Limits) lifetimeOf(post Post) time.Duration {
	return time.Duration(max(post.Lifetimes, 1)) * l.Lifetime
}

// appended accounts for a post to a box that had the weight before and lifeLeft to live, and dropped some of that weight.
func (l Limits) appended(post Post, before, dropped int, lifeLeft time.Duration) Appended {
	held := func(weight int, d time.Duration) float64 { return float64(weight) * float64(d) / float64(l.Lifetime) }
	life := max(lifeLeft, l.lifetimeOf(post))
	return Appended{
		Prolonged: int(held(Weight(post.Message), life-l.Lifetime) + held(before-dropped, life-lifeLeft)),
		Freed:     int(math.Ceil(held(dropped, min(lifeLeft, l.Lifetime)))),
	}
}

// The refusals of Append. Any other error means that the store cannot be reached.
var (
	ErrBoxFull   = errors.New("the box is full")
	ErrStoreFull = errors.New("the mailbox has no room left")
)

// Limits bound what a store keeps.
type Limits struct {
	// Lifetime is how long a box outlives a write, unless that asks for more.
	Lifetime time.Duration
	// MessageBytes is the length of the longest message.
	MessageBytes int
	// BoxBytes caps the Weight of one box's messages.
	BoxBytes int
	Offers   OfferLimits
}

// PageSize caps one Read, which still returns at least one message.
type PageSize struct{ Bytes, Messages int }

// messageOverhead stands for a store's bookkeeping, so that tiny messages cannot evade the caps.
const messageOverhead = 64

// Weight is what a message counts for against a cap or a budget.
func Weight(message []byte) int { return len(message) + messageOverhead }

// Budget is a token bucket that holds Burst units and regains one in every Refill.
type Budget struct {
	Name   string
	Burst  int
	Refill time.Duration
}

// Box names a box.
type Box [16]byte

// ParseBox reads 32 hex digits that a client has sent.
func ParseBox(text string) (box Box, ok bool) {
	box, ok = decodeBox(text)
	return box, ok && box != OffersBox()
}

func decodeBox(text string) (box Box, ok bool) {
	if len(text) != hex.EncodedLen(len(box)) {
		return box, false
	}
	_, err := hex.Decode(box[:], []byte(text))
	return box, err == nil
}

func (b Box) String() string { return hex.EncodeToString(b[:]) }

// Cursor points after a box's first count messages. The epoch is drawn anew whenever a box comes
// into being, which exposes a cursor from before an expiry or a restart. The zero Cursor is the start.
type Cursor struct{ epoch, count uint64 }

// newEpoch stays below 2^48, which Redis's Lua numbers hold exactly.
func newEpoch() uint64 { return 1 + rand.Uint64N(1<<48-1) }

// ParseCursor reads a cursor's text. Text that is no cursor is as good as a stale one: the start.
func ParseCursor(text string) Cursor {
	epochText, countText, _ := strings.Cut(text, "-")
	epoch, epochErr := strconv.ParseUint(epochText, 10, 48)
	count, countErr := strconv.ParseUint(countText, 10, 32)
	if epochErr != nil || countErr != nil {
		return Cursor{}
	}
	return Cursor{epoch, count}
}

func (c Cursor) String() string {
	return strconv.FormatUint(c.epoch, 10) + "-" + strconv.FormatUint(c.count, 10)
}

// Page is a run of messages, with the cursor that follows them. Callers must not change them.
type Page struct {
	Messages [][]byte
	Next     Cursor
}
