package play

import (
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/ui"
)

// Delivery returns the line that says whether the page may be closed.
func Delivery(delivery table.Delivery) app.UI {
	done := delivery == table.Delivered
	return ui.El("p", "delivery"+ui.Class(done, "done"), ui.Icon(ui.Pick(done, "check", "refresh")), ui.Span("", narrate.Delivery(delivery))).Role("status")
}

// Deadline returns the time that is left until an instant, as a phrase. It is as fresh as its last render.
func Deadline(class string, at time.Time) app.HTMLElem {
	const urgent = 6 * time.Hour
	return ui.Text("time", class+ui.Class(time.Until(at) < urgent, "urgent"), narrate.Left(at, time.Now())).
		Attr("datetime", at.UTC().Round(time.Minute).Format(time.RFC3339)).Attr("title", narrate.Date(at.Round(time.Minute)))
}

// delivery has nothing to say while the player is choosing a move and nothing is on its way.
func (v *View) delivery() app.UI {
	if state := v.state; state.Days == 0 || state.Watching || state.MyMove() && state.Delivery == table.Delivered {
		return ui.Div("").Hidden(true)
	}
	return ui.Div("play-delivery", Delivery(v.state.Delivery), ui.When(!v.state.MyMove() && v.state.Result == nil, v.Aside.build()))
}

// Slot is a part that the screen adds to the view. It may be nil.
type Slot func() app.UI

func (s Slot) build() app.UI {
	if s == nil {
		return nil
	}
	return s()
}
