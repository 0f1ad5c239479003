package narrate

import (
	"slices"

	"sealedmove/engine"
)

// exits words each way in which a seat goes out.
var exits = map[engine.Reason]struct {
	told   string // after the seat's name, in a sentence
	listed string // in a move list
	label  string // beside the seat's name
	own    string // to the player, who may not have seen it coming
}{
	engine.Resignation: {"resigned", "resigns", "resigned", ""},
	engine.Timeout:     {"ran out of time", "time out", "time out", "Your time ran out."},
	engine.Forfeit:     {"forfeited", "forfeits", "forfeited", ""},
	engine.Abandonment: {"left the game", "leaves", "left", ""},
	engine.Checkmate:   {"goes out with its king checkmated", "mated", "checkmated", "Checkmate."},
	engine.Stalemate:   {"goes out with its king stalemated", "stalemate", "stalemated", "Stalemate."},
	engine.BareKing:    {"goes out with a bare king", "bare king", "bare king", "Only your king was left."},
	engine.KingLost:    {"goes out with its king lost", "king lost", "king lost", "Your king is lost."},
}

// fallen lists the seats of four that a step puts out on the board, and not by their own exit.
func fallen(step engine.Step) []engine.Exit {
	if step.Before.Variant().Seats() == 2 {
		return nil
	}
	out := slices.Clip(step.Beaten)
	for _, event := range step.Events {
		if event.Piece.Role() == engine.King && event.Kind.Removes() && event.Kind != engine.Retired {
			out = append(out, engine.Exit{Seat: event.Piece.Seat(), Reason: engine.KingLost})
		}
	}
	return out
}

// Defeats returns what a move list adds below a round of four: for each seat how it was beaten, or "".
func Defeats(step engine.Step) (texts [engine.MaxSeats]string) {
	for _, exit := range fallen(step) {
		texts[exit.Seat] = exits[exit.Reason].listed
	}
	return texts
}

// exitOf returns why a seat went out, or "" if no step put it out.
func exitOf(game *engine.Game, seat engine.Seat) engine.Reason {
	steps := game.Steps()
	for i := len(steps) - 1; i >= 0; i-- {
		if !steps[i].Before.Alive().Has(seat) {
			continue
		}
		for _, exit := range slices.Concat(steps[i].Exits, fallen(steps[i])) {
			if exit.Seat == seat {
				return exit.Reason
			}
		}
		break
	}
	return ""
}

// WhyOut says in a word or two why a seat is out of a game of four, and is "" if no round has put it out.
func WhyOut(game *engine.Game, seat engine.Seat) string {
	reason, outcome := exitOf(game, seat), game.Outcome()
	if position := game.Position(); reason == "" && outcome.Over() && position.Alive().Has(seat) && !outcome.Winners.Has(seat) {
		// The losers that end a game keep their kings.
		switch {
		case outcome.Reason != engine.Checkmate && outcome.Reason != engine.Stalemate && outcome.Reason != engine.BareKing:
		case len(position.Legal(seat)) > 0:
			reason = engine.BareKing
		case position.InCheck(seat):
			reason = engine.Checkmate
		default:
			reason = engine.Stalemate
		}
	}
	return exits[reason].label
}
