package board

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

var promotionOrder = [...]engine.Role{engine.Queen, engine.Knight, engine.Rook, engine.Bishop}

// question draws what the board must know before it can report a move.
func (b *Board) question(shape layout) app.UI {
	if b.selection.asking == noQuestion {
		return nil
	}
	view, target := b.Scene, b.selection.target
	victim := view.Pieces[target]
	var box app.HTMLElem
	switch b.selection.asking {
	case whichPromotion:
		box = b.promotions()
	case selectOrCapture:
		name := view.Variant.PieceName(victim)
		box = prompt("Your own "+name+" on "+target.String(),
			b.reply("primary", "Select the "+name, func() answer { return b.selection.pick(view, grip{victim, target}) }),
			b.reply("", "Capture it with the "+view.Variant.PieceName(b.selection.grip.piece), func() answer { return b.selection.drop(view, target) }))
	default:
		box = prompt(narrate.OwnKingQuestion,
			b.reply("primary", "Keep my king", b.dismiss),
			b.reply("danger", "Capture my king", func() answer { return b.selection.confirm(view, target) }))
	}
	at := shape.centre(target)
	return ui.Div("board-question"+ui.Class(at.y > float64(shape.size)/2, " low"),
		ui.Div("board-veil").On("pointerdown", b.onVeil), box.Role("dialog"),
	).Attr("style", at.css("")).On("keydown", b.onQuestionKey)
}

func prompt(text string, replies ...app.UI) app.HTMLElem {
	return ui.Div("board-prompt", ui.P("", text), ui.Div("", replies...)).Aria("label", text)
}

// promotions lines the pieces up from the promotion square towards the middle.
func (b *Board) promotions() app.HTMLElem {
	var buttons []app.UI
	for _, role := range promotionOrder {
		for _, choice := range b.selection.choicesTo(b.Scene, b.selection.target) {
			if choice.Move.Promotion() != role {
				continue
			}
			piece := engine.NewPiece(choice.Seat, role)
			button := b.reply("", "", func() answer { return b.selection.enter(choice.Move) })
			buttons = append(buttons, button.Aria("label", narrate.Capital(b.Scene.Variant.PieceName(piece))).Body(Art(b.Scene.Variant, piece)))
		}
	}
	return ui.Div("board-promotions", buttons...).Aria("label", "Promote to")
}

func (b *Board) reply(class, label string, decide func() answer) app.HTMLElem {
	return ui.Button(class, label, func(ctx app.Context) {
		if b.selection.asking != noQuestion {
			b.focus(".board-grid")
			b.report(ctx, decide())
			b.resume()
		}
	})
}

func (b *Board) dismiss() answer {
	b.selection.clear()
	return answer{}
}

func (b *Board) onVeil(app.Context, app.Event) { b.dismiss() }

func (b *Board) onQuestionKey(_ app.Context, event app.Event) {
	if event.Get("key").String() == "Escape" {
		event.Call("stopPropagation")
		b.dismiss()
		b.focus(".board-grid")
	}
}
