// Package gametest makes positions and games for the tests of the app's packages.
// Only tests import it.
package gametest

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"sealedmove/engine"
)

// Play returns a game from a position, or from the start if that is empty. A
// round lists the moves of its movers, as in "e2e4 e7e5".
func Play(t testing.TB, id, position string, rounds ...string) *engine.Game {
	t.Helper()
	variant, err := engine.VariantByID(id)
	require.NoError(t, err)
	start := variant.Start()
	if position != "" {
		start, err = variant.ParsePosition(position)
		require.NoError(t, err)
	}
	game := engine.NewGame(start)
	for _, round := range rounds {
		var moves engine.Round
		texts := strings.Fields(round)
		for seat := range game.Movers().All() {
			moves[seat], err = engine.ParseMove(texts[0])
			require.NoError(t, err)
			texts = texts[1:]
		}
		_, err = game.Play(moves)
		require.NoError(t, err)
	}
	return game
}

// RandomSteps returns the steps of some seeded random games of every variant.
func RandomSteps(t testing.TB) []engine.Step {
	t.Helper()
	const games, rounds = 5, 80
	random := rand.New(rand.NewPCG(1, 2))
	var steps []engine.Step
	for _, variant := range engine.Variants() {
		for range games {
			game := engine.NewGame(variant.Start())
			for len(game.Steps()) < rounds && !game.Outcome().Over() {
				var moves engine.Round
				for seat := range game.Movers().All() {
					legal := game.Position().Legal(seat)
					moves[seat] = legal[random.IntN(len(legal))]
				}
				_, err := game.Play(moves)
				require.NoError(t, err)
			}
			steps = append(steps, game.Steps()...)
		}
	}
	return steps
}
