// Package bottest makes positions for the tests of the bot's parts.
package bottest

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/engine/internal/core"
)

// At returns a position of a game, or with no text its start.
func At(t testing.TB, id, text string) *core.Grid {
	t.Helper()
	v, err := engine.VariantByID(id)
	require.NoError(t, err)
	p := v.Start()
	if text != "" {
		p, err = v.ParsePosition(text)
		require.NoError(t, err)
	}
	return (*core.Opaque)(&p).Grid()
}

// Stroll returns the steps of a seeded game of random moves, of at most so many rounds.
func Stroll(t testing.TB, v *engine.Variant, seed uint64, rounds int) []engine.Step {
	t.Helper()
	game, random := engine.NewGame(v.Start()), rand.New(rand.NewPCG(seed, 0))
	for len(game.Steps()) < rounds && !game.Outcome().Over() {
		var round engine.Round
		for seat := range game.Movers().All() {
			moves := game.Position().Legal(seat)
			round[seat] = moves[random.IntN(len(moves))]
		}
		_, err := game.Play(round)
		require.NoError(t, err)
	}
	return game.Steps()
}

// Before returns the position in which a step was played.
func Before(step engine.Step) *core.Grid { return (*core.Opaque)(&step.Before).Grid() }
