package search

import (
	"math/rand/v2"

	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/internal/core"
)

// Glance solves single rounds of a two-seat simultaneous game, one after another, without history.
type Glance struct{ root *stage }

// NewGlance returns a Glance that judges the positions after each round as judge does.
func NewGlance(judge eval.Judge) Glance { return newGlance(&Job{Judge: judge}) }

func newGlance(j *Job) Glance {
	r := &rounds{Job: j}
	r.link()
	return Glance{&r.stages[0]}
}

// Solve returns White's payoff at the equilibrium of a round, on a board where the game goes on.
func (g Glance) Solve(b *core.Board) float64 {
	g.root.board = *b
	b.Beaten(&g.root.sets)
	g.root.open()
	g.root.deepen(1)
	return g.root.solve(1, everyMove)
}

// Moves returns the seat's legal moves in the solved round. They are valid until the next Solve.
func (g Glance) Moves(seat core.Seat) []core.Move { return g.root.hands[seat].moves }

// Draw draws a move from the seat's mix.
func (g Glance) Draw(seat core.Seat, random *rand.Rand) core.Move {
	h, left := &g.root.hands[seat], random.Float64()
	for _, part := range h.mix {
		if left -= part.weight; left < 0 {
			return h.moves[part.move]
		}
	}
	return h.moves[h.mix[0].move]
}
