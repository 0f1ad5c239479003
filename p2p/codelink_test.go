//go:build !js

package p2p

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
)

// codeTable is a game by codes whose two devices a test can reload.
type codeTable struct {
	*testing.T
	configs []Config
	peers   []*Peer
}

func newCodeTable(t *testing.T) *codeTable {
	c := &codeTable{T: t, configs: []Config{{Store: NewMemoryStore(), loopback: true}, {Store: NewMemoryStore(), loopback: true}}}
	host := opened(t)(Host(t.Context(), c.configs[0], termsOf(t, "sync"), "Host"))
	guest, reply, err := AnswerCode(t.Context(), c.configs[1], c.offer(host))
	opened(t)(guest, err)
	require.NoError(t, host.AcceptReply(reply))
	awaitPhase(t, guest, Invited)
	require.NoError(t, guest.Join("Guest"))
	c.peers = inSeatOrder(t, []*Peer{host, guest})
	return c
}

func (c *codeTable) offer(p *Peer) string {
	code, err := p.OfferCode(c.Context())
	require.NoError(c, err)
	return code
}

func (c *codeTable) enter(p *Peer, code string) string {
	reply, err := p.EnterCode(c.Context(), code)
	require.NoError(c, err)
	return reply
}

func (c *codeTable) reload() {
	for i, p := range c.peers {
		p.Close()
		c.peers[i] = opened(c.T)(Resume(c.Context(), c.configs[i], p.View().ID))
	}
}

func TestCrossedCodesConnect(t *testing.T) {
	t.Parallel()
	c := newCodeTable(t)
	c.reload()
	first, second := c.offer(c.peers[0]), c.offer(c.peers[1])
	_, err := c.peers[0].EnterCode(t.Context(), first)
	require.ErrorContains(t, err, "your own code")
	c.enter(c.peers[0], second)
	c.enter(c.peers[1], first)
	playRound(t, c.peers, "e2e4", "e7e5")

	// If only one enters the other's code, its reply completes the link.
	c.reload()
	c.offer(c.peers[0])
	assert.Empty(t, c.enter(c.peers[1], c.enter(c.peers[0], c.offer(c.peers[1]))))
	playRound(t, c.peers, "g1f3", "b8c6")
}

func TestAReplyToAReplacedCodeIsRefused(t *testing.T) {
	t.Parallel()
	c := newCodeTable(t)
	c.reload()
	stale := c.enter(c.peers[1], c.offer(c.peers[0]))
	current := c.offer(c.peers[0])
	require.ErrorContains(t, c.peers[0].AcceptReply(stale), "an earlier code")
	require.NoError(t, c.peers[0].AcceptReply(c.enter(c.peers[1], current)))
	playRound(t, c.peers, "e2e4", "e7e5")
}

func TestARematchByCodesWorksAfterAReloadAndKeepsTheChat(t *testing.T) {
	t.Parallel()
	c := newCodeTable(t)
	require.NoError(t, c.peers[0].Say("well played"))
	require.NoError(t, c.peers[0].Resign())
	awaitAgreed(t, win(1, engine.Resignation), c.peers...)
	first := c.peers[0].View().ID
	c.reload()
	require.NoError(t, c.peers[0].Rematch())
	require.NoError(t, c.peers[1].Rematch())
	c.enter(c.peers[0], c.enter(c.peers[1], c.offer(c.peers[0])))
	for _, p := range c.peers {
		await(t, p, "the rematch starts", func(v View) bool { return v.ID != first })
	}
	playRound(t, inSeatOrder(t, c.peers), "e2e4", "e7e5")
	c.reload()
	for _, p := range c.peers {
		assert.Equal(t, []Line{{1, "well played"}}, p.View().Chat)
	}
}
