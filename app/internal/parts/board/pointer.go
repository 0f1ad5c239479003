package board

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/engine"
)

const (
	primaryButton   = 0
	secondaryButton = 2
	// dragThreshold, in squares, tells a drag from a click by an unsteady hand.
	dragThreshold = 0.2
	// crampedThreshold takes its place for a finger on small squares.
	crampedThreshold = 0.4
)

// gesture follows one pointer from press to release. Any new press replaces it,
// so that a release which never came cannot lock the input.
type gesture struct {
	active    bool
	pointer   int
	start     point
	origin    engine.Square
	grip      grip // what a drag would carry
	undecided bool // a release in place counts as a click
	dragging  bool
	sketching bool
	cramped   bool // a finger on squares that are too small for it
	panning   bool
}

// left reports whether the pointer has gone too far for a click.
func (g gesture) left(at point) bool {
	if g.cramped {
		return at.distance(g.start) >= crampedThreshold
	}
	return at.distance(g.start) >= dragThreshold
}

func (b *Board) listen(element app.HTMLElem) app.HTMLElem {
	return element.On("pointerdown", b.onPress).On("pointermove", b.onDrag).
		On("pointerup", b.onRelease).On("pointercancel", b.onCancel).On("lostpointercapture", b.onCancel).
		On("touchstart", keepTouch)
}

// keepTouch stops the browser from making a gesture of a touch. CSS alone keeps
// the page still, but a quick drag would count as a fling and swallow the next
// tap, and a tap would end in a click on whatever it had brought up.
func keepTouch(ctx app.Context, event app.Event) {
	ctx.PreventUpdate()
	if event.Get("cancelable").Bool() {
		event.PreventDefault()
	}
}

// locate measures the board anew for each event: a remembered box would name
// the wrong square after a layout shift or a rotation.
func (b *Board) locate(event app.Value) point {
	box := b.part(".board-grid").Call("getBoundingClientRect")
	size := float64(b.Scene.Variant.Size())
	return point{
		(event.Get("clientX").Float() - box.Get("left").Float()) / box.Get("width").Float() * size,
		(event.Get("clientY").Float() - box.Get("top").Float()) / box.Get("height").Float() * size,
	}
}

// aimed returns the square that the gesture means by a point.
func (b *Board) aimed(at point) engine.Square {
	switch {
	case b.zoom != whole && !b.sight().holds(at):
		return engine.NoSquare
	case b.gesture.cramped:
		return b.selection.snap(b.Scene, at, b.gesture.dragging)
	}
	return layoutOf(b.Scene).under(at)
}

func (b *Board) owns(event app.Event) bool {
	return b.gesture.active && b.gesture.pointer == event.Get("pointerId").Int()
}

func (b *Board) onPress(ctx app.Context, event app.Event) {
	b.begin()
	b.pressed, b.clicked = true, true
	interrupted := b.gesture.dragging && !event.Get("isPrimary").Bool()
	b.gesture = gesture{}
	button := event.Get("button").Int()
	if interrupted || button != primaryButton && button != secondaryButton {
		b.selection.clear()
		b.relax()
		return
	}
	cramped := b.cramped(event)
	if cramped && (b.Lens.echoes(event) || !event.Get("isPrimary").Bool()) { // A second finger comes to pinch.
		b.Lens.pinched = 0
		return
	}
	at, fromHand := b.locate(event), ctx.JSSrc().Call("hasAttribute", "data-hand").Bool()
	b.gesture = gesture{active: true, pointer: event.Get("pointerId").Int(), start: at, cramped: cramped}
	square := b.aimed(at)
	b.gesture.origin = square
	if event.Get("isTrusted").Bool() { // a pointer made up by a script cannot be captured
		ctx.JSSrc().Call("setPointerCapture", b.gesture.pointer)
	}
	if button == secondaryButton {
		b.gesture.sketching = true
		b.selection.clear()
		return
	}
	b.sketches = nil
	b.announce(ctx, square)
	b.gesture.grip = b.Scene.movable(square)
	if fromHand {
		b.gesture.grip = b.handGrip()
	}
	// A press on one's own piece may start a drag of that piece, so what it means
	// for the selected one is left to the release.
	pressed, selected := b.gesture.grip, b.selection.grip
	aimed := len(b.selection.choicesTo(b.Scene, square)) > 0
	switch {
	case pressed.held() && (pressed == selected || aimed), !pressed.held() && b.zoom != whole: // The latter may start a pan.
		b.gesture.undecided = true
	case pressed.held():
		b.report(ctx, b.selection.pick(b.Scene, pressed))
	default:
		b.report(ctx, b.selection.click(b.Scene, square))
	}
}

