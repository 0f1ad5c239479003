package newgame

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

const timeLabel = "Time for each player"

// presets are minutes for each player.
var presets = []string{"1", "3", "5", "10", "15", "30", "60"}

var methodHints = [...]string{
	engine.Standard:  "Your clock runs until you lock in.",
	engine.Regular:   "Your clock runs only once another player has locked in.",
	engine.Delay:     "Your clock starts after a delay in each round.",
	engine.Increment: "Each move adds time to your clock.",
}

// safariKeepsDays is how long Safari keeps what a site has stored, if the player stays away.
const safariKeepsDays = 7

// days is the choice of a game over days. It and the clock's exclude each other.
func (s *screen) days() app.UI {
	if !s.mode.online() {
		return ui.Div("").Hidden(true)
	}
	var lengths []string
	for _, days := range daysOnOffer {
		lengths = append(lengths, narrate.Count(int(days), "day"))
	}
	choice := ui.ChoiceBeside(timeLabel, "Or days for each round", lengths, slices.Index(daysOnOffer, s.form.days), func(_ app.Context, i int) { s.form.days = daysOnOffer[i] })
	hint := "Move when it suits you. You need never be online together."
	if s.form.days >= safariKeepsDays {
		hint += " Safari may delete the game after seven days without a visit, unless you play in the app on the Home Screen."
	}
	return ui.Div("", choice, ui.When(s.form.days > 0, ui.P("hint", hint)))
}

func (s *screen) clock() []app.UI {
	f := &s.form
	lengths := []string{"No clock"}
	for _, minutes := range presets {
		lengths = append(lengths, minutes+" min")
	}
	lengths = append(lengths, "Custom")
	selected := slices.Index(presets, f.minutes) + 1
	if f.custom {
		selected = len(lengths) - 1
	}
	if f.days > 0 {
		selected = -1
	}
	times := ui.Choice(timeLabel, lengths, selected, func(_ app.Context, i int) {
		f.days = 0
		switch f.custom = i == len(lengths)-1; {
		case i == 0:
			f.minutes = ""
		case !f.custom:
			f.minutes = presets[i-1]
		case f.minutes == "":
			f.minutes = "20"
		}
	}).Class("newgame-times")
	if !f.timed() {
		return []app.UI{times, s.days()}
	}
	number := func(shown bool, label string, field *string) app.UI {
		return ui.Div("grow", ui.When(shown, ui.Labelled(label,
			ui.Input(label, *field, func(_ app.Context, text string) { *field = text }).Attr("inputmode", "decimal").Attr("maxlength", 8))))
	}
	hint := methodHints[f.method]
	if f.method == engine.Regular && (s.mode == Device || !f.variant().Simultaneous()) {
		hint = "Here the players choose one after another, so this is the standard clock."
	}
	return []app.UI{
		times,
		s.days(),
		ui.Div("", ui.Choice("Clock", []string{"Standard", "Regular", "Delay", "Increment"}, int(f.method-engine.Standard),
			func(_ app.Context, i int) { f.method = engine.Standard + engine.ClockMethod(i) }), ui.P("hint", hint)),
		ui.Div("row", number(f.custom, "Minutes", &f.minutes), number(f.hasBonus(), "Seconds a move", &f.seconds)),
	}
}
