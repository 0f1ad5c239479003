package play

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/dom"
	"sealedmove/app/internal/parts/ui"
)

// keyHelp is what the menu says of the keys below.
const keyHelp = "Keys: Tab to the board, then arrows and Enter. L locks in, Esc takes back a choice, / types a move, F flips the board, R replays the round. Off the board, ← and → step through the game."

const watcherKeyHelp = "Keys: ← and → step through the game, F flips the board, and R replays the round."

// onKey serves the keys that the board and the fields leave to the page.
func (v *View) onKey(event app.Value) {
	if !dom.PageKey(event) {
		return
	}
	var act ui.Action
	lock := func(app.Context) { v.entry.lock() }
	switch event.Get("key").String() {
	case "ArrowLeft":
		act = v.replay.stepBack
	case "ArrowRight":
		act = v.replay.stepOn
	case "Home":
		act = v.replay.toStart
	case "End":
		act = v.replay.toEnd
	case "f", "F":
		act = v.replay.flip
	case "r", "R":
		act = v.replay.repeat
	case "l", "L":
		act = lock
	case "Enter", " ":
		if event.Get("target").Call("closest", "button,a").Truthy() {
			return
		}
		act = lock
	case "/":
		act = func(app.Context) { dom.Focus(typedSelector) }
	case "Escape":
		act = v.entry.unchoose
	default:
		return
	}
	event.Call("preventDefault")
	v.life.Later(func() { act(app.Context{}) })
}
