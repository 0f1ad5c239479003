//go:build !js

package peer_test

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/cmd/internal/cli"
	"sealedmove/cmd/internal/peer"
	"sealedmove/cmd/internal/referee"
	"sealedmove/engine"
	"sealedmove/p2p"
)

func TestWatchPrintsPastRoundsThenEachNewOneAndADraw(t *testing.T) {
	address := site(t)
	config := func() p2p.Config {
		return p2p.Config{Mailbox: address + "/api/", Store: p2p.NewMemoryStore(), RelayOnly: true}
	}
	white, err := p2p.Host(t.Context(), config(), p2p.Terms{Variant: engine.Variants()[0]}, "Ann")
	require.NoError(t, err)
	defer white.Close()
	black, err := p2p.Visit(t.Context(), config(), white.View().Invite)
	require.NoError(t, err)
	defer black.Close()
	require.NoError(t, black.Join("Ben"))
	inRound := func(round int, act func(seat engine.Seat, p *p2p.Peer) error) {
		for seat, p := range []*p2p.Peer{white, black} {
			require.Eventually(t, func() bool { return p.View().Phase == p2p.Playing && p.View().Round == round }, time.Minute, time.Millisecond)
			require.NoError(t, act(engine.Seat(seat), p))
		}
	}
	anyMove := func(seat engine.Seat, p *p2p.Peer) error {
		return p.Lock(p.View().Round, p.View().Game.Position().Legal(seat)[0])
	}
	inRound(1, anyMove)
	require.NoError(t, white.InviteWatchers())

	var log strings.Builder
	reader, writer := io.Pipe()
	go func() {
		writer.CloseWithError(peer.Watch(t.Context(), []string{address + "/#/watch/" + string(white.View().WatchKey)}, cli.Streams{Out: writer, Err: &log}))
	}()
	lines := bufio.NewScanner(reader)
	next := func() (reply referee.Reply) {
		require.True(t, lines.Scan(), "%v", lines.Err())
		require.NoError(t, json.Unmarshal(lines.Bytes(), &reply))
		return reply
	}
	first := next()
	assert.Equal(t, referee.ReplyFor(white.View().Game), first)
	inRound(2, anyMove)
	second := next()
	assert.Equal(t, referee.ReplyFor(white.View().Game), second)
	inRound(3, func(_ engine.Seat, p *p2p.Peer) error { return p.OfferDraw() })
	assert.Equal(t, referee.Reply{Position: second.Position, Legal: [][]string{{}, {}}, Result: "draw", Reason: engine.Agreement}, next())
	assert.False(t, lines.Scan())
	require.NoError(t, lines.Err())
	assert.Contains(t, log.String(), `Watching SyncChess: white "Ann", black "Ben".`)
	assert.Contains(t, log.String(), "Result: draw by agreement")
}

func TestWatchSaysWhyItCannot(t *testing.T) {
	static := httptest.NewServer(http.NotFoundHandler())
	defer static.Close()
	key := strings.Repeat("A", 43)
	for link, cause := range map[string]string{
		static.URL + "/#/watch/" + key[1:]: "the watch link is broken or cut short",
		static.URL + "/#/watch/" + key:     "(tried " + static.URL + "/api/; -mailbox names another)",
		key:                                "give the whole watch link, or -mailbox",
	} {
		assert.ErrorContains(t, peer.Watch(t.Context(), []string{link}, silent), cause)
	}
}
