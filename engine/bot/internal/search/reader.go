package search

import (
	"context"
	"math"
	"slices"

	"sealedmove/engine/botmsg"
	"sealedmove/engine/internal/core"
)

// BestAnswer returns the seat's best move, one round deep, against a mix that it expects of the other
// seat. Ties are drawn by lot.
func (j *Job) BestAnswer(ctx context.Context, seat core.Seat, expected []botmsg.Choice) (best core.Move) {
	j.begin(ctx)
	root := newRounds(j).openRoot()
	own, other, most := &root.hands[seat], &root.hands[seat^1], math.Inf(-1)
	other.mix = other.mix[:0]
	for _, choice := range expected {
		other.mix = append(other.mix, share{slices.Index(other.moves, choice.Move), choice.Weight})
	}
	for _, move := range j.Rand.Perm(len(own.moves)) {
		if gain := root.against(1, int(seat), move); gain > most+1e-6 {
			best, most = own.moves[move], gain
		}
	}
	return best
}
