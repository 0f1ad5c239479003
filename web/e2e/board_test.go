//go:build !js

package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/web/internal/browser"
)

// sketch drags between two squares with the right button.
func sketch(p *browser.Page, from, to string) {
	for i, kind := range []input.DispatchMouseEventType{"mousePressed", "mouseReleased"} {
		at := p.Middle(browser.Square([]string{from, to}[i]))
		browser.Call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: "right", ClickCount: 1})
	}
}

func waitChosen(p *browser.Page, move string) {
	p.Wait(`document.querySelector(".chosen[data-arrow=%s]")`, move)
}

// setOption switches one of the game menu's options.
func setOption(p *browser.Page, name string) {
	p.Press("Game menu")
	p.Press(name)
	p.Press("Close")
	p.WaitGone("dialog")
}

const fitsWindow = `document.documentElement.scrollHeight <= innerHeight && document.documentElement.scrollWidth <= innerWidth &&
	[...document.querySelectorAll(".board, .play-seat, .play-tools .button")].every((e) => {
		const box = e.getBoundingClientRect();
		return box.left >= 0 && box.top >= 0 && box.right <= innerWidth + 0.5 && box.bottom <= innerHeight + 0.5;
	})`

func TestKeyboardOnlyGame(t *testing.T) {
	t.Parallel()
	p := open(t, newLocal("device", "guess", ""), browser.Options{Screen: browser.Window, Still: true})
	focused := func(label string) {
		p.Wait(`(document.activeElement.ariaLabel ?? document.activeElement.textContent) == %q`, label)
	}
	p.WaitText("Start")
	for range 30 {
		if p.Keys(kb.Tab); browser.Eval[string](p, "document.activeElement.textContent") == "Start" {
			break
		}
	}
	p.Keys(kb.Enter)
	ready := func(seat, field string) {
		focused(seat + " is ready")
		p.Keys(kb.Enter)
		focused(field)
		p.WaitText(seat + ", choose your move.")
	}
	const board, typed = "Guess Chess board", "Type a move"
	spokenSquare := `document.getElementById(document.activeElement.getAttribute("aria-activedescendant")).ariaLabel == %q`

	ready("White", board)
	p.Wait(spokenSquare, "e2, white pawn")
	p.Keys(kb.Enter + kb.ArrowUp + kb.ArrowUp)
	p.Wait(spokenSquare, "e4, move here")
	p.Keys(kb.Enter)
	waitChosen(p, "e2e4")
	p.Accessible()
	p.Keys(kb.Tab + kb.Tab)
	focused("Lock in")
	p.Keys(kb.Enter)

	ready("Black", board) // turned round: the cursor is on d7, and f7 is to its left
	p.Keys(kb.ArrowLeft + kb.ArrowLeft + " " + kb.ArrowUp + " l")
	p.Wait(`document.querySelector("[data-speech]").textContent.includes("White's pawn went to e4, and Black's pawn to f6.")`)

	ready("White", board)
	p.Keys("/")
	focused(typed)
	p.Keys("Qh6" + kb.Enter)
	p.WaitFor(".refused")
	p.Keys("Qh5" + kb.Enter + kb.Enter)
	for _, turn := range [][2]string{{"Black", "a7a6"}, {"White", "Qxe8"}, {"Black", "a5"}} {
		ready(turn[0], typed)
		p.Keys(turn[1] + kb.Enter + kb.Enter)
	}
	p.Wait(`document.querySelector("[data-speech]").textContent.includes("White wins with the last king")`)
	p.WaitText("Analyse")
	p.Accessible()
}

