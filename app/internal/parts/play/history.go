package play

import (
	"slices"
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

// linesPerPage is how much of the move list one reveal draws again.
const linesPerPage = 8

// history is the move list's text, written once for each step.
type history struct {
	steps []engine.Step
	lines []line
}

// line is a round, or a full move of a game in turns. With no number, it names the seats that the round above put out.
type line struct {
	number int
	moves  [engine.MaxSeats]string
	at     [engine.MaxSeats]int // the number of steps played once this move is
	note   string
}

// follow brings the list up to a game, and reports whether its steps differ.
func (h *history) follow(game *engine.Game) (changed bool) {
	steps, known := game.Steps(), len(h.steps)
	if known > len(steps) || known > 0 && steps[known-1].After != h.steps[known-1].After {
		h.lines, known, changed = nil, 0, true
	}
	h.steps = steps
	if known == len(steps) {
		return changed
	}
	h.lines = slices.Clone(h.lines) // the pages on the screen still hold the old lines
	for n := known; n < len(steps); n++ {
		h.add(steps[n], n+1)
	}
	return true
}

func (h *history) add(step engine.Step, at int) {
	if len(h.lines) == 0 || h.lines[len(h.lines)-1].number != step.Before.Number() {
		h.lines = append(h.lines, line{number: step.Before.Number()})
	}
	last := &h.lines[len(h.lines)-1]
	last.note = narrate.Keyword(step)
	for seat, text := range narrate.Moves(step) {
		if text != "" && last.at[seat] == 0 {
			last.moves[seat], last.at[seat] = text, at
		}
	}
	if defeats := narrate.Defeats(step); defeats != [engine.MaxSeats]string{} {
		h.lines = append(h.lines, line{moves: defeats, at: [...]int{at, at, at, at}})
	}
}

// page is a few lines of the list. At is zero unless the current step is on it.
type page struct {
	app.Compo
	Lines     []line
	Seats, At int
}

func (p *page) Render() app.UI {
	rows := make([]app.UI, len(p.Lines))
	for i, line := range p.Lines {
		cells := []app.UI{ui.Span("play-number", ui.Pick(line.number > 0, strconv.Itoa(line.number), ""))}
		for seat, move := range line.moves[:p.Seats] {
			cell := ui.Span("play-move", "")
			if move != "" {
				cell = ui.Text("button", "play-move"+ui.Class(line.at[seat] == p.At, "current"), move).
					TabIndex(-1).DataSet("step", line.at[seat])
			}
			cells = append(cells, cell)
		}
		rows[i] = ui.Div("play-line", append(cells, ui.Span("play-note", line.note))...)
	}
	return ui.Div("play-page", rows...)
}
