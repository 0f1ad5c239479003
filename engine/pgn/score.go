package pgn

import (
	"slices"
	"strings"

	"sealedmove/engine"
)

// score is a result as PGN writes it: each seat's points, as in "1-0" or "1/2-0-1/2-0".
type score string

const (
	undecided   score = "*"
	noPoints    score = "0-0"
	sharedPoint score = "1/2-1/2"
)

func scoreOf(v *engine.Variant, outcome engine.Outcome) score {
	if !outcome.Over() {
		return undecided
	}
	points := make([]string, v.Seats())
	for seat := range points {
		switch {
		case !outcome.Winners.Has(engine.Seat(seat)):
			points[seat] = "0"
		case outcome.Draw():
			points[seat] = "1/2"
		default:
			points[seat] = "1"
		}
	}
	return score(strings.Join(points, "-"))
}

// seatsWith returns the seats that scored these points.
func (s score) seatsWith(points string) (seats engine.SeatSet) {
	for seat, scored := range strings.Split(string(s), "-") {
		if scored == points && seat < engine.MaxSeats {
			seats = seats.With(engine.Seat(seat))
		}
	}
	return seats
}

func (s score) scorers() engine.SeatSet { return s.seatsWith("1") | s.seatsWith("1/2") }

// isIrregular reports whether a score is neither a win nor a draw, as an arbiter's 0-0 or 1/2-0.
func (s score) isIrregular() bool {
	wins, halves := s.seatsWith("1").Count(), s.seatsWith("1/2").Count()
	return s != undecided && !(wins == 1 && halves == 0) && !(wins == 0 && halves > 1)
}

// result is what a text says of a game's result. The zero result is that of a text which says nothing.
type result struct {
	score     score
	byForfeit bool
}

// signResults are the results that tournament programs write without digits, and the lone half.
var signResults = map[string]result{
	"*":   {score: undecided},
	"+/-": {"1-0", true}, "+-": {"1-0", true}, "+:-": {"1-0", true}, "+--": {"1-0", true},
	"-/+": {"0-1", true}, "-+": {"0-1", true}, "-:+": {"0-1", true}, "--+": {"0-1", true},
	"-/-": {noPoints, true}, "-:-": {noPoints, true}, "---": {noPoints, true},
	"+/+": {"1-1", true}, "+:+": {"1-1", true}, "+-+": {"1-1", true},
	"1/2": {score: sharedPoint}, "=": {score: sharedPoint}, "=-=": {score: sharedPoint}, "=:=": {score: sharedPoint}, "=/=": {score: sharedPoint},
}

// forfeitMarks follow a result, or one side's points, that was not played for. The longer come first.
var forfeitMarks = []string{"forfeit", "forfait", "default", "walkover", "kampflos", "def", "w/o", "w.o", "wo", "ff", "kl", "f", "k"}

// parseResult takes any usual spelling, also those that can mean something else among the moves.
func parseResult(word string) (result, bool) {
	const longest = 24
	if known, ok := signResults[word]; ok || len(word) > longest || !strings.ContainsAny(word, "-:") {
		return known, ok
	}
	var parsed result
	sides := strings.Split(strings.ReplaceAll(strings.ToLower(word), ":", "-"), "-")
	for i, side := range sides {
		points, marked := cutForfeitMark(side)
		parsed.byForfeit = parsed.byForfeit || marked
		switch {
		case points == "0", points == "0.0", points == "" && marked:
			sides[i] = "0"
		case points == "1", points == "1.0":
			sides[i] = "1"
		case points == "1/2", points == "0.5", points == "0,5", points == ".5":
			sides[i] = "1/2"
		default:
			return result{}, false
		}
	}
	if len(sides) != 2 && len(sides) != engine.MaxSeats {
		return result{}, false
	}
	parsed.score = score(strings.Join(sides, "-"))
	parsed.byForfeit = parsed.byForfeit || parsed.score == noPoints
	return parsed, true
}

func cutForfeitMark(text string) (rest string, marked bool) {
	for _, mark := range forfeitMarks {
		if rest, marked = strings.CutSuffix(strings.TrimRight(text, ".)"), mark); marked {
			return strings.TrimSuffix(rest, "("), true
		}
	}
	return text, false
}

// parseResultTag reads the value of a Result tag, in which spaces do not count.
func parseResultTag(value string) (result, bool) {
	const longest = 80
	if len(value) > longest {
		return result{}, false
	}
	return parseResult(typeset.Replace(strings.ReplaceAll(value, " ", "")))
}

// hasOtherMeaning reports whether a result is spelled like castling, an annotator's mark or a rule.
func hasOtherMeaning(word string) bool {
	return slices.Contains([]string{"0-0", "+/-", "+-", "+--", "-/+", "-+", "--+", "---", "=", "=/="}, word)
}

// closingResult reads a word that ends the moves wherever it stands.
func closingResult(word string) (result, bool) {
	if hasOtherMeaning(word) {
		return result{}, false
	}
	return parseResult(word)
}
