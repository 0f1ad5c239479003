// Package lobby is the player's visit to the open lobby: the others' offers, and the search for an opponent, which
// goes on whichever screen shows. It stores nothing, and hands each game that starts to the owner of the games.
package lobby

import (
	"context"
	"sync"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/friends"
	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/data/watch"
	"sealedmove/p2p"
)

// Games is what the lobby needs of the owner of the games. Its functions may block.
type Games struct {
	Config func() p2p.Config
	// Adopt takes over a game that has started.
	Adopt func(*p2p.Peer, p2p.Config) filing.Ref
}

// Lobby is one tab's. Its methods do not block, and may be called from any goroutine.
type Lobby struct {
	open     p2p.OpenLobby
	games    Games
	book     *friends.Book
	watchers watch.List
	// browsing and attempting keep each reading of the list, and each attempt at a game, from overlapping the one before.
	browsing, attempting sync.Mutex

	mu    sync.Mutex
	state State
	// own is the player's identity, whose offers from another tab are hidden.
	own p2p.Contact
	// shown counts the screens that show the offers, and away is set while the browser has put the page aside.
	shown int
	away  bool
	// stopBrowsing and stopAttempt are nil while there is nothing to stop.
	stopBrowsing, stopAttempt context.CancelFunc
}

// State is a snapshot of the lobby.
type State struct {
	p2p.LobbyView
	// Closed is why the site has no lobby.
	Closed error
	// Sought are the terms of the player's own offer, and Accepting is the offer that they are taking. Either may be nil.
	Sought    *p2p.Terms
	Accepting *p2p.Offer
	// Failure is why the last of those gave no game.
	Failure error
	// Used is set once the player has sought or accepted in this page's life.
	Used bool
	// Game is the last that came about.
	Game filing.Ref
}

// New returns a lobby that asks the mailbox nothing until it is shown or used.
func New(book *friends.Book, games Games) *Lobby {
	l := &Lobby{book: book, games: games}
	l.open.Shuns, l.open.Changed = l.shuns, l.watchers.Notify
	return l
}

// Start has the player's offer withdrawn when the page goes. It is made anew if the browser brings the
// page back, or if the player becomes a guest or stops being one.
func (l *Lobby) Start() {
	guest := settings.Get().Guest
	settings.Watch(func() {
		l.redirect(func() bool {
			was := guest
			guest = settings.Get().Guest
			return guest != was && l.state.Accepting == nil
		})
	})
	for event, away := range map[string]bool{"pagehide": true, "pageshow": false} {
		platform.Listen(app.Window(), event, func(app.Value) { l.redirect(func() bool { return l.setAway(away) }) })
	}
}

// setAway needs the lock.
func (l *Lobby) setAway(away bool) (changed bool) {
	changed, l.away = l.away != away, away
	return changed
}

// Watch calls changed, which must not block, when State may have changed.
func (l *Lobby) Watch(changed func()) (stop func()) { return l.watchers.Add(changed) }

// State returns the lobby as it is now.
func (l *Lobby) State() State {
	view := l.open.View()
	l.mu.Lock()
	defer l.mu.Unlock()
	state := l.state
	state.LobbyView = view
	return state
}

// Seeking reports whether the player has an offer out, or is taking one.
func (l *Lobby) Seeking() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.state.Sought != nil || l.state.Accepting != nil
}

func (l *Lobby) shuns(contact p2p.Contact) bool {
	l.mu.Lock()
	own := l.own
	l.mu.Unlock()
	return contact == own || l.book.Find(table.Contact(contact)).Blocked
}

// Show keeps the offers up to date until hide is called.
func (l *Lobby) Show() (hide func()) {
	count := func(screens int) {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.shown += screens
		if screens < 0 {
			l.state.Failure = nil // The player has seen it.
		}
		l.tendBrowsing()
	}
	count(1)
	return func() { count(-1) }
}

// tendBrowsing reads the list while it shows, and while a search needs it for pairing. It needs the lock.
func (l *Lobby) tendBrowsing() {
	switch wanted := l.shown > 0 || l.state.Sought != nil; {
	case wanted && l.stopBrowsing == nil:
		var ctx context.Context
		ctx, l.stopBrowsing = context.WithCancel(context.Background())
		l.state.Closed = nil
		go l.browse(ctx)
	case !wanted && l.stopBrowsing != nil:
		l.stopBrowsing()
		l.stopBrowsing = nil
	}
}

func (l *Lobby) browse(ctx context.Context) {
	l.browsing.Lock()
	defer l.browsing.Unlock()
	if err := l.open.Browse(ctx, l.seeker().Config.Mailbox); ctx.Err() == nil {
		l.mu.Lock()
		l.state.Closed = err
		l.mu.Unlock()
		l.watchers.Notify()
	}
}

// seeker returns the player as the settings now have them. It blocks.
func (l *Lobby) seeker() p2p.Seeker {
	config := l.games.Config()
	if config.Identity != nil {
		l.mu.Lock()
		l.own = config.Identity.Contact()
		l.mu.Unlock()
	}
	return p2p.Seeker{Config: config, Name: settings.Get().Name}
}
