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

// habit is what an opponent weighs its moves against.
type habit uint8

const (
	sound    habit = iota // the other seat's mix
	heedless              // no move at all, as if the other seat stood still
	wary                  // the mix, and as much the worst move in it
	habits
)

// A temper is one guess at how the opponent chooses. It follows the equilibrium, except that with some
// chance it strays to a soft choice among all its moves.
type temper struct {
	habit  habit
	strays float64
	// softness is the loss of payoff, in a level game, that makes a move e times rarer.
	softness float64
}

var tempers = func() (all []temper) {
	for habit := range habits {
		for _, strays := range []float64{0.05, 0.5, 0.95} {
			for _, softness := range []float64{0.01, 0.03, 0.1, 0.5} {
				all = append(all, temper{habit, strays, softness})
			}
		}
	}
	return all
}()

// outlook is a solved round as the opponent sees it.
type outlook struct {
	mix []float64
	// losses holds what each move gives away in the eyes of each habit.
	losses [habits][]float64
	// slope is how far a pawn moves the payoff here, compared with a level game.
	slope float64
}

func (s *stage) outlook(seat int) outlook {
	h, value := &s.hands[seat], s.unbiased(1)
	o := outlook{slope: max(0.05, 1-value*value)}
	for i := range h.moves {
		gain, worst := s.against(1, seat, i), 1.0
		for _, part := range s.hands[seat^1].mix {
			worst = min(worst, s.gain(1, seat, i, part.move))
		}
		o.mix = append(o.mix, h.weight(i))
		for habit, worth := range [habits]float64{sound: gain, heedless: s.alone(seat, i), wary: gain + worst} {
			o.losses[habit] = append(o.losses[habit], worth)
		}
	}
	for _, gains := range o.losses {
		best := slices.Max(gains)
		for i := range gains {
			gains[i] = best - gains[i]
		}
	}
	return o
}

// strayChances fills chances with those of the temper's soft choice.
func (t temper) strayChances(o outlook, chances []float64) []float64 {
	losses, total := o.losses[t.habit], 0.0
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
	won     float64   // what leaning would have won against it in all, which may be less than nothing
}

func (r *rounds) opinionOf(seat core.Seat) opinion {
	// Solving a precedent takes about a third of this.
	const timeForEach = time.Millisecond / 2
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
		view.won += view.leanIn(glance.root, seat^1, view.strays(o)).gainAgainst(glance.root, played)
		view.gift += o.losses[sound][played] / float64(max(len(past), 4))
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
