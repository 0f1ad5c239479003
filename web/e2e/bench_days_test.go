//go:build !js

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/functions"
	"sealedmove/p2p"
	"sealedmove/web/internal/browser"
)

// copiedStore keeps what a peer stores under the keys that the app has for it.
type copiedStore struct {
	p2p.Store
	copies *sync.Map
}

func (s copiedStore) Add(ctx context.Context, key string, value []byte) (bool, error) {
	s.copies.Store("online/"+strings.Replace(key, "/", "/me/", 1), value)
	return s.Store.Add(ctx, key, value)
}

// seeded says where the seeded games stand once the app has played the round that it missed.
type seeded struct {
	round    int
	nextMove string
}

// seedGamesOverDays gives a profile games in which it has sealed its move of the last round, and the other side has answered since. It leaves the app closed.
func seedGamesOverDays(t testing.TB, player *browser.Page, site string, count, rounds int) seeded {
	script := quietGame(t, rounds+1)
	var copies sync.Map
	var playing sync.WaitGroup
	var connections p2p.Connections
	answers := make([]func(), count)
	for i := range count {
		playing.Go(func() {
			own := p2p.Config{Mailbox: site + "api/", Store: copiedStore{p2p.NewMemoryStore(), &copies}, Connections: &connections, Identity: p2p.NewIdentity([32]byte{1})}
			var id p2p.ID
			id, answers[i] = playAhead(t, own, p2p.Terms{Variant: script.Variant(), Days: []p2p.Days{3, 7, 1}[i%3]}, script.Steps()[:rounds])
			entry := `{"version":1,"id":%[1]q,"href":"#/game/%[1]s","title":"SyncChess","prefix":"online/%[1]s/","online":true,"days":3}`
			copies.Store("unfinished/"+string(id), fmt.Appendf(nil, entry, id))
		})
	}
	playing.Wait()
	entries := map[string][]byte{}
	for key, value := range copies.Range {
		entries[key.(string)] = value.([]byte)
	}
	data, err := json.Marshal(entries)
	require.NoError(t, err)
	player.Run(`new Promise((done) => { indexedDB.open("sealedmove").onsuccess = (event) => {
		const writing = event.target.result.transaction("entries", "readwrite");
		for (const [key, value] of Object.entries(%s)) writing.objectStore("entries").put(Uint8Array.from(atob(value), (c) => c.charCodeAt(0)), key);
		writing.oncomplete = () => done();
	} })`, data)
	player.Open(site).WaitFor(safeToClose) // The app lists the games as it does itself.
	player.Until("all are listed", func() bool {
		return len(slices.DeleteFunc(storedEntries(player), func(entry storedEntry) bool { return !strings.Contains(entry.Value, `"bookmark"`) })) == count
	})
	player.Load("about:blank")
	for _, answer := range answers {
		playing.Go(answer)
	}
	playing.Wait()
	return seeded{rounds + 1, script.Steps()[rounds].Moves[0].String()}
}

// quietGame returns a game of SyncChess that has more than so many rounds.
func quietGame(t testing.TB, rounds int) *engine.Game {
	for random := rand.New(rand.NewPCG(1, 1)); ; {
		game := engine.NewGame(engine.Variants()[0].Start())
		for !game.Outcome().Over() && len(game.Steps()) < rounds {
			var moves engine.Round
			for seat := range game.Movers().All() {
				legal := game.Position().Legal(seat)
				moves[seat] = legal[random.IntN(len(legal))]
			}
			_, err := game.Play(moves)
			require.NoError(t, err)
		}
		if !game.Outcome().Over() {
			return game
		}
	}
}

// playAhead plays a game with two native peers. Black's last move is left to answer, and White's peer is closed before that.
func playAhead(t testing.TB, own p2p.Config, terms p2p.Terms, steps []engine.Step) (id p2p.ID, answer func()) {
	other := own
	other.Store, other.Identity = p2p.NewMemoryStore(), p2p.NewIdentity([32]byte{2})
	white, err := p2p.Host(t.Context(), own, terms, "Ada")
	require.NoError(t, err)
	defer white.Close()
	black, err := p2p.Visit(t.Context(), other, white.View().Invite)
	require.NoError(t, err)
	require.NoError(t, black.Join("Ben"))
	play := func(peer *p2p.Peer, round int) {
		await := func(holds func(p2p.View) bool) {
			assert.Eventually(t, func() bool { return holds(peer.View()) }, time.Minute, 5*time.Millisecond)
		}
		await(func(v p2p.View) bool { return v.Round == round && v.Days.Begun && (v.Seat == 0 || v.Seats[0].Sealed) })
		assert.NoError(t, peer.Lock(round, steps[round-1].Moves[peer.View().Seat]))
		await(func(v p2p.View) bool { return !v.Days.Unsent })
	}
	for round := 1; round < len(steps); round++ {
		play(white, round)
		play(black, round)
	}
	play(white, len(steps))
	return white.View().ID, func() {
		defer black.Close()
		play(black, len(steps))
	}
}

// watchList is an Options.Script. Its promises give the milliseconds since the start of the WASM, and the requests to the
// mailbox so far: listed once the list has 30 games, and sent once it is safe to close.
const watchList = `
	let began, requests = 0;
	for (const name of ["instantiate", "instantiateStreaming"]) {
		const real = WebAssembly[name];
		WebAssembly[name] = (...given) => real(...given).then((made) => (began ??= performance.now(), made));
	}
	const realFetch = fetch;
	window.fetch = (url, ...rest) => (requests += String(url).includes("api/"), realFetch(url, ...rest));
	const once = (selector, count) => new Promise((done) => new MutationObserver(() => {
		if (document.querySelectorAll(selector).length === count) done([performance.now() - began, requests]);
	}).observe(document, { subtree: true, childList: true, attributes: true }));
	window.listed = once('[aria-label="Your move"] .thumbnail:not(:empty)', 30);
	window.sent = once(".delivery.done", 1);`

func BenchmarkOnlineYourMoveOf30Games(b *testing.B) {
	const rounds = 20
	var listed, sent [2]float64
	for b.Loop() {
		// One address plays both sides of every game here, in seconds.
		mailbox, err := functions.NewHandler(functions.Config{RequestsPerSecond: 10_000})
		require.NoError(b, err)
		routes := http.NewServeMux()
		routes.Handle("/", siteFiles())
		routes.Handle("/api/", mailbox)
		site := serve(b, routes)
		player := browser.New(b, browser.Options{Screen: browser.Phone, Profile: profileFolder(b), Script: watchList}).Open(site)
		seedGamesOverDays(b, player, site, 30, rounds)
		player.Open(site)
		for name, total := range map[string]*[2]float64{"listed": &listed, "sent": &sent} {
			measured := browser.Eval[[2]float64](player, name)
			total[0], total[1] = total[0]+measured[0], max(total[1], measured[1])
		}
		player.Close()
		require.NoError(b, mailbox.Close())
	}
	b.ReportMetric(listed[0]/float64(b.N), "ms-to-list")
	b.ReportMetric(listed[1], "requests-to-list")
	b.ReportMetric(sent[0]/float64(b.N), "ms-to-sent")
	b.ReportMetric(sent[1], "requests-to-sent")
	b.ReportMetric(0, "ns/op")
}
