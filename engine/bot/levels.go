package bot

import (
	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/bot/internal/search"
	"sealedmove/engine/botmsg"
)

// Level is the bot's strength.
type Level = botmsg.Level

// The range of levels. Only the top one is limited by time alone, so the others play alike on any device.
const (
	MinLevel = botmsg.MinLevel
	MaxLevel = botmsg.MaxLevel
)

// skill is what a level can do, and how it errs.
type skill struct {
	rounds, turns, sweeps int // how far each kind of search goes
	knows                 eval.Knowledge
	blur                  eval.Centipawns
	heedless              float64 // the chance that it chooses without a thought of the others' moves
}

var skills = [MaxLevel + 1]skill{
	1: {rounds: 1, turns: 1, sweeps: 2, knows: eval.KnowsPlacement, blur: 120, heedless: 1},
	2: {rounds: 1, turns: 1, sweeps: 4, knows: eval.KnowsPlacement, blur: 60, heedless: 0.7},
	3: {rounds: 1, turns: 2, sweeps: 8, knows: eval.KnowsPlacement, blur: 25, heedless: 0.25},
	4: {rounds: 1, turns: 2, sweeps: 12, blur: 50, heedless: 0.2},
	5: {rounds: 1, turns: 3, sweeps: 24, blur: 32, heedless: 0.1},
	6: {rounds: 1, turns: 4, sweeps: 48, blur: 20, heedless: 0.04},
	7: {rounds: 1, turns: 6, sweeps: 96, blur: 10, heedless: 0.01},
	8: {rounds: search.MaxRounds, turns: search.MaxTurns, sweeps: 4000},
}

func (s skill) limit(job *search.Job) {
	job.Rounds, job.Turns, job.Sweeps, job.Judge.Knows, job.Blur = s.rounds, s.turns, s.sweeps, s.knows, s.blur
}