// onDrag moves the carried piece directly; a render would land a frame late.
func (b *Board) onDrag(ctx app.Context, event app.Event) {
	if !b.owns(event) || !b.gesture.grip.held() {
		ctx.PreventUpdate()
		b.pan(event)
		return
	}
	at := b.locate(event)
	if b.gesture.dragging && b.zoom != whole {
		b.lookAt(b.sight().nudged(at))
		at = b.locate(event)
	}
	if b.gesture.dragging || !b.gesture.left(at) {
		ctx.PreventUpdate()
	} else {
		b.gesture.dragging = true
		b.selection.pick(b.Scene, b.gesture.grip)
	}
	b.part(".board-carried").Call("setAttribute", "style", at.css(""))
	over := "display:none"
	shape := layoutOf(b.Scene)
	if square := b.aimed(at); square != engine.NoSquare {
		over = shape.centre(square).css("") + "--reach:" + reach(event)
	}
	b.part(".board-over").Call("setAttribute", "style", over)
}

// reach is the width, in squares, of the mark under a carried piece. It must
// show around a finger.
func reach(event app.Event) string {
	if event.Get("pointerType").String() == "touch" {
		return "2"
	}
	return "1"
}

func (b *Board) onRelease(ctx app.Context, event app.Event) {
	if !b.owns(event) {
		ctx.PreventUpdate()
		return
	}
	ended, square := b.gesture, b.aimed(b.locate(event))
	b.gesture = gesture{}
	b.Lens.note(event)
	switch {
	case ended.panning:
		return
	case ended.sketching:
		b.toggle(sketch{ended.origin, square})
	case ended.dragging && square != ended.origin:
		b.placed = sketch{ended.origin, square}
		b.report(ctx, b.selection.drop(b.Scene, square))
	case ended.undecided && !ended.dragging && ended.origin == engine.NoSquare:
		b.selection.clear()
	case ended.undecided && !ended.dragging:
		b.report(ctx, b.selection.click(b.Scene, ended.origin))
	}
	if held := b.selection.grip; ended.cramped && held.held() && held == ended.grip && b.selection.asking == noQuestion {
		b.closeIn(ended.start)
	}
	b.relax()
}

func (b *Board) onCancel(ctx app.Context, event app.Event) {
	if !b.owns(event) {
		ctx.PreventUpdate()
		return
	}
	b.gesture = gesture{}
	b.selection.clear()
	b.relax()
}

// onMenu keeps the browser's menu away. In a drag, the right button puts the piece back.
func (b *Board) onMenu(_ app.Context, event app.Event) {
	event.PreventDefault()
	if b.gesture.dragging && event.Get("button").Int() == secondaryButton {
		b.gesture = gesture{}
		b.selection.clear()
	}
}

// sketch is an arrow that the player drew, or a circle if its ends are equal.
type sketch struct{ from, to engine.Square }

func (b *Board) toggle(drawn sketch) {
	if drawn.from == engine.NoSquare || drawn.to == engine.NoSquare {
		return
	}
	if i := slices.Index(b.sketches, drawn); i >= 0 {
		b.sketches = slices.Delete(b.sketches, i, i+1)
		return
	}
	b.sketches = append(b.sketches, drawn)
}
