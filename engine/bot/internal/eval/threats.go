package eval

import "sealedmove/engine/internal/core"

// loot is what a side stands to win next round. A simultaneous search has no quiescence, since no
// capture is ever forced, so the evaluation prices the guess instead.
type loot struct {
	sure          Centipawns // from a piece that cannot swerve
	first, second Centipawns // from the two dearest pieces that can
}

func (l *loot) add(gain Centipawns) {
	l.first, l.second = max(l.first, gain), max(l.second, min(l.first, gain))
}

// worth solves the guess. Of two targets only one can swerve, which yields ab/(a+b) at equilibrium.
// A side that must move its king saves neither.
func (l *loot) worth(kingMustMove bool) Centipawns {
	if kingMustMove {
		l.sure = max(l.sure, l.first)
	}
	if l.second > 0 {
		l.sure = max(l.sure, l.first*l.second/(l.first+l.second))
	}
	return l.sure*3/4 + l.first/16
}

// cornered is the danger to an attacked king, by its number of safe squares.
var cornered = [9]Centipawns{200, 70, 40, 30, 25, 20, 20, 20, 20}

// threats is what the seat stands to win in the next round of a simultaneous game.
func (s *side) threats(b *core.Board, seat core.Seat, enemy *side) Centipawns {
	rules, enemies := b.Rules, b.BySeat[seat^1]
	strikes := s.strikes | core.KingAttacks(s.king)&^enemy.attacks
	if (enemy.attacks | enemy.facing).Has(s.king) && (rules.KingMustFlee || rules.NoCheck) {
		strikes = 0
	}
	var l loot
	for targets := enemies &^ b.ByRole[core.King] & strikes; targets != 0; targets &= targets - 1 {
		square := targets.First()
		gain := Values[b.Cells[square&63].Role()]
		// Defence counts only where the captor cannot swerve from the recapture.
		if (rules.Resting || rules.Catch) && enemy.attacks.Has(square) {
			gain = max(0, gain-s.cheapestStriker(square))
		}
		if rules.Catch || square == b.Resting[seat^1] {
			l.sure = max(l.sure, gain)
		} else {
			l.add(gain)
		}
	}
	forbidden := s.attacks | s.facing
	if !forbidden.Has(enemy.king) {
		return l.worth(false)
	}
	if rules.Catch && s.attacks.Has(enemy.king) {
		return 2 * Values[core.Queen] // a king that is aimed at cannot get away
	}
	if rules.NoCheck {
		return l.worth(true) + s.flight(b, seat, enemy)
	}
	return l.worth(true) + cornered[(core.KingAttacks(enemy.king)&^(forbidden|enemies)).Count()]
}

func (s *side) cheapestStriker(square core.Square) Centipawns {
	switch {
	case (s.pawns & s.minors).Has(square):
		return Values[core.Pawn]
	case s.minors.Has(square):
		return Values[core.Knight]
	}
	return (Values[core.Rook] + Values[core.Queen]) / 2
}
