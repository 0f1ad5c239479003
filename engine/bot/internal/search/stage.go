package search

import (
	"slices"

	"sealedmove/engine/bot/internal/matrix"
	"sealedmove/engine/internal/core"
)

// stage is the matrix game of one position, solved by double oracle: solve a small game, add each
// seat's best reply to the other's mix, and repeat until neither gains. Only the cells that this
// asks for are ever worked out. Its memory is reused for every position at its ply.
type stage struct {
	search *rounds
	ply    int
	board  core.Board
	sets   [2]core.MoveSet
	hands  [2]hand
	// layers holds the cells of the current depth and of the one before, by parity. A cell holds its
	// payoff plus known, so that zero means not worked out.
	layers [2][]float32
	solver matrix.Solver
	// sketchy is a depth at which a cell that is not worked out yet has its payoff of the depth before.
	sketchy int
}

const known = 2

// hand is one seat's side of a stage. Moves go by their index.
type hand struct {
	moves     []core.Move
	bias      []float64 // added to the seat's gain from each move
	active    []int     // the moves of the small game
	mix       []share
	tried     []int     // the replies last tried at full depth
	hopes     []float64 // the shallower gains by which those were chosen
	favourite core.Move // the last position's main move, a good first guess in the next
}

type share struct {
	move   int
	weight float64
}

func (h *hand) weight(move int) float64 {
	for _, s := range h.mix {
		if s.move == move {
			return s.weight
		}
	}
	return 0
}

func zeroed[T any](list []T, n int) []T {
	list = slices.Grow(list[:0], n)[:n]
	clear(list)
	return list
}

// open starts on the stage's board, whose moves are in sets.
func (s *stage) open() {
	for seat := range s.hands {
		h := &s.hands[seat]
		h.moves = s.sets[seat].Append(h.moves[:0])
		h.bias = zeroed(h.bias, len(h.moves))
		h.mix = append(h.mix[:0], share{max(0, slices.Index(h.moves, h.favourite)), 1})
	}
}

// deepen starts a depth, with the mixes of the one before as its small game.
func (s *stage) deepen(depth int) {
	s.layers[depth&1] = zeroed(s.layers[depth&1], len(s.hands[0].moves)*len(s.hands[1].moves))
	s.narrow()
}

// narrow cuts the small game down to the moves of the mixes.
func (s *stage) narrow() {
	for seat := range s.hands {
		h := &s.hands[seat]
		h.active = h.active[:0]
		for _, part := range h.mix {
			h.active = append(h.active, part.move)
		}
	}
}

// cell is White's payoff from a pair of moves, with this round counted in the depth.
func (s *stage) cell(depth, white, black int) float64 {
	cell := &s.layers[depth&1][white*len(s.hands[core.Black].moves)+black]
	if *cell == 0 {
		if depth == s.sketchy {
			return s.cell(depth-1, white, black)
		}
		next := &s.search.stages[s.ply+1]
		next.board = s.board
		next.board.Play(s.hands[core.White].moves[white], s.hands[core.Black].moves[black])
		*cell = float32(known + Patience*s.search.payoff(next, depth-1))
	}
	return float64(*cell) - known
}

// refine works out the cells in which the mixes meet, and reports whether any of those was new.
func (s *stage) refine(depth int) (refined bool) {
	for _, white := range s.hands[core.White].mix {
		for _, black := range s.hands[core.Black].mix {
			refined = refined || s.layers[depth&1][white.move*len(s.hands[core.Black].moves)+black.move] == 0
			s.cell(depth, white.move, black.move)
		}
	}
	return refined
}

// gain is cell from one seat's side.
func (s *stage) gain(depth, seat, own, other int) float64 {
	if seat == int(core.White) {
		return s.cell(depth, own, other)
	}
	return -s.cell(depth, other, own)
}

