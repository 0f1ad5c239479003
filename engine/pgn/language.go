package pgn

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"sealedmove/engine"
)

// Piece letters of other languages are refused, not translated: one letter is a different piece
// from language to language, and nothing in a file says which it is written in.

const englishLetters = "piece letters must be English (K, Q, R, B, N)"

// otherMeanings lists what the English letters stand for elsewhere: R is the king in French, Spanish
// and Italian and the knight in Finnish, K is the rook in Turkish and the knight in Indonesian, B the
// rook in Hungarian, and N the bishop in Romanian.
var otherMeanings = map[byte]string{'R': "KN", 'K': "RN", 'B': "R", 'N': "B"}

// checkPawnLetter refuses a move that is a knight's in Dutch, even if a pawn can make it too.
func checkPawnLetter(position engine.Position, seat engine.Seat, move string) error {
	if move[0] != 'P' && move[0] != 'p' {
		return nil
	}
	if _, err := position.ParseSAN(seat, "N"+move[1:]); err != nil && !errors.Is(err, engine.AmbiguousMove) {
		return nil
	}
	return errors.New(englishLetters + ": P is the knight in Dutch, and a pawn's move needs no letter")
}

// foreignLetters names the first move with a letter that is no piece of the game. It looks at all
// moves, because an earlier one may fail first, with a letter that English has too.
func (d *draft) foreignLetters(v *engine.Variant) error {
	known := engine.Pawn.Letter()
	for seat := range engine.Seat(v.Seats()) {
		for _, role := range v.Army(seat) {
			known += role.Letter()
		}
	}
	for _, it := range d.items {
		if it.kind == moveItem && hasForeignLetter(it.text, known) {
			return errors.New(englishLetters + ", but this game has " + strconv.Quote(clip(it.text)))
		}
	}
	return nil
}

func hasForeignLetter(move, known string) bool {
	otherAlphabet := func(char rune) bool { return char >= utf8.RuneSelf && unicode.IsLetter(char) }
	if strings.ContainsFunc(move, otherAlphabet) {
		return strings.ContainsAny(move, digits)
	}
	const longest = len("Qa10xn10=Q")
	unknown := func(char byte) bool { return char >= 'A' && char <= 'Z' && !strings.Contains(known, string(char)) }
	last := len(move) - 1
	return len(move) <= longest && namesSquare(move) && (unknown(move[0]) || unknown(move[last]))
}

// mayBeForeign reports whether an illegal move is legal with its letter read in another language,
// and nothing else in the game speaks against that language.
func (d *draft) mayBeForeign(position engine.Position, seat engine.Seat, move string) bool {
	for _, letter := range otherMeanings[move[0]] {
		inEnglish := func(it item) bool { return it.kind == moveItem && (it.text[0] == 'Q' || rune(it.text[0]) == letter) }
		if _, err := position.ParseSAN(seat, string(letter)+move[1:]); err == nil && !slices.ContainsFunc(d.items, inEnglish) {
			return true
		}
	}
	return false
}
