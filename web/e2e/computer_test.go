//go:build !js

package e2e

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"sealedmove/engine"
	"sealedmove/web/internal/browser"
)

func hint(p *browser.Page) string {
	p.Press("Hint")
	return p.Attr(".suggestion", "data-arrow")
}

func TestPlayTheComputerToAResultAndAnalyse(t *testing.T) {
	t.Parallel()
	p := open(t, "#/", browser.Options{Screen: browser.Window, Still: true})
	// Only Black's pawns on the left can move, and neither can stop the bishop's mate.
	startLocal(p, newLocal("computer", "sync", "7k/p4K1p/1p5P/8/8/8/8/2B5"), "1")
	p.WaitFor("[data-player=black][data-status=sealed]")
	p.Move("c1", "d2")
	p.Press("Lock in")
	p.WaitFor(`[data-round="2"]`)
	p.Shots("play-computer")

	p.Go("#/")
	p.WaitText("Against the computer, round 2")
	p.Run("history.back()")
	p.WaitFor(".play")
	p.Reload()
	p.WaitFor(pieceOn("wB", "d2"))
	p.Press("Undo")
	p.WaitFor(pieceOn("wB", "c1"))

	assert.Equal(t, "c1b2", hint(p))
	p.Move("c1", "b2")
	p.Press("Lock in")
	p.WaitText("You win")
	p.WaitText("White wins by checkmate.")
	p.Press("Analyse")
	p.Wait(`location.hash.startsWith("#/analysis/saved/")`)
	p.WaitText("Bb2")
	p.Go("#/library")
	p.WaitText("Computer 1")
}

func TestLongTheComputerPlaysEveryGame(t *testing.T) {
	t.Parallel()
	p := open(t, "#/", browser.Options{Screen: browser.Window, Still: true})
	for _, variant := range engine.Variants() {
		startLocal(p, newLocal("computer", variant.ID, ""))
		p.WaitFor("[data-player=" + variant.SeatName(0) + "][data-status=thinking]")
		p.Move("e2", "e3")
		if variant.Simultaneous() {
			p.Press("Lock in")
		}
		p.WaitFor(`[data-round="2"]`)
		assert.Equal(t, variant.Seats(), p.Count(".play-line:first-child button.play-move"), variant.ID)
	}
}

// gatedSite serves the site, but holds back the bot until the gate is closed and
// then refuses it for as long as broken is set.
func gatedSite(t *testing.T, gate <-chan struct{}, broken *atomic.Bool) string {
	return serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "bot.wasm.gz") {
			select {
			case <-gate:
			case <-r.Context().Done():
			}
			if broken.Load() {
				http.Error(w, "down", http.StatusServiceUnavailable)
				return
			}
		}
		siteFiles().ServeHTTP(w, r)
	}))
}

func TestPremoveWaitsForABotThatFailsAtFirst(t *testing.T) {
	t.Parallel()
	var broken atomic.Bool
	broken.Store(true)
	gate := make(chan struct{})
	p := browser.New(t, browser.Options{Screen: browser.Window, Still: true}).Open(gatedSite(t, gate, &broken))
	p.Expect("bot.wasm.gz")
	p.Expect("503")
	startLocal(p, newLocal("computer", "chess", "3k4/8/8/8/8/1P6/4K3/R7 w"))
	p.Move("b3", "b4")
	p.WaitText("Waiting for Black.")
	p.Move("a1", "a2")
	p.WaitText("Your premove is set.")
	p.Click(browser.Square("h5"))
	p.WaitText("Waiting for Black.")
	p.Move("a1", "h1")
	p.WaitText("Your premove is set.")

	close(gate)
	p.WaitText("The computer could not think")
	p.Shots("play-notice")
	broken.Store(false)
	p.Press("Try again")
	p.WaitFor(pieceOn("wR", "h1"))
}
