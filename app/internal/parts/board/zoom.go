package board

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

// zoom is how closely the board is shown. A zoomed board is really larger and scrolls in its window, and it
// changes at once, so that each square is always where the page says that it is.
type zoom uint8

const (
	whole  zoom = iota
	onGrip      // for as long as the touched piece is held
	asked       // until the player zooms out, or the board changes
)

// Lens lets a button outside a board zoom it. The style sheet says where a board may zoom, with --zooms.
type Lens struct {
	// Changed is called when In changes.
	Changed func()

	board *Board
	// lifted and liftedAt are where, in pixels, and when the last tap ended. shifted says that it moved the board.
	lifted   point
	liftedAt float64
	shifted  bool
	// pinched is how far apart two fingers came down, in pixels.
	pinched float64
	// paused says that the board has zoomed out for a question.
	paused bool
}

// In reports whether the board is zoomed in.
func (l *Lens) In() bool { return l.board != nil && l.board.zoom != whole }

// Toggle zooms out, or in on the held piece or else the near side.
func (l *Lens) Toggle(app.Context) {
	switch b := l.board; {
	case b == nil || !b.Mounted():
	case l.In():
		b.zoomOut()
	default:
		size := float64(b.Scene.Variant.Size())
		b.zoomIn(asked, point{size / 2, size})
	}
}

func (l *Lens) attach(b *Board) {
	if l == nil {
		return
	}
	wasIn := l.In()
	if l.board = b; wasIn {
		l.Changed()
	}
}

func clientPoint(event app.Value) point {
	return point{event.Get("clientX").Float(), event.Get("clientY").Float()}
}

// note remembers the end of a tap, before what it leads to.
func (l *Lens) note(release app.Event) {
	if l != nil {
		l.lifted, l.liftedAt, l.shifted = clientPoint(release), release.Get("timeStamp").Float(), false
	}
}

// echoes reports whether a press is the second of a double tap, whose first has moved another square under the finger.
func (l *Lens) echoes(press app.Event) bool {
	const pixels, milliseconds = 10, 250
	return l.shifted && press.Get("timeStamp").Float()-l.liftedAt < milliseconds && clientPoint(press).distance(l.lifted) < pixels
}

// window holds the layers that zoom together.
func (b *Board) window(layers ...app.UI) app.UI {
	window := ui.Div("board-window", ui.Div("board-surface", layers...))
	if b.Lens == nil {
		return window
	}
	return ui.Div("board-frame", window.On("scroll", b.onScroll).On("touchmove", b.onPinch), ui.Div("board-beyond", ui.El("i", ""), ui.El("i", ""), ui.El("i", ""), ui.El("i", "")))
}

// cramped reports whether a press is a finger's, on a board that is too small for it.
func (b *Board) cramped(press app.Event) bool {
	return b.Lens != nil && press.Get("pointerType").String() == "touch" && b.mayZoom()
}

func (b *Board) mayZoom() bool {
	return strings.TrimSpace(app.Window().Call("getComputedStyle", b.JSValue()).Call("getPropertyValue", "--zooms").String()) == "1"
}

func (b *Board) setZoom(to zoom) {
	changed := (to == whole) != (b.zoom == whole)
	if b.zoom = to; changed {
		b.JSValue().Call("toggleAttribute", "data-zoomed", to != whole)
		b.Lens.shifted = true
		b.Lens.Changed()
	}
}

func (b *Board) zoomOut() { b.setZoom(whole) }

// zoomIn keeps a point where it is on the screen, unless the held piece's targets need the room.
func (b *Board) zoomIn(to zoom, fixed point) {
	was := b.zoom
	b.setZoom(max(to, was))
	seen := b.sight()
	if was == whole {
		share := 1 - seen.span/float64(b.Scene.Variant.Size())
		seen.corner = point{fixed.x * share, fixed.y * share}
	}
	if held := b.selection.grip; held.held() && held.from != engine.NoSquare {
		seen = seen.framing(layoutOf(b.Scene).centre(held.from), b.targets())
	}
	b.Lens.shifted = true
	b.lookAt(seen)
}

// closeIn follows a tap that has picked up a piece.
func (b *Board) closeIn(touched point) {
	if b.zoom != whole || settings.Get().AutoZoom {
		b.zoomIn(onGrip, touched)
	}
}

// relax zooms out once the piece is put down, and for a question, which lies on the whole board.
func (b *Board) relax() {
	switch {
	case b.zoom == whole:
	case b.zoom == onGrip && !b.selection.grip.held() || b.selection.asking != noQuestion:
		b.zoomOut()
		b.Lens.paused = b.selection.asking == selectOrCapture
	default:
		b.markBeyond()
	}
}

// resume zooms in again if a question has led to another piece being picked up.
func (b *Board) resume() {
	if b.Lens == nil || !b.Lens.paused {
		return
	}
	if b.Lens.paused = false; b.selection.grip.held() && b.selection.asking == noQuestion {
		b.zoomIn(onGrip, layoutOf(b.Scene).centre(b.selection.grip.from))
	}
}

func (b *Board) targets() (targets []point) {
	for _, choice := range b.Scene.Choices {
		if b.selection.grip.makes(choice) {
			targets = append(targets, layoutOf(b.Scene).centre(choice.Move.To()))
		}
	}
	return targets
}

// measure returns the window, and the width of a square in pixels.
func (b *Board) measure() (window app.Value, unit float64) {
	window = b.part(".board-window")
	return window, window.Get("scrollWidth").Float() / float64(b.Scene.Variant.Size())
}

func (b *Board) sight() sight {
	window, unit := b.measure()
	return sight{point{window.Get("scrollLeft").Float() / unit, window.Get("scrollTop").Float() / unit}, window.Get("clientWidth").Float() / unit}
}

func (b *Board) lookAt(seen sight) {
	window, unit := b.measure()
	window.Call("scrollTo", seen.corner.x*unit, seen.corner.y*unit)
}

// pan keeps the pressed point of a zoomed board under the pointer.
func (b *Board) pan(event app.Event) {
	if b.zoom == whole || !b.owns(event) || b.gesture.sketching {
		return
	}
	if at, start := b.locate(event), b.gesture.start; b.gesture.panning || b.gesture.left(at) {
		seen := b.sight()
		b.gesture.panning, seen.corner = true, point{seen.corner.x + start.x - at.x, seen.corner.y + start.y - at.y}
		b.lookAt(seen)
	}
}

// onPinch zooms in when two fingers spread, and out when they close.
func (b *Board) onPinch(ctx app.Context, event app.Event) {
	const enough = 1.2
	ctx.PreventUpdate()
	touches := event.Get("touches")
	if touches.Length() != 2 || !b.mayZoom() {
		return
	}
	one, other := touches.Index(0), touches.Index(1)
	switch apart := clientPoint(one).distance(clientPoint(other)); {
	case b.Lens.pinched == 0:
		b.Lens.pinched = apart
	case apart > b.Lens.pinched*enough && b.zoom == whole:
		from, to := b.locate(one), b.locate(other)
		b.zoomIn(asked, from.towards(to, from.distance(to)/2))
	case apart*enough < b.Lens.pinched:
		b.zoomOut()
	}
}

func (b *Board) onScroll(ctx app.Context, _ app.Event) {
	ctx.PreventUpdate()
	b.markBeyond()
}

// markBeyond points past each edge behind which the held piece has a target.
func (b *Board) markBeyond() {
	b.part(".board-beyond").Call("setAttribute", "data-edges", b.sight().beyond(b.targets()))
}
