// Command speed does a fixed amount of work in one game, and prints a count that shows it was the same
// work. It uses only the exported API, so that BenchmarkAgainstRelease can build it from a release too.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"

	"sealedmove/engine"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: speed GAME perft|games")
	}
	variant, err := engine.VariantByID(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	if os.Args[2] == "perft" {
		fmt.Println(perft(variant))
		return
	}
	fmt.Println(games(variant))
}

// perft counts from the middle of random games, where every rule is at work.
func perft(variant *engine.Variant) (nodes uint64) {
	random, depth, positions := rand.New(rand.NewPCG(1, 1)), 2, 400
	switch {
	case variant.Seats() > 2:
		depth, positions = 1, 500
	case !variant.Simultaneous():
		depth, positions = 4, 30
	}
	for range positions {
		position := play(variant, random, 16).Position()
		for range max(1, 100*(variant.Seats()-2)/2) {
			nodes += position.Perft(depth)
		}
	}
	return nodes
}

// games plays whole random games, with every check, event and ending.
func games(variant *engine.Variant) (rounds int) {
	for random := rand.New(rand.NewPCG(1, 1)); rounds < 40_000/variant.Seats(); {
		rounds += len(play(variant, random, 200).Steps())
	}
	return rounds
}

func play(variant *engine.Variant, random *rand.Rand, rounds int) *engine.Game {
	game := engine.NewGame(variant.Start())
	for len(game.Steps()) < rounds && !game.Outcome().Over() {
		var round engine.Round
		for seat := range game.Movers().All() {
			legal := game.Position().Legal(seat)
			slices.Sort(legal)
			round[seat] = legal[random.IntN(len(legal))]
		}
		if _, err := game.Play(round); err != nil {
			log.Fatal(err)
		}
	}
	return game
}
