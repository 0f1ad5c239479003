// Package online is all that a player sees of a game with friends: the invitation, the lobby, the
// table's notices, the chat, and connecting by two codes.
//
// Package p2p decides everything. A session owns one of its peers, keeps the library in step with
// it, and shows it to the play screen as a table.Table. Screens come and go; the session stays, so
// a player who looks up a rule is still at the table.
package online

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"sealedmove/app/internal/dom"
	"sealedmove/app/internal/narrate"
	"sealedmove/app/internal/nav"
	"sealedmove/app/internal/settings"
	"sealedmove/app/internal/sound"
	"sealedmove/app/internal/ui"
	"sealedmove/engine"
	"sealedmove/p2p"
)

// farewell is how long a finished game stays connected after its player has left the screen, so
// that the last signatures can cross.
const farewell = 15 * time.Second

type session struct {
	peer   *p2p.Peer
	config p2p.Config
	// ctx ends with the session, and its bots with it.
	ctx    context.Context
	cancel context.CancelFunc
	// stopped is closed once the session writes nothing more to the library.
	stopped chan struct{}
	// reply answers the code that began this session, until a screen takes it to show.
	reply string

	mu sync.Mutex
	// screen is the one that shows this session, if any; tableChanged is its play screen's.
	screen       *screen
	tableChanged func()
	filing       filing
	bots         []*p2p.Peer
	botTrouble   error
	chat         chatProgress
	// cancelling is set while the others are told that the player gives the game up.
	cancelling bool
}

// current is the tab's one session.
var current struct {
	sync.Mutex
	session *session
}

func currentSession() *session {
	current.Lock()
	defer current.Unlock()
	return current.session
}

func playerConfig() p2p.Config {
	return p2p.Config{Mailbox: dom.Mailbox(), Store: playerStore, RelayOnly: settings.Get().HideIP}
}

// codesConfig is for a game with no server, which is direct or nothing.
func codesConfig() (p2p.Config, error) {
	if settings.Get().HideIP {
		return p2p.Config{}, errHidden
	}
	return p2p.Config{Store: playerStore}, nil
}

// begin makes a peer the tab's session, in place of any other.
func begin(peer *p2p.Peer, config p2p.Config) *session {
	s := &session{peer: peer, config: config, stopped: make(chan struct{})}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	current.Lock()
	earlier := current.session
	current.session = s
	current.Unlock()
	if earlier != nil {
		earlier.close()
	}
	showLive(true)
	s.chat = loadChatProgress(peer.View().ID)
	go s.follow()
	go s.resumeBots()
	return s
}

// running returns the tab's session if it serves this game as the settings now want it served.
func running(id p2p.ID) *session {
	s := currentSession()
	if s == nil {
		return nil
	}
	view := s.peer.View()
	if view.ID != id {
		return nil
	}
	if view.Phase == p2p.Displaced || view.Phase == p2p.Failed || !view.Serverless && s.config.RelayOnly != settings.Get().HideIP {
		s.close()
		return nil
	}
	return s
}

func resume(ctx context.Context, id p2p.ID) (*session, error) {
	if s := running(id); s != nil {
		return s, nil
	}
	config := playerConfig()
	peer, err := p2p.Resume(ctx, config, id)
	if err != nil {
		return nil, err
	}
	return begin(peer, config), nil
}

func visit(ctx context.Context, invite p2p.Invite) (*session, error) {
	if s := running(invite.ID()); s != nil {
		return s, nil
	}
	config := playerConfig()
	peer, err := p2p.Visit(ctx, config, invite)
	if err != nil {
		return nil, err
	}
	return begin(peer, config), nil
}

// close blocks until the session has stopped.
func (s *session) close() {
	current.Lock()
	if current.session == s {
		current.session = nil
		showLive(false)
	}
	current.Unlock()
	s.cancel()
	s.peer.Close()
	<-s.stopped
}

// showLive tells the loader to hold back an update of the app.
func showLive(live bool) { dom.Root().Call("toggleAttribute", "data-game-live", live) }

// revealPause is how long drawing and filing may give way to a reveal, with which they share one thread.
const revealPause = 80 * time.Millisecond

// revealing reports whether the round's last messages are on their way over direct links.
func revealing(view p2p.View) bool {
	if view.Phase != p2p.Playing || !view.Terms.Variant.Simultaneous() {
		return false
	}
	for seat := range view.Game.Movers().All() {
		if player := view.Seats[seat]; !player.Sealed || seat != view.Seat && player.Link != p2p.Direct {
			return false
		}
	}
	return true
}

