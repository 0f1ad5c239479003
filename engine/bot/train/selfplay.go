package train

import (
	"context"
	"math/rand/v2"
	"time"

	"sealedmove/engine"
	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/bot/internal/search"
	"sealedmove/engine/internal/core"
)

// moment is one searched position of a game against itself.
type moment struct {
	input eval.Input
	// solved is what the search found, and foreseen what the search before it had assumed.
	solved, foreseen eval.Shares
	// strayed is whether a move from here was played at random, to see more kinds of position.
	strayed bool
	// dull is whether the position is left out of the samples.
	dull bool
}

// player plays games against itself with one set of weights.
type player struct {
	judge  eval.Judge
	random *rand.Rand
	glance search.Glance
	trace  float64 // the course's
}

const longestGame = 250

// play plays one game, and appends its samples.
//
// A target is the solved value, and a part of each later surprise: of what the next search found beyond
// what was foreseen for its position. Who won a guess is no surprise, so luck is not learned.
func (p *player) play(variant *engine.Variant, samples []sample) []sample {
	start := variant.Start()
	grid := *(*core.Opaque)(&start).Grid()
	stray := [...]float64{0.01, 0.04, 0.1, 0.25}[p.random.IntN(4)]
	var moments []moment
	switch {
	case grid.Rules.Wide():
		moments = p.playFour(grid, stray/2)
	case grid.Rules.Simultaneous:
		moments = p.playRounds(grid.Board(), stray)
	default:
		moments = p.playTurns(grid, stray/4)
	}
	var surprise eval.Shares
	for i := len(moments) - 1; i >= 0; i-- {
		m := &moments[i]
		target, total := m.solved, 0.0
		for seat := range target {
			if !m.strayed {
				target[seat] = max(0, target[seat]+p.trace*surprise[seat])
			}
			total += target[seat]
		}
		for seat := range target {
			target[seat] /= total
			surprise[seat] = target[seat] - m.foreseen[seat]
		}
		if !m.dull {
			samples = append(samples, sample{m.input, target})
		}
	}
	return samples
}

// dull thins out the first rounds and long shuffles, of which there would be too many.
func (p *player) dull(s *core.State) bool {
	return (s.Number < 3 || s.Quiet > s.Rules.QuietLimit()/5) && p.random.IntN(3) > 0
}

// twoShares converts White's payoff. A sure win counts as the greatest lead.
func twoShares(payoff float64) eval.Shares {
	white := (1 + max(-1, min(1, payoff/eval.Ceiling))) / 2
	return eval.Shares{white, 1 - white}
}

func (p *player) playRounds(b core.Board, stray float64) (moments []moment) {
	var sets [2]core.MoveSet
	seen := map[uint64]uint8{}
	for len(moments) < longestGame && !b.Decided().Over() && !b.Beaten(&sets).Over() && !b.Insufficient() && b.Quiet < b.Rules.QuietLimit() {
		if seen[b.Hash()]++; seen[b.Hash()] == 3 {
			break
		}
		m := moment{input: eval.BoardInput(&b), solved: twoShares(p.glance.Solve(&b)), foreseen: twoShares(p.judge.Payoff(p.judge.Lead(&b))), dull: p.dull(&b.State)}
		var round core.Round
		for seat := range core.Seat(2) {
			if round[seat] = p.glance.Draw(seat, p.random); p.random.Float64() < stray || b.Number == 1 {
				moves := p.glance.Moves(seat)
				round[seat], m.strayed = moves[p.random.IntN(len(moves))], true
			}
		}
		moments = append(moments, m)
		b.Play(round[core.White], round[core.Black])
	}
	return moments
}

func (p *player) anyMove(g *core.Grid, seat core.Seat) core.Move {
	moves := g.AppendMoves(nil, seat)
	return moves[p.random.IntN(len(moves))]
}

func goesOn(g *core.Grid) bool {
	return !g.Settle(g.Alive(), &core.Defeats{}).Over() && g.Quiet < g.Rules.QuietLimit()
}

func (p *player) playTurns(g core.Grid, stray float64) (moments []moment) {
	const thought = 200 * time.Microsecond
	var history []*core.Grid
	var foreseen eval.Shares
	for opening := 2 + p.random.IntN(8); len(moments) < longestGame && goesOn(&g); opening-- {
		before, round := g, core.Round{}
		round[g.Turn] = p.anyMove(&g, g.Turn)
		if opening <= 0 {
			history = history[max(0, len(history)-g.Reversible()):]
			job := search.Job{Position: &before, History: history, Time: thought, Rand: p.random, Turns: search.MaxTurns, Judge: p.judge}
			result, b := job.Run(context.Background()), g.Board()
			best := result.Mixes[g.Turn][0].Move
			payoff := 2*float64(result.Scores[core.White]) - 1
			m := moment{input: eval.BoardInput(&b), solved: twoShares(search.Patience * payoff), foreseen: foreseen, strayed: p.random.Float64() < stray}
			// The search never judges a position in check, and settles captures by playing them.
			m.dull = p.dull(&g.State) || b.InCheck(g.Turn) || g.Cells[best.To()] != core.NoPiece
			if moments, foreseen = append(moments, m), twoShares(payoff); !m.strayed {
				round[g.Turn] = best
			}
		}
		history = append(history, &before)
		g.Play(&round, &core.Resolution{})
	}
	return moments
}

func (p *player) playFour(g core.Grid, stray float64) (moments []moment) {
	const sweeps = 8
	for len(moments) < longestGame && goesOn(&g) {
		job := search.Job{Position: &g, Time: time.Hour, Rand: p.random, Rounds: 1, Sweeps: sweeps, Judge: p.judge, Explain: true}
		result := job.Run(context.Background())
		m := moment{input: eval.GridInput(&g), foreseen: p.judge.Shares(&g), dull: p.dull(&g.State)}
		var round core.Round
		alive := g.Alive()
		for seat := range alive.All() {
			m.solved[seat] = search.Patience*float64(result.Scores[seat]) + (1-search.Patience)/float64(alive.Count())
			if round[seat] = search.Draw(result.Mixes[seat], p.random); p.random.Float64() < stray {
				round[seat], m.strayed = p.anyMove(&g, seat), true
			}
		}
		moments = append(moments, m)
		g.Play(&round, &core.Resolution{})
	}
	return moments
}
