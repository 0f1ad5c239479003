package rules

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/board"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

func index() app.UI {
	var cards []app.UI
	for _, family := range families() {
		first := family[0]
		var variations []app.UI
		for _, variation := range family[1:] {
			variations = append(variations, ui.Link("button small", variationName(variation), address(variation)))
		}
		cards = append(cards, ui.Div("card rules-family",
			ui.El("a", "", ui.El("h2", "titled", board.Emblem(first), app.Text(first.Family)), ui.Span("muted", first.Summary)).Attr("href", address(first)),
			ui.When(variations != nil, ui.Div("row", variations...).Role("group").Aria("label", "Variations of "+first.Family)),
		))
	}
	return ui.Page("rules", "Rules",
		ui.P("muted", "Each game has a page, with boards that play its rules. Where all move at once, the page also has the game for four players, and against the Dynasty."),
		ui.Div("rules-families", cards...),
		ui.Div("row", ui.Link("button primary", "Learn by playing", "#/learn"), ui.Link("button", "Set up a position", "#/editor")),
	)
}

// families returns the games with their usual armies, family by family.
func families() (all []games) {
	for _, variant := range engine.Variants() {
		switch last := len(all) - 1; {
		case variant != variant.Plain():
		case last >= 0 && all[last][0].Family == variant.Family:
			all[last] = append(all[last], variant)
		default:
			all = append(all, games{variant})
		}
	}
	return all
}

// variationName leaves out the word that a family's names share.
func variationName(variant *engine.Variant) string {
	shared, _, _ := strings.Cut(variant.Family, " ")
	return strings.Trim(strings.TrimPrefix(variant.Name, shared), " ()")
}
