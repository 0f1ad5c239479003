package search

import (
	"math/bits"

	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/internal/core"
)

// bound is an entry of the transposition table.
type bound struct {
	check  uint32 // the part of the hash that is not the index
	move   core.Move
	score  int16 // a forced result counts its plies from this position
	static int16
	depth  int8
	kind   boundKind
}

type boundKind uint8

const (
	atLeast boundKind = 1 << iota
	atMost
)

func (t *turns) entry(hash uint64) (entry *bound, found bool) {
	entry = &t.table[hash&uint64(len(t.table)-1)]
	return entry, entry.check == uint32(hash>>32)
}

// settles reports whether a stored score, s at this ply, lies outside the window on its known side.
func (b *bound) settles(s, alpha, beta score) bool {
	return b.kind&atLeast != 0 && s >= beta || b.kind&atMost != 0 && s <= alpha
}

// play makes the next ply's board.
func (t *turns) play(at int, m core.Move) {
	p, next := &t.plies[at], &t.plies[at+1]
	next.board, next.last, next.earlier = p.board, keyOf(&p.board, m), p.last
	next.board.Move(m)
}

// nearer moves a forced result some plies closer.
func nearer(s score, plies int) score {
	switch {
	case s >= forcedAt:
		return s + score(plies)
	case s <= -forcedAt:
		return s - score(plies)
	}
	return s
}

// alphaBeta is a principal variation search of the board at a ply.
func (t *turns) alphaBeta(at, depth int, alpha, beta score) score {
	p := &t.plies[at]
	b := &p.board
	if b.Rules.Endings.Campmate && b.Campers() != 0 {
		return score(at) - win
	}
	now := visit{b.Hash(), b.InCheck(b.Turn)}
	if value, over := t.drawnOrRepeated(b, now, at); over {
		return value
	}
	if now.check {
		depth = max(1, depth+1)
	}
	if depth <= 0 || at >= maxPly {
		return t.quiesce(at, alpha, beta)
	}
	if t.charge(1) {
		return 0
	}
	entry, found := t.entry(now.hash)
	if !found {
		*entry = bound{check: uint32(now.hash >> 32), static: int16(t.static(b))}
	}
	known, stored := *entry, nearer(score(entry.score), -at)
	if beta-alpha == 1 && int(known.depth) >= depth && known.settles(stored, alpha, beta) {
		return stored
	}
	if known.move == core.NoMove && depth >= 4 {
		depth-- // without a move to try first, a full search is dear and seldom matters
	}
	t.path, p.static = append(t.path, now), score(known.static)
	guess := p.static
	if known.settles(stored, guess, guess) && max(stored, -stored) < forcedAt {
		guess = stored
	}
	value, pruned := t.standsAbove(at, depth, guess, beta, !now.check && beta-alpha == 1)
	if !pruned {
		value, known.move = t.tryMoves(at, depth, alpha, beta, known.move, t.singular(at, depth, &known))
		known.score, known.depth, known.kind = int16(nearer(value, at)), int8(depth), kindOf(value, alpha, beta)
		*entry = known
	}
	t.path = t.path[:len(t.path)-1]
	return value
}

// singular reports whether the table's move is so much better than all others that it earns a deeper search.
func (t *turns) singular(at, depth int, known *bound) bool {
	stored := score(known.score)
	if depth < 6 || at > maxPly/4 || known.move == core.NoMove || known.kind&atLeast == 0 || int(known.depth) < depth-3 || max(stored, -stored) >= forcedAt {
		return false
	}
	p, bar := &t.plies[at], stored-3*score(depth)
	p.without = known.move
	others, _ := t.tryMoves(at, (depth-1)/2, bar-1, bar, core.NoMove, false)
	p.without = core.NoMove
	return others < bar
}

// improving reports whether the side to move stands better than at its last turn.
func (t *turns) improving(at int) bool { return at < 3 || t.plies[at].static > t.plies[at-2].static }

func kindOf(value, alpha, beta score) (kind boundKind) {
	if value > alpha {
		kind |= atLeast
	}
	if value < beta {
		kind |= atMost
	}
	return kind
}

