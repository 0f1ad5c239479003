package play

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/ui"
)

// Extra is something that the screen lets the player do. It has an icon beside the moves, and a button in the menu.
type Extra struct {
	Icon, Label string
	// Lit marks it as switched on.
	Lit   bool
	Press ui.Action
}

func (e *Extra) corner() app.UI {
	if e == nil {
		return ui.Div("").Hidden(true)
	}
	return ui.Div("play-extra"+ui.Class(e.Lit, "lit"), ui.IconButton(e.Icon, e.Label, e.Press))
}

func (e *Extra) menuButton(dismiss ui.Action) app.UI {
	if e == nil {
		return nil
	}
	return ui.Button("small", e.Label, func(ctx app.Context) {
		dismiss(ctx)
		e.Press(ctx)
	})
}
