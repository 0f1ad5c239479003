package narrate

import (
	"slices"

	"sealedmove/app/internal/data/table"
)

// The words of giving up a game that has not begun.
const (
	CancelLabel    = "Cancel this game"
	CancelQuestion = "It has not begun, so nobody loses."
)

// Act returns the label of an act's button, and the question to ask first, if any.
func Act(state table.State, act table.Act) (label, question string) {
	switch act {
	case table.Undo:
		return "Undo", undoQuestion(state)
	case table.Hint:
		return "Hint", ""
	case table.Draw:
		return draw(state)
	case table.Resign:
		if state.Shared {
			return "Resign", "Resign this game for " + Seat(state.Variant(), state.Me) + "?"
		}
		return "Resign", "Resign this game?" + voidNote(state)
	case table.Cancel:
		return CancelLabel, CancelQuestion
	case table.TakeDevice:
		return Seat(state.Variant(), state.Next) + " is ready", ""
	case table.MakeClaim:
		if playsOn(state) {
			return "Play on without them", ""
		}
		if state.Voidable {
			return "Call it off", ""
		}
		return "Claim the game", ""
	case table.Retry:
		return "Try again", ""
	case table.Rematch:
		return rematch(state), ""
	case table.Grant:
		return "Give more time", "Give those you are waiting for another " + Count(int(state.Days), "day") + "?"
	case table.SaveRecord:
		return "Save record", ""
	default:
		return "Reconnect by codes", ""
	}
}

func voidNote(state table.State) string {
	if !state.Voidable {
		return ""
	}
	return " Until you have both moved, that makes it void, and nobody loses."
}

func undoQuestion(state table.State) string {
	switch {
	case !state.Shared:
		return ""
	case slices.ContainsFunc(state.Seats[:], table.Seat.HasSealed):
		return "Take back what has been sealed in this round?"
	}
	return "Take back the last move?"
}

func draw(state table.State) (label, question string) {
	switch {
	case state.Shared:
		return "Agree a draw", "Do all players agree to a draw?"
	case !state.Mine().DrawOffer && state.Others(table.Seat.OffersDraw) != 0:
		return "Agree to a draw", "Agree to a draw?"
	}
	if state.Days > 0 {
		return "Offer a draw", "Offer a draw? The offer stands until it is answered by a move."
	}
	return "Offer a draw", "Offer a draw? The offer stands for this round."
}

func rematch(state table.State) string {
	switch {
	case state.Mine().RematchOffer:
		return "Rematch offered"
	case state.Others(table.Seat.WantsRematch) != 0:
		return "Accept rematch"
	}
	return "Rematch"
}

// playsOn reports whether the game would go on after the table's claim.
func playsOn(state table.State) bool {
	return (state.Game.Position().Alive() &^ state.Claim.Seats).Count() > 1
}
