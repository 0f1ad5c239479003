// Package eval judges a position without searching. It touches only the rules in core.
package eval

import (
	"math"

	"sealedmove/engine/internal/core"
)

// Centipawns is a lead in hundredths of a pawn.
type Centipawns int32

// Values are the piece values of the rules page.
var Values = [core.Roles]Centipawns{
	core.Pawn: 100, core.Knight: 300, core.Bishop: 300, core.Rook: 500, core.Queen: 900,
	core.Soldier: 200, core.Advisor: 275, core.Elephant: 275, core.Cannon: 300,
}

// Material is White's lead by Values alone.
func Material(b *core.Board) Centipawns {
	lead := -Centipawns(b.Soldiers) * Values[core.Soldier]
	for role := core.Pawn; role < core.Roles; role++ {
		lead += Values[role] * Centipawns(b.Pieces(core.White, role).Count()-b.Pieces(core.Black, role).Count())
	}
	return lead
}

// Placement is White's lead by material and by where each piece stands. It sees no threat. The lowest
// levels know nothing else.
func Placement(b *core.Board) Centipawns {
	var score phased
	var material Centipawns
	for pieces := b.Occupied(); pieces != 0; pieces &= pieces - 1 {
		square := pieces.First()
		seat, role := b.Cells[square&63].Seat(), b.Cells[square&63].Role()
		score += phased(1-2*int(seat)) * placement[role][(square^core.Square(seat)*56)&63]
		if role != core.Pawn {
			material += Values[role]
		}
	}
	score -= soldierInHand * phased(b.Soldiers)
	return score.blend(material)
}

// A lead maps to a payoff between -1 and 1 along a curve with heavy tails, so that a side far ahead
// shuns any gamble, yet still sees progress. No lead reaches the payoff of a forced win.
const (
	// Ceiling is the greatest payoff of any lead.
	Ceiling   = 0.975
	curveKnee = 500
)

// Payoff converts a lead to an expected result between -1 and 1.
func Payoff(lead Centipawns) float64 {
	x := float64(lead)
	return Ceiling * x / math.Sqrt(x*x+curveKnee*curveKnee)
}

// Pawns is the inverse of Payoff in whole pawns, and ±99 for a payoff that no lead reaches.
func Pawns(payoff float64) float64 {
	y := max(-1, min(1, payoff/Ceiling))
	return max(-99, min(99, curveKnee*y/math.Sqrt(1-y*y)/100))
}

// side is what the evaluation gathers about one seat.
type side struct {
	score    phased
	material Centipawns // of its pieces, without pawns
	king     core.Square
	pawns    core.Bitboard // the squares that its pawns and soldiers attack
	minors   core.Bitboard // the squares that it can strike now with nothing dearer than a bishop
	strikes  core.Bitboard // the squares that it can strike now, which a resting piece cannot
	attacks  core.Bitboard
	queens   core.Bitboard // the squares that its queens attack
	facing   core.Bitboard // the squares on which the enemy king would face its king, in a simultaneous game
	siege    Centipawns    // its pressure on the squares around the enemy king
}

// Position is White's lead on a board with both kings.
func Position(b *core.Board) Centipawns {
	var sides [2]side
	for seat := range core.Seat(2) {
		s := &sides[seat]
		s.king = b.Pieces(seat, core.King).First()
		s.pawns = core.PawnAttacks(seat, b.Pieces(seat, core.Pawn)) | core.SoldierAttacks(b.Pieces(seat, core.Soldier))
	}
	white, black := &sides[core.White], &sides[core.Black]
	white.survey(b, core.White, black)
	black.survey(b, core.Black, white)
	white.judge(b, core.White, black)
	black.judge(b, core.Black, white)
	black.score += soldierInHand * phased(b.Soldiers)

	lead := (white.score - black.score).blend(white.material + black.material)
	if b.Rules.Simultaneous && b.Rules.Endings.Campmate {
		white.faceOff(b, black)
		black.faceOff(b, white)
		lead += white.race(b, core.White, black) - black.race(b, core.Black, white)
	}
	if b.Rules.Simultaneous {
		lead += white.threats(b, core.White, black) - black.threats(b, core.Black, white)
	}
	if !b.Rules.Endings.Campmate {
		lead += white.hunt(b, core.Black, black) - black.hunt(b, core.White, white)
	}
	if b.Rules.NoCheck {
		lead = chased(b, white, black, lead)
	} else if b.Rules.Resting {
		lead = matingLead(b, lead)
	}
	// A lead fades as the fifty-move draw nears, which makes the side ahead press on.
	return lead - lead*Centipawns(min(b.Quiet, b.Rules.QuietLimit()))/Centipawns(2*b.Rules.QuietLimit())
}

