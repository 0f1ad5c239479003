package picker

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/board"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

// Picker draws a choice. A screen makes one anew for each render, and has only one.
type Picker struct {
	Choice Choice
	Seats  Seats
	// NoStart leaves the choice of a start out.
	NoStart bool
	// Position is the field for a start of the player's own. Without it there is no such start.
	Position app.UI
	// OnChange gets each new choice, which is remembered by then.
	OnChange func(Choice)
}

func (p Picker) change(choice Choice) {
	choice.Remember()
	p.OnChange(choice)
}

// Fields returns the whole picker. What a press can change in height stands below the control that is pressed.
func (p Picker) Fields() app.UI {
	return ui.Div("picker", p.families(), p.variations(), p.armies(), p.starts(),
		ui.Div("", ui.When(p.Choice.Start() == Given, p.Position)).Hidden(p.Choice.Start() != Given), p.about())
}

func (p Picker) radio(group, name, description string, checked bool, leadsTo Choice) app.UI {
	input := ui.El("input", "").Attr("type", "radio").Attr("name", "picker-"+group).Attr("checked", checked).
		Aria("label", name).Aria("description", description)
	return ui.On(input, "change", func(app.Context, app.Event) { p.change(leadsTo) })
}

func (p Picker) families() app.UI {
	var tiles []app.UI
	for _, first := range families() {
		radio := p.radio("Game", first.Family, first.Summary, first.Family == p.Choice.rules.Family, p.Choice.withRules(first))
		tiles = append(tiles, ui.El("label", "picker-family", radio, emblem(first), ui.Span("", first.Family)).Attr("title", first.Summary))
	}
	return ui.Div("picker-families", tiles...).Role("radiogroup").Aria("label", "Game")
}

// emblem gives two kings to a family that has no sign of its own.
func emblem(game *engine.Variant) app.UI {
	if sign := board.Emblem(game); sign != nil {
		return sign
	}
	return ui.El("span", "emblem", board.Art(game, engine.NewPiece(0, engine.King)), board.Art(game, engine.NewPiece(1, engine.King)))
}

func (p Picker) variations() app.UI {
	games := p.Choice.variations()
	names := make([]string, len(games))
	for i, game := range games {
		names[i] = game.Name
	}
	list := ui.Select("Variation", names, slices.Index(games, p.Choice.rules), func(_ app.Context, i int) { p.change(p.Choice.withRules(games[i])) })
	return list.Class("picker-option").Hidden(len(games) < 2)
}

// wording is what a segment shows, and the name and the description that a screen reader says.
type wording struct{ shown, name, description string }

var armiesWording = [...]wording{
	engine.ChessArmies:   {"Classic", "Classic armies", "Two chess armies"},
	engine.FourArmies:    {"Four players", "Four players", "Four chess armies, each for itself"},
	engine.DynastyArmies: {"Dynasty", "Kingdom against Dynasty", "The chess army against cannons and elephants"},
}

var startWording = [...]wording{
	Usual:    {"Usual", "Usual start", ""},
	Shuffled: {"Shuffled", "Shuffled start", "A random back rank, and no castling."},
	Given:    {"Position", "Start from a position", ""},
}

func (p Picker) segment(group string, words wording, checked bool, leadsTo Choice) app.UI {
	return ui.El("label", "", p.radio(group, words.name, words.description, checked, leadsTo), ui.Span("", words.shown))
}

// option returns a row of segments, which is hidden if it leaves nothing to choose.
func option(label string, segments []app.UI) app.UI {
	return ui.Div("picker-option", ui.Span("label", label).Aria("hidden", true), ui.Div("segments", segments...)).
		Role("radiogroup").Aria("label", label).Hidden(len(segments) < 2)
}

func (p Picker) armies() app.UI {
	var segments []app.UI
	for _, game := range p.Choice.forms(p.Seats) {
		segments = append(segments, p.segment("Armies", armiesWording[game.Armies], game == p.Choice.Game(), p.Choice.withArmies(game.Armies)))
	}
	return option("Armies", segments)
}

func (p Picker) starts() app.UI {
	var segments []app.UI
	for start, offered := range [...]bool{Usual: true, Shuffled: p.Choice.Game().CanShuffle(), Given: p.Position != nil} {
		if start := Start(start); offered && !p.NoStart {
			segments = append(segments, p.segment("Start", startWording[start], start == p.Choice.Start(), p.Choice.WithStart(start)))
		}
	}
	return option("Start", segments)
}

func (p Picker) shuffled() bool { return !p.NoStart && p.Choice.Start() == Shuffled }

func (p Picker) about() app.UI {
	game := p.Choice.Game()
	return ui.Div("picker-about",
		ui.El("p", "", ui.Text("strong", "", game.Name), ui.Span("hint", game.Summary+ui.Class(p.shuffled(), startWording[Shuffled].description))).
			Aria("live", "polite").Aria("atomic", true),
		ui.Link("", "Rules", "#/rules/"+game.ID).Aria("label", "Rules of "+game.Name))
}
