//go:build !js

package peer_test

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/cmd/internal/cli"
	"sealedmove/cmd/internal/peer"
	"sealedmove/p2p"
)

// lobbyWithBot runs host -lobby, and returns the lobby as a person sees it, with what waits for the bot's output.
func lobbyWithBot(ctx context.Context, t *testing.T, args ...string) (*p2p.OpenLobby, p2p.Seeker, func() (string, error)) {
	address, ended := site(t), make(chan error, 1)
	var out strings.Builder
	go func() {
		ended <- peer.Host(ctx, append(args, "-lobby", "-bot", "1", "-site", address), cli.Streams{Out: &out, Err: io.Discard})
	}()
	lobby, person := &p2p.OpenLobby{}, p2p.Seeker{Config: p2p.Config{Mailbox: address + "/api/", Store: p2p.NewMemoryStore()}}
	go func() { _ = lobby.Browse(t.Context(), person.Config.Mailbox) }()
	return lobby, person, func() (string, error) {
		err := <-ended
		return out.String(), err
	}
}

func eventually(t *testing.T, holds func() bool) {
	t.Helper()
	require.Eventually(t, holds, time.Minute, 5*time.Millisecond)
}

func TestABotKeepsAnOfferInTheLobbyGameAfterGame(t *testing.T) {
	t.Parallel()
	lobby, person, wait := lobbyWithBot(t.Context(), t, "-games", "2", "-seat", "black", "-engine", refereeCommand(), "-name", "Computer 1")
	for _, begins := range []bool{true, false, true} {
		eventually(t, func() bool { return len(lobby.View().Offers) == 1 })
		offer := lobby.View().Offers[0]
		assert.True(t, offer.Bot)
		assert.Equal(t, "Computer 1", offer.Name)
		assert.Equal(t, 10*time.Minute, offer.Terms.Clock.Base)
		game, err := lobby.Accept(t.Context(), person, offer)
		require.NoError(t, err)
		t.Cleanup(game.Close)
		if v := game.View(); begins {
			require.NoError(t, game.Lock(1, v.Game.Position().Legal(v.Seat)[0]))
			eventually(t, func() bool { return game.View().Round == 2 })
		}
		require.NoError(t, game.Resign())
	}
	printed, err := wait()
	require.NoError(t, err)
	const won = "Result: black by resignation (agreed). The bot played black.\n"
	assert.Equal(t, won+"Result: none (void). The bot played black.\n"+won, printed)
}

func TestAnInterruptWithdrawsTheBotsOffer(t *testing.T) {
	t.Parallel()
	ctx, interrupt := context.WithCancel(t.Context())
	lobby, _, wait := lobbyWithBot(ctx, t)
	eventually(t, func() bool { return len(lobby.View().Offers) == 1 })
	interrupt()
	_, err := wait()
	assert.EqualError(t, err, "interrupted")
	eventually(t, func() bool { return len(lobby.View().Offers) == 0 })
}

func TestWrongLobbyFlagsNameTheCause(t *testing.T) {
	address := site(t)
	for args, cause := range map[string]string{
		"-games 2":               "-games needs -lobby",
		"-lobby -games -1":       "a number above 0",
		"-lobby -variant guess4": "games of two",
		"-lobby -position x":     "set position",
	} {
		assert.ErrorContains(t, peer.Host(t.Context(), append([]string{"-site", address}, strings.Fields(args)...), silent), cause, args)
	}
}
