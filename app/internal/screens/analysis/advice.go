package analysis

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/board"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
	"sealedmove/engine/botmsg"
)

// A mix can have dozens of moves. These limits keep the board and the table readable.
const (
	leastDrawn = 0.08 // weight of an arrow
	mostArrows = 8    // of all seats together
	mostListed = 5    // of one seat, besides the move that it played
)

// listed returns the places in a seat's mix of the moves to show.
func (s *screen) listed(answer *botmsg.Analysis, seat engine.Seat) []int {
	var places []int
	for i, choice := range answer.Mixes[seat] {
		if i < mostListed || choice.Move == s.study.played(s.study.at)[seat] {
			places = append(places, i)
		}
	}
	return places
}

func mixArrows(variant *engine.Variant, seat engine.Seat, mix []botmsg.Choice) []board.Arrow {
	var arrows []board.Arrow
	for i, choice := range mix {
		if i > 0 && choice.Weight < leastDrawn || i == mostArrows/variant.Seats() {
			break
		}
		arrow := board.Arrow{Move: choice.Move, Seat: seat, Weight: choice.Weight}
		if variant.Simultaneous() && variant.Seats() == 2 {
			arrow.Label = percent(choice.Weight)
		}
		arrows = append(arrows, arrow)
	}
	return arrows
}

// advice shows what the bot would do next.
func (s *screen) advice() app.UI {
	game, answer := s.study.before(s.study.at), s.judge.at(s.study.at)
	switch online, barred := errors.AsType[onlineGameError](s.judge.fault); {
	case !s.judge.on || game.Outcome().Over():
		return ui.Div("")
	case barred:
		return ui.Div("", ui.Notice(ui.Info, "The computer does not analyse while you have an online game.", ui.Link("button small", "Go to it", online.href)))
	case s.judge.barredAt(s.study.at) != "":
		return ui.Div("", ui.Notice(ui.Info, "The computer does not analyse the position of an unfinished online game.",
			ui.Link("button small", "Go to it", s.judge.barredAt(s.study.at))))
	case s.judge.fault != nil:
		return ui.Div("", ui.Notice(ui.Error, "The computer could not analyse: "+s.judge.fault.Error()+".", ui.Button("small", "Try again", s.retry)))
	}
	heading, body := "Best moves", []app.UI{ui.P("muted small", "Thinking…")}
	if s.variant().Simultaneous() {
		heading = "Best mix for round " + strconv.Itoa(game.Position().Number())
	}
	if answer != nil && len(answer.Table) > 0 {
		body = s.payoffs(game.Position(), answer)
	} else if answer != nil {
		body = s.candidates(game, answer)
	}
	if answer != nil {
		body = append(body, s.depth(answer))
	}
	return ui.Div("analysis-advice", append([]app.UI{ui.Text("h2", "", heading)}, body...)...)
}

func (s *screen) depth(answer *botmsg.Analysis) app.UI {
	words := "Depth " + strconv.Itoa(answer.Depth)
	if s.judge.deepening(s.study.at) {
		words += ", looking further…"
	}
	return ui.P("analysis-depth muted small", words)
}

// candidate is a button that picks one of the bot's moves.
func (s *screen) candidate(position engine.Position, seat engine.Seat, choice botmsg.Choice) app.UI {
	figure := percent(choice.Score)
	if s.variant().Simultaneous() {
		figure = percent(choice.Weight)
	}
	class := "analysis-candidate" + ui.Class(choice.Move == s.study.played(s.study.at)[seat], "played")
	return ui.Pressable(class, func(ctx app.Context) { s.choose(ctx, seat, choice.Move) },
		ui.Text("strong", "", position.SAN(seat, choice.Move)), ui.Span("", " "+figure))
}

func (s *screen) candidates(game *engine.Game, answer *botmsg.Analysis) []app.UI {
	var rows []app.UI
	for seat := range game.Movers().All() {
		row := []app.UI{ui.Span("label", narrate.Seat(s.variant(), seat))}
		for _, i := range s.listed(answer, seat) {
			row = append(row, s.candidate(game.Position(), seat, answer.Mixes[seat][i]))
		}
		rows = append(rows, ui.Div("row", row...))
	}
	legend := "How often each side should play each move."
	if !s.variant().Simultaneous() {
		legend = "The mover's expected score after each. Best line: " + bestLine(game.Position(), answer.Line)
	}
	return append(rows, ui.P("muted small", legend))
}

func bestLine(position engine.Position, line []engine.Move) string {
	var words []string
	game := engine.NewGame(position)
	for _, move := range line {
		for seat := range game.Movers().All() {
			var round engine.Round
			round[seat] = move
			if step, err := game.Play(round); err == nil {
				words = append(words, step.Before.SAN(seat, move))
			}
		}
	}
	return strings.Join(words, " ")
}

// payoffs is the round as a table: White's candidates down, Black's across, and in each cell what
// their meeting is worth. Pressing a cell plays it.
func (s *screen) payoffs(position engine.Position, answer *botmsg.Analysis) []app.UI {
	// The colours show the gain or loss from the round, on a scale that leaves a quiet table pale.
	value, scale := answer.Scores[0], 0.15
	head := []app.UI{ui.El("td", "")}
	down, across := s.listed(answer, 0), s.listed(answer, 1)
	for _, j := range across {
		head = append(head, ui.El("th", "", s.candidate(position, 1, answer.Mixes[1][j])).Attr("scope", "col"))
		for _, i := range down {
			scale = max(scale, math.Abs(float64(answer.Table[i][j]-value)))
		}
	}
	rows := []app.UI{ui.El("tr", "", head...)}
	for _, i := range down {
		white := answer.Mixes[0][i]
		cells := []app.UI{ui.El("th", "", s.candidate(position, 0, white)).Attr("scope", "row")}
		for _, j := range across {
			round, score := engine.Round{white.Move, answer.Mixes[1][j].Move}, answer.Table[i][j]
			class := ui.Class(score < value, "worse") + ui.Class(round == s.study.played(s.study.at), "played")
			cells = append(cells, ui.El("td", "", ui.Pressable("analysis-cell"+class, func(ctx app.Context) { s.play(ctx, round) }, app.Text(points(score))).
				Attr("style", "--heat:"+percent(math.Abs(float64(score-value))/scale)).TabIndex(-1)))
		}
		rows = append(rows, ui.El("tr", "", cells...))
	}
	return []app.UI{
		ui.Div("analysis-payoffs", ui.El("table", "", ui.El("tbody", "", rows...)).Aria("label", "Payoff table")),
		ui.P("muted small", "White's moves run down and Black's across, with how often to play each. "+
			"A cell is White's expected score in percent: blue gains, orange loses. Press one to play it."),
	}
}
