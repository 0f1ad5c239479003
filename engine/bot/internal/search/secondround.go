package search

import (
	"cmp"
	"slices"

	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/internal/core"
)

// The second round of a four-seat search. The seats keep their few best moves and learn their mixes
// among those anew. Wherever a round then leaves a king attacked, the next round is searched too.
const (
	// firstSweeps is the least number of sweeps after which a second round is worth its time.
	firstSweeps = 96
	finalists   = 4
	// A second pass counts once it has made leastSweeps, and ends after mostSweeps.
	leastSweeps, mostSweeps = 48, 2000
	// innerSweeps is the number of sweeps that judge the next round.
	innerSweeps = 10
)

// secondRound returns the council of the second pass, or nil if that found no attacked king or ran out of time.
func (c *council) secondRound() *council {
	final := &council{Job: c.Job, position: c.position, alive: c.alive, deep: map[core.Round]eval.Shares{}}
	for seat := range c.alive.All() {
		first := learner{options: slices.Clone(c.learners[seat].options)}
		first.dropRareMoves()
		options := first.options
		slices.SortStableFunc(options, func(a, b option) int {
			return cmp.Or(cmp.Compare(b.played, a.played), cmp.Compare(b.meanEdge(), a.meanEdge()))
		})
		l := &final.learners[seat]
		for i, o := range options {
			if i < finalists || o.move == c.Played[seat] {
				// The first pass has weighed risks that the finalists alone do not show, and that stays in the bias.
				l.options = append(l.options, option{move: o.move, regret: leastRegret + o.played/100, bias: o.bias + o.meanEdge()})
			}
		}
		l.tried = len(l.options)
	}
	for final.sweeps < mostSweeps && !c.stopped {
		final.sweep(false)
	}
	if final.sweeps < leastSweeps || !final.deepened {
		return nil
	}
	return final
}

// twoRoundShares judges the position after a round, in which the game goes on.
func (c *council) twoRoundShares(next core.Grid) eval.Shares {
	shares := c.Judge.Shares(&next)
	if !kingAttacked(&next) {
		return shares
	}
	c.deepened = true
	inner := newCouncil(c.Job, &next)
	for inner.sweeps < innerSweeps {
		inner.sweep(inner.sweeps < 2)
	}
	// So few sweeps see a mate but blur the rest, so they share the say with the evaluation.
	for seat, share := range inner.expected(3 * innerSweeps) {
		shares[seat] = (shares[seat] + share) / 2
	}
	return shares
}

func kingAttacked(g *core.Grid) bool {
	for seat := range core.Seat(core.MaxSeats) {
		if g.WideKingAttacked(seat) {
			return true
		}
	}
	return false
}
