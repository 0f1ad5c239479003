//go:build !js

package e2e

import (
	"cmp"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"sealedmove/web/internal/browser"
)

// newLocal is the route of the new-game screen with a game, and a position unless it is empty.
func newLocal(mode, game, position string) string {
	return "#/new/" + mode + "?" + url.Values{"game": {game}, "position": {position}}.Encode()
}

// startLocal opens a game on one device or against the computer, after pressing the options.
func startLocal(p *browser.Page, route string, options ...string) {
	p.Go(route)
	for _, option := range options {
		p.Press(option)
	}
	p.Press("Start")
	p.WaitFor(".play")
}

// takeDevice answers the hand-over, and waits until the seat may choose.
func takeDevice(p *browser.Page, seat string) {
	p.Press(seat + " is ready")
	p.WaitFor(`[data-player=` + strings.ToLower(seat) + `][data-status=thinking]`)
}

// sealOnDevice takes the device and locks in a move such as "e2 e4".
func sealOnDevice(p *browser.Page, seat, move string) {
	takeDevice(p, seat)
	from, to, _ := strings.Cut(move, " ")
	p.Move(from, to)
	p.Press("Lock in")
}

func pieceOn(piece, square string) string {
	return `[data-piece=` + piece + `][data-at=` + square + `]`
}

// recordEffects notes each effect that a reveal draws, however briefly.
const recordEffects = `window.effects = new Set();
new MutationObserver(() => document.querySelectorAll("[data-effect]").forEach((e) => effects.add(e.dataset.effect)))
	.observe(document, {childList: true, subtree: true, attributes: true})`

func TestLongEachSimultaneousGameShowsItsRule(t *testing.T) {
	t.Parallel()
	const (
		rooks = "r3k3/7p/8/8/8/8/7P/R3K3"
		xray  = "4k3/7p/8/n7/8/8/7P/R3K3"
	)
	lines := map[string]string{"guess4": "Red pawn to d4, collided with Blue's pawn"}
	p := open(t, "#/", browser.Options{Screen: browser.Window, Script: recordEffects})
	for _, round := range []struct {
		game, position string
		moves          []string
		effect, says   string
		stands, empty  string
	}{
		{"sync", xray, []string{"a1 a5", "a5 c6"}, "swerve", "Black's knight swerved to c6, so White's rook missed it on a5.", pieceOn("bN", "c6"), "a1"},
		{"guess", "r3k3/7p/1n6/8/8/8/7P/R3K3", []string{"a1 a8", "b6 a4"}, "obstruction", "Black's knight obstructed White's rook on a4 and was captured.", pieceOn("wR", "a4"), "b6"},
		{"guess4", "", []string{"d2 d4", "b4 d4", "g13 g12", "m8 l8"}, "collision", "Red's pawn and Blue's pawn collided on d4", pieceOn("gP", "l8"), "d4"},
		{"tfs", rooks, []string{"a1 a4", "a8 a4"}, "collision", "White's rook and Black's rook collided on a4.", pieceOn("wP", "h2"), "a4"},
		{"tfs-xray", xray, []string{"a1 a7", "a5 c6"}, "piercing", "White's rook x-rayed through to a7", pieceOn("wR", "a7"), "a5"},
		{"tfs-interception", rooks, []string{"a1 a7", "a8 a2"}, "crash", "crashed head-on", pieceOn("wP", "h2"), "a7"},
		{"tfs-xray-interception", "4k3/7p/8/r7/8/8/7P/R3K3", []string{"a1 a7", "a5 a2"}, "crash", "White's rook and Black's rook crashed on a3.", pieceOn("wP", "h2"), "a7"},
		{"tfs-capture", xray, []string{"a1 a5", "a5 c6"}, "taking", "White's rook caught Black's knight on a5.", pieceOn("wR", "a5"), "c6"},
		{"tfs-fighting", "4k3/7p/8/n7/2P5/8/7P/R3K3", []string{"a1 a5", "a5 c4"}, "taking", "Black's knight captured White's pawn on c4", pieceOn("wR", "a5"), "c4"},
	} {
		t.Log(round.game)
		startLocal(p, newLocal("device", round.game, round.position))
		p.Run("effects.clear()")
		seats := []string{"White", "Black"}
		if len(round.moves) == 4 {
			seats = []string{"Red", "Blue", "Yellow", "Green"}
		}
		for i, move := range round.moves {
			sealOnDevice(p, seats[i], move)
		}
		p.Wait("effects.has(%q)", round.effect)
		p.WaitFor(`[data-round="2"]`)
		assert.Contains(t, p.Text(".play-account"), cmp.Or(lines[round.game], round.says))
		assert.Contains(t, p.Text("[data-speech]"), round.says)
		p.WaitFor(round.stands)
		assert.Zero(t, p.Count("[data-at="+round.empty+"]"), round.game)
	}
}

