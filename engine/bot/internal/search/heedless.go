package search

import (
	"math"

	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/internal/core"
)

// Heedless returns the move that looks best to a seat which gives no thought to what the others will do.
func (j *Job) Heedless(seat core.Seat) (best core.Move) {
	most := math.Inf(-1)
	for _, m := range j.Position.AppendMoves(nil, seat) {
		var round core.Round
		round[seat] = m
		if worth := j.leadAfter(&round, seat) + float64(j.misjudge()); worth > most {
			best, most = m, worth
		}
	}
	return best
}

// leadAfter is the seat's lead after a round, in centipawns.
func (j *Job) leadAfter(round *core.Round, seat core.Seat) float64 {
	const gameWorth = 10000
	if j.Position.Rules.Wide() {
		share := (&council{Job: j, position: j.Position, alive: j.Position.Alive()}).sharesAfter(round)[seat]
		return max(-gameWorth, min(gameWorth, math.Log(share/(1-share))/oddsPerCentipawn))
	}
	next := *j.Position
	next.Play(round, &core.Resolution{})
	forSeat := float64(1 - 2*int(seat))
	if outcome := next.Settle(0, &core.Defeats{}); outcome.Over() {
		return forSeat * gameWorth * payoffOf(outcome)
	}
	b := next.Board()
	return forSeat * float64(j.Judge.Lead(&b))
}

// blur draws the job's error for each of the root's moves. A pawn moves the payoff less in a lopsided
// position, and so must the error.
func (r *rounds) blur(root *stage) {
	lead := r.Judge.Lead(&root.board)
	lead = min(max(lead, -lead), 8*eval.Values[core.Pawn])
	const step = 50
	slope := (r.Judge.Payoff(lead+step) - r.Judge.Payoff(lead)) / step
	for seat := range root.hands {
		for i := range root.hands[seat].bias {
			root.hands[seat].bias[i] = slope * float64(r.misjudge())
		}
	}
}
