// Package train makes the bot's weights by self-play, for `make train`. It is pure: a seed gives the same
// bytes on every run on one kind of processor, and its caller keeps the files.
package train

import (
	"context"
	"fmt"
	"slices"
)

// courses has the longest first, so that two processors finish together.
var courses = []course{
	{[]string{"synochess-pychess", "synochess-pychess", "synochess"}, 9000, 0.6},
	{slices.Concat(slices.Repeat([]string{"guess"}, 7), []string{"guess-dynasty"}), 16000, 0.4},
	{slices.Concat(slices.Repeat([]string{"sync"}, 7), []string{"sync-dynasty"}), 20000, 0.35},
	{slices.Concat(slices.Repeat([]string{"tfs"}, 10), []string{
		"tfs-xray", "tfs-interception", "tfs-xray-interception", "tfs-capture", "tfs-fighting", "tfs-capture", "tfs-fighting",
		"tfs-dynasty", "tfs-xray-dynasty", "tfs-interception-dynasty", "tfs-xray-interception-dynasty", "tfs-capture-dynasty", "tfs-fighting-dynasty",
	}), 8000, 0.35},
	{[]string{"guess4"}, 1000, 0.5},
	{[]string{"sync-four"}, 600, 0.5},
	{[]string{"tfs-four", "tfs-four", "tfs-xray-four", "tfs-interception-four", "tfs-xray-interception-four", "tfs-capture-four", "tfs-fighting-four"}, 600, 0.5},
}

// Games returns the ids of the games that have weights of their own.
func Games() (ids []string) {
	for _, c := range courses {
		ids = append(ids, c.games[0])
	}
	return ids
}

// Plan says which weights to make.
type Plan struct {
	Game string // one of Games
	Seed uint64
	// Effort scales the number of games. The shipped weights have 1.
	Effort float64
	// Checkpoint is the last one that Save got, or nil to begin.
	Checkpoint []byte
	// Save gets a checkpoint after each tenth of the work, with a line that says how it stands.
	Save func(checkpoint []byte, status string) error
}

// Weights trains a game's weights, and returns their file. If ctx ends first, it returns the context's error.
func Weights(ctx context.Context, plan Plan) ([]byte, error) {
	index := slices.Index(Games(), plan.Game)
	if index < 0 {
		return nil, fmt.Errorf("%q has no weights of its own; these games have: %v", plan.Game, Games())
	}
	if !(plan.Effort > 0 && plan.Effort <= 100) {
		return nil, fmt.Errorf("the effort must be above 0 and at most 100, not %v", plan.Effort)
	}
	c := courses[index]
	c.samples = max(1, int(plan.Effort*float64(c.samples)))
	variants, err := c.variants()
	if err != nil {
		return nil, err
	}
	p, err := c.resume(rulesOf(variants[0]), plan.Seed, plan.Checkpoint)
	if err != nil {
		return nil, err
	}
	for p.Lesson < lessons {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if miss := c.lesson(p, variants); p.Lesson%(lessons/10) == 0 {
			checkpoint, err := p.checkpoint()
			if err == nil {
				err = plan.Save(checkpoint, fmt.Sprintf("lesson %d of %d, off by %.2f points on new positions", p.Lesson, lessons, 100*miss))
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return p.Model.rounded().Encode(), nil
}
