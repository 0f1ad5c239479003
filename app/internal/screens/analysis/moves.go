package analysis

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

// listedSteps is how far the move list reaches, at least, to either side of the board's place. It
// keeps a render short however long the game is.
const listedSteps = 100

func (s *screen) moves() app.UI {
	steps, seats := s.study.steps(), s.variant().Seats()
	from := max(s.study.at/listedSteps-1, 0) * listedSteps
	to := min(from+3*listedSteps, len(steps))
	var rows []app.UI
	for n := from; n < to; {
		number := steps[n].Before.Number()
		cells := make([]app.UI, 1+seats)
		cells[0] = ui.Span("muted", strconv.Itoa(number))
		for ; n < to && steps[n].Before.Number() == number; n++ {
			for seat, name := range s.namesOf(n) {
				if name != "" && cells[1+seat] == nil {
					cells[1+seat] = s.moveButton(n, seat, name)
				}
			}
		}
		for i, cell := range cells {
			if cell == nil {
				cells[i] = ui.Span("", "")
			}
		}
		rows = append(rows, ui.Div("", cells...))
	}
	if len(rows) == 0 {
		return ui.Div("")
	}
	return ui.Div("analysis-moves", rows...).Attr("style", "--seats:"+strconv.Itoa(seats)).Role("group").Aria("label", "Moves").TabIndex(0).
		On("click", s.onListClick)
}

func (s *screen) moveButton(step, seat int, name string) app.UI {
	grade := s.verdicts(step)[seat].Grade
	own, noted := step >= s.study.shared, withoutCommands(s.study.source.Comments[step+1]) != ""
	class := grade.String() + ui.Class(step+1 == s.study.at, "current") + ui.Class(own, "own") + ui.Class(noted && !own, "noted")
	return ui.Text("button", class, name+grades[grade].mark).TabIndex(-1).DataSet("step", step+1)
}

func (s *screen) namesOf(n int) [engine.MaxSeats]string {
	names, known := s.names[n]
	if !known {
		names = narrate.Moves(s.study.steps()[n])
		s.names[n] = names
	}
	return names
}

func (s *screen) onListClick(ctx app.Context, event app.Event) {
	if step := event.Get("target").Call("getAttribute", "data-step"); step.Truthy() {
		at, _ := strconv.Atoi(step.String()) // moveButton wrote it
		s.goTo(ctx, at)
	}
}
