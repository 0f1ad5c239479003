package p2p

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"sealedmove/engine"
	"sealedmove/engine/timeline"
	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/node"
	"sealedmove/p2p/internal/wire"
)

var errStopped = errors.New("the game is closed")

// Peer is this device's seat at an online game. Its methods may be called from any goroutine, and
// all but View and Changes may wait for the store.
type Peer struct {
	config  Config
	hub     *mail.Hub
	ctx     context.Context
	cancel  context.CancelFunc
	view    atomic.Pointer[View]
	changes chan struct{}
	stopped chan struct{}
	// events run on the peer's one goroutine, which alone touches the fields below.
	events   chan func()
	commands chan command
	// frames is bounded, so a flood over a link is dropped instead of kept.
	frames chan linkFrame
	wakes  chan struct{}

	session    *session
	clock      clock
	links      [engine.MaxSeats]links
	pair       links
	storageErr error
	displaced  bool
	// parting counts the couriers that still owe posts to boxes which the game has left.
	parting int
	// readsFrom is when a game over days reads again after it could not store.
	readsFrom timeline.Instant
}

type command struct {
	run   func() error
	reply chan error
}

func start(config Config, s *session, cursor mail.Cursor) (*Peer, error) {
	p := &Peer{config: config, session: s, clock: newClock(s.entries), hub: config.Connections.hub(config.Mailbox),
		changes: make(chan struct{}, 1), stopped: make(chan struct{}), events: make(chan func(), 16),
		commands: make(chan command), frames: make(chan linkFrame, 128), wakes: make(chan struct{}, 1)}
	p.ctx, p.cancel = context.WithCancel(context.Background())
	if s.seated() {
		if err := p.seat(); err != nil {
			p.cancel()
			return nil, err
		}
	} else {
		p.connect(s.lobbyBox, cursor)
		p.prefetchICE()
	}
	p.publish()
	go p.run()
	return p, nil
}

// View returns the game as it stands.
func (p *Peer) View() View { return *p.view.Load() }

// Changes has a value whenever View has changed, and is closed when the peer stops. It serves one reader.
func (p *Peer) Changes() <-chan struct{} { return p.changes }

// Close stops the peer. The game stays in the store, and Resume goes on with it.
func (p *Peer) Close() {
	p.cancel()
	<-p.stopped
}

// do runs a command on the peer's goroutine, and returns once its outcome is stored and on its way.
func (p *Peer) do(run func() error) error {
	c := command{run, make(chan error, 1)}
	select {
	case p.commands <- c:
		return <-c.reply
	case <-p.ctx.Done():
		switch v := p.View(); v.Phase {
		case Failed:
			return v.Err
		case Displaced:
			return errDisplaced
		default:
			return errStopped
		}
	}
}

// post queues an event from another goroutine, and reports whether the peer may still run it.
func (p *Peer) post(event func()) bool {
	select {
	case p.events <- event:
		return true
	case <-p.ctx.Done():
		return false
	}
}

func (p *Peer) atTable(run func(*node.Node) error) error {
	return p.do(func() error {
		if p.session.node == nil {
			return errors.New("the game has not started")
		}
		return run(p.session.node)
	})
}

// Join asks the host for a seat, under a name that is cut to MaxName.
func (p *Peer) Join(name string) error {
	return p.do(func() error {
		if p.session.node != nil {
			return nil
		}
		return p.session.lobby.Join(name)
	})
}

// Lock seals a move for the round that View gave. After ErrStorage nothing was sent, and the player may try again.
func (p *Peer) Lock(round int, move engine.Move) error {
	for {
		err := p.atTable(func(n *node.Node) error { return n.Lock(wire.Round(round), move, randomHash()) })
		if !errors.Is(err, node.ErrClockUnsure) {
			return err
		}
		time.Sleep(tick) // The check ends within seconds.
	}
}

// Resign leaves the game. If this round's move is sealed, the round has three seconds to be played
// first. While two or more other seats stay, it is always played, and the seat leaves in the next.
func (p *Peer) Resign() error { return p.atTable((*node.Node).Resign) }

// OfferDraw offers a draw for this round, or accepts one.
func (p *Peer) OfferDraw() error { return p.atTable((*node.Node).OfferDraw) }

// Claim goes on without the seats in View.Claim, once its time has come.
func (p *Peer) Claim() error { return p.atTable((*node.Node).Claim) }

// Grant gives the seats that a game over days waits for its days once more. View.Days.MayGrant says when it can.
func (p *Peer) Grant() error { return p.atTable((*node.Node).Grant) }

// SetCard gives the other players of a game over days up to 2 KiB, in place of the last card. Until
// the seats are taken, anyone with the invite can read it.
func (p *Peer) SetCard(card Card) error {
	return p.do(func() error {
		if n := p.session.node; n != nil {
			return n.SetCard([]byte(card))
		}
		return p.session.lobby.SetCard([]byte(card))
	})
}

// Say sends a line of chat: five at once at most, and then one in two seconds.
func (p *Peer) Say(text string) error {
	return p.atTable(func(n *node.Node) error { return n.Say(text) })
}

// Rematch offers or accepts another game. When all want it, View.ID changes, and the same peer
// plays it with new keys and each player one seat on.
func (p *Peer) Rematch() error {
	if p.View().Event != "" {
		return errors.New("a game of an event has no rematch")
	}
	return p.atTable((*node.Node).Rematch)
}

// Record returns the signed record so far, which Verify reads. It holds no key, salt or unrevealed move.
func (p *Peer) Record() (data []byte, err error) {
	err = p.do(func() (failure error) {
		if p.session.node == nil {
			return errors.New("the game has not started")
		}
		data, failure = p.session.node.Record.Export()
		return failure
	})
	return data, err
}

// lastWords is how long a stopping peer waits for its last posts.
const lastWords = 2 * time.Second
