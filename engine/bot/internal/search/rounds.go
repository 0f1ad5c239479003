package search

import (
	"math"
	"slices"
	"time"

	"sealedmove/engine/bot/internal/endings"
	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/botmsg"
	"sealedmove/engine/internal/core"
)

// rounds searches a two-seat simultaneous game. Each position is a matrix game whose cells are the
// values of the next positions. All payoffs are White's, from -1 to 1.
type rounds struct {
	*Job
	stages [MaxRounds + 1]stage
	path   []uint64 // the hashes of the game's history and of the line being searched
	table  []solved
	// exact is whether the root lies in a solved ending, so that one round tells all.
	exact bool
}

type solved struct {
	hash   uint64
	payoff float32
	depth  int32
}

// MaxRounds is the greatest depth of a simultaneous search.
const MaxRounds = 9

const (
	// Patience discounts each round, so that a quick win beats a slow one.
	Patience = 0.999
	// forced is a payoff that only a forced win reaches.
	forced = 0.98
	// innerWidth is the number of replies that are tried in depth below the root.
	innerWidth = 3
	everyMove  = math.MaxInt
	// leastRounds is the least depth of an explanation.
	leastRounds = 2
)

func newRounds(j *Job) *rounds {
	r := &rounds{Job: j, table: make([]solved, j.tableSize(4*time.Microsecond))}
	for _, earlier := range append(slices.Clip(j.History), j.Position) {
		b := earlier.Board()
		r.path = append(r.path, b.Hash())
	}
	r.link()
	return r
}

func (r *rounds) link() {
	for ply := range r.stages {
		r.stages[ply].search, r.stages[ply].ply = r, ply
	}
}

// openRoot readies the job's position for a search one round deep.
func (r *rounds) openRoot() *stage {
	root := &r.stages[0]
	root.board = r.Position.Board()
	_, r.exact = r.Endings.Lookup(&root.board)
	root.board.Beaten(&root.sets)
	root.open()
	root.deepen(1)
	return root
}

func (r *rounds) run() Result {
	root := r.openRoot()
	if r.Blur > 0 {
		r.blur(root)
	}
	var leaning lean
	for seat := range r.Exploiter.All() {
		leaning = r.exploit(root, seat)
	}
	result := r.deepen(root)
	leaning.apply(root, result.Mixes[leaning.seat])
	return result
}

// deepen deepens, and within each depth widens, for as long as the next pass is likely to finish.
func (r *rounds) deepen(root *stage) (result Result) {
	for depth := 1; depth <= r.Rounds && (depth <= 2 || r.spent() < 0.2); depth++ {
		if depth > 1 {
			root.deepen(depth)
			if !r.Explain {
				r.sketch(root, depth, &result)
			}
		}
		earlier := result.Mixes
		for _, width := range rootWidths(depth) {
			root.solve(depth, width)
			pass := r.report(root, depth)
			if r.stopped {
				return result
			}
			result, r.answered = pass, !r.Explain || depth >= leastRounds
			if r.exact || math.Abs(root.unbiased(depth)) >= forced && (width == everyMove || depth > 2) {
				return result
			}
			result.Earlier = earlier
			if depth > 1 && r.spent() > 0.6 {
				return result
			}
		}
	}
	return result
}

// sketch begins a depth with the cells that matter most. It works out those in which the mixes meet, solves
// the round with all others a depth short, and repeats. So the time can run out anywhere without waste.
func (r *rounds) sketch(root *stage, depth int, result *Result) {
	for root.refine(depth) && !r.stopped {
		root.sketchy = depth
		root.solve(depth, everyMove)
		if pass := r.report(root, depth); !r.stopped {
			*result = pass
		}
		root.sketchy = 0
	}
	root.narrow()
}

func rootWidths(depth int) []int {
	switch depth {
	case 1:
		return []int{everyMove}
	case 2:
		return []int{5, everyMove}
	}
	return []int{3, 10}
}

func (r *rounds) report(root *stage, depth int) (result Result) {
	payoff := root.unbiased(depth)
	result.Depth, result.Scores, result.Pawns = depth, twoScores(payoff), eval.Pawns(payoff)
	for seat := range root.hands {
		h := &root.hands[seat]
		var choices []botmsg.Choice
		for i, m := range h.moves {
			weight := h.weight(i)
			if weight > 0 || r.Explain && (m == r.Played[seat] || slices.Contains(h.tried, i)) {
				choices = append(choices, botmsg.Choice{Move: m, Weight: weight, Score: scoreOf(root.against(depth, seat, i))})
			}
		}
		result.Mixes[seat] = shortlist(choices, r.Played[seat])
	}
	if r.Explain {
		r.tabulate(root, &result)
	}
	return result
}

func (r *rounds) tabulate(root *stage, result *Result) {
	for _, white := range result.Mixes[core.White] {
		var row []botmsg.Score
		for _, black := range result.Mixes[core.Black] {
			payoff := root.cell(result.Depth, slices.Index(root.hands[core.White].moves, white.Move), slices.Index(root.hands[core.Black].moves, black.Move))
			row = append(row, scoreOf(payoff))
			if r.Played == (core.Round{white.Move, black.Move}) {
				result.Actual = twoScores(payoff)
			}
		}
		result.Table = append(result.Table, row)
	}
}

// payoff is the value of a stage's board, looking depth rounds ahead.
func (r *rounds) payoff(s *stage, depth int) float64 {
	b := &s.board
	if r.charge(1) {
		return 0
	}
	if outcome := b.Decided(); outcome.Over() {
		return payoffOf(outcome)
	}
	if depth > 0 || !b.Rules.NoCheck {
		if outcome := b.Beaten(&s.sets); outcome.Over() {
			return payoffOf(outcome)
		}
	}
	if b.Quiet >= b.Rules.QuietLimit() || b.Insufficient() {
		return 0
	}
	ending, isSolved := r.Endings.Lookup(b)
	if depth == 0 && b.Quiet < 2 && !isSolved {
		return r.static(b)
	}
	hash, progress := b.Hash(), 1.0
	for _, earlier := range r.path[max(0, len(r.path)-int(b.Quiet)):] {
		if earlier == hash {
			if progress < 1 {
				return 0
			}
			progress = 0.8 // a second occurrence is a step towards the draw
		}
	}
	switch {
	case isSolved:
		return hastened(ending, b.Quiet == 0)
	case depth == 0:
		return progress * r.static(b)
	}
	return progress * r.expand(s, hash, depth)
}

// hastened breaks the ties between exact payoffs, so that a won ending is won soon. A round that has
// begun the quiet count anew is all the progress that there can be.
func hastened(ending endings.Value, anew bool) float64 {
	const weight = 0.005
	if anew {
		ending.Haste = 0.99 * ending.Payoff
	}
	return (1-weight)*ending.Payoff + weight*ending.Haste
}

func (r *rounds) expand(s *stage, hash uint64, depth int) (payoff float64) {
	entry := &r.table[hash&uint64(len(r.table)-1)]
	if entry.hash == hash && int(entry.depth) == depth {
		return float64(entry.payoff)
	}
	r.path = append(r.path, hash)
	s.open()
	for d := 1; d <= depth && math.Abs(payoff) < forced; d++ {
		s.deepen(d)
		payoff = s.solve(d, innerWidth)
	}
	r.path = r.path[:len(r.path)-1]
	*entry = solved{hash, float32(payoff), int32(depth)}
	return payoff
}
