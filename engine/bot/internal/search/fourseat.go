package search

import (
	"slices"

	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/botmsg"
	"sealedmove/engine/internal/core"
)

// council searches one round of four seats. Such a round has millions of cells and no single
// equilibrium, so the seats learn their mixes together: each sweep draws one round from the current
// mixes, and every seat tries its moves against the others' drawn ones.
type council struct {
	*Job
	position *core.Grid
	alive    core.SeatSet
	learners [core.MaxSeats]learner
	sweeps   int
	// deep holds the shares of each round of a second pass, and is nil in a first.
	deep map[core.Round]eval.Shares
	// deepened is whether any of those took a second round.
	deepened bool
}

const (
	// wideWork is the cost of one four-seat position in units of two-seat ones.
	wideWork = 6
	// Most sweeps try only each seat's narrowWidth best moves. The first two try all, as does one in wideEvery.
	narrowWidth = 8
	wideEvery   = 12
	// stray is the chance that a sweep draws any move for a seat, so that no threat goes unseen.
	stray = 0.04
	// explainingSweeps is the least number of sweeps of an explanation.
	explainingSweeps = 48
	// oddsPerCentipawn is about what a centipawn adds to the log odds of a seat's share.
	oddsPerCentipawn = 1.0 / 2000
)

func newCouncil(j *Job, position *core.Grid) *council {
	c := &council{Job: j, position: position, alive: position.Alive()}
	for seat := range c.alive.All() {
		c.learners[seat] = newLearner(position.AppendMoves(nil, seat))
	}
	return c
}

func (j *Job) fourSeats() Result {
	c := newCouncil(j, j.Position)
	c.blur()
	var earlier [core.MaxSeats][]botmsg.Choice
	twoRounds := func() bool { return j.Rounds > 1 && c.sweeps >= firstSweeps }
	for c.sweeps < j.Sweeps && !j.stopped && (!twoRounds() || j.spent() < 0.6) {
		c.sweep(c.sweeps < 2 || c.sweeps%wideEvery == 0)
		if j.answered = !j.Explain || c.sweeps >= explainingSweeps; j.Explain && c.sweeps == explainingSweeps/2 {
			earlier = c.mixes()
		}
	}
	depth := 1
	if twoRounds() {
		if final := c.secondRound(); final != nil {
			earlier, c, depth = c.mixes(), final, 2
		}
	}
	result := c.report(depth)
	result.Earlier = earlier
	return result
}

// blur draws the job's error for each move. A pawn moves a share less when that is close to 0 or 1, and
// so must the error, or it would drown the small steps by which a king is mated.
func (c *council) blur() {
	if c.Blur == 0 {
		return
	}
	for seat, share := range c.Judge.Shares(c.position) {
		for i := range c.learners[seat].options {
			c.learners[seat].options[i].bias = share * (1 - share) * oddsPerCentipawn * float64(c.misjudge())
		}
	}
}

func (c *council) sweep(wide bool) {
	c.sweeps++
	var drawn core.Round
	for seat := range c.alive.All() {
		l := &c.learners[seat]
		if drawn[seat] = l.draw(c.Rand, byRegret); c.deep == nil && c.Rand.Float64() < stray {
			drawn[seat] = l.options[c.Rand.IntN(len(l.options))].move
		}
	}
	for seat := range c.alive.All() {
		l, round := &c.learners[seat], drawn
		count := l.tried
		if wide {
			count = len(l.options)
		}
		for i := range count {
			round[seat] = l.options[i].move
			l.options[i].share = c.sharesAfter(&round)[seat]
		}
		// Later sweeps know more, so they weigh more.
		if l.learn(count, float64(c.sweeps)); wide {
			l.narrow(narrowWidth)
		}
	}
}

// expected is the mean of the shares after some rounds that are drawn from the finished mixes.
func (c *council) expected(samples int) (mean eval.Shares) {
	for range samples {
		var round core.Round
		for seat := range c.alive.All() {
			round[seat] = c.learners[seat].draw(c.Rand, byPlayed)
		}
		for seat, share := range c.sharesAfter(&round) {
			mean[seat] += share / float64(samples)
		}
	}
	return mean
}

func (c *council) sharesAfter(round *core.Round) eval.Shares {
	if shares, found := c.deep[*round]; found {
		c.charge(1)
		return shares
	}
	c.charge(wideWork)
	next := *c.position
	next.Play(round, &core.Resolution{})
	shares, over := c.settle(&next)
	switch {
	case over:
	case c.deep == nil:
		shares = c.Judge.Shares(&next)
	default:
		shares = c.twoRoundShares(next)
		c.deep[*round] = shares
	}
	return shares
}

// sharesAfterPlayed takes out each seat that made no move in the played round: it has left the game.
func (c *council) sharesAfterPlayed() eval.Shares {
	next := *c.position
	next.Play(&c.Played, &core.Resolution{})
	for seat, m := range c.Played {
		if m == core.NoMove {
			next.Retire(core.Seat(seat))
		}
	}
	if shares, over := c.settle(&next); over {
		return shares
	}
	return c.Judge.Shares(&next)
}

// settle applies the endings to the position after a round. All who began the round share a draw.
func (c *council) settle(next *core.Grid) (shares eval.Shares, over bool) {
	if outcome := next.Settle(0, &core.Defeats{}); outcome.Over() && !outcome.Draw() {
		return eval.Split(outcome.Winners), true
	} else if outcome.Over() || next.Quiet >= next.Rules.QuietLimit() || c.occursThrice(next) {
		return eval.Split(c.alive), true
	}
	return shares, false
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

func (c *council) mixes() (mixes [core.MaxSeats][]botmsg.Choice) {
	for seat := range c.alive.All() {
		l := c.learners[seat]
		l.options = slices.Clone(l.options)
		l.dropRareMoves()
		choices := make([]botmsg.Choice, len(l.options))
		for i := range l.options {
			o := &l.options[i]
			choices[i] = botmsg.Choice{Move: o.move, Weight: o.played, Score: botmsg.Score(max(0, min(1, l.earned/l.weight+o.meanEdge())))}
		}
		mixes[seat] = shortlist(choices, c.Played[seat])
	}
	return mixes
}

func (c *council) report(depth int) (result Result) {
	if result.Depth, result.Mixes = depth, c.mixes(); !c.Explain {
		return result
	}
	for seat := range c.alive.All() {
		c.learners[seat].dropRareMoves()
	}
	for seat, share := range c.expected(min(256, 3*c.sweeps)) {
		result.Scores[seat] = botmsg.Score(share)
	}
	if c.Played != (core.Round{}) {
		for seat, share := range c.sharesAfterPlayed() {
			result.Actual[seat] = botmsg.Score(share)
		}
	}
	return result
}
