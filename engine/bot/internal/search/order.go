package search

import (
	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/internal/core"
)

// Moves are tried by rank: the table's move, captures that do not lose, killers, quiet moves by
// their history, and losing captures.
const (
	hintRank     int32 = 1 << 30
	captureRank  int32 = 1 << 24
	killerRank   int32 = 1 << 20
	historyLimit int32 = 1 << 13
)

func (t *turns) rank(p *ply, hinted core.Move) {
	b := &p.board
	p.ranks = p.ranks[:0]
	for _, m := range p.moves {
		var rank int32
		switch gain := loot(b, m); {
		case m == hinted:
			rank = hintRank
		case gain > 0:
			risk := eval.Values[b.Cells[m.From()&63].Role()]
			if rank = captureRank + int32(16*gain-risk); risk > gain && exchange(b, m) < 0 {
				rank = -historyLimit / 4
			}
		case m == p.killers[0]:
			rank = killerRank + 1
		case m == p.killers[1]:
			rank = killerRank
		default:
			key := keyOf(b, m)
			rank = *t.record(b.Turn, m) + int32(*t.sequel(p.last, key)) + int32(*t.sequel(p.earlier, key))
		}
		p.ranks = append(p.ranks, rank)
	}
}

// loot is what a move captures or gains by queening.
func loot(b *core.Board, m core.Move) score {
	gain := eval.Values[b.Cells[m.To()&63].Role()]
	if m.Promotion() == core.Queen {
		gain += eval.Values[core.Queen] - eval.Values[core.Pawn]
	}
	return gain
}

// record is a quiet move's history. Drops share theirs with moves from h8.
func (t *turns) record(seat core.Seat, m core.Move) *int32 {
	return &t.history[seat&1][m.From()&63][m.To()&63]
}

// moveKey stands for a move by its piece and its target. A pass has 0.
type moveKey uint32

func keyOf(b *core.Board, m core.Move) moveKey {
	return 1<<12 | moveKey(b.Cells[m.From()&63])<<6 | moveKey(m.To()&63)
}

// sequel is a quiet move's history after an earlier move.
func (t *turns) sequel(earlier, now moveKey) *int16 {
	const scatter = 0x9e3779b1
	return &t.sequels[int(earlier*scatter>>12+now)&(len(t.sequels)-1)]
}

// pick swaps the best of the remaining moves into place i. Most positions never need a full sort.
func (p *ply) pick(i int) (core.Move, int32) {
	best := i
	for k := i + 1; k < len(p.ranks); k++ {
		if p.ranks[k] > p.ranks[best] {
			best = k
		}
	}
	p.moves[i], p.moves[best] = p.moves[best], p.moves[i]
	p.ranks[i], p.ranks[best] = p.ranks[best], p.ranks[i]
	return p.moves[i], p.ranks[i]
}

// reward remembers the quiet move at index that refuted a position, at the cost of those tried before it.
func (t *turns) reward(p *ply, index, depth int) {
	b, refutation := &p.board, p.moves[index]
	if loot(b, refutation) > 0 {
		return
	}
	if p.killers[0] != refutation {
		p.killers = [2]core.Move{refutation, p.killers[0]}
	}
	size := int32(min(1400, 160*depth-80))
	for _, m := range p.moves[:index+1] {
		bonus := -size
		if m == refutation {
			bonus = size
		}
		if loot(b, m) > 0 {
			continue
		}
		record, key := t.record(b.Turn, m), keyOf(b, m)
		*record += bonus - *record*size/historyLimit
		for _, sequel := range [...]*int16{t.sequel(p.last, key), t.sequel(p.earlier, key)} {
			*sequel += int16(bonus - int32(*sequel)*size/historyLimit)
		}
	}
}

// byWorth lists the roles from the cheapest.
var byWorth = [...]core.Role{
	core.Pawn, core.Soldier, core.Advisor, core.Elephant, core.Knight, core.Bishop, core.Cannon, core.Rook, core.Queen, core.King,
}

// exchange is what a move wins if both sides then capture on its square for as long as it pays.
func exchange(b *core.Board, m core.Move) score {
	occupied, mover := b.Occupied()|core.Bit(m.To()), core.Soldier
	if m.From() != core.NoSquare {
		occupied, mover = occupied^core.Bit(m.From()), b.Cells[m.From()&63].Role()
	}
	return loot(b, m) - recapture(b, m.To(), b.Turn^1, mover, occupied)
}

func recapture(b *core.Board, square core.Square, seat core.Seat, victim core.Role, occupied core.Bitboard) score {
	attackers := b.Attackers(square, occupied) & occupied & b.BySeat[seat&1]
	if attackers == 0 {
		return 0
	}
	if victim == core.King {
		return forcedAt
	}
	for _, role := range byWorth {
		if cheapest := attackers & b.ByRole[role]; cheapest != 0 {
			return max(0, eval.Values[victim]-recapture(b, square, seat^1, role, occupied^core.Bit(cheapest.First())))
		}
	}
	return 0
}
