package play

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/dom"
	"sealedmove/app/internal/narrate"
	"sealedmove/app/internal/settings"
	"sealedmove/app/internal/table"
	"sealedmove/app/internal/ui"
	"sealedmove/engine"
)

// toolbar has the main button first in the document, one Tab from the typed move.
func (s *Screen) toolbar() app.UI {
	tool := func(class, icon, label string, enabled bool, press ui.Action) app.UI {
		return ui.IconButton(icon, label, press).Class(class).Attr("disabled", !enabled)
	}
	var actions []app.UI
	for _, action := range s.state.Actions {
		if action.Icon != "" {
			actions = append(actions, tool("", action.Icon, action.Label, action.Do != nil, s.press(action)))
		}
	}
	return ui.Div("play-tools",
		s.typedField(),
		s.mainButton(),
		ui.Div("play-steps",
			tool("", "menu", "Game menu", true, func(app.Context) { s.menuOpen = true }),
			tool("roomy", "flip", "Flip board", true, s.flip),
			tool("roomy", "first", "First position", s.at > 0, s.toStart),
			tool("", "back", "Previous round", s.at > 0, s.stepBack),
			tool("", "next", "Next round", !s.live(), s.stepOn),
			tool("roomy", "last", "Latest position", !s.live(), s.toEnd),
		),
		ui.Div("play-actions", append(actions, s.panelButton())...),
	)
}

// mainAction returns the table's action that takes the place of Lock in, if any.
func (s *Screen) mainAction() *table.Action {
	if s.state.Result == nil {
		return s.state.HandOver
	}
	for i, action := range s.state.Result.Actions {
		if action.Primary {
			return &s.state.Result.Actions[i]
		}
	}
	return nil
}

func (s *Screen) mainButton() app.UI {
	const class = "primary play-main"
	switch action := s.mainAction(); {
	case s.covered():
		return ui.Div("play-main")
	case !s.live() && s.state.Result == nil:
		return ui.Button(class, "Back to game", s.toEnd)
	case action != nil:
		return s.button(class, *action)
	case s.state.Result != nil, s.state.Seats[s.state.Me].Status == table.Out:
		return ui.Div("play-main")
	case s.sealing():
		return ui.Button(class+" sealed", "Sealing…", nil).Attr("disabled", true)
	case s.variant().Simultaneous() && s.state.Sealed != engine.NoMove:
		return ui.Button(class+" sealed", "Sealed", nil).Attr("disabled", true)
	case !s.variant().Simultaneous() && (s.entry.chosen == engine.NoMove || !s.choosing()):
		// A move in turn is played at once, so the button is only for a retry.
		return ui.Div("play-main")
	}
	return ui.Button(class, "Lock in", func(ctx app.Context) {
		// Now, while the layout stands: after the reveal's render the focus would force a new one.
		dom.Focus(s.input())
		s.lock()
		if s.seatsThat(table.Thinking).Without(s.state.Me) == 0 {
			ctx.PreventUpdate() // The reveal follows at once, and drawing the seal would only delay it.
		}
	}).Attr("disabled", !s.choosing() || s.entry.chosen == engine.NoMove)
}

func (s *Screen) panelButton() app.UI {
	if s.Panel == nil {
		return nil
	}
	button := ui.IconButton("chat", s.Panel.Label, func(app.Context) { s.panelOpen = !s.panelOpen }).
		Class("play-panel-button").Aria("expanded", s.panelOpen)
	if unread := s.Panel.Unread; unread > 0 && !s.panelOpen {
		button = button.DataSet("unread", strconv.Itoa(unread)).Aria("description", strconv.Itoa(unread)+" unread")
	}
	return button
}

func (s *Screen) buttons(actions []table.Action) []app.UI {
	buttons := make([]app.UI, len(actions))
	for i, action := range actions {
		buttons[i] = s.button("small"+ui.Class(action.Primary, "primary"), action)
	}
	return buttons
}

func (s *Screen) button(class string, action table.Action) app.UI {
	if action.Href != "" {
		return ui.Link("button "+class, action.Label, action.Href)
	}
	return ui.Button(class, action.Label, s.press(action)).Attr("disabled", action.Do == nil)
}

// press runs an action, after its question if it has one.
func (s *Screen) press(action table.Action) ui.Action {
	return func(app.Context) {
		s.menuOpen, s.asking = false, nil
		if action.Confirm != "" {
			s.asking = &action
			return
		}
		go func() {
			if err := action.Do(); err != nil {
				ui.Toast(narrate.Sentence(err.Error()))
			}
		}()
	}
}

func (s *Screen) dialog() app.UI {
	dismiss := func(app.Context) { s.menuOpen, s.asking = false, nil }
	if s.asking != nil {
		confirmed := *s.asking
		confirmed.Confirm = ""
		return ui.Confirm(confirmed.Label, s.asking.Confirm, "Yes, "+narrate.Lower(confirmed.Label), dismiss, s.press(confirmed))
	}
	if !s.menuOpen {
		return nil
	}
	option := func(label string, field func(*settings.Settings) *bool) app.UI {
		current := settings.Get()
		return ui.Toggle(label, "", *field(&current), func(_ app.Context, on bool) {
			settings.Update(func(next *settings.Settings) { *field(next) = on })
		})
	}
	quick := option("Premove", func(o *settings.Settings) *bool { return &o.Premove })
	if s.variant().Simultaneous() {
		quick = option("Lock in on release", func(o *settings.Settings) *bool { return &o.LockOnRelease })
	}
	return ui.Dialog(s.variant().Name, dismiss,
		ui.P("muted", s.variant().Summary+" "+narrate.Clock(s.state.Control)+"."),
		ui.Div("play-buttons", append(s.buttons(s.state.Actions),
			ui.Button("small", "Flip board", func(ctx app.Context) { s.flip(ctx); dismiss(ctx) }),
			ui.Link("button small", "Rules", "#/rules/"+s.variant().ID).Attr("target", "_blank"),
			ui.Link("button small", "Home", "#/"))...),
		ui.Div("",
			option("Sound", func(o *settings.Settings) *bool { return &o.Sound }),
			quick,
			option("Always promote to a queen", func(o *settings.Settings) *bool { return &o.AutoQueen }),
			option("Coordinates", func(o *settings.Settings) *bool { return &o.Coordinates }),
			option("Type moves", func(o *settings.Settings) *bool { return &o.TypedMoves }),
		),
		ui.P("small muted play-keys", keyHelp),
	)
}
