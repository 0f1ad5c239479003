package engine

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sealedmove/engine/internal/core"
)

// maxPositionText is well above the longest position, a full four-seat board.
const maxPositionText = 1024

// The names of the two counters, as refusals give them.
const (
	quietField  = "quiet count"
	numberField = "move number"
)

// The places of a position's fields.
const (
	boardAt = iota
	sideAt
	castlingAt
	enPassantAt
	quietAt
	numberAt
	restingAt
	fieldCount
)

var defaultFields = [fieldCount]string{"", "w", "-", "-", "0", "1", "-"}

// ParsePosition reads and validates a position's text: what String writes, or EPD, Shredder-FEN,
// X-FEN or FEN4. Missing fields take their defaults. PositionWarnings says what it left out.
func (v *Variant) ParsePosition(text string) (Position, error) {
	position, _, err := v.readPosition(text)
	return position, err
}

// PositionWarnings returns whole sentences for a player, about what a position's text asks for and
// ParsePosition leaves out because the game does not have it, such as Chess960 castling.
func (v *Variant) PositionWarnings(text string) []string {
	_, warnings, _ := v.readPosition(text)
	return warnings
}

// GamesFitting returns the games in which a text is a valid position. It is empty if the text is no
// position. The likeliest come first: a game that keeps the text's resting pieces, and then those
// that its armies are known from, which is Synochess for the Dynasty and Guess Chess for four.
func GamesFitting(text string) []*Variant {
	var resting, known, rest []*Variant
	for _, v := range variants {
		switch p, err := v.ParsePosition(text); {
		case err != nil:
		case p.grid().Resting != core.NoneResting:
			resting = append(resting, v)
		case v.plain == v || v.rules.Wide() && v.rules.NoCheck:
			known = append(known, v)
		default:
			rest = append(rest, v)
		}
	}
	return slices.Concat(resting, known, rest)
}

func (v *Variant) readPosition(text string) (Position, []string, error) {
	if len(text) > maxPositionText {
		return Position{}, nil, Refusal{Fault: PositionTooLong}
	}
	text = tidyPosition(text)
	read := v.readFEN
	if isFEN4(text) {
		read = v.readFEN4
	}
	setup, warnings, err := read(text)
	if err != nil {
		return Position{}, nil, err
	}
	position, err := v.Position(setup)
	if err != nil {
		return Position{}, nil, err
	}
	return position, warnings, nil
}

// tidyPosition undoes what copying does to a position: a byte order mark, quotes around it, typeset
// dashes, and the underscores of a web address.
func tidyPosition(text string) string {
	text = strings.TrimSpace(strings.TrimPrefix(text, "\uFEFF"))
	if len(text) > 1 && text[0] == '"' && text[len(text)-1] == '"' {
		text = text[1 : len(text)-1]
	}
	if !strings.Contains(text, " ") {
		text = strings.ReplaceAll(text, "_", " ")
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "–", "-"), "—", "-")
}

func (v *Variant) readFEN(text string) (s Setup, warnings []string, err error) {
	fields, err := positionFields(text)
	if err != nil {
		return s, nil, err
	}
	s.Pieces = map[Square]Piece{}
	var errs [fieldCount]error
	errs[boardAt] = v.parseBoard(fields[boardAt], &s)
	s.Turn, errs[sideAt] = v.parseSide(fields[sideAt])
	s.Castling, warnings, errs[castlingAt] = v.parseCastling(fields[castlingAt], s.Pieces)
	s.EnPassant, errs[enPassantAt] = parseSquares("en passant", fields[enPassantAt])
	s.Quiet, errs[quietAt] = parseCount(quietField, fields[quietAt])
	s.Number, errs[numberAt] = parseCount(numberField, fields[numberAt])
	s.Resting, errs[restingAt] = parseSquares("resting", fields[restingAt])
	return s, warnings, cmp.Or(errs[:]...)
}

// positionFields returns all fields, with defaults for those that are missing or only stand-ins.
func positionFields(text string) ([fieldCount]string, error) {
	fields := defaultFields
	given, operations := cutOperations(text)
	switch {
	case len(given) == 0:
		return fields, Refusal{Fault: PositionEmpty}
	case hasSecondBoard(text):
		return fields, Refusal{Fault: SeveralPositions}
	case len(given) > fieldCount:
		return fields, Refusal{Fault: TooManyFields}
	}
	for at, field := range given {
		if isCounter := at == quietAt || at == numberAt; !isCounter || !isStandIn(field) {
			fields[at] = field
		}
	}
	fields[quietAt] = cmp.Or(operand(operations, "hmvc"), fields[quietAt])
	fields[numberAt] = cmp.Or(operand(operations, "fmvn"), fields[numberAt])
	return fields, nil
}

// hasSecondBoard finds a further position on a later line, where it would pass for an operation.
func hasSecondBoard(text string) bool {
	const slashes = 7
	lineEnd := strings.IndexAny(text, "\r\n")
	return lineEnd >= 0 && strings.Count(text[:lineEnd], "/") >= slashes &&
		slices.ContainsFunc(strings.Fields(text[lineEnd:]), func(word string) bool { return strings.Count(word, "/") >= slashes })
}

// isStandIn reports whether a field says that a counter is not known: "-", "?", "x", "NaN" and the like.
func isStandIn(field string) bool {
	switch strings.ToLower(strings.Trim(field, "-?*_.")) {
	case "", "x", "y", "n", "m", "na", "n/a", "nan", "nil", "null", "none", "undefined", "unknown":
		return true
	}
	return false
}

func (v *Variant) parseSide(text string) (Seat, error) {
	switch {
	case text == "b", text == "B":
		return core.Black, nil
	case text == "w", text == "W", text == "*" && v.Simultaneous():
		return core.White, nil
	}
	return 0, Refusal{Fault: BadSideText, variant: v, input: text}
}

func parseSquares(field, text string) (squares []Square, err error) {
	if text == "-" {
		return nil, nil
	}
	for rest := text; rest != ""; {
		var s Square
		if s, rest = core.CutSquare(rest); s == NoSquare {
			return nil, Refusal{Fault: BadSquaresText, input: text, details: [2]string{field}}
		}
		squares = append(squares, s)
	}
	return squares, nil
}

func parseCount(field, text string) (int, error) {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0, Refusal{Fault: BadCountText, input: text, details: [2]string{field}}
	}
	return int(n), nil
}
