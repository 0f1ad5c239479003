package engine

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"sealedmove/engine/internal/core"
)

// maxPositionText is well above the longest position, a full four-seat board.
const maxPositionText = 1024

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

// ParsePosition reads and validates a position's text. Missing fields take their defaults.
func (v *Variant) ParsePosition(text string) (Position, error) {
	if len(text) > maxPositionText {
		return Position{}, errors.New("the position is longer than " + strconv.Itoa(maxPositionText) + " characters")
	}
	fields := strings.Fields(text)
	defaults := []string{"", "w", "-", "-", "0", "1", "-"}
	switch {
	case len(fields) == 0:
		return Position{}, errors.New("the position is empty")
	case len(fields) > len(defaults):
		return Position{}, errors.New("the position has more than seven fields")
	}
	fields = append(fields, defaults[len(fields):]...)
	s := Setup{Pieces: map[Square]Piece{}}
	var errs [7]error
	errs[0] = v.parseBoard(fields[0], &s)
	s.Turn, errs[1] = v.parseSide(fields[1])
	s.Castling, errs[2] = v.parseCastling(fields[2])
	s.EnPassant, errs[3] = parseSquares("en passant", fields[3])
	s.Quiet, errs[4] = parseCount("quiet count", fields[4])
	s.Number, errs[5] = parseCount("move number", fields[5])
	s.Resting, errs[6] = parseSquares("resting", fields[6])
	if i := slices.IndexFunc(errs[:], func(err error) bool { return err != nil }); i >= 0 {
		return Position{}, errs[i]
	}
	return v.Position(s)
}

// GamesFitting returns the games in which a text is a valid position, in the order of Variants. It
// is empty if the text is no position.
func GamesFitting(text string) []*Variant {
	return slices.DeleteFunc(Variants(), func(v *Variant) bool {
		_, err := v.ParsePosition(text)
		return err != nil
	})
}

func (v *Variant) parseSide(text string) (Seat, error) {
	switch {
	case text == "b":
		return core.Black, nil
	case text == "w", text == "*" && v.Simultaneous():
		return core.White, nil
	case v.Simultaneous():
		return 0, errors.New("the side to move is " + core.Quote(text) + ", but must be *")
	}
	return 0, errors.New("the side to move is " + core.Quote(text) + ", but must be w or b")
}

func (v *Variant) parseCastling(text string) (rooks []Square, err error) {
	if v.rules.Wide() || text == "-" {
		return parseSquares("castling", text)
	}
	for _, letter := range text {
		i := strings.IndexRune(castlingLetters, letter)
		if i < 0 {
			return nil, errors.New("the castling field is " + core.Quote(text) + ", but must be - or letters of KQkq")
		}
		rooks = append(rooks, v.rules.Castles[i/2][i%2].Rook)
	}
	return rooks, nil
}

func parseSquares(field, text string) (squares []Square, err error) {
	if text == "-" {
		return nil, nil
	}
	for rest := text; rest != ""; {
		var s Square
		if s, rest = core.CutSquare(rest); s == NoSquare {
			return nil, errors.New("the " + field + " field is " + core.Quote(text) + ", but must be - or a list of squares")
		}
		squares = append(squares, s)
	}
	return squares, nil
}

func parseCount(field, text string) (int, error) {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0, errors.New("the " + field + " is " + core.Quote(text) + ", but must be a whole number in range")
	}
	return int(n), nil
}