func TestEachGameInTurnsShowsItsRule(t *testing.T) {
	t.Parallel()
	p := open(t, "#/", browser.Options{Screen: browser.Window, Still: true})
	turn := func(from, to, next string) {
		p.Move(from, to)
		p.WaitFor("[data-player=" + next + "][data-status=thinking]")
	}

	startLocal(p, newLocal("device", "synochess", ""))
	turn("e2", "e3", "black")
	p.Drag("[data-hand]", browser.Square("d5"))
	p.WaitText("Black dropped a soldier on d5.")
	turn("a2", "a3", "black")
	turn("b6", "d6", "white") // this cannon slides
	turn("a3", "a4", "black")
	p.Click("[data-hand]")
	p.Click(browser.Square("a6"))
	p.WaitText("A soldier drops only on an empty square of the fifth rank.")
	p.Click("[data-hand]")
	p.Click(browser.Square("h5"))
	p.WaitFor(pieceOn("bS", "h5"))
	assert.Zero(t, p.Count("[data-hand]"))

	startLocal(p, newLocal("device", "synochess-pychess", ""))
	turn("e2", "e3", "black")
	p.Move("b6", "d6")
	p.WaitText("A cannon moves only by hopping")
	turn("b6", "b4", "white")

	startLocal(p, newLocal("device", "synochess", "k7/6K1/8/8/8/8/8/8[] w"))
	p.Move("g7", "g8")
	p.WaitText("The kings may not face each other")
	startLocal(p, newLocal("device", "synochess", "8/6K1/k7/8/8/8/8/8[] w"))
	p.Move("g7", "g8")
	p.WaitText("White wins by campmate")

	startLocal(p, newLocal("device", "chess", "4k3/1P6/8/8/8/8/p7/4K2R w K"))
	turn("e1", "h1", "black") // castling by the rook's square
	p.WaitFor(pieceOn("wK", "g1"))
	p.Move("a2", "a1")
	p.Accessible()
	p.Press("Knight")
	p.WaitFor(pieceOn("bN", "a1"))
	assert.Equal(t, "+2", p.Text("[data-player=black] .play-material"))
}

func TestRefusalsNameTheRule(t *testing.T) {
	t.Parallel()
	p := open(t, "#/", browser.Options{Screen: browser.Window, Still: true})
	startLocal(p, newLocal("device", "sync", ""))
	sealOnDevice(p, "White", "g1 f3")
	sealOnDevice(p, "Black", "e7 e6")
	takeDevice(p, "White")
	assert.Equal(t, "f3, white knight, resting", p.Attr(browser.Square("f3"), "aria-label"))
	p.Click(browser.Square("f3"))
	p.WaitText("This knight moved last round.")

	startLocal(p, newLocal("device", "tfs-xray", "4r1k1/7p/8/n7/8/8/3B3P/R3K3"))
	takeDevice(p, "White")
	p.Move("d2", "e3")
	p.WaitText("In TFS the king itself must leave check.")

	startLocal(p, newLocal("device", "tfs-xray", "6k1/7p/8/n7/8/8/7P/R3K3"))
	takeDevice(p, "White")
	p.Click(browser.Square("a1"))
	p.WaitFor(browser.Square("a7") + ".xray")
	assert.Equal(t, 3, p.Count(".target.xray"))
	p.Shots("play-xray")
}

func TestOwnCaptureIsNeverAGuess(t *testing.T) {
	t.Parallel()
	p := open(t, "#/", browser.Options{Screen: browser.Phone, Still: true})
	startLocal(p, newLocal("device", "guess", ""))
	takeDevice(p, "White")

	p.Move("d1", "d2")
	p.WaitText("Your own pawn on d2")
	p.Shots("play-own")
	p.Press("Select the pawn")
	p.WaitFor(browser.Square("d2") + ".selected")
	assert.Zero(t, p.Count("[data-arrow]"))

	p.Move("d1", "e2")
	p.Press("Capture it with the queen")
	p.WaitText("Lock in Qxe2")

	p.Drag(browser.Square("d1"), browser.Square("e1"))
	p.WaitText("Capturing your own king loses the game")
	p.Accessible()
	p.Press("Keep my king")
	p.WaitGone(".board-question")
	assert.Equal(t, "d1e2", p.Attr("[data-arrow]", "data-arrow"))

	p.Drag(browser.Square("d1"), browser.Square("e1"))
	p.Press("Capture my king")
	p.WaitText("Lock in Qxe1")
	p.Press("Lock in")
	sealOnDevice(p, "Black", "a7 a6")
	p.WaitText("Black wins with the last king on the board.")
}

// TestHandOverLeavesNoTrace compares whole pages: whatever White did and however,
// Black must find the very same document.
func TestHandOverLeavesNoTrace(t *testing.T) {
	t.Parallel()
	p := open(t, "#/", browser.Options{Screen: browser.Window, Still: true})
	pagesAfter := func(choose func()) (pages [2]string) {
		const page = `document.title + document.querySelector(".play-typed input").value +
			[...document.querySelectorAll(".play *")].map((e) => e.tagName + e.getAttributeNames().sort().map((a) => a + e.getAttribute(a)) + e.textContent)
				.join("\n").replace(/board\d+/g, "board")`
		startLocal(p, newLocal("device", "sync", ""))
		takeDevice(p, "White")
		choose()
		p.Press("Lock in")
		p.WaitText("Pass the device to Black")
		p.Wait(`document.activeElement.textContent == "Black is ready"`)
		assert.Zero(t, p.Count("[data-piece]"), "the board is covered")
		pages[0] = browser.Eval[string](p, page)
		takeDevice(p, "Black")
		p.WaitFor(".cursor")
		pages[1] = browser.Eval[string](p, page)
		return pages
	}
	plain := pagesAfter(func() { p.Move("e2", "e4") })
	fussy := pagesAfter(func() {
		p.Keys("/Nf3\r")
		p.WaitText("Lock in Nf3")
		p.Keys("d4")
		p.Drag(browser.Square("b1"), browser.Square("c3"))
		p.Move("h2", "h5")
		sketch(p, "a2", "a4")
		p.WaitFor(".arrow.sketched")
	})
	assert.Equal(t, plain, fussy)

	waitStored(p, "local/", "b1c3")
	p.Reload()
	p.WaitText("Pass the device to Black")
	p.Shots("play-cover")
	p.Accessible()
	sealOnDevice(p, "Black", "e7 e5")
	p.WaitText("White's knight went to c3, and Black's pawn to e5.")
}
