package app

import (
	goapp "github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/home"
	"sealedmove/app/internal/narrate"
	"sealedmove/app/internal/nav"
	"sealedmove/app/internal/play"
	"sealedmove/app/internal/table"
	"sealedmove/app/internal/ui"
	"sealedmove/engine"
)

func init() {
	register(screen{build: func(nav.Route) goapp.UI { return home.New() }})
	register(screen{name: "quick", title: "Play", game: true, build: quickGame})
}

// quickGame starts the default game as White against an easy computer, with no clock. It is a
// route, so that the press counts even before the app runs; the game then takes its place.
func quickGame(nav.Route) goapp.UI {
	const easy = 2
	setup := table.Lineup{Start: engine.Variants()[0].Start()}
	setup.Levels[1] = easy
	if err := play.StartLocal(setup); err != nil {
		return ui.Problem("The game could not start", narrate.Sentence(err.Error()))
	}
	return ui.Div("")
}
