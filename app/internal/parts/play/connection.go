package play

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

// linkLabel stands under a seat's name, and opens the connection's details.
func linkLabel(player table.Seat, watched bool, explain ui.Action) app.UI {
	class, text := "play-link"+ui.Class(player.Link == table.Reconnecting, "down"), narrate.Link(player)
	if text == "" {
		return ui.Span(class, ui.Pick(watched, "watchers on", ""))
	}
	return ui.Pressable(class, explain, app.Text(text)).Attr("title", "Connection details").Aria("haspopup", "dialog")
}

func (c *controls) showConnection(app.Context) { c.menuOpen, c.connectionOpen = false, true }

// elsewhere returns the seats at other devices. A watcher has a link to none.
func (c *controls) elsewhere() engine.SeatSet {
	return c.state.Others(func(seat table.Seat) bool { return seat.Link != table.Here && !c.state.Watching })
}

// connection is the dialog that says how each of the other seats is reached, and why.
func (c *controls) connection(dismiss ui.Action) app.UI {
	var rows []app.UI
	for seat := range c.elsewhere().All() {
		player := c.state.Seats[seat]
		why, name := narrate.Detour(player), c.state.Name(seat)
		if variant := c.state.Variant(); variant.Seats() > 2 && player.Name != "" {
			name = narrate.Seat(variant, seat) + ": " + name
		}
		rows = append(rows, ui.Div("play-connection",
			ui.Div("row", ui.Text("bdi", "play-name grow", name), ui.Span("small muted", narrate.Link(player))),
			ui.P("", narrate.Route(player)),
			ui.When(why != "", ui.El("p", "play-detour", ui.Text("strong", "", "Why? "), app.Text(why)))))
	}
	return ui.Dialog("Connection", dismiss, rows...)
}
