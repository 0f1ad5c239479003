package search

import (
	"slices"

	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/botmsg"
	"sealedmove/engine/internal/core"
)

// learner is one seat of the four-seat search. A round there has millions of cells and no single
// equilibrium, so the seats learn their mixes together by regret matching+: each sweep draws one
// round from the current mixes, and every seat tries all its moves against the others' drawn ones.
type learner struct {
	moves  []core.Move
	bias   []float64
	regret []float64 // the current mix, not normalised
	played []float64 // the weighted sum of the mixes so far
	earned []float64 // the weighted sum of each move's shares
	shares []float64 // of this sweep
}

// wideWork is the cost of one four-seat position in units of two-seat ones.
const wideWork = 6

func (j *Job) fourSeats() Result {
	alive := j.Position.Alive()
	var learners [core.MaxSeats]learner
	slopes := j.slopes()
	for seat := range alive.All() {
		l := &learners[seat]
		l.moves = j.Position.AppendMoves(nil, seat)
		for _, list := range []*[]float64{&l.bias, &l.regret, &l.played, &l.earned, &l.shares} {
			*list = make([]float64, len(l.moves))
		}
		for i := range l.moves {
			l.bias[i], l.regret[i] = slopes[seat]*eval.Payoff(j.misjudge())/20, 1e-9
		}
	}
	total := 0.0
	for sweep := 1; sweep <= j.Sweeps && !j.stopped; sweep++ {
		var drawn core.Round
		for seat := range alive.All() {
			drawn[seat] = j.drawFrom(&learners[seat])
		}
		// Later sweeps know more, so they weigh more.
		for seat := range alive.All() {
			j.learn(&learners[seat], seat, drawn, float64(sweep))
		}
		total, j.answered = total+float64(sweep), true
	}
	return j.reportShares(&learners, total)
}

// slopes scales each seat's noise. A pawn moves a share less when that is close to 0 or 1, so full
// noise would drown the small steps by which a king is mated. Without check there is no mate to find.
func (j *Job) slopes() (slopes [core.MaxSeats]float64) {
	const atStart = 0.25 * 0.75
	for seat, share := range eval.FourSeat(j.Position, j.Basic) {
		if slopes[seat] = 1; !j.Position.Rules.NoCheck {
			slopes[seat] = min(1, share*(1-share)/atStart)
		}
	}
	return slopes
}

func sum(list []float64) (total float64) {
	for _, x := range list {
		total += x
	}
	return total
}

// drawFrom draws from the current mix, and now and then any move, so that no threat goes unseen.
func (j *Job) drawFrom(l *learner) core.Move {
	if j.Rand.Float64() >= tremble {
		left := j.Rand.Float64() * sum(l.regret)
		for i, regret := range l.regret {
			if left -= regret; left < 0 {
				return l.moves[i]
			}
		}
	}
	return l.moves[j.Rand.IntN(len(l.moves))]
}

func (j *Job) learn(l *learner, seat core.Seat, round core.Round, weight float64) {
	total, expected := sum(l.regret), 0.0
	for i, m := range l.moves {
		round[seat] = m
		l.shares[i] = j.sharesAfter(&round)[seat]
		expected += (l.shares[i] + l.bias[i]) * l.regret[i] / total
	}
	for i, share := range l.shares {
		l.regret[i] = max(1e-12, l.regret[i]+share+l.bias[i]-expected)
		l.earned[i] += weight * share
	}
	total = sum(l.regret)
	for i, regret := range l.regret {
		l.played[i] += weight * regret / total
	}
}

func (j *Job) sharesAfter(round *core.Round) eval.Shares {
	j.charge(wideWork)
	next := *j.Position
	next.Play(round, &core.Resolution{})
	return j.sharesOf(&next)
}

// sharesAfterPlayed takes out each seat that made no move in the played round: it has left the game.
func (j *Job) sharesAfterPlayed() eval.Shares {
	next := *j.Position
	next.Play(&j.Played, &core.Resolution{})
	for seat, m := range j.Played {
		if m == core.NoMove {
			next.Retire(core.Seat(seat))
		}
	}
	return j.sharesOf(&next)
}

// sharesOf settles and judges the position after a round. All who began the round share a draw.
func (j *Job) sharesOf(next *core.Grid) eval.Shares {
	if outcome := next.Settle(0, &core.Defeats{}); outcome.Over() && !outcome.Draw() {
		return eval.Split(outcome.Winners)
	} else if outcome.Over() || next.Quiet >= next.Rules.QuietLimit() || j.occursThrice(next) {
		return eval.Split(j.Position.Alive())
	}
	return eval.FourSeat(next, j.Basic)
}

func (j *Job) occursThrice(g *core.Grid) bool {
	earlier := 0
	for _, old := range j.History[len(j.History)-min(len(j.History), int(g.Quiet)):] {
		if g.Repeats(old) {
			earlier++
		}
	}
	return earlier >= 2
}

func (j *Job) reportShares(learners *[core.MaxSeats]learner, total float64) (result Result) {
	result.Depth = 1
	var all botmsg.Score
	for seat := range j.Position.Alive().All() {
		l := &learners[seat]
		l.dropRareMoves()
		choices, kept := make([]botmsg.Choice, len(l.moves)), sum(l.played)
		for i, m := range l.moves {
			choices[i] = botmsg.Choice{Move: m, Weight: l.played[i] / kept, Score: botmsg.Score(l.earned[i] / total)}
			result.Scores[seat] += botmsg.Score(choices[i].Weight) * choices[i].Score
		}
		all += result.Scores[seat]
		result.Mixes[seat] = shortlist(choices, j.Played[seat])
	}
	var actual eval.Shares
	if j.Played != (core.Round{}) {
		actual = j.sharesAfterPlayed()
	}
	for seat := range result.Scores {
		// Sampling leaves the sum a little off 1.
		result.Scores[seat] /= max(all, 1e-9)
		result.Actual[seat] = botmsg.Score(actual[seat])
	}
	return result
}

// dropRareMoves clears from the mix what is only the noise of the first sweeps.
func (l *learner) dropRareMoves() {
	most := slices.Max(l.played)
	for i, weight := range l.played {
		if weight < most/8 {
			l.played[i] = 0
		}
	}
}