// alone is a seat's gain from a move if the other made none.
func (s *stage) alone(seat, move int) float64 {
	var round core.Round
	round[seat] = s.hands[seat].moves[move]
	next := &s.search.stages[s.ply+1]
	next.board = s.board
	next.board.Play(round[core.White], round[core.Black])
	return float64(1-2*seat) * s.search.payoff(next, 0)
}

// against is a seat's gain from a move against the other's mix.
func (s *stage) against(depth, seat, move int) (gain float64) {
	for _, part := range s.hands[seat^1].mix {
		gain += part.weight * s.gain(depth, seat, move, part.move)
	}
	return gain
}

// unbiased is White's payoff when both play their mixes.
func (s *stage) unbiased(depth int) (payoff float64) {
	for _, part := range s.hands[core.White].mix {
		payoff += part.weight * s.against(depth, int(core.White), part.move)
	}
	return payoff
}

// solve returns White's payoff at equilibrium. Beyond depth 1, a best reply is sought only among
// the width moves that look best one round less deep.
func (s *stage) solve(depth, width int) float64 {
	payoff := s.solveActive(depth)
	for seat, content := 0, 0; content < 2 && !s.search.stopped; seat ^= 1 {
		content++
		// A gain counts if it is worth about a fiftieth of a pawn, wherever on the curve the payoff lies.
		margin := 1e-5 + 0.004*max(0, 0.9-payoff*payoff)
		if s.search.exact {
			margin = 1e-6
		}
		if s.addReply(depth, width, seat, margin) {
			payoff, content = s.solveActive(depth), 0
		}
	}
	for seat := range s.hands {
		h := &s.hands[seat]
		h.favourite = h.moves[h.mix[0].move]
	}
	return payoff
}

func (s *stage) solveActive(depth int) float64 {
	white, black := &s.hands[core.White], &s.hands[core.Black]
	s.solver.Reset(len(white.active), len(black.active))
	for row, w := range white.active {
		for column, b := range black.active {
			s.solver.Set(row, column, s.cell(depth, w, b)+white.bias[w]-black.bias[b])
		}
	}
	payoff, mixes := s.solver.Solve()
	for seat, weights := range mixes {
		h := &s.hands[seat]
		h.mix = h.mix[:0]
		for i, weight := range weights {
			if weight > 1e-6 {
				h.mix = append(h.mix, share{h.active[i], weight})
			}
		}
	}
	return payoff
}

// addReply adds the seat's best reply to the small game, if that gains more than margin.
func (s *stage) addReply(depth, width, seat int, margin float64) bool {
	h := &s.hands[seat]
	// At equilibrium all moves of the mix gain the same.
	held := h.mix[0].move
	best, most := -1, s.against(depth, seat, held)+h.bias[held]+margin
	s.chooseReplies(depth, width, seat)
	for _, move := range h.tried {
		if gain := s.against(depth, seat, move) + h.bias[move]; gain > most && !slices.Contains(h.active, move) {
			best, most = move, gain
		}
	}
	if best >= 0 {
		h.active = append(h.active, best)
	}
	return best >= 0
}

func (s *stage) chooseReplies(depth, width, seat int) {
	h := &s.hands[seat]
	h.tried, h.hopes = h.tried[:0], h.hopes[:0]
	for move := range h.moves {
		if depth == 1 || width >= len(h.moves) {
			h.tried = append(h.tried, move)
			continue
		}
		if slices.Contains(h.active, move) {
			continue
		}
		hope, rank := s.against(depth-1, seat, move)+h.bias[move], len(h.hopes)
		for rank > 0 && h.hopes[rank-1] < hope {
			rank--
		}
		if rank < width {
			kept := min(len(h.hopes), width-1)
			h.tried, h.hopes = slices.Insert(h.tried[:kept], rank, move), slices.Insert(h.hopes[:kept], rank, hope)
		}
	}
	// An analysis must know whether the played move beats the mix.
	if s.ply == 0 && s.search.Explain {
		if played := slices.Index(h.moves, s.search.Played[seat]); played >= 0 {
			h.tried = append(h.tried, played)
		}
	}
}
