package rules

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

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
	opening, sections := pageOf(variant)
	var contents, body []app.UI
	for i, s := range sections {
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
		body = append(append(body, heading), draw(s.blocks, variant, false)...)
	}
	return ui.Page("rules", variant.Name,
		armySwitch(variant),
		ui.El("section", "rules-opening", draw(opening, variant, true)...).Aria("label", "In short"),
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

var armyNames = [...]string{engine.ChessArmies: "Classic", engine.FourArmies: "Four players", engine.DynastyArmies: "Dynasty"}

// armySwitch links the pages of the same rules with other armies. It is nil if there are none.
func armySwitch(variant *engine.Variant) app.UI {
	var links []app.UI
	for armies, name := range armyNames {
		if other := variant.With(engine.Armies(armies)); other != nil {
			link := ui.Link("", name, address(other))
			if other == variant {
				link.Aria("current", "page")
			}
			links = append(links, link)
		}
	}
	return ui.When(len(links) > 1, ui.El("nav", "segments rules-armies", links...).Aria("label", "Armies"))
}

func address(variant *engine.Variant) string { return "#/rules/" + variant.ID }
