package endings

import (
	"cmp"
	"math"
	"slices"

	"sealedmove/engine/bot/internal/matrix"
	"sealedmove/engine/internal/core"
)

// payoff is White's, in units of 1/solverOne. That is finer than a file's, so rounding does not pile up.
type payoff int16

const solverOne = 8 * fileOne

// cell is where a pair of moves leads: to a place with one round fewer left, or if it is negative, to
// a payoff that does not depend on the rounds left.
type cell int32

func fixed(p payoff) cell { return cell(p) - 2*solverOne }

// solver works out one ending by value iteration, from no rounds left to all fifty.
type solver struct {
	rules    *core.Rules
	material Material
	simpler  Shelf
	payoffs  [rounds + 1][]payoff
	// finished holds the result of each place where the game is over, and 0 for the others.
	finished []cell
	matrix   matrix.Solver
}

// round is the matrix game of one place.
type round struct {
	at      place
	columns int
	cells   []cell
}

// Solve returns the file of an ending. simpler must have those that come before it in All.
func Solve(rules *core.Rules, m Material, simpler Shelf) []byte {
	s := &solver{rules: rules, material: m, simpler: simpler, finished: make([]cell, places(rules))}
	for left := range s.payoffs {
		s.payoffs[left] = make([]payoff, places(rules))
	}
	// A pawn's move gives fifty new rounds, so each of its ranks is solved after those ahead of it.
	var stages [8][]place
	for at := range places(rules) {
		b, exists := boardAt(rules, m, at)
		if !exists {
			continue
		}
		if s.finished[at] = result(&b); s.finished[at] == 0 {
			rank := b.ByRole[core.Pawn].First() >> 3 & 7
			stages[7-rank] = append(stages[7-rank], at)
		}
	}
	for _, stage := range stages {
		s.iterate(stage)
	}
	file := []byte(magic)
	for at := range places(rules) {
		var rounded [rounds + 1]int16
		for left := range rounded {
			rounded[left] = int16(math.Round(float64(s.payoffs[left][at]) * fileOne / solverOne))
		}
		file = appendRecord(file, &rounded)
	}
	return file
}

// result is the cell of a finished game, and 0 if it goes on.
func result(b *core.Board) cell {
	var sets [2]core.MoveSet
	outcome := b.Decided()
	if !outcome.Over() {
		outcome = b.Beaten(&sets)
	}
	switch {
	case !outcome.Over() && !b.Insufficient():
		return 0
	case !outcome.Over() || outcome.Draw():
		return fixed(0)
	case outcome.Winners.Has(core.White):
		return fixed(solverOne)
	}
	return fixed(-solverOne)
}

func (s *solver) iterate(stage []place) {
	games := make([]round, len(stage))
	for i, at := range stage {
		games[i] = s.roundAt(at)
	}
	for left := 1; left <= rounds; left++ {
		now, next, earlier := s.payoffs[left], s.payoffs[left-1], s.payoffs[max(0, left-2)]
		for _, game := range games {
			if left > 1 && !slices.ContainsFunc(game.cells, func(c cell) bool { return c >= 0 && next[c] != earlier[c] }) {
				now[game.at] = next[game.at]
			} else {
				now[game.at] = s.value(game, next)
			}
		}
	}
}

func (s *solver) value(game round, next []payoff) payoff {
	s.matrix.Reset(len(game.cells)/game.columns, game.columns)
	for i, c := range game.cells {
		p := payoff(c + 2*solverOne)
		if c >= 0 {
			p = next[c]
		}
		s.matrix.Set(i/game.columns, i%game.columns, float64(p)/solverOne)
	}
	value, _ := s.matrix.Solve()
	return payoff(math.Round(value * solverOne))
}

func (s *solver) roundAt(at place) round {
	b, _ := boardAt(s.rules, s.material, at)
	var sets [2]core.MoveSet
	b.Beaten(&sets)
	whites, blacks := sets[core.White].Append(nil), sets[core.Black].Append(nil)
	game := round{at, len(blacks), make([]cell, 0, len(whites)*len(blacks))}
	for _, white := range whites {
		for _, black := range blacks {
			next := b
			next.Play(white, black)
			game.cells = append(game.cells, s.cellOf(&next))
		}
	}
	return game
}

func (s *solver) cellOf(b *core.Board) cell {
	if b.Decided().Over() {
		return result(b)
	}
	m, at, _ := locate(b)
	switch {
	case m != s.material:
		value, _ := s.simpler.Lookup(b)
		return cmp.Or(result(b), fixed(payoff(value.Payoff*solverOne)))
	case b.Quiet == 0:
		return cmp.Or(s.finished[at], fixed(s.payoffs[rounds][at]))
	}
	return cmp.Or(s.finished[at], cell(at))
}
