package record

import "sealedmove/engine"

// Voidable reports whether this is a game between strangers in which fewer than two seats have had a move played.
func (r *Record) Voidable() bool {
	if !r.Setup.Terms.Strangers {
		return false
	}
	var moved engine.SeatSet
	for _, step := range r.game.Steps() {
		for seat, move := range step.Moves {
			if move != engine.NoMove {
				moved = moved.With(engine.Seat(seat))
			}
		}
		if moved.Count() > 1 {
			return false
		}
	}
	return true
}

// void reports whether a voidable game has ended, and not by a move on the board.
func (r *Record) void() bool {
	if !r.Finished() || !r.Voidable() {
		return false
	}
	if r.Tip().Deadlocked {
		return true
	}
	last := r.rounds[len(r.rounds)-2].resolution
	return last.ends || last.draw
}
