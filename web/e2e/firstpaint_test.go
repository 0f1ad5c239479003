//go:build !js

package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/web/internal/browser"
)

// watchFrames is an Options.Script. It notes each text that the home page's lists have in a frame,
// and if the address has a query, keeps the app from starting until release is called.
const watchFrames = `{
	window.shown = [];
	const look = () => {
		const text = document.querySelector(".home-own:has(+ *)")?.textContent;
		if (text !== undefined && text !== shown.at(-1)) shown.push(text);
		requestAnimationFrame(look);
	};
	requestAnimationFrame(look);
	const released = new Promise((done) => location.search ? (window.release = done) : done());
	const instantiate = WebAssembly.instantiateStreaming;
	WebAssembly.instantiateStreaming = (...args) => released.then(() => instantiate(...args));
}`

const homeCopy = `localStorage.getItem("sealedmove.home.1")`

func TestARegularsFirstPaintIsTheirOwnHomePage(t *testing.T) {
	t.Parallel()
	site := serveSite(t)
	const name = `<img src=x>"&`
	p := browser.New(t, browser.Options{Screen: browser.Phone, Still: true, Script: watchFrames}).Open(site + "#/new/event")
	p.Fill("Name of the event", name)
	p.Press("Create event")
	p.WaitText("Event link")
	// Both are begun, and the page is left, without a look at the home page.
	p.Go("#/quick")
	p.Move("e2", "e3")
	p.Press("Lock in")
	p.Wait(homeCopy + `?.includes("round 2")`)

	p.Load(site + "?held")
	p.WaitText("Unfinished games")
	p.WaitText(name)
	assert.Zero(t, p.Count("img"), "the event's name stays text")
	p.Shots("first-paint")
	p.Run("release()")
	p.WaitReady()
	p.Press("Discard SyncChess")
	p.WaitText("Discard this game?")
	for _, text := range browser.Eval[[]string](p, "shown") {
		assert.Contains(t, text, "Against the computer", "no frame lacks the game")
		assert.Contains(t, text, name, "or the event")
	}

	p.Press("Discard")
	p.Press("Forget " + name)
	p.Press("Forget")
	p.Wait(homeCopy + " === null")
}

func TestTheStoredCopyOfTheHomePageShowsAndItsLinksWork(t *testing.T) {
	t.Parallel()
	stored, err := os.ReadFile("../../app/internal/data/homecopy/testdata/v1.html")
	require.NoError(t, err)
	site := serveSite(t)
	p := browser.New(t, browser.Options{Script: watchFrames})
	p.Load(site + "?held")
	p.Run(`localStorage.setItem("sealedmove.home.1", %q)`, strings.TrimSpace(string(stored)))
	p.Load(site + "?again")
	p.Press("SyncChess Against the computer")
	p.WaitText("Loading the game")
	assert.Contains(t, browser.Eval[string](p, "location.hash"), "#/local/")
}

func TestTheAppKeepsThePrerenderedBoardUntilTheExampleMoves(t *testing.T) {
	t.Parallel()
	p := browser.New(t, browser.Options{Still: true, Script: watchFrames})
	p.Load(serveSite(t) + "?held")
	p.WaitFor(".home-more")
	p.Run(`(window.board = document.querySelector(".board"), release())`)
	p.WaitReady()
	assert.True(t, browser.Eval[bool](p, "board.isConnected"))
	p.Press("Play the example")
	p.WaitText("collided on e5")
	assert.Equal(t, 1, p.Count(".board"))
	p.Press("Play the computer")
	p.WaitGone(".home")
	p.Go("#/")
	p.WaitText("Learn by playing")
	assert.Equal(t, 32, p.Count(".board [data-piece]"))
}
