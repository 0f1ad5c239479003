package store

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

// Offer is an entry of the public list. Unlike a message it can be replaced and withdrawn, and it lapses unless it is put again.
type Offer struct {
	// Token is the poster's secret. The list never shows it, so nobody else can renew or withdraw the offer.
	Token Box
	// Client is whose cap a new offer counts against.
	Client string
	// Body is empty to withdraw the offer.
	Body []byte
}

// OfferLimits bound the list.
type OfferLimits struct {
	Lifetime         time.Duration
	PerClient, InAll int
}

// The refusals of PutOffer.
var (
	ErrClientsOffers = errors.New("the client has too many offers")
	ErrOffersFull    = errors.New("the list of offers is full")
)

// OffersBox holds no messages, and ParseBox refuses its name. It is stirred when an offer comes, changes or is withdrawn.
func OffersBox() Box { return Box([]byte("the open offers.")) }

// offerList is the list of a single process, the oldest offer first. No archive keeps it, since its posters put it again.
type offerList struct {
	mu   sync.Mutex
	held []heldOffer
}

type heldOffer struct {
	Offer
	expires time.Time
}

// sweep needs the lock.
func (l *offerList) sweep(now time.Time) {
	l.held = slices.DeleteFunc(l.held, func(held heldOffer) bool { return !held.expires.After(now) })
}

func (l *offerList) put(offer Offer, limits OfferLimits) (changed bool, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	l.sweep(now)
	place, ofClient := -1, 0
	for i, held := range l.held {
		if held.Token == offer.Token {
			place = i
		}
		if held.Client == offer.Client {
			ofClient++
		}
	}
	switch withdrawn := len(offer.Body) == 0; {
	case withdrawn && place < 0:
		return false, nil
	case withdrawn:
		l.held = slices.Delete(l.held, place, place+1)
	case place >= 0:
		held := &l.held[place]
		changed = !bytes.Equal(held.Body, offer.Body)
		held.Body, held.expires = offer.Body, now.Add(limits.Lifetime)
		return changed, nil
	case ofClient >= limits.PerClient:
		return false, ErrClientsOffers
	case len(l.held) >= limits.InAll:
		return false, ErrOffersFull
	default:
		l.held = append(l.held, heldOffer{offer, now.Add(limits.Lifetime)})
	}
	return true, nil
}

// PutOffer implements Store.
func (m *Memory) PutOffer(_ context.Context, offer Offer) error {
	changed, err := m.offers.put(offer, m.limits.Offers)
	if changed {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.watchers.wake(OffersBox())
	}
	return err
}

// Offers implements Store.
func (m *Memory) Offers(context.Context) (bodies [][]byte, err error) {
	m.offers.mu.Lock()
	defer m.offers.mu.Unlock()
	m.offers.sweep(time.Now())
	for _, held := range m.offers.held {
		bodies = append(bodies, held.Body)
	}
	return bodies, nil
}

// offersKey names the hash that holds the list in Redis.
const offersKey = keyPrefix + "offers"

var (
	//go:embed putoffer.lua
	putOfferSource string
	//go:embed offers.lua
	offersSource string

	putOfferScript = redis.NewScript(putOfferSource)
	offersScript   = redis.NewScript(offersSource)
)

// PutOffer implements Store.
func (r *Redis) PutOffer(ctx context.Context, offer Offer) error {
	limits := r.limits.Offers
	answer, err := r.scripts.run(ctx, putOfferScript, offersKey, offer.Token.String(), offer.Client, offer.Body,
		limits.Lifetime.Milliseconds(), limits.PerClient, limits.InAll, boxKey(OffersBox())).Text()
	switch {
	case err != nil:
		return writeFailure(err)
	case answer == "client":
		return ErrClientsOffers
	case answer == "full":
		return ErrOffersFull
	}
	return nil
}

// Offers implements Store.
func (r *Redis) Offers(ctx context.Context) (bodies [][]byte, err error) {
	reply, err := r.scripts.run(ctx, offersScript, offersKey).StringSlice()
	if err != nil {
		return nil, fmt.Errorf("redis: %w", err)
	}
	for _, body := range reply {
		bodies = append(bodies, []byte(body))
	}
	return bodies, nil
}