// follow reacts to the peer until it stops. Screens hear first, since storing takes a while.
func (s *session) follow() {
	defer close(s.stopped)
	claimDue, missedDue := time.AfterFunc(time.Hour, s.notify), time.AfterFunc(time.Hour, s.notify)
	defer claimDue.Stop()
	defer missedDue.Stop()
	before := s.peer.View()
	for open, changed := true, false; open; {
		if !changed && revealing(s.peer.View()) {
			s.changesWithin(revealPause)
		}
		view := s.peer.View()
		if wait := time.Until(view.Claim.At); view.Claim.Seats != 0 && wait > 0 {
			claimDue.Reset(wait)
		}
		if wait := time.Until(view.MissedFrom); wait > 0 {
			missedDue.Reset(wait)
		}
		if view.ID != before.ID {
			s.carryChatProgress(before, view)
		}
		s.notify()
		if begins(before, view) {
			ring()
		}
		if !s.shown() {
			s.callBack(before, view)
		}
		changed = view.Phase == p2p.Playing && view.Round != before.Round && s.changesWithin(revealPause)
		s.file(view)
		if before = view; !changed {
			_, open = <-s.peer.Changes()
		}
	}
	s.notify()
}

func (s *session) changesWithin(limit time.Duration) bool {
	select {
	case _, open := <-s.peer.Changes():
		return open
	case <-time.After(limit):
		return false
	}
}

func (s *session) notify() {
	s.mu.Lock()
	screen, tableChanged := s.screen, s.tableChanged
	s.mu.Unlock()
	if screen != nil {
		screen.later(screen.refresh)
	}
	if screen != nil && tableChanged != nil {
		tableChanged()
	}
}

// begins reports whether the first round has opened between two views.
func begins(before, view p2p.View) bool {
	return view.Phase == p2p.Playing && (before.Phase < p2p.Playing || before.ID != view.ID)
}

// ring tells a host who has looked away that the clocks now run.
func ring() {
	const buzzMilliseconds = 120
	sound.Play(sound.Notice, 0)
	if settings.Get().Vibrate {
		dom.Vibrate(buzzMilliseconds)
	}
}

// callBack tells a player on another screen what cannot wait.
func (s *session) callBack(before, view p2p.View) {
	switch {
	case begins(before, view):
		nav.Go(gameHref(view.ID))
	case view.Phase == p2p.Over && before.Phase != p2p.Over:
		ui.Toast("Your online game has ended. It is in the library.")
		s.closeIfIdle()
	case seated(before.Phase) && (errors.Is(view.Err, p2p.ErrCancelled) || errors.Is(view.Err, p2p.ErrRemoved)):
		if !s.isCancelling() {
			ui.Toast(narrate.Sentence(view.Err.Error()))
		}
		s.closeIfIdle()
	case view.Phase == p2p.Playing && view.Round != before.Round && view.Game.Movers().Has(view.Seat):
		ui.Toast("It is your move in your online game.")
	}
}

func (s *session) shown() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.screen != nil
}

func (s *session) attach(to *screen) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.screen = to
}

// detach may come after the next screen's attach.
func (s *session) detach(from *screen) {
	s.mu.Lock()
	if s.screen == from {
		s.screen, s.tableChanged = nil, nil
	}
	s.mu.Unlock()
	s.closeIfIdle()
}

// closeIfIdle soon ends a session that is on no screen and in which nobody waits for the player.
func (s *session) closeIfIdle() {
	time.AfterFunc(farewell, func() {
		if !s.shown() && !seated(s.peer.View().Phase) {
			s.close()
		}
	})
}

// seated reports whether the player has a place in a game that is not over.
func seated(phase p2p.Phase) bool {
	return slices.Contains([]p2p.Phase{p2p.Waiting, p2p.Starting, p2p.Playing}, phase)
}

func gameHref(id p2p.ID) string { return "#/game/" + string(id) }

// Watch implements table.Table.
func (s *session) Watch(changed func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tableChanged = changed
}

// Lock implements table.Table.
func (s *session) Lock(steps int, move engine.Move) error {
	view := s.peer.View()
	if view.Game == nil || len(view.Game.Steps()) != steps {
		return errRoundOver
	}
	err := s.peer.Lock(view.Round, move)
	if errors.Is(err, p2p.ErrStorage) {
		return errNotStored // The table's notice has the cause.
	}
	if revealing(s.peer.View()) {
		time.Sleep(revealPause) // The screen draws itself when this returns.
	}
	return err
}
