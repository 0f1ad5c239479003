package online

import (
	"sealedmove/app/internal/data/table"
	"sealedmove/p2p"
)

// WatchedState returns the table of a game at which this device has no seat. It has no ID, and no Game until the view has.
func WatchedState(watched p2p.WatchView) table.State {
	view := p2p.View{Phase: watched.Phase, Terms: watched.Terms, Seats: watched.Seats, Game: watched.Game, Round: watched.Round,
		Standing: watched.Standing, Proofs: watched.Proofs, Accounts: watched.Accounts}
	state := gameStateOf(view)
	state.Watching, state.Shared = true, true
	for seat := range state.Seats {
		state.Seats[seat].Link = table.Mailed
	}
	if view.Phase == p2p.Connecting {
		state.Phase = table.Gathering
	}
	if !watched.Read {
		state.Delivery = table.Checking
	}
	if state.Phase == table.Over {
		state.Result = resultOf(view)
		state.Offer(table.SaveRecord, true)
	}
	if watched.Err != nil {
		state.Troubles = []table.Trouble{{Kind: table.HeldUp, Cause: watched.Err}}
	}
	return state
}
