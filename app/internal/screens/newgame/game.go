package newgame

import (
	"net/url"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/board"
	"sealedmove/app/internal/parts/picker"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

func (s *screen) picker() app.UI {
	return picker.Picker{Choice: s.form.game, Seats: s.mode.seats(), Position: s.positionField(), OnChange: func(game picker.Choice) {
		s.form.game, s.failure, s.badLink = game, nil, nil
		if s.form.seat >= game.Game().Seats() {
			s.form.seat = randomSeat
		}
	}}.Fields()
}

func (s *screen) positionField() app.UI {
	f := &s.form
	editor, warnings := url.Values{"game": {f.variant().ID}}, f.variant().PositionWarnings(f.given())
	if position, err := f.variant().ParsePosition(f.given()); err == nil {
		editor.Set("position", f.given())
		warnings = append(warnings, picker.Beaten(position)...)
	}
	return ui.Div("newgame-position",
		ui.Verbatim(ui.Input("Position", f.position, func(_ app.Context, text string) { f.position = text })).Attr("placeholder", "Paste a position (FEN)"),
		ui.Div("", ui.Warnings(warnings)),
		ui.Link("small", "Set it up in the editor", "#/editor?"+editor.Encode()))
}

// sampleShuffle is the shuffled start that stands for all of them, since the real one is drawn as the game begins.
const sampleShuffle = 300

func (s *screen) preview() app.UI {
	start, err := s.form.start()
	if err != nil {
		start = s.form.variant().Start()
	}
	shuffled := s.form.game.Start() == picker.Shuffled
	if shuffled {
		start = s.form.variant().Shuffled(sampleShuffle)
	}
	view := board.Show(start)
	view.Bottom, view.Label = engine.Seat(max(s.form.seat, 0)), "The starting position"
	return ui.Div("newgame-preview"+ui.Class(s.form.given() != "", "custom"), &board.Board{Scene: view},
		ui.When(shuffled, ui.P("hint", "One of 960 starts. Yours is drawn as the game begins.")))
}
