// Package moving is the screen on which a player leaves one device and arrives at another.
package moving

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/moving"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/ui"
)

// arrivedHref is where the second device is after its reload.
const arrivedHref = "#/move?arrived"

// Page returns the screen. On a device that the player has left, it stands in for every route.
func Page(route nav.Route) app.UI {
	switch {
	case moving.Left():
		return &departed{route: route, keepLibrary: true}
	case route.Query.Has("arrived"):
		return ui.Page("moving", "The move has arrived",
			ui.P("", "You play on this device now, and the first one signs nothing. If you used a file, delete it and its copies: it holds your keys."),
			ui.Div("row", homeLink("primary")))
	}
	return &screen{link: route.Arg(0)}
}

func homeLink(class string) app.UI { return ui.Link("button "+class, "Go to the home page", "#/") }

// people counts those whom an identity knows. The store keeps friends and past opponents alike.
func people(n int) string {
	return narrate.Count(n, "friend") + ui.Pick(n == 1, " or past opponent", " or past opponents")
}

// counted puts contents into words, such as "1 open game, 0 games in the library and 2 friends or past opponents".
func counted(c moving.Contents) string {
	return narrate.Count(c.OpenGames, "open game") + ", " + narrate.Count(c.SavedGames, "game") + " in the library and " + people(c.Friends)
}

func section(heading string, children ...app.UI) app.UI {
	return ui.El("section", "card stack", append([]app.UI{ui.Text("h2", "", heading)}, children...)...)
}