func TestTouchGameOnASmallPhone(t *testing.T) {
	t.Parallel()
	p := open(t, "#/", browser.Options{Screen: browser.SmallPhone})
	startLocal(p, newLocal("device", "sync", ""), "3 min")
	assert.Equal(t, 360.0, browser.Eval[float64](p, `document.querySelector(".board").offsetWidth`))
	sealOnDevice(p, "White", "f2 f3")
	sealOnDevice(p, "Black", "e7 e5")
	setOption(p, "Lock in on release")
	for _, turn := range [][3]string{{"White", "g2", "g4"}, {"Black", "d8", "h4"}} {
		takeDevice(p, turn[0])
		assert.True(t, browser.Eval[bool](p, fitsWindow))
		p.Drag(browser.Square(turn[1]), browser.Square(turn[2]))
	}
	p.WaitText("Black wins by checkmate.")
	p.WaitText("Analyse")
	p.WaitFor(browser.Square("e1") + ".checked")
	assert.True(t, browser.Eval[bool](p, fitsWindow))
	p.Shots("play-result")

	p.Press("Previous round")
	p.WaitFor(pieceOn("bQ", "d8"))
	p.Press("Rematch")
	p.WaitFor(`[data-round="1"]`)

	startLocal(p, newLocal("device", "guess4", ""), "3 min")
	takeDevice(p, "Red")
	setOption(p, "Zoom in on a touched piece")
	// The second tap seals the move. On a slow phone the cover is up before the tap's touch events.
	p.Click(browser.Square("h2"))
	p.WaitFor(".selected")
	p.Run(`addEventListener("touchstart", (event) => event.stopPropagation(), {capture: true, once: true})`)
	p.Run(`document.styleSheets[0].insertRule(".play-cover .button::after { content: ''; position: absolute; inset: 0 }")`)
	p.Down(p.Middle(browser.Square("h4")))
	p.WaitFor(".play-cover")
	p.Run("new Promise((done) => setTimeout(done, 1100))") // a finger may rest for any time
	p.Up(browser.Point{})
	p.Run("probe.painted().then(probe.drawn)")
	require.Equal(t, 1, p.Count(".play-cover"))
	takeDevice(p, "Blue")
	p.Press("Zoom in")
	p.Move("a7", "b7")
	p.Press("Select the pawn")
	p.WaitFor("[data-zoomed] .selected[data-square=b7]")
	p.Press("Zoom out")
	king, centre := p.Middle(pieceOn("bK", "a7")), p.Middle(".board")
	assert.Greater(t, king.Y, centre.Y+150, "Blue sits at the bottom")
	assert.True(t, browser.Eval[bool](p, fitsWindow))
	p.Shots("play-four")
	p.Accessible()
}

func TestBoardFaultsThatOthersShipped(t *testing.T) {
	t.Parallel()
	p := open(t, "#/", browser.Options{Screen: browser.Phone, Still: true})
	startLocal(p, newLocal("device", "sync", ""))
	takeDevice(p, "White")
	at := func(square string) browser.Point { return p.Middle(browser.Square(square)) }
	lift := func(from, over string) {
		p.Down(at(from))
		p.Slide(at(from), at(over), 4)
		p.WaitFor(".board.dragging")
	}

	t.Log("a layout shift between two taps, and another in mid-drag")
	p.Click(browser.Square("e2"))
	p.Run(`document.querySelector(".play").style.translate = "0 50px"`)
	p.Click(browser.Square("e4"))
	waitChosen(p, "e2e4")
	lift("d2", "d5")
	p.Run(`document.querySelector(".play").style.translate = ""`)
	p.Touch("touchMove", at("d3"))
	p.Up(at("d3"))
	waitChosen(p, "d2d3")

	t.Log("a rotation")
	p.Resize(browser.Screen{Width: 844, Height: 390, Touch: true})
	p.Wait(fitsWindow)
	p.Drag(browser.Square("g1"), browser.Square("f3"))
	waitChosen(p, "g1f3")
	p.Shot("play-landscape")
	p.Resize(browser.Phone)

	t.Log("a drag on a page that could scroll")
	p.Run(`document.documentElement.style.cssText = "overflow: auto; height: 3000px"`)
	lift("c2", "c8")
	assert.InDelta(t, at("c8").X, p.Middle(".board-carried").X, 2, "the piece is under the finger")
	assert.Zero(t, browser.Eval[float64](p, "scrollY"))
	p.Slide(at("c8"), at("c4"), 2)
	p.Up(at("c4"))
	waitChosen(p, "c2c4")
	p.Run(`document.documentElement.style.cssText = ""`)

	t.Log("a second finger")
	lift("a2", "a4")
	p.Touch("touchStart", at("a4"), at("h5"))
	p.WaitGone(".board.dragging")
	p.Touch("touchEnd")
	waitChosen(p, "c2c4")
	p.Move("b2", "b3")
	waitChosen(p, "b2b3")

	t.Log("a cancelled pointer")
	lift("h2", "h4")
	p.Touch("touchCancel")
	p.WaitGone(".board.dragging")
	waitChosen(p, "b2b3")
	p.Drag(browser.Square("g2"), browser.Square("g3"))
	waitChosen(p, "g2g3")

	t.Log("a screen reader's click, which has no pointer")
	for _, square := range []string{"f2", "f4"} {
		p.Run(`document.querySelector("[data-square=%s]").click()`, square)
	}
	waitChosen(p, "f2f4")
}

