package lobby

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/lobby"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/options"
	"sealedmove/app/internal/parts/picker"
	"sealedmove/app/internal/parts/ui"
)

// ownOffer is the form, or the offer that it has made. Neither has a button where the other has one, so a double tap does no harm.
func (s *screen) ownOffer(state lobby.State) app.UI {
	if state.Sought != nil {
		return ui.Div("card lobby-own", s.waiting(state))
	}
	var badLink app.UI
	if s.badLink != nil {
		badLink = ui.Notice(ui.Error, narrate.Sentence(s.badLink.Error()))
	}
	return ui.Div("card lobby-own stack", s.fields(), badLink)
}

func (s *screen) picker() picker.Picker {
	return picker.Picker{Choice: s.form.game, Seats: picker.TwoSeats, OnChange: func(game picker.Choice) { s.form.game, s.badLink = game, nil }}
}

func (s *screen) fields() app.UI {
	var times []string
	paces := paces()
	for _, pace := range paces {
		times = append(times, pace.label())
	}
	return ui.On(ui.El("form", "lobby-form",
		ui.Div("field", ui.Span("label", "Game").Aria("hidden", true), s.picker().Button(&s.picking)),
		ui.Div("lobby-terms",
			ui.Select("Time", times, slices.Index(paces, s.form.pace), func(_ app.Context, i int) { s.form.pace = paces[i] }),
			options.Name(&s.name)),
		ui.Text("button", "button primary big", "Find an opponent"),
	), "submit", func(_ app.Context, event app.Event) {
		event.PreventDefault()
		s.introduce()
		settings.Remember(memory, s.form.values().Encode())
		s.form.game.Remember()
		s.badLink = nil
		s.owner.Lobby.Seek(s.form.terms())
	})
}

func (s *screen) waiting(state lobby.State) app.UI {
	status := "Waiting for an opponent…"
	switch {
	case state.Meeting || state.Accepting != nil:
		status = "Starting a game…"
	case !state.Listed:
		status = "Posting your offer…"
	}
	return ui.Div("lobby-form",
		ui.Div("", ui.P("online-waiting", status).Role("status"), ui.P("lobby-sought", describe(*state.Sought))),
		ui.Div("lobby-waiting-buttons",
			ui.Link("button", "Play the computer", "#/new/computer?"+formOf(*state.Sought).game.Values().Encode()),
			ui.Button("quiet", "Withdraw the offer", func(app.Context) { s.owner.Lobby.Stop() })),
		ui.P("hint", "Keep the app open. Play meanwhile, and you are called when someone comes."),
	)
}
