// Package options holds the controls for a choice that several screens offer.
package options

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/ui"
)

// Setting returns a switch for one of the settings.
func Setting(label, hint string, field func(*settings.Settings) *bool) app.UI {
	return ui.Toggle(label, hint, *field(new(settings.Get())), func(_ app.Context, on bool) {
		settings.Update(func(next *settings.Settings) { *field(next) = on })
	})
}

// HideIP returns that setting's switch, for the forms that lead to an online game.
func HideIP() app.UI {
	return Setting("Hide my IP address", "Plays through the mailbox alone, a little slower.", func(s *settings.Settings) *bool { return &s.HideIP })
}

// Name returns the field for the player's name.
func Name(name *string) app.UI {
	return ui.Labelled("Your name", ui.Input("Your name", *name, func(_ app.Context, text string) { *name = text }).
		Attr("maxlength", settings.MaxName).Attr("placeholder", "Optional").Attr("enterkeyhint", "go"))
}

// Level returns the choice of the computer's strength.
func Level(label string, level *table.Level) app.UI {
	levels := make([]string, table.MaxLevel)
	for i := range levels {
		levels[i] = strconv.Itoa(i + 1)
	}
	return ui.Choice(label, levels, int(*level)-1, func(_ app.Context, i int) { *level = table.Level(i + 1) })
}

// Guest returns that setting's switch.
func Guest() app.UI {
	return Setting("Play as a guest", "Opponents cannot tell that it is you again, and the games count in no score.", func(s *settings.Settings) *bool { return &s.Guest })
}
