// Package online is a game with players at other devices. Package p2p decides everything. A Session
// runs one of its peers and the computers that this device seats, has the game filed, and shows it
// as a table.Table.
package online

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/identity"
	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/data/watch"
	"sealedmove/engine"
	"sealedmove/p2p"
)

// Session is this device's place at one game, and at its rematches.
type Session struct {
	// Peer is for the lobby, the chat and the codes.
	Peer   *p2p.Peer
	config p2p.Config
	// ctx ends with the session, and its bots with it.
	ctx    context.Context
	cancel context.CancelFunc
	// stopped is closed once the session stores nothing more.
	stopped  chan struct{}
	watchers watch.List
	clerk    filing.Clerk
	filed    func()
	asGuest  bool
	// listed is the game if the list had it when it was opened.
	listed p2p.ID

	mu         sync.Mutex
	bots       []*p2p.Peer
	botTrouble error
	chat       chatProgress
	seen       seenProgress
	leaving    Leaving
	lingering  table.Delivery
	// lobby stands in for the game until there is one.
	lobby *engine.Game
	// hadPlace is set once the player has had a place in the game.
	hadPlace           bool
	offered, mailFiled atomic.Bool
}

// Config returns what the player's own peer runs on. It blocks.
func Config(connections *p2p.Connections) p2p.Config {
	return p2p.Config{Mailbox: platform.Mailbox(), Store: playerStore, RelayOnly: settings.Get().HideIP, Connections: connections, Identity: voucher()}
}

// voucher is nil for a guest, as which a player whose identity cannot be read can still play.
func voucher() *p2p.Identity {
	if settings.Get().Guest {
		return nil
	}
	own, _ := identity.Get() // The friends' page shows the error.
	return own
}

// ErrHidden refuses codes to a player who hides their address.
var ErrHidden = errors.New("codes make a direct link, which shows your IP address, and you have chosen to hide it")

// CodesConfig is for a game with no server, which is direct or nothing.
func CodesConfig() (p2p.Config, error) {
	if settings.Get().HideIP {
		return p2p.Config{}, ErrHidden
	}
	return p2p.Config{Store: playerStore, Identity: voucher()}, nil
}

// Begin runs a peer that was opened for the game id, which it may since have left for a rematch.
// It calls filed after each write to the list or the library.
func Begin(peer *p2p.Peer, config p2p.Config, id table.ID, filed func()) *Session {
	s := &Session{Peer: peer, config: config, stopped: make(chan struct{}), clerk: filing.Clerk{Kind: filing.Online}, filed: filed}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.asGuest = settings.Get().Guest
	s.loadProgress(peer.View().ID)
	due := make(chan struct{}, 1)
	go s.follow(due)
	go s.keepFiling(id, due)
	if variant := peer.View().Terms.Variant; variant != nil && variant.Seats() > 2 {
		go s.resumeBots()
	}
	return s
}

// Ref names the game that the session is at.
func (s *Session) Ref() filing.Ref { return refOf(s.Peer.View().ID) }

func refOf(id p2p.ID) filing.Ref { return filing.Ref{Kind: filing.Online, ID: table.ID(id)} }

// Stopped reports whether the session is closed, or its peer has failed or given way to another tab's.
func (s *Session) Stopped() bool {
	phase := s.Peer.View().Phase
	return s.ctx.Err() != nil || phase == p2p.Failed || phase == p2p.Displaced
}

// Outdated reports whether the session hides the player's address, or will vouch for them, otherwise than the settings now ask.
func (s *Session) Outdated() bool {
	view, wanted := s.Peer.View(), settings.Get()
	return !view.Serverless && (s.config.RelayOnly != wanted.HideIP || s.asGuest != wanted.Guest && view.Game == nil)
}

// Close blocks until the session has stopped. The game stays stored.
func (s *Session) Close() {
	s.cancel()
	s.Peer.Close()
	<-s.stopped
}

