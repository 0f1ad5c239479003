package narrate

import (
	"strconv"
	"strings"

	"sealedmove/engine"
	"sealedmove/engine/pgn"
	"sealedmove/p2p"
)

const voidReason = "It ended before both players had moved, so nobody wins."

// Result says how a recorded game ended and, for an online game, how far that can be trusted.
// It is empty for a game that has not ended.
func Result(game *pgn.Game) string {
	outcome := Outcome(game.Play.Variant(), game.Outcome())
	standing, accounts := game.Standing()
	switch {
	case game.Disputed():
		outcome = "Disputed, so nobody wins."
	case standing == "void":
		outcome = "Void. " + voidReason
	case standing == "claimed" && outcome != "":
		outcome = "Claimed, not proved: " + outcome
	case (standing == "agreed" || standing == "proved") && outcome != "":
		return Capital(standing) + ": " + outcome
	default:
		return outcome
	}
	return strings.Join(append([]string{outcome}, accounts...), " ")
}

var standings = map[p2p.Standing]string{
	p2p.Agreed:   " The players countersigned the result.",
	p2p.Claimed:  " The result is only claimed: nobody can prove that a player was gone or out of time.",
	p2p.Void:     " The game is void.",
	p2p.Disputed: " The players dispute the result, so nobody wins.",
}

// Finding words what a sound record shows.
func Finding(verified p2p.Verified) string {
	text := "Every seal, signature and move is sound."
	if len(verified.Proofs) > 0 {
		text = "Every signature is sound."
	}
	for _, proof := range verified.Proofs {
		text += " In round " + strconv.Itoa(proof.Round) + ", " + Seat(verified.Game.Variant(), proof.Seat) + " " + proof.Cause + "."
	}
	if verified.Corrected {
		text += " An earlier version of Sealed Move gave this game a wrong result, which is corrected."
	}
	return text + standings[verified.Standing]
}

// Length counts the rounds or moves of a game. A resignation or a flag is none.
func Length(game *engine.Game) string {
	played, last := 0, 0
	for _, step := range game.Steps() {
		if number := step.Before.Number(); step.Moves != (engine.Round{}) && number != last {
			played, last = played+1, number
		}
	}
	if game.Variant().Simultaneous() {
		return Count(played, "round")
	}
	return Count(played, "move")
}
