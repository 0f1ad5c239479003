package sim

import (
	"math/rand/v2"
	"sync"

	"sealedmove/engine"
)

// finish is the last rounds of a game that the board ends. A few rounds of random moves from the usual start almost never do.
type finish []engine.Step

const finishRounds, finishesPerGame = 3, 4

var finishes = sync.OnceValue(func() map[*engine.Variant][]finish {
	all, random := map[*engine.Variant][]finish{}, rand.New(rand.NewPCG(1, 1))
	for _, variant := range engine.Variants() {
		for len(all[variant]) < finishesPerGame {
			game := playAtRandom(variant, random)
			// A repetition cannot be reached from a position alone.
			if steps := game.Steps(); len(steps) >= finishRounds && game.Outcome().Reason != engine.Repetition {
				all[variant] = append(all[variant], steps[len(steps)-finishRounds:])
			}
		}
	}
	return all
})

func playAtRandom(variant *engine.Variant, random *rand.Rand) *engine.Game {
	game := engine.NewGame(variant.Start())
	for !game.Outcome().Over() {
		var moves engine.Round
		for seat := range game.Movers().All() {
			legal := game.Position().Legal(seat)
			moves[seat] = legal[random.IntN(len(legal))]
		}
		must(game.Play(moves))
	}
	return game
}
