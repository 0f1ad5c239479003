package search

import (
	"cmp"
	"slices"
	"time"

	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/botmsg"
	"sealedmove/engine/internal/core"
)

// score is a lead of the side to move, or a forced result.
type score = eval.Centipawns

const (
	// MaxTurns is the greatest nominal depth of a turn-based search.
	MaxTurns = 48
	maxPly   = 96
	// leastTurns is the least depth of an explanation.
	leastTurns = 6

	win      score = 30000 // less the plies to it
	forcedAt       = win - maxPly
	infinity       = win + 2000
)

// turns searches a turn-based game by iterative deepening.
type turns struct {
	*Job
	plies   [maxPly + 1]ply
	path    []visit // the game's history and the line being searched
	table   []bound
	history [2][64][64]int32 // how well each quiet move has done, by seat, origin and target
	sequels []int16          // the same by the move one or two plies before, hashed
}

// ply is the memory of one distance from the root.
type ply struct {
	board   core.Board
	set     core.MoveSet
	moves   []core.Move
	ranks   []int32
	killers [2]core.Move
	static  score
	// last stands for the move that led here, and earlier for the one before that.
	last, earlier moveKey
	// without is a move that the search of this ply leaves out.
	without core.Move
}

type visit struct {
	hash  uint64
	check bool
}

type rootMove struct {
	move        core.Move
	bias, score score // score includes bias, and is -infinity if the move is only known to be worse
}

func newTurns(j *Job) *turns {
	t := &turns{Job: j, table: make([]bound, j.tableSize(time.Microsecond))}
	t.sequels = make([]int16, min(1<<17, 8*len(t.table)))
	for _, earlier := range append(slices.Clip(j.History), j.Position) {
		b := earlier.Board()
		t.path = append(t.path, visit{b.Hash(), b.InCheck(b.Turn)})
	}
	t.plies[0].board = j.Position.Board()
	return t
}

func (t *turns) run() (result Result) {
	var moves []rootMove
	for _, m := range t.Position.AppendMoves(nil, t.Position.Turn) {
		moves = append(moves, rootMove{move: m, bias: t.misjudge()})
	}
	t.Rand.Shuffle(len(moves), func(a, b int) { moves[a], moves[b] = moves[b], moves[a] })
	for depth := 1; depth <= t.Turns; depth++ {
		searched := t.searchRoot(moves, depth)
		// The last best move is searched first, so even a part of a pass can only improve on it.
		if t.stopped && (t.Explain || searched == 0) {
			break
		}
		slices.SortStableFunc(moves[:searched], func(a, b rootMove) int { return cmp.Compare(b.score, a.score) })
		earlier := result.Mixes
		result, t.answered = t.report(moves[:searched], depth), !t.Explain || depth >= leastTurns
		if best := moves[0].score - moves[0].bias; max(best, -best) >= win-score(depth) && t.answered {
			break
		}
		if result.Earlier = earlier; t.stopped || t.answered && t.spent() > t.lastStart() || len(moves) == 1 && !t.Explain {
			break
		}
	}
	return result
}

// lastStart is the part of the time after which no depth is begun. An explanation needs a whole pass.
func (t *turns) lastStart() float64 {
	if t.Explain {
		return 0.55
	}
	return 0.9
}

// searchRoot scores the best moves exactly, and returns how many moves it got through.
func (t *turns) searchRoot(moves []rootMove, depth int) int {
	wanted := 1
	if t.Explain {
		wanted = candidates
	}
	var best []score // the wanted best scores so far, lowest first
	for i := range moves {
		m, floor := &moves[i], -infinity
		if len(best) == wanted && m.move != t.Played[t.Position.Turn] {
			floor = best[0] - m.bias
		}
		t.play(0, m.move)
		var value score
		if floor == -infinity {
			value = t.aspire(depth, m.score-m.bias)
		} else {
			reduction := 0
			if loot(&t.plies[0].board, m.move) == 0 && !t.Explain {
				reduction = lateReduction(i, depth, 0, true, true)
			}
			value = t.probe(1, depth-1, reduction, floor, infinity, false)
		}
		if t.stopped {
			return i
		}
		m.score = -infinity
		if value > floor {
			m.score = value + m.bias
			best = append(best, m.score)
			slices.Sort(best)
			best = best[max(0, len(best)-wanted):]
		}
	}
	return len(moves)
}

// aspire scores the root move that was just played, within a window around a guess that widens until it fits.
func (t *turns) aspire(depth int, guess score) score {
	if depth < 4 || max(guess, -guess) >= forcedAt/2 {
		return -t.alphaBeta(1, depth-1, -infinity, infinity)
	}
	for below, above := score(25), score(25); ; {
		alpha, beta := max(-infinity, guess-below), min(infinity, guess+above)
		switch value := -t.alphaBeta(1, depth-1, -beta, -alpha); {
		case t.stopped, value > alpha && value < beta:
			return value
		case value <= alpha:
			below = 2*(guess-value) + below
		default:
			above = 2*(value-guess) + above
		}
	}
}

func (t *turns) report(moves []rootMove, depth int) (result Result) {
	seat := t.Position.Turn
	forWhite := float64(1 - 2*int(seat))
	for i, m := range moves {
		if m.score == -infinity || i >= candidates && m.move != t.Played[seat] {
			continue
		}
		payoff := t.payoff(m.score - m.bias)
		choice := botmsg.Choice{Move: m.move, Score: scoreOf(payoff)}
		if i == 0 {
			choice.Weight, result.Scores, result.Pawns = 1, twoScores(forWhite*payoff), eval.Pawns(forWhite*payoff)
		}
		if m.move == t.Played[seat] {
			result.Actual = twoScores(forWhite * payoff)
		}
		result.Mixes[seat] = append(result.Mixes[seat], choice)
	}
	result.Depth, result.Line = depth, t.line(moves[0].move, depth)
	return result
}

func (t *turns) payoff(s score) float64 {
	if max(s, -s) >= forcedAt {
		return float64(s) / float64(win)
	}
	return t.Judge.Payoff(s)
}

// line follows the table's best moves from the root.
func (t *turns) line(m core.Move, depth int) (line []core.Move) {
	b := t.plies[0].board
	var set core.MoveSet
	for len(line) < depth && !b.Decided().Over() {
		if b.Generate(b.Turn, &set); !slices.Contains(set.Append(nil), m) {
			break
		}
		line = append(line, m)
		b.Move(m)
		entry, found := t.entry(b.Hash())
		if !found {
			break
		}
		m = entry.move
	}
	return line
}
