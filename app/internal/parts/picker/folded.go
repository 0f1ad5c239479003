package picker

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/dom"
	"sealedmove/app/internal/parts/ui"
)

// Button is the picker folded into one field, for a screen that needs its room for something else. A press sets open.
func (p Picker) Button(open *bool) app.UI {
	game := p.Choice.Game()
	name := game.Name + ui.Pick(p.shuffled(), ", shuffled", "")
	return ui.Pressable("picker-button", func(app.Context) { *open = true }, emblem(game), ui.Span("grow", name)).
		Aria("label", "Game: "+name).Aria("haspopup", "dialog")
}

// Dialog is what Button opens, or nil while it is shut. It must stand outside any form, which Enter would submit.
func (p Picker) Dialog(open *bool) app.UI {
	if !*open {
		return nil
	}
	shut := func(app.Context) { *open = false }
	// The second tap of a double tap on the button must neither choose a game nor shut the dialog.
	return ui.Dialog("Choose a game", shut,
		ui.Guarded("stack", "opening", p.Fields(), ui.Button("primary", "Done", shut)), &firstFocus{}).Class("picker-dialog")
}

// firstFocus starts the keyboard at the chosen family, where a dialog would start it at its button.
type firstFocus struct{ app.Compo }

func (f *firstFocus) Render() app.UI { return app.Text("") }

func (f *firstFocus) OnMount(app.Context) { dom.Focus(".picker-families :checked") }
