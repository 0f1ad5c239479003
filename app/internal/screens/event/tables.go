package event

import (
	"slices"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/projector"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/p2p"
)

func watchHref(board p2p.Board) string { return nav.Watch(string(board.Watch)) }

// boards lists the games of one round.
func (s *screen) boards(v p2p.EventView) app.UI {
	if len(v.Rounds) == 0 {
		return nil
	}
	if s.rounds != len(v.Rounds) {
		s.round, s.rounds = len(v.Rounds), len(v.Rounds)
	}
	round, title := v.Rounds[s.round-1], "Round "+strconv.Itoa(s.round)
	var rows []app.UI
	for _, board := range round.Boards {
		href := watchHref(board)
		if board.Game != "" && board.Basis == p2p.BoardInPlay {
			href = gameHref(board)
		}
		rows = append(rows, ui.El("li", "entry"+ui.Class(board.Game != "", "own"),
			ui.El("a", "grow event-board",
				ui.El("span", "grow", ui.El("strong", "", name(board.Names[0]), app.Text(" – "), name(board.Names[1])), ui.Span("hint", narrate.BoardNote(board))),
				ui.Span("event-score", board.Score.String())).Attr("href", href),
			ui.When(v.Organising && board.Signed != p2p.BoardProved, ui.IconButton("edit", "Rule on "+pairingOf(board), s.ruleOn(board.BoardPlace)))))
	}
	if byes := byesOf(v, round); byes != "" {
		rows = append(rows, ui.El("li", "muted", app.Text(byes)))
	}
	turn := func(icon, label string, to int) app.UI {
		return ui.When(len(v.Rounds) > 1, ui.IconButton(icon, label, func(app.Context) { s.round = min(max(to, 1), s.rounds) }).Attr("disabled", to < 1 || to > len(v.Rounds)))
	}
	return ui.El("section", "section",
		ui.Div("row event-heading", ui.Text("h2", "grow", title), turn("back", "Earlier round", s.round-1), turn("next", "Later round", s.round+1)),
		ui.El("ul", "list", rows...).Aria("label", title), s.overview(v, round))
}

// overview draws the games of a round. The organiser has that from the start.
func (s *screen) overview(v p2p.EventView, round p2p.EventRound) app.UI {
	shown := v.Organising != s.switched
	if !shown {
		round = p2p.EventRound{}
	}
	return ui.Div("", ui.Toggle("Show the boards", "", shown, func(app.Context, bool) { s.switched = !s.switched }), projector.Overview(s.watch(round)))
}

// name keeps a name that is written from the right from reordering the text around it.
func name(text string) app.UI { return ui.Text("bdi", "", text) }

func byesOf(v p2p.EventView, round p2p.EventRound) string {
	var names []string
	for _, line := range v.Standings {
		if slices.Contains(round.Byes, line.Number) {
			names = append(names, line.Name)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "Bye: " + strings.Join(names, ", ")
}

func (s *screen) standings(v p2p.EventView) app.UI {
	if len(v.Standings) == 0 {
		return ui.When(!v.Organising, ui.P("muted", "Nobody has entered yet."))
	}
	event := s.event
	remove := func(line p2p.Entrant) app.UI {
		return ui.When(v.Organising && !v.Over && !line.Mine && line.Entry == p2p.Entered, ui.IconButton("close", "Remove "+line.Name,
			s.confirm("Remove "+line.Name+"?", "They are paired no more, and cannot enter again. Their results stand.", "Remove", func() error { return event.Remove(line.Number) })))
	}
	legend := "Ties are broken by " + ui.Pick(v.Plan.Format == p2p.Swiss, "the opponents' points (BH), then by ", "") +
		"the points of those beaten and half of those drawn with (SB), then by wins."
	return ui.El("section", "section", ui.Div("row event-heading", ui.Text("h2", "", standingsTitle(v))), standingsTable(v, remove), ui.When(len(v.Rounds) > 0, ui.P("hint", legend)))
}

func standingsTitle(v p2p.EventView) string {
	if len(v.Rounds) == 0 {
		return "Players"
	}
	return ui.Pick(v.Over, "Final standings", "Standings")
}

// standingsTable has scores once a round has begun. beside gives what follows each name.
func standingsTable(v p2p.EventView, beside func(p2p.Entrant) app.UI) app.UI {
	begun, swiss := len(v.Rounds) > 0, v.Plan.Format == p2p.Swiss
	row := func(tag, class, rank string, player app.UI, points, buchholz, berger string) app.UI {
		return ui.El("tr", class, ui.When(begun, ui.Text(tag, "muted", rank)), ui.El(tag, "event-player", player), ui.When(begun, ui.Text(tag, "event-points", points)),
			ui.When(begun && swiss, ui.Text(tag, "muted", buchholz)), ui.When(begun, ui.Text(tag, "muted", berger)))
	}
	var rows []app.UI
	for _, line := range v.Standings {
		player := ui.Div("", ui.El("span", "grow", name(line.Name), ui.When(line.Entry != p2p.Entered, ui.Span("hint", ui.Pick(line.Entry == p2p.Removed, "removed", "withdrawn")))), beside(line))
		rows = append(rows, row("td", ui.Pick(line.Mine, "own", ""), strconv.Itoa(line.Rank), player,
			narrate.Points(line.Points), narrate.Points(line.Buchholz), narrate.Points(line.SonnebornBerger)))
	}
	return ui.El("table", "event-standings", ui.El("thead", "", row("th", "", "Rank", app.Text("Name"), "Points", "BH", "SB")).Hidden(!begun),
		ui.El("tbody", "", rows...)).Aria("label", standingsTitle(v))
}
