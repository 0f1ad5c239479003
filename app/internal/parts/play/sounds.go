package play

import (
	"time"

	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/board"
	"sealedmove/app/internal/parts/sound"
)

func finalSound(state table.State) sound.Sound {
	switch outcome := state.Result.Outcome; {
	case outcome.Draw() && (state.Shared || outcome.Winners.Has(state.Me)) || !outcome.Over():
		return sound.Draw
	case state.Shared || outcome.Winners.Has(state.Me):
		return sound.Victory
	}
	return sound.Defeat
}

var effectSounds = map[board.Effect]sound.Sound{
	board.Landing: sound.Move, board.Taking: sound.Capture, board.Swerve: sound.Swerve,
	board.Collision: sound.Collision, board.Obstruction: sound.Obstruction, board.Crash: sound.Crash, board.Toppling: sound.Capture,
}

// playSounds keeps time with the animation of the step on the board.
func (r *replay) playSounds() {
	step := &r.game.Steps()[r.at-1]
	var last time.Duration
	for _, cue := range board.Cues(r.scene()) {
		sound.Play(effectSounds[cue.Effect], cue.At)
		last = max(last, cue.At)
	}
	for seat := range step.After.Alive().All() {
		if step.After.InCheck(seat) {
			sound.Play(sound.Check, last)
			return
		}
	}
}
