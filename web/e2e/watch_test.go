//go:build !js

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/functions"
	"sealedmove/p2p"
	"sealedmove/web/internal/browser"
)

func awaitNativeRound(t testing.TB, peer *p2p.Peer, round int) {
	t.Helper()
	require.Eventually(t, func() bool { return peer.View().Phase == p2p.Playing && peer.View().Round == round }, time.Minute, time.Millisecond)
}

func TestAWatcherJoinsInMidGame(t *testing.T) {
	t.Parallel()
	site, white := serveSite(t), newPlayer(t)
	black := joinNatively(t, site, invite(white, site, "minutes=10"), p2p.NewMemoryStore())
	lockNatively(t, black, "a7a6")
	awaitRound(1, white)
	lockIn(white, "e2e3")
	awaitRound(2, white)
	require.NoError(t, black.Say("for your eyes only"))
	white.Press("Invite watchers")
	link := white.Value("Watch link")
	white.Shots("watch-invite")
	white.Press("Close")
	white.WaitText("watchers on")
	white.Shots("watch-player")

	watcher := browser.New(t, browser.Options{Still: true, Screen: browser.Phone}).Open(link)
	awaitRound(2, watcher)
	watcher.WaitFor("[data-player=white] .dial[data-running]")
	awaitNativeRound(t, black, 2)
	lockNatively(t, black, "f7f6")
	watcher.WaitText("Black has sealed. Waiting for White.")
	watcher.WaitFor(pieceOn("bP", "f7"))
	watcher.Move("e3", "e4")
	assert.Equal(t, "Watching", watcher.Text("button.play-main"))
	watcher.Accessible()
	watcher.Shots("watch-table")

	watcher.Press("Previous round")
	lockIn(white, "a2a3")
	watcher.WaitText("a3")
	watcher.WaitFor(boardAt(1))
	watcher.Press("Back to game")
	watcher.WaitFor(pieceOn("bP", "f6"))

	watcher.Press("Projector view")
	watcher.WaitFor(".projector " + boardAt(3))
	awaitRound(3, white)
	lockIn(white, "d1h5")
	watcher.WaitFor(".projector [data-player=white] [aria-label=sealed]")
	watcher.Accessible()
	watcher.Shots("watch-projector")
	awaitNativeRound(t, black, 3)
	lockNatively(t, black, "g7g5")
	watcher.WaitFor(".projector-tile.over")
	watcher.Shots("watch-projector-over")
	watcher.Press("Leave the projector view")
	assertResult(t, "white", "checkmate", watcher)
	assert.NotContains(t, watcher.Text("main"), "for your eyes only")
	assert.Empty(t, journalsOf(watcher))
	_, err := p2p.Verify(watcher.Download("Save record"))
	require.NoError(t, err)

	require.NoError(t, black.Rematch())
	white.Press("Accept rematch")
	watcher.WaitText("Watch the rematch")
	watcher.Shots("watch-over")
	watcher.Press("Watch the rematch")
	awaitRound(1, watcher)
	assert.Equal(t, "Guest", watcher.Text("[data-player=white] .play-name"))

	watcher.Go("#/watch/" + strings.Repeat("A", 43))
	watcher.WaitText("Nothing to watch yet")
	watcher.Shots("watch-nothing")
	watcher.Go("#/watch/cut")
	watcher.WaitText("This watch link is broken")
}

func TestAFriendsGameCanForbidWatchers(t *testing.T) {
	t.Parallel()
	site := serveSite(t)
	host := newPlayer(t).Open(site + "#/new/friend")
	host.Press("Allow watchers")
	host.Shots("watch-form")
	host.Press("Create invite")
	host.WaitText("Not allowed")
	guest := joinNatively(t, site, host.Value("Invite link"), p2p.NewMemoryStore())
	awaitRound(1, host)
	assert.True(t, guest.View().Terms.NoWatchers)
	assert.Zero(t, host.Count("[aria-label='Invite watchers']"))
}