func (t *turns) static(b *core.Board) score {
	const tempo = 12
	lead := max(-forcedAt/2, min(forcedAt/2, t.Judge.Lead(b)))
	if b.Turn == core.Black {
		lead = -lead
	}
	if t.Judge.Learned() {
		return lead // it knows whose turn it is
	}
	return lead + tempo
}

// drawnOrRepeated judges the endings that need no moves. A line that can repeat once can repeat
// twice, so a second occurrence counts as the third, unless moving into the third loses.
func (t *turns) drawnOrRepeated(b *core.Board, now visit, at int) (value score, over bool) {
	endings, seen := &b.Rules.Endings, 0
	checked, checking := now.check, true // at every turn since the earlier occurrence
	for i := len(t.path) - 2; i >= max(0, len(t.path)-int(b.Quiet)); i -= 2 {
		checked, checking = checked && t.path[i].check, checking && t.path[i+1].check
		if t.path[i].hash != now.hash {
			continue
		}
		seen++
		switch {
		case endings.PerpetualLoses && checking && !checked:
			return score(at) - win, true
		case endings.PerpetualLoses && checked && !checking, endings.RepetitionLoses && seen == 2:
			return win - score(at), true
		case !endings.RepetitionLoses:
			return 0, true
		}
	}
	return 0, b.Quiet >= b.Rules.QuietLimit() && !now.check || b.Insufficient()
}

// standsAbove prunes a position that is so good that it reaches beta by a margin, or even after passing.
func (t *turns) standsAbove(at, depth int, guess, beta score, allowed bool) (value score, pruned bool) {
	p := &t.plies[at]
	b := &p.board
	if !allowed || guess < beta || max(beta, -beta) >= forcedAt || racing(b, b.Turn^1) {
		return 0, false
	}
	margin := 85 * score(depth)
	if t.improving(at) {
		margin -= 45
	}
	if depth <= 7 && guess-margin >= beta {
		return (guess + beta) / 2, true
	}
	// Passing proves nothing for a side with one officer at most, which may be in zugzwang.
	officers := b.BySeat[b.Turn&1] &^ (b.ByRole[core.Pawn] | b.ByRole[core.King] | b.ByRole[core.Soldier])
	if depth < 2 || p.last == 0 || officers&(officers-1) == 0 {
		return 0, false
	}
	next := &t.plies[at+1]
	next.board, next.last, next.earlier = *b, 0, p.last
	next.board.Pass()
	next.board.Quiet = 0 // no repetition spans a pass
	value = -t.alphaBeta(at+1, depth-4-depth/4-int(min(2, (guess-beta)/200)), -beta, 1-beta)
	return min(value, forcedAt-1), value >= beta
}

// racing reports whether the seat's king is within two steps of a campmate, where no margin is safe.
func racing(b *core.Board, seat core.Seat) bool {
	lastSteps := [2]core.Bitboard{core.Rank8>>8 | core.Rank8>>16, core.Rank1<<8 | core.Rank1<<16}
	return b.Rules.Endings.Campmate && b.Pieces(seat, core.King)&lastSteps[seat&1] != 0
}

func (t *turns) tryMoves(at, depth int, alpha, beta score, hinted core.Move, singular bool) (best score, bestMove core.Move) {
	p, next := &t.plies[at], &t.plies[at+1].board
	b := &p.board
	b.Generate(b.Turn, &p.set)
	if p.moves = p.set.Append(p.moves[:0]); len(p.moves) == 0 {
		return noMoves(p, at), core.NoMove
	}
	t.rank(p, hinted)
	best, bestMove = -infinity, hinted
	improving := t.improving(at)
	for i := range p.moves {
		m, rank := p.pick(i)
		if m == p.without {
			continue
		}
		t.play(at, m)
		reduction, left := 0, depth-1
		if singular && m == hinted {
			left++
		}
		if i > 0 && best > -forcedAt && rank < killerRank && !p.set.Check && !next.InCheck(next.Turn) &&
			(b.Cells[m.From()&63].Role() != core.King || !racing(next, b.Turn) && next.Campers() == 0) {
			if futile(p, m, i, depth, alpha, improving) {
				continue
			}
			reduction = lateReduction(i, depth, rank, beta-alpha > 1, improving)
		}
		value := t.probe(at+1, left, reduction, alpha, beta, i == 0)
		if best = max(best, value); value > alpha {
			alpha, bestMove = value, m
		}
		if alpha >= beta {
			t.reward(p, i, depth)
			break
		}
	}
	return best, bestMove
}

