package screens

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/lobby"
	"sealedmove/app/internal/parts/dom"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/ui"
)

// seeking reminds the player, on other screens, that their offer stands in the lobby. A game's call takes its place.
type seeking struct {
	app.Compo
	// Hidden is set in the lobby itself.
	Hidden bool

	lobby *lobby.Lobby
	life  ui.Life
	// was is whether the player was seeking at the last look.
	was bool
}

func (s *seeking) OnMount(ctx app.Context) {
	s.life.Begin(ctx)
	s.life.Until(s.lobby.Watch(s.follow))
}

func (s *seeking) OnDismount() { s.life.End() }

func (s *seeking) follow() {
	if s.was == s.lobby.Seeking() {
		return
	}
	s.was = !s.was
	dom.Root().Call("toggleAttribute", "data-seeking", s.was) // An update of the app would end the search.
	if failure := s.lobby.State().Failure; failure != nil && !s.Hidden {
		ui.Toast("The lobby gave no game. " + narrate.Sentence(failure.Error()))
	}
	s.life.Redraw()
}

func (s *seeking) Render() app.UI {
	if s.Hidden || !s.lobby.Seeking() {
		return ui.Div("").Hidden(true)
	}
	return ui.Div("calls seeking", ui.Div("calls-bar",
		ui.El("a", "calls-first", ui.Icon("search"), ui.Span("", "Looking for an opponent")).Attr("href", "#/lobby").Aria("label", "Looking for an opponent"),
		ui.IconButton("close", "Withdraw the offer", func(app.Context) { s.lobby.Stop() })))
}
