package lessons

import (
	"slices"

	"sealedmove/engine"
)

// goal judges the game after the player's move.
type goal func(game *engine.Game, player engine.Seat) bool

func anyMove(*engine.Game, engine.Seat) bool { return true }

func wins(game *engine.Game, player engine.Seat) bool {
	return game.Outcome().Winners == engine.SeatsOf(player)
}

func happens(kind engine.EventKind) goal {
	return func(game *engine.Game, _ engine.Seat) bool {
		return slices.ContainsFunc(game.Steps()[0].Events, func(event engine.Event) bool { return event.Kind == kind })
	}
}

func draws(game *engine.Game, _ engine.Seat) bool { return game.Outcome().Draw() }

func goesOn(game *engine.Game, _ engine.Seat) bool { return !game.Outcome().Over() }

func beatsASeat(game *engine.Game, _ engine.Seat) bool { return len(game.Steps()[0].Beaten) > 0 }

func allInCheck(game *engine.Game, _ engine.Seat) bool {
	position := game.Position()
	for seat := range position.Alive().All() {
		if !position.InCheck(seat) {
			return false
		}
	}
	return true
}

func promotes(game *engine.Game, player engine.Seat) bool {
	return game.Steps()[0].Moves[player].Promotion() != engine.NoRole
}

func dropCollides(game *engine.Game, player engine.Seat) bool {
	return happens(engine.Dropped)(game, player) && happens(engine.Collided)(game, player)
}
