package home

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/events"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/ui"
)

// ownEvents lists the events that the player organises or has entered. Of those that are over it shows only the latest at first.
type ownEvents struct {
	app.Compo
	book       *events.Book
	life       ui.Life
	all        bool
	forgetting *events.Entry
}

func (o *ownEvents) OnMount(ctx app.Context) {
	o.life.Begin(ctx)
	o.life.Until(o.book.Watch(o.life.RedrawSoon))
}

func (o *ownEvents) OnDismount() { o.life.End() }

func (o *ownEvents) Render() app.UI {
	list := o.book.List()
	if len(list) == 0 {
		return ui.Div("").Hidden(true)
	}
	var rows []app.UI
	for i, event := range list {
		if event.Over && i > 0 && !o.all {
			continue
		}
		progress := ui.Pick(event.Over, "Over", "")
		if event.View.Plan.Name != "" {
			progress = narrate.Progress(event.View)
		}
		rows = append(rows, ui.El("li", "entry",
			ui.El("a", "grow", ui.Text("strong", "", event.Name), ui.Span("hint", progress)).Attr("href", events.Href(event.Key)),
			ui.IconButton("trash", "Forget "+event.Name, func(app.Context) { o.forgetting = &event.Entry })))
	}
	if len(rows) < len(list) {
		rows = append(rows, ui.El("li", "", ui.Button("quiet small grow", "Show earlier events", func(app.Context) { o.all = true })))
	}
	return ui.El("section", "section", ui.Text("h2", "", "Events"), ui.El("ul", "list", rows...).Aria("label", "Events"), o.question())
}

func (o *ownEvents) question() app.UI {
	event := o.forgetting
	if event == nil {
		return nil
	}
	loss := ui.Pick(event.Organising, "Nobody can then start a round or rule on a game.", "You are withdrawn, and cannot take your place again.")
	keep := func(app.Context) { o.forgetting = nil }
	return ui.Confirm("Forget this event?", event.Name+". "+ui.Pick(event.Over, "Your own games stay in the library.", loss), "Forget", keep, func(ctx app.Context) {
		keep(ctx)
		go func() {
			if err := o.book.Forget(event.Key); err != nil {
				ui.Toast(narrate.Sentence(err.Error()))
			}
		}()
	})
}
