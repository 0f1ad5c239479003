package p2p

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/node"
)

// This file takes two strangers from an offer to a game that has started. Until then the game is kept in memory
// alone, so that an attempt which comes to nothing leaves nothing on the device.

// Why Accept gives no game, apart from a failure of the mailbox or the store.
var (
	ErrTaken      = errors.New("somebody else was quicker, or the offer was withdrawn")
	ErrUnanswered = errors.New("the other player does not answer, and has probably left")
	ErrFalseOffer = errors.New("the offer's game is not the one that it showed")
	ErrShunned    = errors.New("the other player is one whom you have blocked")
)

func cameToNothing(err error) bool {
	return errors.Is(err, ErrTaken) || errors.Is(err, ErrUnanswered) || errors.Is(err, ErrFalseOffer) || errors.Is(err, ErrShunned)
}

// meetingLimit is how long the other side may take from the join until it is ready.
const meetingLimit = 10 * time.Second

func (s Seeker) tentative() Config {
	config := s.Config
	config.Store, config.RelayOnly = NewMemoryStore(), true
	return config
}

// Accept returns an offer's game once it has started. Of several who accept at once, all but one get ErrTaken. An
// offer that has come to nothing is left out of the view. When ctx ends, a game that was starting may still be returned.
func (l *OpenLobby) Accept(ctx context.Context, seeker Seeker, offer Offer) (*Peer, error) {
	peer, err := l.join(ctx, seeker, offer)
	if err == nil {
		peer, err = l.meet(ctx, seeker, peer)
	}
	if err == nil || cameToNothing(err) {
		l.hide(offer.Invite)
	}
	return peer, err
}

func (l *OpenLobby) join(ctx context.Context, seeker Seeker, offer Offer) (*Peer, error) {
	peer, err := Visit(ctx, seeker.tentative(), offer.Invite)
	if err != nil {
		return nil, missed(err)
	}
	host := peer.hostKey()
	switch v := peer.View(); {
	case v.Phase == Failed:
		err = v.Err
	case !offer.describes(v, host):
		err = ErrFalseOffer
	default:
		err = peer.Join(seeker.Name)
	}
	if err != nil {
		peer.Close()
		return nil, missed(err)
	}
	return peer, nil
}

// missed words what went wrong at an offer's invite. Whatever is not the mailbox's fault or a race is the host's.
func missed(err error) error {
	switch {
	case errors.Is(err, ErrMailbox) || errors.Is(err, context.Canceled):
		return err
	case errors.Is(err, ErrFull) || errors.Is(err, ErrCancelled):
		return ErrTaken
	case errors.Is(err, ErrExpired):
		return ErrUnanswered
	}
	return ErrFalseOffer
}

// meet waits for the game to start, and stores it. Otherwise it closes the peer.
func (l *OpenLobby) meet(ctx context.Context, seeker Seeker, peer *Peer) (*Peer, error) {
	l.update(func(v *LobbyView) { v.Meeting = true })
	defer l.update(func(v *LobbyView) { v.Meeting = false })
	if err := peer.awaitStart(ctx); err != nil {
		peer.Close()
		return nil, err
	}
	v, err := peer.View(), ErrShunned
	if !l.shuns(v.Seats[1-v.Seat].Contact) {
		err = peer.moveTo(seeker.Config.Store)
	}
	if err != nil {
		_ = peer.Resign() // It makes the game void. Without it, the other side's claim does.
		peer.Close()
		return nil, err
	}
	return peer, nil
}

func (v View) started() bool {
	return (v.Phase == Playing || v.Phase == Over) && (v.Terms.Days == 0 || v.Days.Begun)
}

// awaitStart gives the game up if that takes too long, or if ctx ends before this device is seated. After that it
// has said that it is ready, so the other side may be at the board already.
func (p *Peer) awaitStart(ctx context.Context) error {
	limit, cancelled := time.After(meetingLimit), ctx.Done()
	for {
		switch v := p.View(); {
		case v.started():
			return nil
		case v.Phase == Failed:
			return missed(v.Err)
		}
		select {
		case <-p.Changes():
		case <-cancelled:
			if cancelled = nil; p.retreat() {
				return ctx.Err()
			}
		case <-limit:
			if p.retreat() || p.atTable(callOff) == nil || !p.View().started() {
				return cmp.Or(p.mailboxFailure(), ErrUnanswered)
			}
		}
	}
}

func callOff(n *node.Node) error {
	_, err := n.CallOff()
	return err
}

// mailboxFailure tells this device's own lack of a connection from the other side's silence.
func (p *Peer) mailboxFailure() error {
	if err := p.View().Err; errors.Is(err, ErrMailbox) {
		return err
	}
	return nil
}

// retreat leaves the invite unless this device is seated, in one step, and reports whether it is out.
func (p *Peer) retreat() bool {
	seated := false
	_ = p.do(func() error { // A peer that has stopped is out.
		if seated = p.session.node != nil; !seated {
			p.session.lobby.Leave()
		}
		return nil
	})
	return !seated
}

// moveTo copies the journal to another store, in which it goes on.
func (p *Peer) moveTo(store Store) error {
	return p.do(func() error {
		s := p.session
		for i, entry := range s.entries {
			if added, err := store.Add(p.ctx, journal.Key(string(s.id), i), entry.Encode()); err != nil {
				return fmt.Errorf("%w: %w", ErrStorage, err)
			} else if !added {
				return ErrTaken // Another tab holds the other seat.
			}
		}
		p.config.Store = store
		return nil
	})
}
