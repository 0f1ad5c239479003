package games

import (
	"context"
	"slices"
	"time"

	"sealedmove/app/internal/data/alerts"
	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/online"
	"sealedmove/app/internal/data/table"
	"sealedmove/engine"
	"sealedmove/p2p"
)

// held is an online game that this tab is connected to.
type held struct {
	session *online.Session
	// shown counts the screens that show it, and idleSince is when the last one went.
	shown     int
	idleSince time.Time
	// seen is the game as the player last saw it.
	seen glance
	// latest and live are as of its last change.
	latest   holding
	live     bool
	delivery table.Delivery
	// caughtUp is set once a game over days has read its box. Only what comes later is news.
	caughtUp bool
	// due has a value when the game may have something to tell the friends' book, or somebody to notify.
	due chan struct{}
}

// Host offers a game by an invite link or, with byCodes, with no server.
func (o *Owner) Host(terms p2p.Terms, name string, byCodes bool) (filing.Ref, error) {
	session, err := o.host(terms, name, byCodes)
	if err != nil {
		return filing.Ref{}, err
	}
	return session.Ref(), nil
}

func (o *Owner) host(terms p2p.Terms, name string, byCodes bool) (*online.Session, error) {
	config := online.Config(&o.connections)
	if byCodes {
		var err error
		if config, err = online.CodesConfig(); err != nil {
			return nil, err
		}
	}
	peer, err := p2p.Host(context.Background(), config, terms, name)
	if err != nil {
		return nil, err
	}
	return o.begin(peer, config, table.ID(peer.View().ID)), nil
}

// Visit opens an invite: its terms, or its game if the player has a place there.
func (o *Owner) Visit(ctx context.Context, invite p2p.Invite) (*online.Session, error) {
	return o.open(table.ID(invite.ID()), func(config p2p.Config) (*p2p.Peer, error) { return p2p.Visit(ctx, config, invite) })
}

// Resume opens a stored game, and takes it from any other tab.
func (o *Owner) Resume(ctx context.Context, id table.ID) (*online.Session, error) {
	session, err := o.open(id, func(config p2p.Config) (*p2p.Peer, error) { return p2p.Resume(ctx, config, p2p.ID(id)) })
	return session, orFiled(id, err, p2p.ErrUnknownGame)
}

func (o *Owner) open(id table.ID, connect func(p2p.Config) (*p2p.Peer, error)) (*online.Session, error) {
	o.sweeping.Wait()
	defer o.lock(id)()
	if session := o.Running(id); session != nil {
		if !session.Outdated() {
			return session, nil
		}
		session.Close()
	}
	config := online.Config(&o.connections)
	peer, err := connect(config)
	if err != nil {
		return nil, err
	}
	return o.begin(peer, config, id), nil
}

func (o *Owner) begin(peer *p2p.Peer, config p2p.Config, id table.ID) *online.Session {
	session := online.Begin(peer, config, id, o.listChanged)
	game := &held{session: session, idleSince: time.Now(), seen: glanceAt(session.State(), peer.View()), due: make(chan struct{}, 1)}
	session.Watch(func() {
		o.tell(game.review)
		poke(game.due)
	})
	poke(game.due)
	go o.accompany(game)
	o.tell(func() {
		o.online, o.tried[id] = append(o.online, game), true
		game.review()
	})
	return session
}

// Running returns this tab's session of a game, or nil.
func (o *Owner) Running(id table.ID) *online.Session {
	for _, session := range o.sessions() {
		if session.Ref().ID == id {
			return session
		}
	}
	return nil
}

// sessions returns those that have not stopped, the latest first.
func (o *Owner) sessions() (sessions []*online.Session) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, game := range slices.Backward(o.online) {
		if !game.session.Stopped() {
			sessions = append(sessions, game.session)
		}
	}
	return sessions
}

// Show says that a screen shows a game, until hide is called. The game stays connected afterwards.
func (o *Owner) Show(session *online.Session) (hide func()) {
	count := func(screens int) {
		o.Notifier.Dismiss(alerts.GameTopic(session.Ref().ID))
		o.tell(func() {
			for _, game := range o.online {
				if game.session == session {
					game.shown, game.idleSince = game.shown+screens, time.Now()
					game.review()
				}
			}
		})
	}
	count(1)
	o.mu.Lock()
	defer o.mu.Unlock()
	o.readNow() // A game on the screen does not wait for the others.
	return func() { count(-1) }
}

// Live reports whether a reload would interrupt a game: somebody is at it, its clocks run, or it
// has no server through which to connect again.
func (o *Owner) Live() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.toldLive
}

func isLive(state table.State, view p2p.View) bool {
	present := state.Others(func(seat table.Seat) bool { return seat.Link == table.Direct || seat.Link == table.Relayed }) != 0
	timed := state.Phase == table.Playing && state.Control.Method != engine.NoClock
	return state.Phase.Open() && (present || timed || view.Serverless)
}
