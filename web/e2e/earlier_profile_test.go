//go:build earlier && unix

package e2e

import (
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/p2p"
)

// The released app runs here, on plain HTTP so that no service worker keeps it. One profile then
// moves to today's app in mid-game, and plays on against the other, which stays with the release.
func TestEarlierProfileOpensWholeAndPlaysOnAgainstTheReleasedApp(t *testing.T) {
	var updated atomic.Bool
	released := http.FileServer(http.Dir(filepath.Dir(earlierProgram(t, "site/index.html"))))
	routes := http.NewServeMux()
	routes.Handle("/api/", newMailbox(t))
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		if updated.Load() {
			siteFiles().ServeHTTP(w, r)
		} else {
			released.ServeHTTP(w, r)
		}
	})
	site := strings.Replace(serve(t, routes), "127.0.0.1", "home.test", 1)

	white, black := newPlayer(t).Open(site+"#/settings"), newPlayer(t)
	white.Fill("Your name", "Ada")
	startLocal(white, newLocal("device", "chess", "k7/8/1K6/8/8/8/8/7R w"))
	white.Move("h1", "h8")
	white.WaitText("White wins by checkmate")
	startLocal(white, newLocal("device", "sync", ""), "10 min")
	sealOnDevice(white, "White", "g1 f3")
	waitStored(white, "local/", "g1f3")
	waiting := invite(white, site, "game=guess&minutes=")
	startGame(white, black, site, "game=sync&minutes=30")
	playRounds(white, black, 1, shortMate[0])
	awaitRound(2, white, black)
	lockIn(white, shortMate[1][0])
	black.WaitFor("[data-player=white].sealed")

	updated.Store(true)
	white.Open(site)
	assert.NotEqual(t, black.Attr("html", "data-assets"), white.Attr("html", "data-assets"))
	white.WaitText("Online with Black, round 2")
	white.PressOn(`a[href^="#/local/"]`)
	sealOnDevice(white, "Black", "e7 e5")
	white.WaitFor(pieceOn("wN", "f3"))

	lockIn(black, shortMate[1][1])
	assertResult(t, "white", "checkmate", black)
	white.Press("Your game with Black has ended")
	assertResult(t, "white", "checkmate", white)
	white.Go("#/library")
	white.WaitText("2 games")
	white.WaitText("Ada – Black")

	joinNatively(t, strings.Replace(site, "home.test", "127.0.0.1", 1), waiting, p2p.NewMemoryStore())
	awaitRound(1, white)
	white.WaitText("Guess Chess")
}

func TestEarlierAppAsksForAnUpdateWhenInvitedToANewGame(t *testing.T) {
	routes := http.NewServeMux()
	routes.Handle("/api/", newMailbox(t))
	routes.Handle("/", http.FileServer(http.Dir(filepath.Dir(earlierProgram(t, "site/index.html")))))
	site, guest := serve(t, routes), newPlayer(t)
	for id, shuffled := range map[string]bool{"tfs-four": false, "sync-dynasty": false, "sync": true} {
		variant, err := engine.VariantByID(id)
		require.NoError(t, err)
		host, err := p2p.Host(t.Context(), nativeConfig(site, p2p.NewMemoryStore()), p2p.Terms{Variant: variant, Shuffled: shuffled}, "Host")
		require.NoError(t, err)
		t.Cleanup(host.Close)
		guest.Open(site + "#/join/" + string(host.View().Invite))
		guest.WaitText("You have different versions")
		guest.WaitText("go to the home page, which updates the app")
		guest.Go("#/")
		guest.WaitText("Play a friend")
	}
}
