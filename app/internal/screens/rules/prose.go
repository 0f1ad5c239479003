package rules

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

// draw sets the text and the examples of a game's page. near says that they are in sight when it opens.
func draw(blocks []block, variant *engine.Variant, near bool) []app.UI {
	var drawn, items []app.UI
	for i, b := range blocks {
		switch {
		case b.example != nil:
			drawn = append(drawn, figure(b.example, variant, near))
		case b.isItem():
			items = append(items, ui.El("li", "", inline(b.text[len(itemMark):])...))
			if i == len(blocks)-1 || !blocks[i+1].isItem() {
				drawn, items = append(drawn, ui.El("ul", "", items...)), nil
			}
		case strings.HasPrefix(b.text, rulingMark):
			drawn = append(drawn, ui.El("p", "ruling", inline("**Ruling.** "+b.text[len(rulingMark):])...))
		case strings.HasPrefix(b.text, warningMark):
			drawn = append(drawn, ui.Div("notice warning", ui.El("p", "", inline(b.text[len(warningMark):])...)))
		default:
			drawn = append(drawn, ui.El("p", "", inline(b.text)...))
		}
	}
	return drawn
}

func figure(e *example, variant *engine.Variant, near bool) app.UI {
	played, err := e.on(variant)
	if err != nil {
		return ui.P("muted", "This example cannot be played: "+err.Error())
	}
	return &demo{played: played, near: near, standIn: played.game.Variant() != variant}
}

// inline sets `code`, **bold** and links. Code goes first, because it may hold asterisks and brackets.
func inline(text string) []app.UI {
	var parts []app.UI
	for i, piece := range strings.Split(text, "`") {
		if i%2 == 1 {
			parts = append(parts, ui.Text("code", "", piece))
			continue
		}
		for j, run := range strings.Split(piece, "**") {
			if j%2 == 1 {
				parts = append(parts, ui.Text("strong", "", run))
			} else if run != "" {
				parts = append(parts, linked(run)...)
			}
		}
	}
	return parts
}

func linked(text string) []app.UI {
	before, rest, _ := strings.Cut(text, "[")
	label, rest, found := strings.Cut(rest, "](")
	if !found {
		return []app.UI{app.Text(text)}
	}
	target, after, _ := strings.Cut(rest, ")")
	return append([]app.UI{app.Text(before), ui.Link("", label, target)}, linked(after)...)
}
