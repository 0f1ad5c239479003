package search

import (
	"math"
	"slices"
	"time"

	"sealedmove/engine/internal/core"
)

// Precedent is a round that was played earlier in the game.
type Precedent struct {
	Position *core.Grid
	Moves    core.Round
}

// Precedents is the greatest number of rounds by which an opponent is judged.
const Precedents = 16

// A temper is one guess at how the opponent chooses. It follows the equilibrium, except that with some
// chance it strays to a soft choice among all its moves.
type temper struct {
	// heedless is whether that choice weighs the moves as if the other seat stood still, and not against its mix.
	heedless bool
	strays   float64
	// softness is the loss of payoff, in a level game, that makes a move e times rarer.
	softness float64
}

var tempers = func() (all []temper) {
	for _, heedless := range []bool{false, true} {
		for _, strays := range []float64{0.05, 0.5, 0.95} {
			for _, softness := range []float64{0.01, 0.03, 0.1, 0.5} {
				all = append(all, temper{heedless, strays, softness})
			}
		}
	}
	return all
}()

var (
	// leastStake is what a round may risk against any opponent. It buys, among moves that are all but
	// equal, the one that punishes a mistake.
	leastStake = 0.004
	// stakedGifts is the part of the opponent's mean loss in a round that may be risked on top of that.
	stakedGifts = 0.5
	// mostStake bounds what any round may risk. A payoff of 0.02 is one point of score.
	mostStake = 0.06
)

// outlook is a solved round as the opponent sees it.
type outlook struct {
	mix []float64
	// losses holds what each move gives away against the other seat's mix, and heedless the same if that seat stood still.
	losses, heedless []float64
	// slope is how far a pawn moves the payoff here, compared with a level game.
	slope float64
}

func (s *stage) outlook(seat int) outlook {
	h, value := &s.hands[seat], s.unbiased(1)
	o := outlook{slope: max(0.05, 1-value*value)}
	for i := range h.moves {
		o.mix, o.losses, o.heedless = append(o.mix, h.weight(i)), append(o.losses, s.against(1, seat, i)), append(o.heedless, s.alone(seat, i))
	}
	for _, gains := range [][]float64{o.losses, o.heedless} {
		best := slices.Max(gains)
		for i := range gains {
			gains[i] = best - gains[i]
		}
	}
	return o
}

// strayChances fills chances with those of the temper's soft choice.
func (t temper) strayChances(o outlook, chances []float64) []float64 {
	losses, total := o.losses, 0.0
	if t.heedless {
		losses = o.heedless
	}
	chances = zeroed(chances, len(losses))
	for i, loss := range losses {
		// No move is quite ruled out, or one slip would overturn all the other evidence.
		if chances[i] = 0.002; loss < 8*t.softness*o.slope {
			chances[i] += math.Exp(-loss / (t.softness * o.slope))
		}
		total += chances[i]
	}
	for i := range chances {
		chances[i] /= total
	}
	return chances
}

// opinion is what the opponent's last moves say about it.
type opinion struct {
	beliefs []float64 // in each of the tempers, with a sum of 1
	gift    float64   // its mean loss in a round
}

func (r *rounds) opinionOf(seat core.Seat) opinion {
	// Solving a precedent takes about a tenth of this.
	const timeForEach = 2 * time.Millisecond
	past := r.Past[max(0, len(r.Past)-int(r.Time/timeForEach)):]
	view, glance := opinion{beliefs: slices.Repeat([]float64{1 / float64(len(tempers))}, len(tempers))}, newGlance(r.Job)
	var chances []float64
	for _, precedent := range past {
		b := precedent.Position.Board()
		glance.Solve(&b)
		played := slices.Index(glance.Moves(seat), precedent.Moves[seat])
		if played < 0 {
			continue
		}
		o, total := glance.root.outlook(int(seat)), 0.0
		view.gift += o.losses[played] / float64(max(len(past), 4))
		for i, t := range tempers {
			chances = t.strayChances(o, chances)
			view.beliefs[i] *= (1-t.strays)*o.mix[played] + t.strays*chances[played]
			total += view.beliefs[i]
		}
		for i := range view.beliefs {
			view.beliefs[i] /= total
		}
	}
	return view
}

// strays returns, for each move, the chance that the opponent strays to it.
func (view opinion) strays(o outlook) []float64 {
	all := make([]float64, len(o.mix))
	var chances []float64
	for i, t := range tempers {
		chances = t.strayChances(o, chances)
		for move, chance := range chances {
			all[move] += view.beliefs[i] * t.strays * chance
		}
	}
	return all
}

// exploit leans the player's moves towards those that gain most when the opponent strays.
//
// The biases span no more than the stake. The mix that is best with them is therefore worse than the
// equilibrium by at most the stake, against an opponent who knows it.
func (r *rounds) exploit(root *stage, player core.Seat) {
	view := r.opinionOf(player ^ 1)
	root.solve(1, everyMove)
	own, o := &root.hands[player], root.outlook(int(player^1))
	stake := stakedGifts * view.gift
	if !r.exact {
		stake += leastStake * o.slope
	}
	if stake = min(stake, mostStake); stake == 0 {
		return
	}
	gains, usual := make([]float64, len(own.moves)), 0.0
	for reply, chance := range view.strays(o) {
		for move := 0; move < len(gains) && chance > 0.004; move++ {
			gains[move] += chance * root.gain(1, int(player), move, reply)
		}
	}
	for _, part := range own.mix {
		usual += part.weight * gains[part.move]
	}
	for move, gain := range gains {
		own.bias[move] = max(-stake/2, min(stake/2, gain-usual))
	}
}