func TestLongAWatcherFollowsFourSeatsThroughAReloadAndAnOutage(t *testing.T) {
	t.Parallel()
	site, mailbox := serveWatched(t)
	variant, err := engine.VariantByID("guess4")
	require.NoError(t, err)
	terms := p2p.Terms{Variant: variant, Clock: engine.TimeControl{Method: engine.Standard, Base: time.Hour}}
	host, err := p2p.Host(t.Context(), nativeConfig(site, p2p.NewMemoryStore()), terms, "<b>Maximiliana</b> Smith")
	require.NoError(t, err)
	t.Cleanup(host.Close)
	for range 3 {
		guest := joinNatively(t, site, string(host.View().Invite), p2p.NewMemoryStore())
		go func() { _ = guest.Autoplay(t.Context(), firstLegal) }()
	}
	lockNatively(t, host, "h2h3")
	require.NoError(t, host.InviteWatchers())

	watcher := newPlayer(t).Open(site + "#/watch/" + string(host.View().WatchKey))
	watcher.Expect("Failed to load resource")
	awaitRound(2, watcher)
	watcher.WaitText("Waiting for Red.")
	assert.Equal(t, "<b>Maximiliana</b> Smith", watcher.Text("[data-player=red] .play-name"))
	watcher.Shots("watch-four")
	watcher.Press("Projector view")
	watcher.WaitFor(".projector")
	watcher.Reload()
	watcher.WaitFor(".projector " + boardAt(2))
	watcher.Shots("watch-four-projector")

	mailbox.stopped.Store(true)
	watcher.WaitText("Not connected")
	lockNatively(t, host, "h3h4")
	mailbox.stopped.Store(false)
	watcher.WaitFor(".projector " + boardAt(3))
	back(watcher)
	awaitRound(3, watcher)
}

// showGames has native peers play and show so many games of that many rounds. It returns the route of their projector view.
func showGames(t testing.TB, mailbox string, games, rounds int) (route string, tables [][2]*p2p.Peer) {
	steps := quietGame(t, rounds).Steps()
	terms := p2p.Terms{Variant: engine.Variants()[0], Clock: engine.TimeControl{Method: engine.Standard, Base: time.Hour}}
	for game := range games {
		white, err := p2p.Host(t.Context(), nativeConfig(mailbox, p2p.NewMemoryStore()), terms, fmt.Sprint("Alexandra Player ", game))
		require.NoError(t, err)
		t.Cleanup(white.Close)
		seats := [2]*p2p.Peer{white, joinNatively(t, mailbox, string(white.View().Invite), p2p.NewMemoryStore())}
		awaitNativeRound(t, white, 1)
		require.NoError(t, white.InviteWatchers())
		for i, step := range steps {
			for seat, peer := range seats {
				awaitNativeRound(t, peer, i+1)
				require.NoError(t, peer.Lock(i+1, step.Moves[seat]))
			}
		}
		if route += "/" + string(white.View().WatchKey); game == 0 {
			route += "/projector"
		}
		tables = append(tables, seats)
	}
	return "#/watch" + route, tables
}

func awaitBoards(projector *browser.Page, boards, round int) {
	projector.Wait("document.querySelectorAll(%q).length == %d", ".projector "+boardAt(round), boards)
}

func TestLongAProjectorShowsThirtyTwoBoards(t *testing.T) {
	t.Parallel()
	site := serveSite(t)
	route, tables := showGames(t, site, 32, 2)
	projector := newPlayer(t).Open(site + route)
	awaitBoards(projector, 32, 3)
	require.NoError(t, tables[4][0].Resign())
	require.NoError(t, tables[9][1].Lock(3, tables[9][1].View().Game.Position().Legal(1)[0]))
	projector.WaitFor(".projector-tile:nth-child(5).over")
	projector.WaitFor(".projector-tile:nth-child(10) [data-player=black] [aria-label=sealed]")
	assert.True(t, browser.Eval[bool](projector, `probe.all(".projector-tile").every((tile) => tile.getBoundingClientRect().bottom <= innerHeight)`))
	projector.Shots("watch-many")

	projector.PressOn(".projector-tile:nth-child(5)")
	assertResult(t, "black", "resignation", projector)
	back(projector)
	for _, peer := range tables[4] {
		require.NoError(t, peer.Rematch())
	}
	projector.WaitFor(".projector-tile:nth-child(5) " + boardAt(1))
	awaitBoards(projector, 31, 3)
}

// BenchmarkProjector times a projector view of 32 games of 30 rounds, from its opening until every board has checked its game.
func BenchmarkProjector(b *testing.B) {
	const boards, rounds = 32, 30
	mailbox, err := functions.NewHandler(functions.Config{RequestsPerSecond: 100_000}) // The games are played as fast as they can be.
	require.NoError(b, err)
	defer func() { _ = mailbox.Close() }()
	routes := http.NewServeMux()
	routes.Handle("/", siteFiles())
	routes.Handle("/api/", mailbox)
	site := serve(b, routes)
	route, _ := showGames(b, site, boards, rounds)
	projector := newPlayer(b).Open(site)
	began := time.Now()
	projector.Go(route)
	awaitBoards(projector, boards, rounds+1)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(time.Since(began).Seconds(), "s")
}
