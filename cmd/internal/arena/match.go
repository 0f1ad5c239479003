package arena

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"sealedmove/engine"
)

// match sets the first player against the second, which fills all other seats.
type match struct {
	variant *engine.Variant
	players [2]player
	seed    uint64
}

// openingTurns are played at random in turn-based games, where two engines would else repeat one
// game. Mixed strategies vary the simultaneous games by themselves.
const openingTurns = 2

// play plays one game, and returns it with the first player's seat. Consecutive games share an
// opening while that seat goes round the table.
func (m *match) play(ctx context.Context, number int) (*engine.Game, engine.Seat, error) {
	seats := m.variant.Seats()
	measured := engine.Seat(number % seats)
	opening := rand.New(rand.NewPCG(m.seed, uint64(number/seats)))
	draws := rand.New(rand.NewPCG(^m.seed, uint64(number)))
	game := engine.NewGame(m.variant.Start())
	for !game.Outcome().Over() {
		var round engine.Round
		for seat := range game.Movers().All() {
			if legal := game.Position().Legal(seat); !m.variant.Simultaneous() && len(game.Steps()) < openingTurns {
				round[seat] = quietMove(game.Position(), seat, legal, opening)
				continue
			}
			p := m.players[1]
			if seat == measured {
				p = m.players[0]
			}
			var err error
			if round[seat], err = p.move(ctx, game, seat, draws.Uint64()); err != nil {
				return nil, 0, fmt.Errorf("%s: %w", p.name, err)
			}
		}
		if _, err := game.Play(round); err != nil {
			return nil, 0, err
		}
	}
	return game, measured, nil
}

// quietMove draws a move that captures nothing. Every opening has one.
func quietMove(position engine.Position, seat engine.Seat, legal []engine.Move, opening *rand.Rand) engine.Move {
	legal = slices.DeleteFunc(legal, func(m engine.Move) bool { return position.Kind(seat, m) != engine.QuietMove })
	return legal[opening.IntN(len(legal))]
}
