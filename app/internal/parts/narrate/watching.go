package narrate

import (
	"sealedmove/app/internal/data/table"
)

// watchersPrompt says what a watched game waits for.
func watchersPrompt(state table.State) string {
	thinking, sealed := state.Others(table.Seat.IsThinking), state.Others(table.Seat.HasSealed)
	switch {
	case thinking == 0 && state.Days > 0:
		return "The round shows once every player has seen it."
	case thinking == 0:
		return "Revealing…"
	case sealed == 0:
		return subject(state, thinking, "is", "are") + " thinking."
	}
	return subject(state, sealed, "has", "have") + " sealed. Waiting for " + Seats(state.Variant(), thinking) + "."
}

// Standing says in a few words how a watched game stands, for a board among many.
func Standing(state table.State) string {
	switch {
	case state.Phase == table.Off:
		return "Broken link"
	case len(state.Troubles) > 0:
		return "Not connected"
	case state.Delivery == table.Checking:
		return "Connecting…"
	case state.Phase == table.Gathering || state.Phase == table.Starting:
		return "Not begun"
	case state.Result == nil:
		return Length(state.Game)
	case state.Result.Standing == table.Disputed:
		return "Disputed"
	case state.Result.Outcome.Draw():
		return "Draw"
	case state.Result.Standing == table.Claimed:
		return subject(state, state.Result.Outcome.Winners, "claims", "claim")
	}
	return subject(state, state.Result.Outcome.Winners, "wins", "win")
}