func noMoves(p *ply, at int) score {
	if p.set.Check || p.board.Rules.Endings.StalemateLoses {
		return score(at) - win
	}
	return 0
}

// futile reports whether a late quiet move or a losing capture near the horizon is not worth searching.
func futile(p *ply, m core.Move, index, depth int, alpha score, improving bool) bool {
	late := 3 + depth*depth
	if improving {
		late += 1 + depth*depth
	}
	return depth <= 6 && (index >= late || p.static+60+90*score(depth) <= alpha ||
		exchange(&p.board, m) < -70*score(depth))
}

func lateReduction(index, depth int, rank int32, principal, improving bool) int {
	if depth < 3 || index < 2 {
		return 0
	}
	reduction := bits.Len(uint(depth))*bits.Len(uint(index))/4 - int(max(-2, min(2, rank/(historyLimit/3))))
	if principal {
		reduction--
	} else if !improving {
		reduction++
	}
	return max(0, min(depth-2, reduction))
}

// probe searches a move's position: the first in full, the others only if a cheap search finds them better.
func (t *turns) probe(at, depth, reduction int, alpha, beta score, first bool) score {
	if !first {
		value := -t.alphaBeta(at, depth-reduction, -alpha-1, -alpha)
		if value > alpha && reduction > 0 {
			value = -t.alphaBeta(at, depth, -alpha-1, -alpha)
		}
		if value <= alpha || value >= beta {
			return value
		}
	}
	return -t.alphaBeta(at, depth, -beta, -alpha)
}

// quiesce plays out captures, promotions and campmates, so that only quiet positions are judged.
func (t *turns) quiesce(at int, alpha, beta score) score {
	p := &t.plies[at]
	b := &p.board
	if t.charge(1) || at >= maxPly {
		return t.static(b)
	}
	best, targets, check := score(at)-win, ^core.Bitboard(0), b.InCheck(b.Turn)
	if !check {
		if best, targets = t.standing(b), b.BySeat[b.Turn&1^1]; best >= beta {
			return best
		}
	}
	b.Generate(b.Turn, &p.set)
	if p.set.Empty() {
		return noMoves(p, at)
	}
	if racing(b, b.Turn) && reachesCamp(p) {
		return win - score(at) - 1
	}
	standing := best
	p.moves = p.set.AppendTo(p.moves[:0], targets, targets|core.Rank1|core.Rank8)
	t.rank(p, core.NoMove)
	for i := 0; i < len(p.moves) && best < beta; i++ {
		m, rank := p.pick(i)
		if rank < killerRank && best > -forcedAt {
			break
		}
		alpha = max(alpha, best)
		if !check && m.Promotion() == core.NoRole && standing+eval.Values[b.Cells[m.To()&63].Role()]+200 <= alpha {
			continue
		}
		t.play(at, m)
		best = max(best, -t.quiesce(at+1, -beta, -alpha))
	}
	return best
}

// standing is the static score, from the table if that has it. It displaces no searched entry.
func (t *turns) standing(b *core.Board) score {
	hash := b.Hash()
	entry, found := t.entry(hash)
	if found {
		return score(entry.static)
	}
	static := t.static(b)
	if entry.kind == 0 {
		*entry = bound{check: uint32(hash >> 32), static: int16(static)}
	}
	return static
}

// reachesCamp reports whether the side to move wins at once by campmate.
func reachesCamp(p *ply) bool {
	b := &p.board
	p.moves = p.set.AppendTo(p.moves[:0], [2]core.Bitboard{core.Rank8, core.Rank1}[b.Turn&1], 0)
	for _, m := range p.moves {
		if b.Cells[m.From()&63].Role() == core.King {
			return true
		}
	}
	return false
}
