package p2p

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"sealedmove/p2p/internal/mail"
)

// ErrNoLobby means that the mailbox works, but has no open lobby. The error that wraps it says why.
var ErrNoLobby = mail.ErrNoLobby

const (
	// browsePace is the least time between two readings, however busy the lobby is.
	browsePace = time.Second
	// lobbyRetry follows a request that has failed.
	lobbyRetry = 4 * time.Second
)

// OpenLobby is one player's access to the offers that strangers make at a mailbox. Browse follows them, Seek
// makes one, and Accept takes one. Only one Seek or Accept may run at a time, and each gives at most one game.
//
// The zero value is ready. Its fields must be set before its first use, and their functions must not block.
type OpenLobby struct {
	// Shuns, if set, hides an identity's offers. A game with it is given up before it begins.
	Shuns func(Contact) bool
	// Changed, if set, is called when View may have changed.
	Changed func()

	mu sync.Mutex
	// view has all offers of the list, in its order.
	view LobbyView
	// hidden holds the player's own offers and those that came to nothing, with the time at which they can be forgotten.
	hidden map[Invite]time.Time
	// news is closed at the next change.
	news chan struct{}
}

// LobbyView is the open lobby as it stands.
type LobbyView struct {
	// Read is set while Browse has the list. Offers are the others', the oldest first.
	Read   bool
	Offers []Offer
	// Listed is set while the player's own offer is in the list, and Meeting while a game is being set up.
	Listed, Meeting bool
	// ReadErr is why Browse has no list, and SeekErr what holds Seek up. Both keep trying.
	ReadErr, SeekErr error
}

// View returns the lobby as it stands.
func (l *OpenLobby) View() LobbyView {
	l.mu.Lock()
	v := l.view
	v.Offers = slices.DeleteFunc(slices.Clone(v.Offers), l.isHidden)
	l.mu.Unlock()
	v.Offers = slices.DeleteFunc(v.Offers, func(o Offer) bool { return l.shuns(o.Contact) })
	return v
}

// isHidden needs the lock.
func (l *OpenLobby) isHidden(o Offer) bool { return !l.hidden[o.Invite].IsZero() }

func (l *OpenLobby) shuns(contact Contact) bool {
	return contact != "" && l.Shuns != nil && l.Shuns(contact)
}

func (l *OpenLobby) update(change func(*LobbyView)) {
	l.mu.Lock()
	if change(&l.view); l.news != nil {
		close(l.news)
		l.news = nil
	}
	l.mu.Unlock()
	if l.Changed != nil {
		l.Changed()
	}
}

// nextChange returns a channel that is closed when the view changes.
func (l *OpenLobby) nextChange() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.news == nil {
		l.news = make(chan struct{})
	}
	return l.news
}

// hide leaves an offer out for as long as it is in the list.
func (l *OpenLobby) hide(invite Invite) {
	const outlastsAnOffer = 5 * time.Minute
	l.update(func(v *LobbyView) {
		if l.hidden == nil {
			l.hidden = map[Invite]time.Time{}
		}
		maps.DeleteFunc(l.hidden, func(old Invite, until time.Time) bool {
			return time.Now().After(until) && placeOf(v.Offers, old) < 0
		})
		l.hidden[invite] = time.Now().Add(outlastsAnOffer)
	})
}

func placeOf(offers []Offer, invite Invite) int {
	return slices.IndexFunc(offers, func(o Offer) bool { return o.Invite == invite })
}

// match returns the oldest offer that suits the terms and is older than the player's own, if they have one. So of
// two who seek the same, one accepts and the other waits.
func (l *OpenLobby) match(terms Terms, own Invite) (Offer, bool) {
	l.mu.Lock()
	older := l.view.Offers
	if place := placeOf(older, own); place >= 0 {
		older = older[:place]
	}
	older = slices.DeleteFunc(slices.Clone(older), l.isHidden)
	l.mu.Unlock()
	for _, o := range older {
		if o.suits(terms) && !l.shuns(o.Contact) {
			return o, true
		}
	}
	return Offer{}, false
}

// Browse keeps the view's offers up to date until ctx ends. It returns sooner only with ErrNoLobby or ErrNoMailbox.
func (l *OpenLobby) Browse(ctx context.Context, mailbox string) error {
	defer l.update(func(v *LobbyView) { v.Read, v.Offers, v.ReadErr = false, nil, nil })
	var decoder offerDecoder
	for tag := ""; ; {
		began, pause := time.Now(), browsePace
		list, err := mail.Client{URL: mailbox}.Offers(ctx, tag)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case lacksLobby(err):
			return err
		case err != nil:
			pause = lobbyRetry
		case tag == "":
			pause = 0 // The first reading is no wait, and the next change should show at once.
		}
		if tag = list.Tag; err != nil {
			tag = ""
		}
		offers := decoder.decode(list.Offers)
		l.update(func(v *LobbyView) { v.Read, v.Offers, v.ReadErr = err == nil, offers, err })
		rest(ctx, pause-time.Since(began))
	}
}

func lacksLobby(err error) bool { return errors.Is(err, ErrNoLobby) || errors.Is(err, ErrNoMailbox) }

// rest sleeps unless ctx ends first.
func rest(ctx context.Context, span time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(span):
	}
}

// offerDecoder remembers the last list, so that an offer's signature is checked once. A malformed offer is the zero Offer there.
type offerDecoder struct{ known map[string]Offer }

// decode leaves out what is malformed, and all but the first offer of an invite, which anyone could copy.
func (d *offerDecoder) decode(list [][]byte) (offers []Offer) {
	known := make(map[string]Offer, len(list))
	for _, data := range list {
		o, seen := d.known[string(data)]
		if !seen {
			o, _ = decodeOffer(data)
		}
		if known[string(data)] = o; o.Invite != "" && placeOf(offers, o.Invite) < 0 {
			offers = append(offers, o)
		}
	}
	d.known = known
	return offers
}
