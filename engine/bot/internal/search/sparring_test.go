package search

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine/internal/core"
)

func TestGreedyExpectsTheOnlyMoveOfASeatInCheck(t *testing.T) {
	g := core.Grid{State: core.NewState(&core.Rules{Layout: core.FourSeat, Simultaneous: true})}
	for seat, king := range []string{"h1", "a4", "g14", "n8"} {
		g.Cells[core.SquareNamed(king)] = core.NewPiece(core.Seat(seat), core.King)
	}
	for _, rook := range []string{"b9", "h4"} {
		g.Cells[core.SquareNamed(rook)] = core.NewPiece(0, core.Rook)
	}
	job := Job{Position: &g, Rand: rand.New(rand.NewPCG(1, 1))}
	rounds := job.replies(0)
	require.Greater(t, len(rounds), 1)
	for _, round := range rounds {
		assert.Equal(t, "a4a5", round[1].String())
	}
}
