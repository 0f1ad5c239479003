package analysis

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/library"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/share"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
	"sealedmove/engine/pgn"
)

// Page returns the analysis of #/analysis/saved/ID, #/analysis/link/DATA or #/analysis?game=…&position=….
func Page(route nav.Route) app.UI { return &opener{route: route} }

// opener fetches the game, which may mean waiting for the store.
type opener struct {
	app.Compo
	route   nav.Route
	content app.UI
}

func (o *opener) OnMount(ctx app.Context) {
	ctx.Async(func() {
		game, err := open(o.route)
		ctx.Dispatch(func(app.Context) {
			if err != nil {
				o.content = ui.Problem("This game cannot be opened", narrate.Sentence(err.Error()),
					ui.Link("button primary", "Go to the library", "#/library"), ui.Link("button", "Set up a position", "#/editor"))
				return
			}
			o.content = newScreen(o.route, game)
		})
	})
}

func (o *opener) Render() app.UI {
	if o.content == nil {
		return ui.Div("", ui.Text("h1", "sr-only", "Analysis"))
	}
	return ui.Div("", o.content)
}

func open(route nav.Route) (*pgn.Game, error) {
	switch route.Arg(0) {
	case "":
		position, err := share.OpenPosition(route.Query)
		if err != nil {
			return nil, err
		}
		game := pgn.New(engine.NewGame(position))
		game.Warnings = position.Variant().PositionWarnings(route.Query.Get("position"))
		return game, nil
	case "saved":
		saved, err := library.Load(table.ID(route.Arg(1)))
		if err != nil {
			return nil, err
		}
		return pgn.Parse(saved.PGN)
	}
	return share.OpenGame(route.Arg(1))
}

// ownSeat is the seat to draw at the bottom: the one that the route names, or in a saved game the
// one that bears the player's name.
func ownSeat(route nav.Route, game *pgn.Game) engine.Seat {
	variant := game.Play.Variant()
	for seat := range engine.Seat(variant.Seats()) {
		named := route.Arg(0) == "saved" && game.Player(seat) == settings.Get().Name
		if route.Query.Get("seat") == variant.SeatName(seat) || named && !route.Query.Has("seat") {
			return seat
		}
	}
	return 0
}

// withoutCommands drops what programs leave in comments for each other, such as [%clk 0:05:00].
func withoutCommands(comment string) string {
	var kept []string
	for {
		text, rest, opened := strings.Cut(comment, "[%")
		_, after, closed := strings.Cut(rest, "]")
		if !opened || !closed {
			return strings.Join(append(kept, strings.Fields(comment)...), " ")
		}
		kept, comment = append(kept, strings.Fields(text)...), after
	}
}
