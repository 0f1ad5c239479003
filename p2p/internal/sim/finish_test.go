package sim

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"sealedmove/engine"
)

// finish is the last rounds of a game that the board ends. A few rounds of random moves from the usual start almost never do.
type finish []engine.Step

const finishRounds, finishesPerGame = 3, 4

// pool is the games that a kind of seed draws from.
type pool struct {
	games []*engine.Variant
	// forFour is the game of the seeds that ask for four seats. Without one, they play the game they drew with four armies.
	forFour  *engine.Variant
	finishes map[*engine.Variant][]finish
}

// usualGames are named one by one, so that a new game does not change what a known seed plays.
var usualGames = sync.OnceValue(func() pool {
	const ids = "sync guess guess4 tfs tfs-xray tfs-interception tfs-xray-interception tfs-capture tfs-fighting synochess synochess-pychess chess"
	var games []*engine.Variant
	for id := range strings.FieldsSeq(ids) {
		games = append(games, must(engine.VariantByID(id)))
	}
	return pool{games, must(engine.VariantByID("guess4")), findFinishes(games)}
})

var gamesOfOtherArmies = sync.OnceValue(func() pool {
	games := slices.DeleteFunc(engine.Variants(), func(v *engine.Variant) bool { return v.Plain() == v })
	return pool{games: games, finishes: findFinishes(games)}
})

// findFinishes also keeps the rounds before a seat of four is beaten, after which the others play on.
func findFinishes(games []*engine.Variant) map[*engine.Variant][]finish {
	all, random := map[*engine.Variant][]finish{}, rand.New(rand.NewPCG(1, 1))
	for _, variant := range games {
		for len(all[variant]) < finishesPerGame {
			game := playAtRandom(variant, random)
			steps := game.Steps()
			// A repetition cannot be reached from a position alone.
			if len(steps) >= finishRounds && game.Outcome().Reason != engine.Repetition {
				all[variant] = append(all[variant], steps[len(steps)-finishRounds:])
			}
			if beaten := slices.IndexFunc(steps, func(s engine.Step) bool { return len(s.Beaten) > 0 }); beaten > 0 {
				all[variant] = append(all[variant], steps[beaten-1:beaten+1])
			}
		}
	}
	return all
}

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
