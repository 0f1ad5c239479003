package lessons

import (
	"slices"
	"strings"

	"sealedmove/engine"
)

// attempt is one try at a task.
type attempt struct {
	task
	game   *engine.Game
	player engine.Seat
	// round holds the replies, and the player's move once it is chosen.
	round engine.Round
}

func (t task) begin() (*attempt, error) {
	variant, err := engine.VariantByID(t.game)
	if err != nil {
		return nil, err
	}
	start := variant.Start()
	if t.position != "" {
		if start, err = variant.ParsePosition(t.position); err != nil {
			return nil, err
		}
	}
	a := &attempt{task: t, game: engine.NewGame(start), player: t.player}
	if !variant.Simultaneous() {
		a.player = start.Setup().Turn
	}
	others := slices.Collect(start.Movers().Without(a.player).All())
	for i, text := range strings.Fields(t.reply) {
		if a.round[others[i]], err = engine.ParseMove(text); err != nil {
			return nil, err
		}
	}
	return a, nil
}

// play plays the round. In a game played in turn, the other side then wins at once if it can.
func (a *attempt) play() error {
	if _, err := a.game.Play(a.round); err != nil || a.game.Variant().Simultaneous() {
		return err
	}
	for seat := range a.game.Movers().All() {
		for _, move := range a.game.Position().Legal(seat) {
			var answer engine.Round
			answer[seat] = move
			trial := a.game.Upto(1)
			if _, err := trial.Play(answer); err != nil {
				return err
			}
			if wins(trial, seat) {
				a.game = trial
				return nil
			}
		}
	}
	return nil
}

// replies returns the moves of the other seats.
func (a *attempt) replies() engine.Round {
	replies := a.round
	replies[a.player] = engine.NoMove
	return replies
}

func (a *attempt) played() bool { return len(a.game.Steps()) > 0 }

// passed never holds for a move that loses the king, whatever else it brings about.
func (a *attempt) passed() bool {
	return a.played() && a.game.Position().Alive().Has(a.player) && a.goal(a.game, a.player)
}
