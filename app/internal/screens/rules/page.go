package rules

import (
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/board"
	"sealedmove/app/internal/parts/dom"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

const aboutRulings = "A Ruling marks a case that the game's inventor left open, and says how Sealed Move decides it."

// Page returns the rules of one game or, without an id, the list of all games.
func Page(route nav.Route) app.UI {
	id := route.Arg(0)
	if id == "" {
		return index()
	}
	variant, err := engine.VariantByID(id)
	if err != nil {
		return ui.Problem("No such game", "This link names a game that Sealed Move does not have.",
			ui.Link("button primary", "See all games", "#/rules"))
	}
	nav.Title(variant.Name + " rules")
	var contents, body []app.UI
	for i, s := range sectionsOf(variant) {
		heading := ui.Text("h3", "", s.title)
		if s.chapter {
			anchor := "chapter" + strconv.Itoa(i)
			heading = ui.Text("h2", "", s.title).ID(anchor).TabIndex(-1)
			// The fragment is the route, so a chapter cannot be a link.
			contents = append(contents, ui.Button("small", s.title, func(app.Context) {
				dom.Query("#" + anchor).Call("scrollIntoView")
				dom.Focus("#" + anchor)
			}))
		}
		body = append(append(body, heading), prose(s.lines)...)
		for _, e := range s.examples {
			if played, ok := e.on(variant); ok {
				body = append(body, &demo{played: played, caption: e.caption})
			}
		}
	}
	return ui.Page("rules", variant.Name,
		ui.P("muted", variant.Summary),
		ui.Div("row",
			ui.Link("button primary", "Play it with a friend", "#/new/friend?game="+id),
			ui.Link("button", "Practise with the computer", "#/new/computer?game="+id),
			ui.Link("button quiet", "All games", "#/rules"),
		),
		ui.El("nav", "row rules-contents", contents...).Aria("label", "Chapters"),
		ui.P("muted small", aboutRulings),
		ui.El("article", "", body...),
	)
}

func index() app.UI {
	var families, cards []app.UI
	all := engine.Variants()
	for i, variant := range all {
		cards = append(cards, ui.El("a", "card", ui.Text("strong", "", variant.Name), ui.Span("muted", variant.Summary)).
			Attr("href", "#/rules/"+variant.ID))
		if i == len(all)-1 || all[i+1].Family != variant.Family {
			families = append(families, ui.El("h2", "titled", board.Emblem(variant), app.Text(variant.Family)), ui.Div("link-cards", cards...))
			cards = nil
		}
	}
	return ui.Page("rules", "Rules",
		ui.P("muted", "Each game has a page, with boards that play its special rules."),
		ui.Div("row", ui.Link("button primary", "Learn by playing", "#/learn"), ui.Link("button", "Set up a position", "#/editor")),
		ui.El("article", "", families...),
	)
}

func prose(lines []string) []app.UI {
	var blocks, items []app.UI
	for i, line := range lines {
		if item, ok := strings.CutPrefix(line, itemMark); ok {
			items = append(items, ui.El("li", "", inline(item)...))
			if i == len(lines)-1 || !strings.HasPrefix(lines[i+1], itemMark) {
				blocks, items = append(blocks, ui.El("ul", "", items...)), nil
			}
		} else if ruling, ok := strings.CutPrefix(line, rulingMark); ok {
			blocks = append(blocks, ui.El("p", "ruling", inline("**Ruling.** "+ruling)...))
		} else {
			blocks = append(blocks, ui.El("p", "", inline(line)...))
		}
	}
	return blocks
}

// inline sets `code` and **bold**. Code goes first, because it may hold asterisks.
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
				parts = append(parts, app.Text(run))
			}
		}
	}
	return parts
}