// sleepy lets a test move the wall clock on, as it moves while a tab is hidden and no timer fires.
const sleepy = `const Real = Date;
window.slept = 0;
window.Date = class extends Real {
	constructor(...args) { super(...(args.length ? args : [Real.now() + slept])); }
	static now() { return Real.now() + slept; }
};
window.sleepFor = (seconds) => { slept += seconds * 1000; document.dispatchEvent(new Event("visibilitychange")); }`

func TestClockRunsOnInAHiddenTab(t *testing.T) {
	t.Parallel()
	p := open(t, "#/", browser.Options{Screen: browser.Window, Script: sleepy, Still: true})
	startLocal(p, newLocal("device", "sync", ""), "60 min")
	takeDevice(p, "White")
	const white = "[data-player=white] [role=timer]"
	p.WaitFor(white + "[data-running]")

	p.Run("sleepFor(1800)")
	p.Wait(`/^2\d:\d\d$/.test(document.querySelector(%q).textContent)`, white)
	assert.Equal(t, "1:00:00", p.Text("[data-player=black] [role=timer]"), "only the chooser's clock runs")

	p.Run("sleepFor(1800)")
	p.WaitText("Black wins on time.")
	p.WaitFor(white + "[data-low]")
	assert.Equal(t, "0:00.0", p.Text(white))
}

// senses counts what the page asks of the speaker, the vibrator and the wake lock.
const senses = `window.felt = {notes: 0, buzzes: 0, awake: false};
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { felt.notes++; start.call(this, when); };
navigator.vibrate = () => felt.buzzes++;
navigator.wakeLock.request = async () => { felt.awake = true; return {released: false, release() { felt.awake = false; }}; }`

func TestBoardComforts(t *testing.T) {
	t.Parallel()
	p := open(t, "#/", browser.Options{Screen: browser.Window, Script: senses, Still: true})
	startLocal(p, newLocal("device", "sync", "4k3/1P5p/8/8/8/8/7P/4K3"))
	setOption(p, "Always promote to a queen")
	p.Wait("felt.awake")
	takeDevice(p, "White")
	p.Wait(`document.title.startsWith("Your move, round 1")`)

	sketch(p, "a1", "c3")
	sketch(p, "d4", "d4")
	p.WaitFor(".arrow.sketched")
	p.WaitFor(".ring.sketched")
	sketch(p, "d4", "d4")
	p.WaitGone(".ring.sketched")
	p.Move("b7", "b8")
	waitChosen(p, "b7b8q")
	assert.Zero(t, p.Count(".sketched"))
	p.Press("Flip board")
	p.WaitFor("[data-seat=black]")
	p.Press("Lock in")
	sealOnDevice(p, "Black", "h7 h6")
	p.Wait("felt.notes > 0 && felt.buzzes == 1")

	setOption(p, "Sound")
	setOption(p, "Coordinates")
	p.Wait(`!document.querySelector(".coordinates")`)
	p.Run("felt.notes = 0")
	takeDevice(p, "White")
	p.Move("h2", "h3")
	p.Keys(kb.ArrowLeft)
	p.WaitFor(pieceOn("wP", "b7"))
	p.Press("Back to game")
	waitChosen(p, "h2h3")
	assert.Zero(t, browser.Eval[int](p, "felt.notes"))

	p.Press("Resign")
	p.Press("Yes, resign")
	p.WaitText("Black wins by resignation.")
	p.Wait("!felt.awake")
}
