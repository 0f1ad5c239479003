// Package search finds moves: a matrix-game search for two seats that move at once (rounds.go),
// alpha-beta for two that take turns (turns.go), and sampled regret matching for four
// (fourseat.go). It reads the time only through its Job.
package search

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"sealedmove/engine/bot/internal/endings"
	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/botmsg"
	"sealedmove/engine/internal/core"
)

// Job is one search of a position in which the game goes on.
type Job struct {
	Position *core.Grid
	// History holds the earlier positions that could still recur, oldest first.
	History []*core.Grid

	Time time.Duration
	// Now tells the time. Without it, work counts as time at a fixed rate, and the search is reproducible.
	Now  func() time.Time
	Rand *rand.Rand

	Rounds int // the greatest depth of a simultaneous search
	Turns  int // the greatest depth of a turn-based search
	Sweeps int // the greatest number of samples for four seats
	Judge  eval.Judge
	// Endings has the solved endings of the game, if any.
	Endings endings.Shelf
	// Blur softens the choice: a move that is worse by this much is played e times less often.
	Blur eval.Centipawns

	// Exploiter holds the seat, of two that move at once, that may lean on the other's mistakes in Past.
	Exploiter core.SeatSet
	Past      []Precedent // oldest first

	// Explain asks for sound scores of the main candidates and of Played, not just for a mix. Such a
	// search reaches a least depth however short its time.
	Explain bool
	Played  core.Round

	ctx   context.Context
	start time.Time
	// work counts evaluated positions, and nextLook is the count at which to look at the time again.
	work, nextLook int
	// A search may stop only once it has an answer.
	answered, stopped bool
}

// Result is an analysis without verdicts.
type Result struct {
	botmsg.Analysis
	// Actual holds the scores after the played round.
	Actual [core.MaxSeats]botmsg.Score
	// Earlier holds the mixes of the depth before, or of fewer sweeps. It is empty if nothing shallower could differ.
	Earlier [core.MaxSeats][]botmsg.Choice
}

// Run searches until its limits or the end of ctx, and always returns a mix for each mover.
func (j *Job) Run(ctx context.Context) Result {
	j.begin(ctx)
	switch rules := j.Position.Rules; {
	case rules.Wide():
		return j.fourSeats()
	case rules.Simultaneous:
		return newRounds(j).run()
	}
	return newTurns(j).run()
}

func (j *Job) begin(ctx context.Context) {
	j.ctx = ctx
	if j.Now != nil {
		j.start = j.Now()
	}
}

// spent is the part of the time that is used.
func (j *Job) spent() float64 {
	if j.Now == nil {
		workTime := 250 * time.Nanosecond
		if j.Judge.Learned() {
			workTime *= 2
		}
		return float64(j.work) * float64(workTime) / float64(j.Time)
	}
	return float64(j.Now().Sub(j.start)) / float64(j.Time)
}

// charge counts work, and reports whether the search must stop.
func (j *Job) charge(work int) bool {
	const between = 512
	if j.work += work; j.work >= j.nextLook && j.answered && !j.stopped {
		j.nextLook = j.work + between
		j.stopped = j.spent() >= 1 || j.ctx.Err() != nil
	}
	return j.stopped
}

// tableSize is a power of two that suits the job's time, for a table whose entries each take about
// perEntry to work out. At 16 bytes an entry, the largest takes 8 MiB.
func (j *Job) tableSize(perEntry time.Duration) int {
	size := 1 << 10
	for j.Judge.Knows == eval.KnowsAll && size < 1<<19 && time.Duration(size)*perEntry < j.Time {
		size *= 2
	}
	return size
}

// misjudge draws the error in the worth of one move. It has Gumbel's distribution, with which picking
// the move that seems best is the soft choice that Blur describes.
func (j *Job) misjudge() eval.Centipawns {
	if j.Blur == 0 {
		return 0
	}
	return eval.Centipawns(-float64(j.Blur) * max(-6, math.Log(j.Rand.ExpFloat64())))
}

// static is White's payoff from a board, without any search.
func (j *Job) static(b *core.Board) float64 { return j.Judge.Payoff(j.Judge.Lead(b)) }

// payoffOf is White's payoff from a finished two-seat game.
func payoffOf(outcome core.Outcome) float64 {
	switch {
	case outcome.Draw():
		return 0
	case outcome.Winners.Has(core.White):
		return 1
	}
	return -1
}

func scoreOf(payoff float64) botmsg.Score { return botmsg.Score(max(0, min(1, (1+payoff)/2))) }

// twoScores converts White's payoff to both seats' scores.
func twoScores(payoff float64) [core.MaxSeats]botmsg.Score {
	return [core.MaxSeats]botmsg.Score{scoreOf(payoff), scoreOf(-payoff)}
}

// candidates is the number of moves that an explanation shows for a seat, unless its mix has more.
const candidates = 4

// shortlist keeps the moves of the mix, the best of the rest and the played one, in that order.
func shortlist(choices []botmsg.Choice, played core.Move) (kept []botmsg.Choice) {
	slices.SortStableFunc(choices, func(a, b botmsg.Choice) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(b.Score, a.Score))
	})
	for i, c := range choices {
		if c.Weight > 0 || i < candidates || c.Move == played {
			kept = append(kept, c)
		}
	}
	return kept
}

// Draw draws a move from a mix.
func Draw(mix []botmsg.Choice, random *rand.Rand) core.Move {
	left := random.Float64()
	for _, choice := range mix {
		if left -= choice.Weight; left < 0 {
			return choice.Move
		}
	}
	return mix[0].Move
}
