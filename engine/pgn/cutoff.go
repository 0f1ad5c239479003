package pgn

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"sealedmove/engine"
)

// finish settles what only the end of a game's text can tell.
func (d *draft) finish() {
	d.closeWithLastWord()
	if tagged := d.tagged().score; d.closing.score != tagged && strings.HasPrefix(string(tagged), string(d.closing.score)) {
		d.closing = result{} // "1/2-1" is the start of "1/2-1/2"
	}
	// An open comment or variation that has swallowed the result is a mistake, not a cut.
	swallowed := d.lastInside != "" && score(typeset.Replace(clip(d.lastInside))) == d.tagged().score
	cut := d.unclosed() && !swallowed
	if last := len(d.items) - 1; cut && last >= 0 && errors.Is(d.items[last].err, errOpenComment) {
		d.items, d.cutIn = d.items[:last], "a comment"
	}
	switch {
	case d.depth > 0 && cut:
		d.cutIn = "a variation"
	case d.depth > 0:
		d.fail(d.depthLine, errOpenVariation)
	}
}

// closeWithLastWord takes a last word such as "0-0" or "+/-" as the result, if the tag gives the same
// forfeit or the word cannot be a move.
func (d *draft) closeWithLastWord() {
	last := d.last
	closing, isResult := parseResult(last.text)
	if !isResult || d.closing.score != "" || d.depth > 0 {
		return
	}
	onlyWord := d.moves == 1 && tagValue(d.tags, tagFEN) == ""
	noPlaceForMove := closing.score == noPoints && last.isMove && (onlyWord || last.lacksNumber)
	tagged := d.tagged()
	if !noPlaceForMove && (closing != tagged || last.isMove && last.numbered) {
		return
	}
	d.closing, d.closingLine = closing, last.line
	if last.isMove {
		d.items = slices.Delete(d.items, last.item, last.item+1)
		d.moves--
	}
}

// unclosed reports whether the header promises more than the text holds, which stops with no result.
func (d *draft) unclosed() bool {
	return d.closing.score == "" && (d.tagged().score != "" || d.plyCount() > d.moves)
}

// plyCount is the number of moves that the header gives, or 0.
func (d *draft) plyCount() int {
	count, err := strconv.ParseUint(tagValue(d.tags, tagPlyCount), 10, 31)
	if err != nil {
		return 0
	}
	return int(count)
}

// cutOffWarning returns the sentence for a game whose text stops early, and otherwise "".
func (r *replay) cutOffWarning(stated score) string {
	const start = "The text seems to be cut off: "
	d := r.draft
	tagged := d.tagged()
	switch {
	case r.fragment != "":
		return start + "it ends in the middle of " + strconv.Quote(r.fragment) + ", which is left out."
	case d.cutIn != "":
		return start + "it ends inside " + d.cutIn + ", which is left out."
	case r.seats > 0:
		return start + "it ends in the middle of a round, which is left out."
	case d.plyCount() > d.moves:
		return start + "its PlyCount tag says " + strconv.Itoa(d.plyCount()) + ", but the number of moves is " + strconv.Itoa(d.moves) + "."
	case stated != undecided && stated == r.score():
		return "" // the board shows that nothing is missing
	case tagged.byForfeit && (d.moves == 0 || d.closing.score == undecided):
		return "" // PGN has no closing word for a forfeit
	case d.unclosed(), d.closing.score == undecided && stated != undecided:
		return start + "the moves do not close with " + string(tagged.score) + ", as the Result tag says they should."
	}
	return ""
}

// isFragment reports whether a word is the start of a legal move, or of a result.
func isFragment(position engine.Position, seat engine.Seat, word string) bool {
	if strings.Trim(word, "01/2-") == "" && !isCastling(word) || word == "O" {
		return true
	}
	plain := strings.NewReplacer("x", "", "-", "", "=", "")
	word = plain.Replace(word)
	return slices.ContainsFunc(position.Legal(seat), func(m engine.Move) bool {
		long := position.PieceAt(m.From()).Role().Letter() + m.String()
		return slices.ContainsFunc([]string{position.SAN(seat, m), m.String(), long}, func(whole string) bool {
			return strings.HasPrefix(plain.Replace(whole), word)
		})
	})
}
