package lessons

import (
	"slices"

	"sealedmove/engine"
)

// attempt is one try at a task.
type attempt struct {
	task
	game   *engine.Game
	player engine.Seat
	// round holds the reply, and the player's move once it is chosen.
	round engine.Round
}

func (t task) begin() (*attempt, error) {
	variant, err := engine.VariantByID(t.game)
	if err != nil {
		return nil, err
	}
	start, err := variant.ParsePosition(t.position)
	if err != nil {
		return nil, err
	}
	movers := slices.Collect(start.Movers().All())
	a := &attempt{task: t, game: engine.NewGame(start), player: movers[0]}
	if t.reply != "" {
		a.round[movers[1]], err = engine.ParseMove(t.reply)
	}
	return a, err
}

func (a *attempt) play() error {
	_, err := a.game.Play(a.round)
	return err
}

func (a *attempt) played() bool { return len(a.game.Steps()) > 0 }

// passed never holds for a move that loses the king, whatever else it brings about.
func (a *attempt) passed() bool {
	return a.played() && a.game.Position().Alive().Has(a.player) && a.goal(a.game, a.player)
}