// againstBareKing returns the men of the side that faces a bare king, and whether there is such a side.
// A king that can still win by campmate does not count as bare.
func againstBareKing(b *core.Board) (men core.Bitboard, bare bool) {
	if b.Rules.Endings.Campmate {
		return 0, false
	}
	men = b.Occupied() &^ b.ByRole[core.King]
	return men, men&b.BySeat[core.White] == 0 || men&b.BySeat[core.Black] == 0
}

// feeble reports whether the men are one rook or minor piece. That never covers all the squares of
// a king which moves at the same time.
func feeble(b *core.Board, men core.Bitboard) bool {
	return men.Count() == 1 && men&(b.ByRole[core.Queen]|b.ByRole[core.Pawn]) == 0
}

// matingLead tells a won ending from a drawn one, so that no piece is gambled for a quicker mate.
func matingLead(b *core.Board, lead Centipawns) Centipawns {
	switch men, bare := againstBareKing(b); {
	case !bare:
		return lead
	case feeble(b, men):
		return lead / 8
	}
	return lead * 2
}

// survey scores each piece for where it stands and what it reaches.
func (s *side) survey(b *core.Board, seat core.Seat, enemy *side) {
	own, occupied := b.BySeat[seat], b.Occupied()
	room, zone := ^(own | enemy.pawns), core.KingAttacks(enemy.king)
	flip, resting := core.Square(seat)*56, b.Resting[seat]
	s.attacks = s.pawns | core.KingAttacks(s.king)
	s.minors = core.PawnAttacks(seat, b.Pieces(seat, core.Pawn)&^(1<<resting))
	s.strikes = s.minors
	for pieces := own &^ b.ByRole[core.Pawn] &^ b.ByRole[core.King]; pieces != 0; pieces &= pieces - 1 {
		square := pieces.First()
		role, attacks := b.Cells[square&63].Role(), b.Attacks(square, occupied)
		traits := &roleTraits[role]
		s.material += Values[role]
		s.score += placement[role][(square^flip)&63] + traits.mobility*phased((attacks&room).Count())
		s.attacks |= attacks
		if role == core.Queen {
			s.queens |= attacks
		}
		if attacks&zone != 0 {
			s.siege += traits.siege + Centipawns((attacks & zone).Count())
		}
		if square != resting {
			s.strikes |= attacks
			if Values[role] <= Values[core.Bishop] {
				s.minors |= attacks
			}
		}
	}
}

// judge scores what depends on both sides' surveys.
func (s *side) judge(b *core.Board, seat core.Seat, enemy *side) {
	flip := core.Square(seat) * 56
	s.score += placement[core.King][(s.king^flip)&63] + pawnStructure(b, seat, enemy)
	if bishops := b.Pieces(seat, core.Bishop); bishops&(bishops-1) != 0 {
		s.score += bishopPair
	}
	cover := core.KingAttacks(s.king) & b.BySeat[seat] & (b.ByRole[core.Pawn] | b.ByRole[core.Soldier] | b.ByRole[core.Advisor] | b.ByRole[core.Elephant])
	s.score += kingCover*phased(min(3, cover.Count())) + phases(min(500, s.siege*s.siege), s.siege)
	officers := b.BySeat[seat^1] &^ (b.ByRole[core.Pawn] | b.ByRole[core.Soldier] | b.ByRole[core.King])
	if !b.Rules.Simultaneous {
		s.score += pawnThreat * phased((officers & s.pawns).Count())
	}
	if b.Rules.Endings.Campmate {
		s.score += campRace[(s.king^flip)>>3&7]
	}
}

func pawnStructure(b *core.Board, seat core.Seat, enemy *side) (score phased) {
	own, flip := b.Pieces(seat, core.Pawn), core.Square(seat)*56
	stoppers := b.BySeat[seat^1] & (b.ByRole[core.Pawn] | b.ByRole[core.Soldier])
	for pawns := own; pawns != 0; pawns &= pawns - 1 {
		square := pawns.First()
		span := frontSpans[seat&1][square&63]
		score += placement[core.Pawn][(square^flip)&63]
		if span&(core.FileA<<(square&7))&own != 0 {
			score -= doubledPawn
		} else if span&stoppers == 0 {
			bonus := passedPawn[(square^flip)>>3&7]
			score += bonus
			if span&(core.FileA<<(square&7))&(b.Occupied()|enemy.attacks) == 0 {
				score += bonus
			}
		}
	}
	return score
}

// hunt rewards a side that is far ahead for penning in the enemy king, so that it finishes the game
// even where the mate lies beyond the search.
func (s *side) hunt(b *core.Board, prey core.Seat, enemy *side) Centipawns {
	if enemy.material > Values[core.Rook]+Values[core.Knight] || s.material < enemy.material+Values[core.Knight] {
		return 0
	}
	bonus := 300 - 5*Centipawns(pen(enemy.king, ^(s.attacks|b.BySeat[prey])).Count()) - 12*centrality(enemy.king)
	if b.Rules.NoCheck {
		return bonus // here the hunter's king is safer far away
	}
	return bonus - 10*Centipawns(core.Distance(s.king, enemy.king))
}
