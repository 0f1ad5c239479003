package event

import (
	"errors"
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/sound"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/p2p"
)

func gameHref(board p2p.Board) string {
	return filing.Ref{Kind: filing.Online, ID: table.ID(board.Game)}.Href()
}

// ownPlace tells the player where they stand, and what they can do about it.
func (s *screen) ownPlace(v p2p.EventView) app.UI {
	if v.Entry == p2p.NotEntered && !v.Over {
		return s.entryForm(v)
	}
	var purpose string
	var main, leave app.UI
	board, plays := v.OwnBoard()
	playing := plays && board.Basis == p2p.BoardInPlay
	switch {
	case playing:
		purpose, main = "board", ui.Link("button primary", "Go to your board", gameHref(board))
	case v.Entry == p2p.Withdrawn && !v.Over:
		purpose, main = "again", ui.Button("primary", "Enter again", s.enter)
	}
	if (v.Entry == p2p.Entered || v.Entry == p2p.Entering) && !v.Over && (v.CanPair || len(v.Rounds) == 0) {
		detail := "You are paired no more, and your results stand. You can enter again." + ui.Class(playing, "Finish or resign your present game.")
		purpose, leave = purpose+"leave", ui.Button("quiet small danger", "Withdraw", s.confirm("Withdraw from the event?", detail, "Yes, withdraw", s.event.Withdraw))
	}
	return ui.Div("card event-own", ui.P("", narrate.OwnPlace(v)).Role("status"), ui.Guarded("row", purpose, main, leave))
}

func (s *screen) entryForm(v p2p.EventView) app.UI {
	if v.Full || len(v.Rounds) > 0 && v.Plan.Format == p2p.Swiss && len(v.Rounds) == v.Plan.Rounds {
		return ui.Notice(ui.Info, ui.Pick(v.Full, "The event is full.", "The last round has begun.")+" You can follow it here.")
	}
	field := ui.Input("Your name", s.name, func(_ app.Context, text string) { s.name = text }).Attr("maxlength", settings.MaxName).Attr("enterkeyhint", "go")
	return ui.On(ui.El("form", "card stack", ui.Labelled("Your name", field),
		ui.Button(ui.Pick(v.Organising, "", "primary big"), ui.Pick(v.Organising, "Play too", "Enter the event"), s.enter).Attr("disabled", s.busy),
		ui.When(len(v.Rounds) > 0, ui.P("hint", "You play from the next round on."))),
		"submit", func(ctx app.Context, submit app.Event) {
			submit.PreventDefault()
			s.enter(ctx)
		})
}

func (s *screen) enter(ctx app.Context) {
	if strings.TrimSpace(s.name) == "" && s.event.View().Entry == p2p.NotEntered {
		s.refusal = errors.New("give a name, so that the others find you in the standings")
		return
	}
	sound.Wake() // while the press still allows it, for the ring when a round starts
	settings.Update(func(next *settings.Settings) { next.Name = s.name })
	event := s.event
	s.work(func() error { return event.Enter(settings.Get().Name) })(ctx)
}
