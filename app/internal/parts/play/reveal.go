package play

import (
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/parts/dom"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

// revealPatience is how long drawing the last seal gives way to the reveal, with which it shares one thread.
const revealPatience = 80 * time.Millisecond

// hurry gets a reveal onto the screen as early as it can be there.
type hurry struct {
	// news has a value when the table has changed.
	news chan struct{}
	// board is the life of the boardPlace.
	board ui.Life
	// awaited is the game whose reveal was last waited for.
	awaited *engine.Game
	// boardOnly is set from a reveal until its first frame is painted.
	boardOnly bool
}

// boardPlace lets the board be drawn without the rest of the view.
type boardPlace struct {
	app.Compo
	Draw    func() app.UI
	mounted ui.Action
}

func (b *boardPlace) OnMount(ctx app.Context) { b.mounted(ctx) }

func (b *boardPlace) Render() app.UI { return b.Draw() }

// listen follows the table, through the context of the board's place.
func (v *View) listen(place app.Context) {
	v.hurry.board.Begin(place)
	v.life.Until(v.Table.Watch(v.changed))
	v.refresh()
}

// changed hears from the table, in any goroutine.
func (v *View) changed() {
	select {
	case v.hurry.news <- struct{}{}:
	default:
	}
	v.hurry.board.Later(func() {
		v.awaitReveal()
		before := v.state.Game
		if v.refresh(); before == v.hurry.awaited && before != v.state.Game && !settings.Still() && !platform.Hidden() {
			v.drawBoardFirst()
		}
		if v.hurry.boardOnly {
			v.life.Spare()
		}
	})
}

// awaitReveal holds up the page's goroutine, once in a round, while the reveal is moments away. go-app draws a frame's
// time after a dispatch begins. That time passes here, so the reveal is drawn as soon as it comes.
func (v *View) awaitReveal() {
	state := v.Table.State()
	if !state.Revealing || v.hurry.awaited == state.Game {
		return
	}
	v.hurry.awaited = state.Game
	for patience := time.After(revealPatience); v.Table.State().Revealing; {
		select {
		case <-v.hurry.news:
		case <-patience:
			return
		}
	}
}

// drawBoardFirst leaves the clocks, the moves and the buttons to the second frame.
func (v *View) drawBoardFirst() {
	v.hurry.boardOnly = true
	v.life.AfterDrawing(func() {
		dom.AfterPaint(func() {
			v.life.Later(func() {
				v.hurry.boardOnly = false
				v.replay.showCurrentMove()
			})
		})
	})
}
