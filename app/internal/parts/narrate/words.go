// Package narrate puts the engine's events and outcomes into plain English, for
// the screen and for screen readers. It knows no rules and touches nothing.
package narrate

import (
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"sealedmove/engine"
)

// OwnKingQuestion is asked before a move that captures the mover's own king.
const OwnKingQuestion = "Capturing your own king loses the game. Go on?"

// Capital returns the text with its first letter in upper case.
func Capital(text string) string { return mapFirst(text, unicode.ToUpper) }

// Lower returns the text with its first letter in lower case.
func Lower(text string) string { return mapFirst(text, unicode.ToLower) }

func mapFirst(text string, change func(rune) rune) string {
	letter, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(change(letter)) + text[size:]
}

// Sentence gives a text, such as an error's, a capital and a full stop.
func Sentence(text string) string {
	if text == "" || strings.ContainsAny(text[len(text)-1:], ".?!") {
		return Capital(text)
	}
	return Capital(text) + "."
}

// Count returns "1 soldier" or "2 soldiers".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Seat returns a seat's colour as a name: "White".
func Seat(variant *engine.Variant, seat engine.Seat) string { return Capital(variant.SeatName(seat)) }

// Seats returns "Red, Blue and Green".
func Seats(variant *engine.Variant, seats engine.SeatSet) string {
	var names []string
	for seat := range seats.All() {
		names = append(names, Seat(variant, seat))
	}
	return list(names, " and ")
}

// Piece returns "white knight".
func Piece(variant *engine.Variant, piece engine.Piece) string {
	return variant.SeatName(piece.Seat()) + " " + variant.PieceName(piece)
}

func list(items []string, and string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + and + items[len(items)-1]
}

// Clock describes a time control: "5 min + 3 s a move".
func Clock(control engine.TimeControl) string {
	base := Span(control.Base)
	switch control.Method {
	case engine.NoClock:
		return "No clock"
	case engine.Regular:
		return base + ", regular clock"
	case engine.Delay:
		return base + ", " + Span(control.Bonus) + " delay"
	case engine.Increment:
		return base + " + " + Span(control.Bonus) + " a move"
	default:
		return base
	}
}

// Span words a length of time: "45 s", "2.5 min".
func Span(length time.Duration) string {
	if length >= day && length%day == 0 {
		return Count(int(length/day), "day")
	}
	if length >= time.Minute && length%(30*time.Second) == 0 {
		return strconv.FormatFloat(length.Minutes(), 'f', -1, 64) + " min"
	}
	return strconv.FormatFloat(length.Seconds(), 'f', -1, 64) + " s"
}

// ending words a reason for a win, after "White wins", and for a draw.
type ending struct{ win, draw string }

var endings = map[engine.Reason]ending{
	engine.KingLost:             {"with the last king on the board", "the last kings fell in the same round"},
	engine.Checkmate:            {"by checkmate", "both sides lost in the same round, by checkmate"},
	engine.Stalemate:            {"by stalemate: the other side has no legal move", "stalemate leaves no legal move"},
	engine.BareKing:             {"against a bare king", "both sides have only their kings"},
	engine.Campmate:             {"by campmate: the king reached the far rank", "both kings reached the far rank in the same round"},
	engine.InsufficientMaterial: {"", "too little material is left to win"},
	engine.Repetition:           {"by repetition: the other side brought the position about a third time", "the same position stood three times"},
	engine.PerpetualCheck:       {"because perpetual check loses", ""},
	engine.FiftyMoves:           {"", "fifty moves passed with no capture and no pawn move"},
	engine.Timeout:              {"on time", "the clocks ran out together"},
	engine.Resignation:          {"by resignation", "the players resigned in the same round"},
	engine.Abandonment:          {"by abandonment", "the players left the game"},
	engine.Forfeit:              {"by forfeit", "the players forfeited in the same round"},
	engine.Agreement:            {"", "the players agreed to it"},
	engine.Unstated:             {"for a reason that the record does not give", "the record gives no reason"},
}

// endingsAmongFour replace those that speak of two sides. Among four, the winner need not be the one who gave mate.
var endingsAmongFour = map[engine.Reason]ending{
	engine.Checkmate: {"as the last player left, after a checkmate", "the last players lost in the same round, by checkmate"},
	engine.Stalemate: {"as the last player left, after a stalemate", "stalemate leaves no legal move"},
	engine.BareKing:  {"as the last player with more than a king", "the last players have only their kings"},
}

// Outcome says who won and why, or "" while the game goes on.
func Outcome(variant *engine.Variant, outcome engine.Outcome) string {
	ending, reworded := endingsAmongFour[outcome.Reason]
	if !reworded || variant.Seats() == 2 {
		ending = endings[outcome.Reason]
	}
	switch {
	case !outcome.Over():
		return ""
	case !outcome.Draw():
		return Seats(variant, outcome.Winners) + " wins " + ending.win + "."
	case variant.Seats() > 2:
		return "A draw for " + Seats(variant, outcome.Winners) + ": " + ending.draw + "."
	default:
		return "A draw: " + ending.draw + "."
	}
}
