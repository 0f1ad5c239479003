package board

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

// Thumbnail is a small picture of a position, for a list. It is hidden from screen readers.
type Thumbnail struct {
	app.Compo
	// Game is the id of the rules, and Position the position's text.
	Game, Position string
	Bottom         engine.Seat
}

// Render implements app.Composer.
func (t *Thumbnail) Render() app.UI { return ui.El("span", "thumbnail").Aria("hidden", true) }

// OnMount implements app.Mounter.
func (t *Thumbnail) OnMount(ctx app.Context) { t.OnUpdate(ctx) }

// OnUpdate writes the pieces as one piece of markup, since a list has dozens of these and an element for each piece is slow.
// Only the engine's own names and numbers go into it.
func (t *Thumbnail) OnUpdate(app.Context) {
	variant, err := engine.VariantByID(t.Game)
	if err != nil {
		return
	}
	position, err := variant.ParsePosition(t.Position)
	if err != nil {
		return
	}
	shape := layoutOf(Scene{Variant: variant, Bottom: t.Bottom})
	var markup strings.Builder
	for n := range shape.size * shape.size {
		square := engine.SquareAt(n%shape.size, n/shape.size)
		if piece := position.PieceAt(square); piece != engine.NoPiece {
			column, row := shape.place(square)
			markup.WriteString(`<i class="` + artClass(variant, piece) + `" style="` + point{float64(column), float64(row)}.css("") + `"></i>`)
		}
	}
	t.JSValue().Set("innerHTML", markup.String())
	t.JSValue().Get("dataset").Set("size", shape.size)
}
