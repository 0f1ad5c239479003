package search

import (
	"cmp"
	"context"
	"math"

	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/internal/core"
)

// Greedy returns the move that wins the most material in this round, on average over the other
// seats' moves. Winning the game counts for more than any material. Ties are drawn by lot.
func (j *Job) Greedy(ctx context.Context, seat core.Seat) core.Move {
	j.begin(ctx)
	j.Judge.Knows = eval.KnowsMaterial
	moves, replies := j.Position.AppendMoves(nil, seat), j.replies(seat)
	j.Rand.Shuffle(len(moves), func(a, b int) { moves[a], moves[b] = moves[b], moves[a] })
	best, most := core.NoMove, math.Inf(-1)
	for _, m := range moves {
		gain := 0.0
		for _, round := range replies {
			round[seat] = m
			gain += j.materialAfter(&round, seat)
		}
		if gain > most {
			best, most = m, gain
		}
	}
	return best
}

// replies lists what the other seats may play: everything for one seat, and a sample for three.
func (j *Job) replies(seat core.Seat) []core.Round {
	others, longest := j.Position.Movers().Without(seat), 1
	var legal [core.MaxSeats][]core.Move
	for other := range others.All() {
		legal[other] = j.Position.AppendMoves(nil, other)
		longest = max(longest, len(legal[other]))
	}
	rounds := make([]core.Round, longest)
	for other := range others.All() {
		moves := legal[other]
		j.Rand.Shuffle(len(moves), func(a, b int) { moves[a], moves[b] = moves[b], moves[a] })
		for i := range rounds {
			rounds[i][other] = moves[i%len(moves)]
		}
	}
	return rounds
}

func (j *Job) materialAfter(round *core.Round, seat core.Seat) float64 {
	if j.Position.Rules.Wide() {
		return (&council{Job: j, position: j.Position, alive: j.Position.Alive()}).sharesAfter(round)[seat]
	}
	return j.leadAfter(round, seat)
}

// treeNode is a position of decoupled UCT, in which each seat picks its move as if it were alone.
type treeNode struct {
	visits   float64
	arms     [2][]arm
	children map[[2]core.Move]*treeNode
}

type arm struct {
	move         core.Move
	visits, gain float64
}

// UCT returns the seat's most visited move after decoupled UCT on a two-seat simultaneous game. It
// judges new positions by the same evaluation as the main search, whose sparring partner it is.
func (j *Job) UCT(ctx context.Context, seat core.Seat) core.Move {
	j.begin(ctx)
	var root treeNode
	for j.answered = true; root.children == nil || !j.charge(8); {
		j.descend(&root, j.Position.Board())
	}
	best := root.arms[seat][0]
	for _, a := range root.arms[seat] {
		if a.visits > best.visits {
			best = a
		}
	}
	return best.move
}

func (j *Job) descend(n *treeNode, b core.Board) (payoff float64) {
	if n.children == nil {
		var sets [2]core.MoveSet
		if outcome := cmp.Or(b.Decided(), b.Beaten(&sets)); outcome.Over() {
			return payoffOf(outcome)
		}
		if b.Insufficient() || b.Quiet >= b.Rules.QuietLimit() {
			return 0
		}
		if n.visits++; n.visits == 1 {
			return j.static(&b)
		}
		n.children = map[[2]core.Move]*treeNode{}
		for seat := range sets {
			for _, m := range sets[seat].Append(nil) {
				n.arms[seat] = append(n.arms[seat], arm{move: m})
			}
		}
	}
	white, black := j.pull(n, core.White), j.pull(n, core.Black)
	pair := [2]core.Move{white.move, black.move}
	if n.children[pair] == nil {
		n.children[pair] = &treeNode{}
	}
	b.Play(white.move, black.move)
	payoff = j.descend(n.children[pair], b)
	n.visits, white.visits, black.visits = n.visits+1, white.visits+1, black.visits+1
	white.gain, black.gain = white.gain+payoff, black.gain-payoff
	return payoff
}

// pull picks by upper confidence bound. The jitter keeps the two seats from moving in lockstep.
func (j *Job) pull(n *treeNode, seat core.Seat) (best *arm) {
	const exploration = 0.35
	most, doubt := math.Inf(-1), math.Log(n.visits+1)
	for i := range n.arms[seat] {
		a := &n.arms[seat][i]
		visits := a.visits + 1e-3
		if hope := a.gain/visits + exploration*math.Sqrt(doubt/visits) + 0.01*j.Rand.Float64(); hope > most {
			best, most = a, hope
		}
	}
	return best
}
