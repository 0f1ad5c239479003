package narrate

import (
	"strings"

	"sealedmove/engine/pgn"
)

// Result says how a recorded game ended and, for an online game, how far that can be trusted.
// It is empty for a game that has not ended.
func Result(game *pgn.Game) string {
	outcome := Outcome(game.Play.Variant(), game.Outcome())
	standing, accounts := game.Standing()
	switch {
	case game.Disputed():
		outcome = "Disputed, so nobody wins."
	case standing == "claimed" && outcome != "":
		outcome = "Claimed, not proved: " + outcome
	case (standing == "agreed" || standing == "proved") && outcome != "":
		return Capital(standing) + ": " + outcome
	default:
		return outcome
	}
	return strings.Join(append([]string{outcome}, accounts...), " ")
}
