package event

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/events"
	"sealedmove/app/internal/data/games"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/projector"
	"sealedmove/app/internal/parts/qr"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/p2p"
)

// Projector returns the screen of #/projector/KEY: a round's boards while it is played, and otherwise the standings and the way in.
func Projector(route nav.Route, owner *games.Owner) app.UI {
	return &wall{link: link{owner: owner, text: route.Arg(0)}}
}

type wall struct {
	app.Compo
	link
}

func (w *wall) OnMount(ctx app.Context) { w.begin(ctx) }

func (w *wall) OnDismount() { w.life.End() }

func (w *wall) Render() app.UI {
	v, instead := w.view()
	if instead != nil {
		return ui.Div("", instead)
	}
	var round p2p.EventRound
	if v.Undecided > 0 {
		round = v.Rounds[len(v.Rounds)-1]
	}
	return ui.Div("", &projector.View{Title: v.Plan.Name + " · " + narrate.Progress(v), Back: events.Href(v.Key), Boards: w.watch(round),
		Interval: func() app.UI { return interval(v) }})
}

// watch follows the games of a round, in place of those that the screen followed before.
func (l *link) watch(round p2p.EventRound) []projector.Board {
	keys, boards := make([]p2p.WatchKey, len(round.Boards)), make([]projector.Board, len(round.Boards))
	for i, board := range round.Boards {
		keys[i] = board.Watch
	}
	for i, game := range l.watched.Follow(keys...) {
		board := round.Boards[i]
		boards[i] = projector.Board{Table: game, Caption: "Board " + strconv.Itoa(board.Board), Names: board.Names[:], Href: watchHref(board)}
		if board.Basis == p2p.BoardRuled || board.Basis == p2p.BoardNoShow {
			boards[i].Caption += " · " + board.Basis.String() + " " + board.Score.String()
		}
	}
	return boards
}

// linesInAColumn is as many as a hall can read.
const linesInAColumn = 22

func interval(v p2p.EventView) app.UI {
	columns := max((len(v.Standings)+linesInAColumn-1)/linesInAColumn, 1)
	lines, all := (len(v.Standings)+columns-1)/columns, v.Standings
	var parts []app.UI
	for from := 0; from < len(all); from += lines {
		v.Standings = all[from:min(from+lines, len(all))]
		parts = append(parts, standingsTable(v, func(p2p.Entrant) app.UI { return nil }))
	}
	if !v.Over {
		parts = append(parts, ui.Div("event-way-in", qr.Code(nav.Absolute(events.Href(v.Key))), ui.P("", "Scan to enter or follow")))
	}
	return ui.Div("event-wall", parts...).Attr("style", "--lines:"+strconv.Itoa(lines)+";--columns:"+strconv.Itoa(len(parts)))
}
