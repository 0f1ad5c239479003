// Package projector draws watched games for a room to see: one board or many, as large as they fit. It takes
// no input on the boards and makes no sound.
package projector

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/dom"
	"sealedmove/app/internal/parts/play"
	"sealedmove/app/internal/parts/ui"
)

// Board is one game to show.
type Board struct {
	// Table is a watched game. With another Table in its place the board is drawn afresh.
	Table table.Table
	// Caption stands above the board, such as "Board 3".
	Caption string
	// Names stand in for the players' until the game has begun.
	Names []string
	// Href, if set, makes the board a link.
	Href string
}

// Overview returns the boards as a grid in the flow of a page.
func Overview(boards []Board) app.UI { return ui.Div("projector-overview", tiles(boards)...) }

func tiles(boards []Board) []app.UI {
	drawn := make([]app.UI, len(boards))
	for i, b := range boards {
		drawn[i] = &tile{table: b.Table, Game: b.Table.State().ID, Caption: b.Caption, Names: b.Names, Href: b.Href}
	}
	return drawn
}

// View is the component that covers the whole window, and keeps the screen awake.
type View struct {
	app.Compo
	Title  string
	Boards []Board
	// Back is the link that leaves the view.
	Back string
	// Interval is what shows while there are no boards.
	Interval play.Slot

	life  ui.Life
	awake play.WakeLock
}

// OnMount implements app.Mounter.
func (v *View) OnMount(ctx app.Context) {
	v.life.Begin(ctx)
	v.awake.Hold(true)
	v.life.Until(
		platform.Listen(app.Window(), "resize", func(app.Value) { v.life.RedrawSoon() }),
		platform.Listen(platform.Document(), "visibilitychange", func(app.Value) { v.awake.Hold(true) }),
		func() {
			v.awake.Hold(false)
			if isFullScreen() {
				toggleFullScreen(ctx)
			}
		},
	)
}

// OnDismount implements app.Dismounter.
func (v *View) OnDismount() { v.life.End() }

// Render implements app.Composer.
func (v *View) Render() app.UI {
	width, height := app.Window().Get("innerWidth").Float(), app.Window().Get("innerHeight").Float()
	columns, rows := arrange(len(v.Boards), width, height-barHeight)
	room := ui.Div("projector-boards", tiles(v.Boards)...).Attr("style", "--columns:"+strconv.Itoa(columns)+";--rows:"+strconv.Itoa(rows))
	if len(v.Boards) == 0 {
		room = ui.El("section", "projector-interval", v.Interval())
	}
	return ui.Div("projector"+ui.Class(len(v.Boards) == 1, "single"),
		ui.Div("projector-bar",
			ui.El("a", "button quiet square", ui.Icon("back")).Attr("href", v.Back).Aria("label", "Leave the projector view"),
			ui.Text("h1", "grow", v.Title),
			ui.When(platform.Document().Get("fullscreenEnabled").Truthy(), ui.IconButton("expand", "Full screen", toggleFullScreen))),
		ui.Div("projector-room", room),
	)
}

// barHeight and tileHeight are as in projector.css: the first in pixels, and the second in widths of a board.
const barHeight, tileHeight = 44, 1.36

// arrange returns the grid in which so many boards are largest.
func arrange(boards int, width, height float64) (columns, rows int) {
	columns, rows, largest := 1, 1, 0.0
	for across := 1; across <= boards; across++ {
		down := (boards + across - 1) / across
		if size := min(width/float64(across), height/float64(down)/tileHeight); size > largest {
			columns, rows, largest = across, down, size
		}
	}
	return columns, rows
}

func isFullScreen() bool { return platform.Document().Get("fullscreenElement").Truthy() }

func toggleFullScreen(app.Context) {
	var done app.Value
	if isFullScreen() {
		done = platform.Document().Call("exitFullscreen")
	} else {
		done = dom.Root().Call("requestFullscreen")
	}
	go func() { _, _ = platform.Await(done) }() // After a refusal the view still fills the window.
}
