package eval

import "sealedmove/engine/internal/core"

// faceOff notes the squares that the side's king denies to the other. It captures nothing there.
func (s *side) faceOff(b *core.Board, enemy *side) {
	if b.Rules.FaceOff {
		s.facing = core.RookAttacks(s.king, b.Occupied()&^core.Bit(enemy.king))
	}
}

// By the number of steps from a king to its far rank.
var (
	// openRoad is for a king that could take them all on squares that are not attacked.
	openRoad = [8]Centipawns{1: 900, 2: 420, 3: 220, 4: 120, 5: 60, 6: 30, 7: 10}
	// dash is for any king in a game without check, where only a right guess stops a step.
	dash = [8]Centipawns{1: 700, 2: 300, 3: 120, 4: 40}
)

// race is what the seat's king has gained towards campmate in a simultaneous game, where no piece can
// wait to see its step before answering.
func (s *side) race(b *core.Board, seat core.Seat, enemy *side) (bonus Centipawns) {
	steps := 7 - (s.king^core.Square(seat)*56)>>3&7
	if b.Rules.NoCheck {
		bonus = dash[steps]
	}
	front, open := core.Bit(s.king), ^(enemy.attacks | enemy.facing | b.BySeat[seat])
	for range steps {
		front = advance(front, seat) & open
	}
	switch {
	case front == 0:
		return bonus
	case b.Rules.Resting: // the king steps only in every other round
		return bonus + openRoad[steps]/2
	}
	return bonus + openRoad[steps]
}
