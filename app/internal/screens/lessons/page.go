package lessons

import (
	"slices"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/parts/board"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

// Page returns one lesson or, without an id, the list of them.
func Page(route nav.Route) app.UI {
	id := route.Arg(0)
	if id == "" {
		return index()
	}
	i := slices.IndexFunc(course, func(l lesson) bool { return l.id == id })
	if i < 0 {
		return ui.Problem("No such lesson", "This link names a lesson that does not exist.",
			ui.Link("button primary", "See all lessons", "#/learn"))
	}
	return newScreen(i)
}

func index() app.UI {
	cards := make([]app.UI, len(course))
	for i, l := range course {
		done := l.done()
		state := strconv.Itoa(done) + " of " + strconv.Itoa(len(l.tasks)) + " done"
		cards[i] = ui.El("a", "card", ui.El("strong", "titled", l.emblem(), app.Text(l.title)), ui.Span("muted", l.summary),
			ui.Div("row", l.pips(done, -1), ui.Span("small", state))).Attr("href", "#/learn/"+l.id)
	}
	return ui.Page("lessons", "Learn",
		ui.P("muted", "If you know how the chess pieces move, each lesson takes about two minutes."),
		ui.Div("link-cards", cards...),
		ui.Div("row", ui.Link("button", "Read the full rules", "#/rules"), ui.Link("button quiet", "How the pieces move", "#/rules/chess")),
	)
}

// variant is the game that the lesson leads to.
func (l lesson) variant() *engine.Variant {
	variant, _ := engine.VariantByID(l.tasks[0].game) // A test plays every task.
	return variant
}

// emblem is the family's or, in a lesson on other armies, two of their kings.
func (l lesson) emblem() app.UI {
	variant := l.variant()
	if variant == variant.Plain() {
		return board.Emblem(variant)
	}
	return ui.El("span", "emblem", board.Art(variant, engine.NewPiece(0, engine.King)), board.Art(variant, engine.NewPiece(1, engine.King)))
}

// pips draws one mark for each task.
func (l lesson) pips(done, current int) app.UI {
	pips := make([]app.UI, len(l.tasks))
	for i := range pips {
		pips[i] = ui.Span("pip"+ui.Class(i < done, "done")+ui.Class(i == current, "current"), "")
	}
	return ui.Div("pips", pips...).Aria("hidden", true)
}

// done counts the tasks that the player has passed. They are passed in order.
func (l lesson) done() int { return min(settings.TasksDone(l.id), len(l.tasks)) }

func (l lesson) pass(task int) { settings.PassTasks(l.id, task+1) }
