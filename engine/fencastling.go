package engine

import (
	"slices"
	"strings"

	"sealedmove/engine/internal/core"
)

// fileLetters name a castling rook by its file, White's and then Black's, as Shredder-FEN and X-FEN do.
const fileLetters = "ABCDEFGHabcdefgh"

// parseCastling returns the rooks that the field lets castle. A right that holds only in Chess960
// gets a warning if it is written as KQkq, where it may be a stale one, and is refused if it names a file.
func (v *Variant) parseCastling(text string, pieces map[Square]Piece) (rooks []Square, warnings []string, err error) {
	if v.rules.Wide() || text == "-" {
		rooks, err = parseSquares("castling", text)
		return rooks, nil, err
	}
	for _, letter := range text {
		seat, candidates := v.rooksMeant(letter, pieces)
		side := strings.IndexRune(castlingLetters, letter)
		if side < 0 && !strings.ContainsRune(fileLetters, letter) {
			return nil, nil, Refusal{Fault: BadCastlingText, input: text}
		}
		home := slices.IndexFunc(v.rules.Castles[seat][:], func(c core.Castle) bool {
			return pieces[c.King] == NewPiece(seat, King) && slices.Contains(candidates, c.Rook)
		})
		switch {
		case home >= 0:
			rooks = append(rooks, v.rules.Castles[seat][home].Rook)
		case len(candidates) == 0, v.isDynasty(seat): // impossible under any rules
		case side < 0:
			return nil, nil, Refusal{Fault: Chess960Castling, variant: v, input: text}
		default:
			warnings = []string{"The castling rights " + text + " need Chess960 castling, which " + v.Name +
				" does not have. Only a king and a rook on their usual squares keep their right."}
		}
	}
	return rooks, warnings, nil
}

// rooksMeant returns the rooks that a letter of the castling field can mean in Chess960: those on
// its side of the king, or on its file, with both on their back rank.
func (v *Variant) rooksMeant(letter rune, pieces map[Square]Piece) (seat Seat, rooks []Square) {
	if letter >= 'a' {
		seat, letter = 1, letter-'a'+'A'
	}
	rank := v.rules.Castles[seat][0].King.Rank()
	for king := 1; king < v.Size()-1; king++ {
		if pieces[SquareAt(king, rank)] != NewPiece(seat, King) {
			continue
		}
		for file := range v.Size() {
			meant := letter == 'K' && file > king || letter == 'Q' && file < king || letter == rune('A'+file)
			if square := SquareAt(file, rank); meant && pieces[square] == NewPiece(seat, Rook) {
				rooks = append(rooks, square)
			}
		}
	}
	return seat, rooks
}
