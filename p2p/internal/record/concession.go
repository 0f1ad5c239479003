package record

import (
	"slices"

	"sealedmove/engine"
	"sealedmove/p2p/internal/wire"
)

// A concession is how a seat resigns once it has committed, when a resignation would be a second
// action. It counts as a resignation if that ends the game, and for nothing otherwise.
//
// On the wire it is a result message in a round that is not over. A peer of the first release keeps
// and forwards that, and reads nothing into it. A new kind it would drop, and be sent again for ever.

// concession returns a seat's concession in this round, or nil.
func (state *RoundState) concession(seat engine.Seat) *Act {
	for _, a := range state.acts {
		if a.Seat == seat && a.Kind == wire.Result && state.Conceded.Has(seat) {
			return a
		}
	}
	return nil
}

func (state *RoundState) endsByConcession() bool {
	return state.Conceded != 0 && (state.Live&^state.Conceded&^state.surelyLeaving()).Count() <= 1
}

// AfterMoves returns the round that would follow if the moves of the given one were played, though
// a concession has ended the game there. It is nil until every move has been revealed.
func (r *Record) AfterMoves(state *RoundState) *RoundState {
	ways := state.resolutions(0)
	i := slices.IndexFunc(ways, func(way *resolution) bool { return !way.ends && !way.draw })
	if i < 0 {
		return nil
	}
	next, err := state.apply(ways[i], r.game.Upto(int(state.Round)-1))
	if err != nil {
		return nil
	}
	return r.readRound(next)
}
