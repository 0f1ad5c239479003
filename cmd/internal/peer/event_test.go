//go:build !js

package peer_test

import (
	"context"
	"fmt"
	"io"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/cmd/internal/cli"
	"sealedmove/cmd/internal/peer"
	"sealedmove/engine"
	"sealedmove/engine/pgn"
	"sealedmove/functions"
	"sealedmove/p2p"
)

// organise announces a Swiss at a mailbox whose rate has room for bots that share one address and never think.
func organise(t *testing.T, rounds int, game, position string) (*p2p.Event, string) {
	handler, err := functions.NewHandler(functions.Config{RequestsPerSecond: 5000})
	require.NoError(t, err)
	server := httptest.NewServer(handler)
	variant, err := engine.VariantByID(game)
	require.NoError(t, err)
	event, err := p2p.Organise(t.Context(), p2p.Config{Mailbox: server.URL + "/api/", Store: p2p.NewMemoryStore()},
		p2p.EventPlan{Name: "Bots", Rounds: rounds, Terms: p2p.Terms{Variant: variant, Position: position}})
	require.NoError(t, err)
	t.Cleanup(func() {
		event.Close()
		_ = handler.Close()
		server.CloseClientConnections()
		server.Close()
	})
	return event, server.URL + "/#/event/" + string(event.View().Key)
}

func awaitEvent(t *testing.T, event *p2p.Event, holds func(p2p.EventView) bool) p2p.EventView {
	t.Helper()
	for limit := time.After(5 * time.Minute); !holds(event.View()); {
		select {
		case <-event.Changes():
		case <-limit:
			require.FailNow(t, "waited in vain", "%+v", event.View())
		}
	}
	return event.View()
}

func sixteenBotsFinishASwiss(t *testing.T, game, position string) {
	const bots, rounds = 16, 4
	event, link := organise(t, rounds, game, position)
	var playing sync.WaitGroup
	printed := map[string]*strings.Builder{}
	for i := range bots {
		name, out := "Bot "+strconv.Itoa(i), &strings.Builder{}
		printed[name] = out
		playing.Go(func() {
			args := []string{link, "-name", name, "-bot", strconv.Itoa(1 + i%2), "-relay"}
			if i == 0 {
				args = append(args, "-engine", refereeCommand())
			}
			assert.NoError(t, peer.Join(t.Context(), args, cli.Streams{Out: out, Err: io.Discard}))
		})
	}
	awaitEvent(t, event, func(v p2p.EventView) bool { return len(v.Standings) == bots })
	for round := 1; round <= rounds; round++ {
		require.NoError(t, event.StartRound(round))
		awaitEvent(t, event, func(v p2p.EventView) bool { return v.Undecided == 0 })
	}
	require.NoError(t, event.Finish())
	playing.Wait()

	points := 0.0
	for _, line := range event.View().Standings {
		points += line.Points
		assert.Equal(t, rounds, strings.Count(printed[line.Name].String(), "Result: "))
		assert.Contains(t, printed[line.Name].String(), fmt.Sprintf("Rank: %d of 16. Points: %g.\n", line.Rank, line.Points))
	}
	assert.InDelta(t, bots/2*rounds, points, 0)
	games := pgn.NewReader(strings.NewReader(event.PGN()))
	for range bots / 2 * rounds {
		played, err := games.Next()
		require.NoError(t, err)
		standing, _ := played.Standing()
		assert.True(t, played.Outcome().Over())
		assert.Equal(t, "proved", standing)
	}
}

func TestSixteenBotsFinishASwissOfEndgames(t *testing.T) {
	sixteenBotsFinishASwiss(t, "chess", "k7/8/1K6/8/8/8/8/7R b - - 92 1")
}

func TestLongSixteenBotsFinishASwissOfWholeGames(t *testing.T) {
	sixteenBotsFinishASwiss(t, "sync", "")
}

func TestABotWinsByANoShowAndWithdrawsWhenItIsInterrupted(t *testing.T) {
	event, link := organise(t, 2, "sync", "")
	ctx, interrupt := context.WithCancel(t.Context())
	printed, out := io.Pipe()
	go func() {
		out.CloseWithError(peer.Join(ctx, []string{link, "-relay"}, cli.Streams{Out: out, Err: io.Discard}))
	}()
	awaitEvent(t, event, func(v p2p.EventView) bool { return len(v.Standings) == 1 })
	require.NoError(t, event.Enter("Never at the board"))
	require.NoError(t, event.StartRound(1))
	awaitEvent(t, event, func(v p2p.EventView) bool { return v.Rounds[0].Boards[0].Came[0] })
	require.NoError(t, event.Rule(p2p.BoardPlace{Round: 1, Board: 1}, p2p.FirstWins, true))

	line := make([]byte, 100)
	n, err := printed.Read(line)
	require.NoError(t, err)
	assert.Equal(t, "Result: none. The game did not begin.\n", string(line[:n]))
	interrupt()
	_, err = printed.Read(line)
	assert.EqualError(t, err, "interrupted")
	awaitEvent(t, event, func(v p2p.EventView) bool { return v.Standings[0].Entry == p2p.Withdrawn })

	assert.EqualError(t, peer.Join(t.Context(), []string{link[:len(link)-3]}, silent), "the event's link is broken or cut short")
}
