package lobby

import (
	"context"

	"sealedmove/p2p"
)

// This file turns what the player wants into one attempt at a game at a time, so that they never get two.

// Seek keeps an offer in the lobby until there is a game. It does nothing while another stands.
func (l *Lobby) Seek(terms p2p.Terms) {
	l.redirect(func() bool {
		if l.state.Sought != nil {
			return false
		}
		l.state.Sought, l.state.Failure, l.state.Used = &terms, nil, true
		return l.state.Accepting == nil
	})
}

// Accept takes an offer, unless the player is taking one. Their own is withdrawn meanwhile, and made again if this gives no game.
func (l *Lobby) Accept(offer p2p.Offer) {
	l.redirect(func() bool {
		if l.state.Accepting != nil {
			return false
		}
		l.state.Accepting, l.state.Failure, l.state.Used = &offer, nil, true
		return true
	})
}

// Stop ends the search. A game that is starting just now still comes about.
func (l *Lobby) Stop() {
	l.redirect(func() bool {
		l.state.Sought, l.state.Accepting, l.state.Failure = nil, nil, nil
		return true
	})
}

// redirect makes a change under the lock. If that says so, the attempt in progress gives way to what is now wanted.
func (l *Lobby) redirect(change func() (anew bool)) {
	defer l.watchers.Notify()
	l.mu.Lock()
	defer l.mu.Unlock()
	if change() {
		if l.stopAttempt != nil {
			l.stopAttempt()
			l.stopAttempt = nil
		}
		if sought, accepting := l.state.Sought, l.state.Accepting; !l.away && (sought != nil || accepting != nil) {
			var ctx context.Context
			ctx, l.stopAttempt = context.WithCancel(context.Background())
			go l.attempt(ctx, sought, accepting)
		}
	}
	l.tendBrowsing()
}

func (l *Lobby) attempt(ctx context.Context, sought *p2p.Terms, accepting *p2p.Offer) {
	l.attempting.Lock()
	defer l.attempting.Unlock()
	var peer *p2p.Peer
	var err error
	seeker := l.seeker()
	switch {
	case ctx.Err() != nil:
	case accepting != nil:
		peer, err = l.open.Accept(ctx, seeker, *accepting)
	default:
		peer, err = l.open.Seek(ctx, seeker, *sought)
	}
	if peer != nil {
		game := l.games.Adopt(peer, seeker.Config)
		l.redirect(func() bool {
			l.state.Game, l.state.Sought, l.state.Accepting, l.state.Failure = game, nil, nil, nil
			return true
		})
		return
	}
	l.redirect(func() bool {
		if ctx.Err() != nil {
			return false // Another attempt has taken this one's place.
		}
		if l.state.Failure, l.state.Accepting = err, nil; accepting == nil {
			l.state.Sought = nil
		}
		return true
	})
}
