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
func (b *Board) locate(event app.Event) point {
	box := b.part(".board-grid").Call("getBoundingClientRect")
	size := float64(b.Scene.Variant.Size())
	return point{
		(event.Get("clientX").Float() - box.Get("left").Float()) / box.Get("width").Float() * size,
		(event.Get("clientY").Float() - box.Get("top").Float()) / box.Get("height").Float() * size,
	}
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
		return
	}
	at := b.locate(event)
	square := layoutOf(b.Scene).under(at)
	b.gesture = gesture{active: true, pointer: event.Get("pointerId").Int(), start: at, origin: square}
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
	if ctx.JSSrc().Call("hasAttribute", "data-hand").Bool() {
		b.gesture.grip = b.handGrip()
	}
	// A press on one's own piece may start a drag of that piece, so what it means
	// for the selected one is left to the release.
	pressed, selected := b.gesture.grip, b.selection.grip
	aimed := len(b.selection.choicesTo(b.Scene, square)) > 0
	switch {
	case pressed.held() && (pressed == selected || aimed):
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
		return
	}
	at := b.locate(event)
	if b.gesture.dragging || at.distance(b.gesture.start) < dragThreshold {
		ctx.PreventUpdate()
	} else {
		b.gesture.dragging = true
		b.selection.pick(b.Scene, b.gesture.grip)
	}
	b.part(".board-carried").Call("setAttribute", "style", at.css(""))
	over := "display:none"
	shape := layoutOf(b.Scene)
	if square := shape.under(at); square != engine.NoSquare {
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
	ended := b.gesture
	b.gesture = gesture{}
	square := layoutOf(b.Scene).under(b.locate(event))
	switch {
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
}

func (b *Board) onCancel(ctx app.Context, event app.Event) {
	if !b.owns(event) {
		ctx.PreventUpdate()
		return
	}
	b.gesture = gesture{}
	b.selection.clear()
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
