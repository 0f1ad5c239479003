package board

import (
	"math"
	"strconv"

	"sealedmove/engine"
)

// point is a place on the drawn board, in squares from its top left corner.
type point struct{ x, y float64 }

// layout maps squares to the screen for one seat's point of view.
type layout struct {
	variant *engine.Variant
	size    int
	turns   int // quarter turns that bring the bottom seat down
}

func layoutOf(view Scene) layout {
	return layout{view.Variant, view.Variant.Size(), int(view.Bottom) * 4 / view.Variant.Seats()}
}

// place returns the column and row in which a square is drawn.
func (l layout) place(square engine.Square) (column, row int) {
	column, row = square.File(), l.size-1-square.Rank()
	for range l.turns {
		column, row = row, l.size-1-column
	}
	return column, row
}

// square is the inverse of place. Off the board it returns engine.NoSquare.
func (l layout) square(column, row int) engine.Square {
	if column < 0 || row < 0 || column >= l.size || row >= l.size {
		return engine.NoSquare
	}
	for range l.turns {
		column, row = l.size-1-row, column
	}
	square := engine.SquareAt(column, l.size-1-row)
	if !l.variant.OnBoard(square) {
		return engine.NoSquare
	}
	return square
}

func (l layout) under(p point) engine.Square {
	if !(p.x >= 0 && p.y >= 0 && p.x < float64(l.size) && p.y < float64(l.size)) {
		return engine.NoSquare
	}
	return l.square(int(p.x), int(p.y))
}

func (l layout) centre(square engine.Square) point {
	column, row := l.place(square)
	return point{float64(column) + 0.5, float64(row) + 0.5}
}

// edgeLabels returns the coordinates that a square carries at its left and its
// lower edge, where it has no neighbour on that side.
func (l layout) edgeLabels(column, row int) (left, below string) {
	name := l.square(column, row).String()
	across, along := name[1:], name[:1]
	if l.turns%2 == 1 {
		across, along = along, across
	}
	if l.square(column-1, row) == engine.NoSquare {
		left = across
	}
	if l.square(column, row+1) == engine.NoSquare {
		below = along
	}
	return left, below
}

func (p point) distance(to point) float64 { return math.Hypot(to.x-p.x, to.y-p.y) }

// css declares the point as the custom properties --NAMEx and --NAMEy.
func (p point) css(name string) string {
	return "--" + name + "x:" + decimal(p.x) + ";--" + name + "y:" + decimal(p.y) + ";"
}

func decimal(value float64) string {
	return strconv.FormatFloat(math.Round(value*1000)/1000, 'f', -1, 64)
}
