package core

// SoldiersInHand is the number of soldiers that the Dynasty may drop in a game.
const SoldiersInHand = 2

// hop is a cannon's reach: along each line, the squares behind the first piece up to and including
// the next. A cannon is no screen.
func hop(from Square, occupied, cannons Bitboard) Bitboard {
	near := RookAttacks(from, occupied)
	return RookAttacks(from, occupied&^(near&^cannons)) &^ near
}

func (b *Board) cannonAttackers(s Square, occupied, cannons Bitboard) Bitboard {
	if r := &reaches[s&63]; (r.rank|r.file)&cannons == 0 {
		return 0
	}
	return hop(s, occupied, cannons) & cannons
}

// dynastyLeapers is the set of soldiers, advisors and elephants that attack a square.
func (b *Board) dynastyLeapers(s Square) Bitboard {
	r := &reaches[s&63]
	return r.king&(b.ByRole[Advisor]|b.ByRole[Soldier]&(r.rank|Bit(s)<<8)) | r.elephant&b.ByRole[Elephant]
}

// dynastyMoves adds the moves of the Dynasty's own pieces, or takes from the Kingdom's those that a
// cannon forbids.
func (b *Board) dynastyMoves(seat Seat, king Square, movable, targets Bitboard, g *guard, set *MoveSet) {
	if seat == White {
		if !b.Rules.NoCheck {
			b.screenCannons(king, set)
		}
		return
	}
	occupied, role := b.Occupied(), &b.ByRole
	for pieces := movable & (role[Soldier] | role[Advisor] | role[Elephant] | role[Cannon]); pieces != 0; pieces &= pieces - 1 {
		from := pieces.First()
		to := b.Attacks(from, occupied)
		if role[Cannon].Has(from) && !b.Rules.HoppingCannons {
			to = to&occupied | RookAttacks(from, occupied)&^occupied
		}
		if g.pinned.Has(from) {
			to &= g.leash(king, from)
		}
		set.add(from, to&targets)
	}
	if b.Soldiers > 0 {
		set.add(NoSquare, dropRank&targets&^occupied)
	}
}

// screenCannons removes the moves that leave a cannon with exactly one screen before the king. A
// move can do that by arriving as well as by leaving, so each move that touches such a line is tried.
func (b *Board) screenCannons(king Square, set *MoveSet) {
	r, cannons, occupied := &reaches[king&63], b.ByRole[Cannon], b.Occupied()
	var lines Bitboard
	for aligned := (r.rank | r.file) & cannons; aligned != 0; aligned &= aligned - 1 {
		lines |= between[king&63][aligned.First()&63]
	}
	if lines == 0 {
		return
	}
	if b.cannonAttackers(king, occupied, cannons) != 0 {
		set.Check, lines = true, ^Bitboard(0)
		if b.Rules.KingMustFlee {
			set.count, set.pawns = 0, [pawnWays]Bitboard{}
			return
		}
	}
	exposes := func(from, to Square) bool {
		return (Bit(from)|Bit(to))&lines != 0 && b.exposesToCannon(king, from, to)
	}
	for way, stride := range set.strides() {
		for suspects := set.pawns[way] & (lines | lines.shift(stride)); suspects != 0; suspects &= suspects - 1 {
			if to := suspects.First(); exposes(Square(int(to)-stride), to) {
				set.pawns[way] ^= Bit(to)
			}
		}
	}
	for i := range set.groups[:set.count] {
		g := &set.groups[i]
		suspects := g.to
		if !lines.Has(g.from) {
			suspects &= lines
		}
		for ; suspects != 0; suspects &= suspects - 1 {
			if to := suspects.First(); exposes(g.from, to) {
				g.to ^= Bit(to)
			}
		}
	}
}

// exposesToCannon reports whether a cannon attacks the Kingdom's king after another of its pieces has moved.
func (b *Board) exposesToCannon(king, from, to Square) bool {
	return b.cannonAttackers(king, b.Occupied()&^Bit(from)|Bit(to), b.ByRole[Cannon]&^Bit(to)) != 0
}

// Campers is the set of seats whose king stands on the far rank.
func (b *Board) Campers() (campers SeatSet) {
	if b.Pieces(White, King)&Rank8 != 0 {
		campers = campers.With(White)
	}
	if b.Pieces(Black, King)&Rank1 != 0 {
		campers = campers.With(Black)
	}
	return campers
}
