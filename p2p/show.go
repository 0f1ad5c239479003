package p2p

import (
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/broadcast"
	"sealedmove/p2p/internal/node"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// InviteWatchers has the game and its rematches shown to whoever holds View.WatchKey, and tells the other players.
// It fails if the terms say NoWatchers, and in a game with no mailbox.
func (p *Peer) InviteWatchers() error { return p.atTable((*node.Node).Show) }

// show passes a step's messages on to the watch box. They have been stored.
func (p *Peer) show(items []broadcast.Item) {
	s, n := p.session, p.session.node
	key, isShown := n.WatchKey()
	if !isShown || n.Blind {
		return
	}
	if s.publisher == nil {
		s.publisher = p.newPublisher(key)
	}
	clocks, now := broadcast.Clocks{Round: n.Record.Tip().Round}, p.clock.timeOf(p.clock.now)
	for seat := range n.Record.Setup.All().All() {
		if clock := n.Clock(seat); clock.Running {
			clocks.Add(broadcast.Clock{Left: clock.Left, RunsFrom: p.clock.timeOf(clock.From)}, now)
		} else if n.Record.Setup.Terms.Clock.Method != engine.NoClock {
			clocks.Add(broadcast.Clock{Left: clock.Left}, now)
		}
	}
	s.publisher.hold(items, clocks, p.auditAfter())
}

func (p *Peer) auditAfter() time.Duration {
	n := p.session.node
	switch still := p.clock.now.Sub(n.Active()); {
	case n.Record.Finished() && auditAtEnd <= still && still < 3*auditAtEnd:
		return auditAtEnd
	case n.InPlay():
		return auditInPlay
	}
	return auditAtRest
}

// showRematch leads the watchers of a game to the one that follows it.
func (s *session) showRematch(encodedSetup []byte) {
	if s.publisher == nil {
		return
	}
	if setup, err := record.ParseSetup(encodedSetup); err == nil {
		tag := broadcast.TagOf(setup.ID)
		sequel := s.node.Signer().Sign(wire.Sequel, s.node.Record.Tip().Round, tag[:])
		s.publisher.hold([]broadcast.Item{{Message: sequel, Duty: broadcast.Post}}, broadcast.Clocks{}, auditAtRest)
	}
	go s.publisher.close(farewell)
}
