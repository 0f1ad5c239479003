package p2p

import (
	"context"
	"encoding/hex"
	"errors"
	"time"

	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/wire"
)

const (
	// renewEvery keeps an offer in the list, which holds it for 90 s, even from a hidden tab whose timers fire once a minute.
	renewEvery = 25 * time.Second
	// stayListed is how long an own offer stands after another's has wasted the player's time, so that dead offers cannot keep them out of the list.
	stayListed = 15 * time.Second
)

// Seeker is who wants a game in the open lobby.
type Seeker struct {
	// Config's Store gets only a game that has started.
	Config Config
	Name   string
	// Bot marks the seeker's offers. Nobody is paired with a bot unasked.
	Bot bool
}

// search is one call of Seek.
type search struct {
	lobby  *OpenLobby
	seeker Seeker
	terms  Terms
	// wasListed is set once the mailbox has taken an offer, and pairsFrom is when the next of the others' may be tried.
	wasListed bool
	pairsFrom time.Time
}

// Seek keeps an offer in the lobby until it has a game between strangers, which has started. While Browse runs, it
// also accepts a person's offer of the same terms. It fails if its first offer is refused, and after that keeps trying.
//
// When ctx ends the offer is withdrawn. A game that was starting just then may still be returned.
func (l *OpenLobby) Seek(ctx context.Context, seeker Seeker, terms Terms) (*Peer, error) {
	terms.Strangers = true
	if err := checkForLobby(terms); err != nil {
		return nil, err
	}
	terms.Clock = terms.Clock.For(terms.Variant)
	defer l.update(func(v *LobbyView) { v.SeekErr = nil })
	s := &search{lobby: l, seeker: seeker, terms: terms}
	for ctx.Err() == nil {
		peer, err := s.try(ctx)
		switch {
		case peer != nil:
			return peer, nil
		case err == nil || ctx.Err() != nil || cameToNothing(err):
		case !errors.Is(err, ErrMailbox) || lacksLobby(err) || !s.wasListed:
			return nil, err
		default:
			l.update(func(v *LobbyView) { v.SeekErr = err })
			rest(ctx, lobbyRetry)
		}
	}
	return nil, ctx.Err()
}

// try makes one attempt at a game. It returns neither peer nor error if it has given way to a suitable offer.
func (s *search) try(ctx context.Context) (*Peer, error) {
	offer, found := s.match("")
	if !found {
		return s.host(ctx)
	}
	peer, err := s.lobby.Accept(ctx, s.seeker, offer)
	if err != nil && !errors.Is(err, ErrTaken) {
		s.pairsFrom = time.Now().Add(stayListed)
	}
	return peer, err
}

func (s *search) match(own Invite) (Offer, bool) {
	if time.Now().Before(s.pairsFrom) {
		return Offer{}, false
	}
	return s.lobby.match(s.terms, own)
}

func (s *search) host(ctx context.Context) (*Peer, error) {
	peer, err := Host(ctx, s.seeker.tentative(), s.terms, s.seeker.Name)
	if err != nil {
		return nil, err
	}
	v := peer.View()
	s.lobby.hide(v.Invite)
	token := randomSecret()
	posted := listing{mail.Client{URL: s.seeker.Config.Mailbox}, hex.EncodeToString(token[:]),
		Offer{Invite: v.Invite, Terms: v.Terms, Name: v.Lobby[0], Bot: s.seeker.Bot, host: peer.hostKey()}.encode(s.seeker.Config.Identity)}
	err = s.awaitGuest(ctx, peer, posted)
	withdrawn := posted.withdraw()
	s.lobby.update(func(v *LobbyView) { v.Listed = false })
	if len(peer.View().Guests) == 0 && peer.retreat() {
		peer.Close()
		peer = nil
	} else {
		peer, err = s.lobby.meet(ctx, s.seeker, peer)
	}
	if peer == nil {
		<-withdrawn // The program may be about to end.
	}
	return peer, err
}

// awaitGuest keeps the offer listed until somebody joins, an older offer suits, or ctx ends.
func (s *search) awaitGuest(ctx context.Context, peer *Peer, posted listing) error {
	renew, pairingResumes := time.After(0), time.After(time.Until(s.pairsFrom))
	for {
		news, v := s.lobby.nextChange(), peer.View()
		if _, found := s.match(v.Invite); found || len(v.Guests) > 0 {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-news:
		case <-pairingResumes:
		case _, running := <-peer.Changes():
			if !running {
				return ErrUnanswered
			}
		case <-renew:
			err := posted.put()
			if err != nil && (!s.wasListed || lacksLobby(err)) {
				return err
			}
			s.wasListed = true
			s.lobby.update(func(v *LobbyView) { v.Listed, v.SeekErr = err == nil, err })
			if renew = time.After(renewEvery); err != nil {
				renew = time.After(lobbyRetry)
			}
		}
	}
}

// hostKey is that of the invite's terms.
func (p *Peer) hostKey() (key wire.PublicKey) {
	_ = p.do(func() error { // A peer that has stopped gives no key, and no game.
		key = p.session.lobby.Players()[0].Key
		return nil
	})
	return key
}

// listing is an offer's place in the mailbox's list. Its requests are never cut short, so a renewal cannot overtake the withdrawal.
type listing struct {
	client mail.Client
	token  string
	offer  []byte
}

func (l listing) put() error { return l.client.PutOffer(context.Background(), l.token, l.offer) }

// withdraw does not block. It returns a channel that is closed when it is done.
func (l listing) withdraw() <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		ctx, cancel := context.WithTimeout(context.Background(), lastWords)
		defer cancel()
		_ = l.client.WithdrawOffer(ctx, l.token) // Otherwise the offer lapses.
	}()
	return done
}
