package play

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

const (
	typedSelector = ".play-typed input"
	// longestTypedMove is far more than any move needs.
	longestTypedMove = 24
)

// typedField takes a move as text. It is out of sight until it has the focus,
// unless the player wants it always.
//
// A typed move is a secret. The attributes ask the browser and the keyboard not to learn or offer it,
// and the next player gets a new field, which has no history to undo.
func (e *entry) typedField() app.UI {
	field := ui.Verbatim(ui.Input("Type a move", e.typed, func(_ app.Context, text string) { e.typed = text })).
		Attr("placeholder", "Type a move: e4, Nf3, e2e4").Attr("maxlength", longestTypedMove).Attr("enterkeyhint", "go").
		Attr("writingsuggestions", "false").
		On("keydown", e.onFieldKey)
	// go-app replaces an element whose tag changes.
	holder := ui.El([]string{"div", "span"}[e.wipes%2], "play-field", field)
	return ui.El("form", "play-typed"+ui.Class(settings.Get().TypedMoves, "always"), holder).Attr("autocomplete", "off").On("submit", e.onTyped)
}

func (e *entry) onFieldKey(ctx app.Context, event app.Event) {
	if event.Get("key").String() == "Escape" {
		e.unchoose(ctx)
	} else {
		ctx.PreventUpdate()
	}
}

// onTyped chooses the typed move. Enter in the empty field locks it in.
func (e *entry) onTyped(ctx app.Context, event app.Event) {
	event.PreventDefault()
	text := strings.TrimSpace(e.typed)
	e.typing = true
	e.replay.toEnd(ctx)
	position, me := e.state.Game.Position(), e.state.Me
	parse := func(text string) (engine.Move, error) { return position.ParseSAN(me, text) }
	switch {
	case e.state.Result != nil:
		return
	case e.premoving() && text != "":
		parse = e.foresight().parse
	case !e.choosing():
		e.refuse(ctx, e.prompt())
		return
	case text == "":
		e.lock()
		return
	}
	move, err := parse(text)
	e.typed = ""
	switch {
	case err != nil:
		e.refuse(ctx, narrate.Sentence(err.Error()))
	case position.PieceAt(move.To()) == engine.NewPiece(me, engine.King):
		e.controls.asking = &question{"Capture my king", narrate.OwnKingQuestion, func(ctx app.Context) { e.choose(ctx, move) }}
	default:
		e.choose(ctx, move)
	}
}
