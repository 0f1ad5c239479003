package home

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/library"
	"sealedmove/app/internal/narrate"
	"sealedmove/app/internal/ui"
)

// few is how many unfinished games show at first, so that they do not bury the rest of the page.
const few = 3

// unfinished lists the games that the player can go on with.
type unfinished struct {
	app.Compo
	// page outlives the buttons, whose own contexts end with them.
	page       app.Context
	games      []library.Unfinished
	all        bool
	discarding *library.Unfinished
	failure    error
}

func (u *unfinished) OnMount(ctx app.Context) {
	u.page = ctx
	go u.load(nil)
}

// load blocks.
func (u *unfinished) load(failure error) {
	games, err := library.ListUnfinished()
	if failure == nil {
		failure = err
	}
	u.page.Dispatch(func(app.Context) { u.games, u.failure = games, failure })
}

func (u *unfinished) Render() app.UI {
	if len(u.games) == 0 && u.failure == nil {
		return ui.Div("").Hidden(true)
	}
	var rows []app.UI
	for i, game := range u.games {
		if i == few && !u.all {
			rows = append(rows, ui.El("li", "", ui.Button("quiet small grow", "Show all", func(app.Context) { u.all = true })))
			break
		}
		rows = append(rows, ui.El("li", "entry",
			ui.El("a", "grow", ui.Text("strong", "", game.Title), ui.Span("hint", game.Detail)).Attr("href", game.Href),
			ui.IconButton("trash", "Discard "+game.Title, func(app.Context) { u.discarding = &game }),
		))
	}
	var problem, question app.UI
	if u.failure != nil {
		problem = ui.Notice(ui.Error, narrate.Sentence(u.failure.Error()))
	}
	if game := u.discarding; game != nil {
		keep := func(app.Context) { u.discarding = nil }
		question = ui.Confirm("Discard this game?", game.Title+". It cannot be brought back."+ui.Class(game.Online, "The others can claim the win."),
			"Discard", keep, func(ctx app.Context) {
				keep(ctx)
				go func() { u.load(library.Discard(*game)) }()
			})
	}
	return ui.El("section", "section home-unfinished", ui.Text("h2", "", "Unfinished games"), ui.El("ul", "list", rows...), problem, question)
}
