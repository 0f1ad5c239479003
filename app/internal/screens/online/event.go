package online

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/events"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/p2p"
)

// eventHref is empty unless an event has paired the game.
func eventHref(view p2p.View) string { return ui.Pick(view.Event != "", events.Href(view.Event), "") }

// awaitingOpponent shows until the other player of an event's board has come.
func (s *screen) awaitingOpponent(view p2p.View) app.UI {
	opponent := cmp.Or(view.Seats[1-view.Seat].Name, "Anonymous")
	return ui.Page("problem", "You play "+narrate.Seat(view.Terms.Variant, view.Seat)+" against "+opponent,
		waitingFor("Waiting for your opponent to come to the board…"),
		ui.P("muted", "No clock runs yet. If they do not come, the organiser can give you the point."),
		s.trouble(view.Err), ui.Div("row", ui.Link("button", "Back to the event", eventHref(view))))
}
