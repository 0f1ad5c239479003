package home

import (
	"strconv"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/games"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/board"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/play"
	"sealedmove/app/internal/parts/ui"
)

// waiting shows, before all else, what waits for the player: friends' challenges and offers, and the games over days.
type waiting struct {
	app.Compo
	owner *games.Owner
	life  ui.Life
	// accepting is the challenge whose seat is being taken.
	accepting table.ID
	// forCopy draws it for the next start: no more games than fill a screen, and none of them checked yet.
	forCopy bool
}

func (w *waiting) OnMount(ctx app.Context) {
	w.life.Begin(ctx)
	w.life.Until(w.owner.Watch(w.life.RedrawSoon))
}

func (w *waiting) OnDismount() { w.life.End() }

func (w *waiting) Render() app.UI {
	delivery, matters := w.owner.Delivery()
	letters, moves := w.letters(), w.owner.YourMove()
	if !matters && len(letters) == 0 {
		return ui.Div("").Hidden(true)
	}
	if w.forCopy {
		const screenful = 8
		delivery, moves = table.Checking, moves[:min(len(moves), screenful)]
	}
	rows := make([]app.UI, len(moves))
	for i, game := range moves {
		rows[i] = &move{Game: game, Minute: time.Now().Unix() / 60}
	}
	return ui.Div("home-waiting",
		ui.Div("", ui.When(matters, play.Delivery(delivery))).Hidden(!matters),
		ui.El("ul", "list", letters...).Aria("label", "From friends").Hidden(len(letters) == 0),
		ui.El("section", "section", ui.Text("h2", "", "Your move"),
			ui.El("ul", "list", rows...).Aria("label", "Your move").Aria("busy", strconv.FormatBool(delivery == table.Checking))).Hidden(len(rows) == 0))
}

// move is one game of the list. As a component it is drawn again only when it changes.
type move struct {
	app.Compo
	Game games.Listed
	// Minute keeps the time that is left fresh.
	Minute int64
}

func (m *move) Render() app.UI {
	game := m.Game
	var when app.UI = ui.Span("home-need", narrate.Need(game.Need))
	if game.Need >= table.YourMove && game.Deadline != 0 {
		when = ui.El("span", "", play.Deadline("home-deadline", time.UnixMilli(game.Deadline)), ui.When(game.Need == table.DrawOffered, when))
	}
	return ui.El("li", "", ui.El("a", "home-move",
		&board.Thumbnail{Game: game.Game, Position: game.Position, Bottom: game.Seat},
		ui.El("span", "", ui.Text("strong", "", game.Title), ui.Span("hint", game.Detail), when),
	).Attr("href", game.Href))
}