// follow passes on the peer's changes, and the moments at which a countdown ends, until it stops.
func (s *Session) follow(filingDue chan<- struct{}) {
	defer close(filingDue)
	defer s.cancel()
	claimDue, missedDue := time.AfterFunc(time.Hour, s.watchers.Notify), time.AfterFunc(time.Hour, s.watchers.Notify)
	defer claimDue.Stop()
	defer missedDue.Stop()
	before := s.Peer.View()
	for open := true; open; _, open = <-s.Peer.Changes() {
		view := s.Peer.View()
		if wait := time.Until(view.Claim.At); view.Claim.Seats != 0 && wait > 0 {
			claimDue.Reset(wait)
		}
		if wait := time.Until(view.MissedFrom); wait > 0 {
			missedDue.Reset(wait)
		}
		if view.ID != before.ID {
			s.carryProgress(before, view)
		}
		before = view
		s.watchers.Notify()
		select {
		case filingDue <- struct{}{}:
		default:
		}
	}
	s.watchers.Notify()
}

// keepFiling has a goroutine of its own, so that no screen waits for the disk.
func (s *Session) keepFiling(id table.ID, due <-chan struct{}) {
	defer close(s.stopped)
	for open := true; open; {
		_, open = <-due
		if now := s.Ref().ID; now != id {
			_ = filing.Unlist(filing.Ref{Kind: filing.Online, ID: id}) // The offer of this rematch.
			id = now
		}
		s.fileAndTell()
	}
}

func (s *Session) fileAndTell() {
	read := s.Peer.View().Days.Read
	tried := s.file()
	if tried {
		s.filed()
	}
	if first := read && !s.mailFiled.Swap(true); tried || first {
		s.watchers.Notify()
	}
}

// MailFiled reports whether the list has what a game over days found in its box when it was opened.
func (s *Session) MailFiled() bool { return s.mailFiled.Load() }

var errRematchBegun = errors.New("the rematch has begun")

func (s *Session) file() (tried bool) {
	view := s.Peer.View()
	state := s.tableOf(view)
	s.mu.Lock()
	s.hadPlace = s.hadPlace || state.Phase != table.Off || view.Phase == p2p.Failed || errors.Is(view.Err, p2p.ErrRemoved)
	visiting := !s.hadPlace
	unread := state.Delivery == table.Checking && state.Phase == table.Playing && s.listed == view.ID
	s.mu.Unlock()
	if visiting || unread || state.Phase == table.Over && s.ctx.Err() != nil {
		return false // A visitor stores nothing, a listed game waits for its mail, and a stopped peer gives no record.
	}
	return s.clerk.File(state, s.need(state), func() ([]byte, error) {
		record, err := s.Peer.Record()
		if s.Peer.View().ID != view.ID {
			return nil, errRematchBegun // This is its record. An earlier view saved the result.
		}
		return record, err
	})
}

// Watch implements table.Table.
func (s *Session) Watch(changed func()) (stop func()) { return s.watchers.Add(changed) }

var errNotStored = errors.New("try again")

// Lock implements table.Table.
func (s *Session) Lock(steps int, move engine.Move) error {
	view := s.Peer.View()
	if view.Game == nil || len(view.Game.Steps()) != steps {
		return table.ErrTooLate
	}
	err := s.Peer.Lock(view.Round, move)
	if errors.Is(err, p2p.ErrStorage) {
		return errNotStored // The table's trouble has the cause.
	}
	return err
}

// Do implements table.Table. The peer itself refuses what is no longer possible.
func (s *Session) Do(act table.Act, _ *engine.Game) error {
	switch act {
	case table.Draw:
		return s.Peer.OfferDraw()
	case table.Resign:
		return s.Peer.Resign()
	case table.MakeClaim:
		return s.Peer.Claim()
	case table.Rematch:
		return s.Peer.Rematch()
	case table.Grant:
		return s.Peer.Grant()
	case table.Cancel:
		return s.Cancel()
	case table.Retry:
		s.fileAndTell()
		return nil
	default:
		return table.ErrTooLate
	}
}

// OfferCode returns a first code with which to connect.
func (s *Session) OfferCode(ctx context.Context) (string, error) {
	s.offered.Store(true)
	return s.Peer.OfferCode(ctx)
}

// Offered reports whether the session may be waiting for a reply to a code.
func (s *Session) Offered() bool { return s.offered.Load() }

// Record implements table.Table.
func (s *Session) Record() ([]byte, error) { return s.Peer.Record() }
