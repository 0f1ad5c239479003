package event

import (
	"slices"
	"strconv"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
	"sealedmove/p2p"
)

// desk is the organiser's: the next step of the event, or what holds it up.
func (s *screen) desk(v p2p.EventView) app.UI {
	if !v.Organising || v.Over {
		return nil
	}
	event, next := s.event, len(v.Rounds)+1
	main := ui.Button("primary big", "Start round "+strconv.Itoa(next), s.work(func() error { return event.StartRound(next) }))
	finish := s.confirm("End the event?", "The standings become final, and no further round can be played.", "Yes, end it", event.Finish)
	early := ui.When(v.Undecided == 0, ui.Button("quiet small danger", ui.Pick(next == 1, "Call the event off", "End the event early"), finish))
	text, ready := narrate.Progress(v)+".", v.CanPair && v.Undecided == 0
	switch {
	case next > 1 && !v.CanPair:
		main, early, ready = ui.Button("primary big", "End the event", finish), nil, v.Undecided == 0
		text += ui.Class(ready, ui.Pick(v.Plan.Format == p2p.Swiss && len(v.Rounds) == v.Plan.Rounds, "It was the last.", "All who are in have met."))
	case !v.CanPair:
		text += " A round needs two."
	}
	var disputes []app.UI
	for _, round := range v.Rounds {
		for _, board := range round.Boards {
			if board.Basis == p2p.BoardDisputed {
				disputes = append(disputes, ui.Notice(ui.Warning, pairingOf(board)+" is disputed.", ui.Button("small", "Rule", s.ruleOn(board.BoardPlace))))
			}
		}
	}
	return ui.Div("card stack", ui.P("event-progress", text).Role("status"), place(disputes...),
		ui.Guarded("event-desk", strconv.Itoa(next), main.Attr("disabled", !ready || !v.Read || s.busy), early))
}

func pairingOf(board p2p.Board) string { return board.Names[0] + " – " + board.Names[1] }

// ruleOn returns the action that opens the ruling on a board.
func (s *screen) ruleOn(at p2p.BoardPlace) ui.Action {
	event := s.event
	return func(app.Context) {
		go func() {
			accounts := strings.Join(event.Accounts(at), " ")
			s.life.Later(func() {
				s.question = func(v p2p.EventView) app.UI {
					return s.ruling(v.Plan.Terms.Variant, v.Rounds[at.Round-1].Boards[at.Board-1], accounts)
				}
			})
		}()
	}
}

func (s *screen) ruling(variant *engine.Variant, board p2p.Board, accounts string) app.UI {
	if board.Signed == p2p.BoardProved {
		return ui.Dialog(pairingOf(board), s.dismiss, ui.P("", "The game has ended "+board.Score.String()+", and both players' signatures prove it."))
	}
	event := s.event
	rule := func(label string, score p2p.Score, noShow bool) app.UI {
		return ui.Button("", label, s.work(func() error { return event.Rule(board.BoardPlace, score, noShow) }))
	}
	var absent app.UI
	if seat := slices.Index(board.Came[:], false); !board.Came[0] && !board.Came[1] {
		absent = rule("Neither came", p2p.BothLose, true)
	} else if seat >= 0 {
		absent = rule(board.Names[seat]+" did not come", [...]p2p.Score{p2p.SecondWins, p2p.FirstWins}[seat], true)
	}
	return ui.Dialog(pairingOf(board), s.dismiss,
		ui.El("p", "", app.Text(narrate.BoardNote(board)+". "+ui.Pick(accounts != "", board.Names[0]+" is "+narrate.Seat(variant, 0)+". "+accounts+" ", "")), ui.Link("", "See the game", watchHref(board))),
		ui.Guarded("event-rulings", "ruling"+strconv.FormatBool(absent == nil), ui.Div("event-absent", absent),
			rule(board.Names[0]+" wins", p2p.FirstWins, false), rule(board.Names[1]+" wins", p2p.SecondWins, false),
			rule("Draw", p2p.Drawn, false), rule("Both lose", p2p.BothLose, false)),
		ui.P("hint", "You can rule again later. A game that is played to its end counts as it was played."+ui.Class(absent != nil, "One who did not come is withdrawn.")))
}
