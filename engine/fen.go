package engine

import (
	"strconv"
	"strings"

	"sealedmove/engine/internal/core"
)

// castlingLetters follows the order of core.Layout.Castles.
const castlingLetters = "KQkq"

// String returns the position's text: FEN, with the changes that docs/engine.md lists.
func (p Position) String() string {
	g := p.grid()
	if g.Rules == nil {
		return ""
	}
	side := "*"
	if !g.Rules.Simultaneous {
		side = "wb"[g.Turn : g.Turn+1]
	}
	fields := []string{
		p.Variant().boardText(g), side, castlingText(g), squaresText(g.EnPassant[:]),
		strconv.Itoa(int(g.Quiet)), strconv.Itoa(int(g.Number)),
	}
	if g.Rules.Resting {
		fields = append(fields, squaresText(g.Resting[:]))
	}
	return strings.Join(fields, " ")
}

func castlingText(g *core.Grid) string {
	if g.Rules.Wide() || g.Castling == 0 {
		return squaresText(castlingRooks(g.Rules.Layout, g.Castling))
	}
	var letters []byte
	for i := range len(castlingLetters) {
		if g.Castling&core.RightOf(Seat(i/2), i%2) != 0 {
			letters = append(letters, castlingLetters[i])
		}
	}
	return string(letters)
}

func squaresText(squares []Square) (text string) {
	for _, s := range sortedSquares(squares) {
		text += s.String()
	}
	if text == "" {
		return "-"
	}
	return text
}
