package board

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

// Art draws one piece, as wide as its parent. It is hidden from screen readers.
func Art(variant *engine.Variant, piece engine.Piece) app.HTMLElem {
	return ui.El("span", artClass(variant, piece))
}

func artClass(variant *engine.Variant, piece engine.Piece) string {
	shape := variant.PieceName(piece)
	if piece.Role() == engine.King && slices.Contains(variant.Army(piece.Seat()), engine.Advisor) {
		shape = "emperor" // the Dynasty's king
	}
	return "piece seat-" + variant.SeatName(piece.Seat()) + " role-" + shape
}

// emblems are the places, in each family's armies, of the two pieces that stand for it.
var emblems = [][2]int{{4, 4}, {1, 0}, {2, 3}, {1, 3}}

// Emblem draws the sign of a game's family, in the game's own armies. It is nil for classical chess,
// which the four families only build on.
func Emblem(variant *engine.Variant) app.UI {
	firsts := slices.CompactFunc(engine.Variants(), func(a, b *engine.Variant) bool { return a.Family == b.Family })
	family := slices.IndexFunc(firsts, func(first *engine.Variant) bool { return first.Family == variant.Family })
	if family >= len(emblems) {
		return nil
	}
	var pieces []app.UI
	for seat, place := range emblems[family] {
		side := engine.Seat(seat)
		pieces = append(pieces, Art(variant, engine.NewPiece(side, variant.Army(side)[place])))
	}
	return ui.El("span", "emblem", pieces...)
}
