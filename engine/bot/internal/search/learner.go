package search

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"sealedmove/engine/internal/core"
)

// learner is one seat of the four-seat search, which learns its mix by regret matching+.
type learner struct {
	options []option
	// tried is the number of options, from the first, that a narrow sweep tries.
	tried int
	// earned is the weighted sum of the shares that its mixes got, and weight the sum of those weights.
	earned, weight float64
}

// option is one of a learner's moves.
type option struct {
	move   core.Move
	bias   float64
	regret float64 // its part of the current mix, not normalised
	played float64 // the weighted sum of its parts of the mixes so far
	share  float64 // in this sweep
	// edge is the weighted sum of what it earned beyond the mix, and weight the sum of those weights.
	edge, weight float64
}

// leastRegret keeps a mix from being empty.
const leastRegret = 1e-12

func (o *option) meanEdge() float64 { return o.edge / max(o.weight, leastRegret) }

func newLearner(moves []core.Move) learner {
	l := learner{options: make([]option, len(moves)), tried: len(moves)}
	for i, m := range moves {
		l.options[i] = option{move: m, regret: leastRegret}
	}
	return l
}

// draw picks one of the tried moves, by the given part of each.
func (l *learner) draw(random *rand.Rand, part func(*option) float64) core.Move {
	total := 0.0
	for i := range l.options {
		total += part(&l.options[i])
	}
	left := random.Float64() * total
	for i := range l.options {
		if left -= part(&l.options[i]); left < 0 {
			return l.options[i].move
		}
	}
	return l.options[0].move
}

func byRegret(o *option) float64 { return o.regret }
func byPlayed(o *option) float64 { return o.played }

// learn takes in the shares of the first count options.
func (l *learner) learn(count int, weight float64) {
	options := l.options[:count]
	var total, expected, biased float64
	for i := range options {
		o := &options[i]
		total, expected, biased = total+o.regret, expected+o.regret*o.share, biased+o.regret*(o.share+o.bias)
	}
	expected, biased, total = expected/total, biased/total, 0
	for i := range options {
		o := &options[i]
		o.regret = max(leastRegret, o.regret+o.share+o.bias-biased)
		o.edge, o.weight, total = o.edge+weight*(o.share-expected), o.weight+weight, total+o.regret
	}
	for i := range options {
		options[i].played += weight * options[i].regret / total
	}
	l.earned, l.weight = l.earned+weight*expected, l.weight+weight
}

// narrow keeps only the most promising moves in the mix, until the next wide sweep.
func (l *learner) narrow(width int) {
	slices.SortStableFunc(l.options, func(a, b option) int {
		return cmp.Compare(b.regret+b.meanEdge()+b.bias, a.regret+a.meanEdge()+a.bias)
	})
	l.tried = min(width, len(l.options))
	for i := range l.options[l.tried:] {
		l.options[l.tried+i].regret = 0
	}
}

// dropRareMoves clears from the mix what is only the noise of the first sweeps, and scales it to a sum of 1.
func (l *learner) dropRareMoves() {
	var most, total float64
	for i := range l.options {
		most = max(most, l.options[i].played)
	}
	for i := range l.options {
		if l.options[i].played < most/8 {
			l.options[i].played = 0
		}
		total += l.options[i].played
	}
	for i := range l.options {
		l.options[i].played /= total
	}
}
