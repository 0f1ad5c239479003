//go:build !js

package p2p

import (
	"maps"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const day = 24 * time.Hour

// caller is a player of a game over days, whose peer runs only during a visit.
type caller struct {
	t      *testing.T
	config Config
	id     ID
}

func overDays(t *testing.T, game string) Terms {
	terms := termsOf(t, game)
	terms.Days = 3
	return terms
}

// invite has each player come once, alone: the host to offer the game, and the others to join.
func invite(t *testing.T, box *calledMailbox, terms Terms) []*caller {
	var callers []*caller
	var link Invite
	for seat := range terms.Variant.Seats() {
		c := &caller{t: t, config: box.config()}
		c.config.Identity = NewIdentity([32]byte{byte(seat)})
		var p *Peer
		if seat == 0 {
			p = opened(t)(Host(t.Context(), c.config, terms, "Host"))
		} else {
			p = opened(t)(Visit(t.Context(), c.config, link))
			require.NoError(t, p.Join("Guest"))
		}
		link, c.id = p.View().Invite, p.View().ID
		settle(t, p)
		p.Close()
		callers = append(callers, c)
	}
	return callers
}

// begun is a game of SyncChess in which both are ready, and both know it.
func begun(t *testing.T, box *calledMailbox) (white, black *caller) {
	callers := invite(t, box, overDays(t, "sync"))
	callers[0].visit()
	callers[1].visit()
	require.True(t, callers[0].visit().Days.Begun)
	return callers[0], callers[1]
}

// settle waits until it is safe to close the peer.
func settle(t *testing.T, p *Peer) View {
	t.Helper()
	time.Sleep(2 * time.Second)
	return await(t, p, "it is safe to close", func(v View) bool { return v.Days.Read && !v.Days.Unsent })
}

// visit opens the game, does what is given, and returns the view with which it is closed again.
func (c *caller) visit(acts ...func(*Peer)) View {
	c.t.Helper()
	p := opened(c.t)(Attend(c.t.Context(), c.config, c.id))
	defer p.Close()
	for _, act := range acts {
		settle(c.t, p)
		act(p)
	}
	v := settle(c.t, p)
	c.id = v.ID
	return v
}

func (c *caller) plays(text string) View {
	c.t.Helper()
	return c.visit(func(p *Peer) { lock(c.t, p, text) })
}

// does returns the act of calling a method that must succeed.
func (c *caller) does(method func(*Peer) error) func(*Peer) {
	return func(p *Peer) { require.NoError(c.t, method(p)) }
}

func (c *caller) backup() Store {
	return &memoryStore{values: maps.Clone(c.config.Store.(*memoryStore).values)}
}
