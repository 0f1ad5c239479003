package picker

import (
	"errors"

	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/engine"
)

// Playable returns the position that a game from this one really starts with, or why no game can start here.
// The two differ where one of four seats is beaten already.
func Playable(position engine.Position) (engine.Position, error) {
	variant, alive := position.Variant(), position.Alive()
	if err := position.CheckPawns(); err != nil {
		return position, err
	}
	for seat := range engine.Seat(variant.Seats()) {
		if alive.Count() < 2 && !alive.Has(seat) {
			return position, errors.New(variant.SeatName(seat) + " has no king")
		}
	}
	game := engine.NewGame(position)
	if outcome := game.Outcome(); outcome.Over() {
		return position, errors.New("the game would be over at once. " + narrate.Outcome(variant, outcome))
	}
	return game.Start(), nil
}

// Beaten returns a sentence on the seats that would go out before the first round of a game that can
// start from this position, or nothing.
func Beaten(position engine.Position) []string {
	start, _ := Playable(position)
	beaten := position.Alive() &^ start.Alive()
	if beaten == 0 {
		return nil
	}
	one := beaten.Count() == 1
	return []string{narrate.Seats(position.Variant(), beaten) + ui.Pick(one, " is", " are") + " already beaten in this position, so the game starts without " +
		ui.Pick(one, "that king.", "those kings.")}
}
