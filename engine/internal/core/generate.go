package core

// Generate fills the set with the moves that the seat could legally make if it were to move.
// A seat without a king has none.
func (b *Board) Generate(seat Seat, set *MoveSet) {
	seat &= 1
	set.count, set.pawns, set.Check = 0, [pawnWays]Bitboard{}, false
	rules, own := b.Rules, b.BySeat[seat]
	if own&b.ByRole[King] == 0 {
		return
	}
	king := (own & b.ByRole[King]).First()
	g := guard{answers: ^Bitboard(0)}
	if !rules.NoCheck {
		b.findGuard(seat, king, &g)
		set.Check = g.checkers != 0
	}
	targets := b.targets(seat)
	resting := maybeBit(b.Resting[seat])
	if g.answers != 0 {
		movable := own &^ resting
		b.pawnMoves(seat, king, movable&b.ByRole[Pawn], targets, &g, set)
		b.pieceMoves(king, movable, targets&g.answers, &g, set)
		if b.EnPassant[seat^1] != NoSquare {
			b.enPassantMoves(seat, king, movable&b.ByRole[Pawn], set)
		}
		if rules.Dynasty {
			b.dynastyMoves(seat, king, movable, targets&g.answers, &g, set)
		}
		if rules.XRay {
			b.xRayMoves(seat, king, targets, &g, set)
		}
	}
	// The king's extra move: a resting king moves only in check, or when nothing else can.
	if !resting.Has(king) || set.Check || set.Empty() {
		set.add(king, b.kingMoves(seat, king, targets, set.Check))
	}
}

// targets is the set of squares at which the seat's moves may aim.
func (b *Board) targets(seat Seat) Bitboard {
	targets := ^Bitboard(0)
	if !b.Rules.OwnCapture {
		targets = ^b.BySeat[seat&1]
	}
	if !b.Rules.AimAtKing {
		targets &^= b.ByRole[King]
	}
	return targets
}

func (b *Board) pawnMoves(seat Seat, king Square, pawns, targets Bitboard, g *guard, set *MoveSet) {
	r, empty := &reaches[king&63], ^b.Occupied()
	forward, westLine, eastLine, thirdRank, lastRank := 8, r.antidiagonal, r.diagonal, Rank1<<16, Rank8
	if seat == Black {
		forward, westLine, eastLine, thirdRank, lastRank = -8, r.diagonal, r.antidiagonal, Rank1<<40, Rank1
	}
	// A pawn can stand on its last rank only in a composed position, and has no move there.
	pawns &^= lastRank
	free, victims := ^g.pinned, targets&g.answers&^empty
	step := (pawns & (free | r.file)).shift(forward) & empty
	set.forward = forward
	set.pawns[pawnStep] = step & g.answers
	set.pawns[pawnWest] = (pawns & (free | westLine) &^ FileA).shift(forward-1) & victims
	set.pawns[pawnEast] = (pawns & (free | eastLine) &^ FileH).shift(forward+1) & victims
	if !b.Rules.SingleStep {
		set.pawns[pawnDoubleStep] = (step & thirdRank).shift(forward) & empty & g.answers
	}
}

func (b *Board) enPassantMoves(seat Seat, king Square, pawns Bitboard, set *MoveSet) {
	to := b.EnPassant[seat&1^1]
	for pawns &= reaches[to&63].pawn[seat&1^1]; pawns != 0; pawns &= pawns - 1 {
		from := pawns.First()
		// Two pawns leave one rank at once, which no pin foresees.
		if b.Rules.NoCheck || !b.endangered(seat, king, b.Occupied()^Bit(from)^Bit(to)^Bit(to^8)) {
			set.add(from, Bit(to))
		}
	}
}

func (b *Board) pieceMoves(king Square, movable, targets Bitboard, g *guard, set *MoveSet) {
	occupied, role := b.Occupied(), &b.ByRole
	for knights := movable & role[Knight] &^ g.pinned; knights != 0; knights &= knights - 1 {
		from := knights.First()
		set.add(from, reaches[from&63].knight&targets)
	}
	for bishops := movable & role[Bishop]; bishops != 0; bishops &= bishops - 1 {
		from := bishops.First()
		set.add(from, g.restrain(king, from, BishopAttacks(from, occupied)&targets))
	}
	for rooks := movable & role[Rook]; rooks != 0; rooks &= rooks - 1 {
		from := rooks.First()
		set.add(from, g.restrain(king, from, RookAttacks(from, occupied)&targets))
	}
	for queens := movable & role[Queen]; queens != 0; queens &= queens - 1 {
		from := queens.First()
		set.add(from, g.restrain(king, from, (BishopAttacks(from, occupied)|RookAttacks(from, occupied))&targets))
	}
}

func (b *Board) kingMoves(seat Seat, king Square, targets Bitboard, inCheck bool) Bitboard {
	to := reaches[king&63].king & targets
	if !b.Rules.NoCheck {
		to = b.safeAmong(seat, king, to)
	}
	if b.Castling>>(seat*2)&3 != 0 && !inCheck {
		to |= b.castlingMoves(seat, to)
	}
	return to
}

// castlingMoves takes the king's legal steps, which tell whether the square it crosses is safe.
func (b *Board) castlingMoves(seat Seat, steps Bitboard) (to Bitboard) {
	occupied := b.Occupied()
	for side := range 2 {
		c := &Classic.Castles[seat&1][side]
		if b.Castling&RightOf(seat, side) == 0 || between[c.King&63][c.Rook&63]&occupied != 0 || !steps.Has(c.RookTo) {
			continue
		}
		if b.Rules.NoCheck || !b.endangered(seat, c.KingTo, occupied^Bit(c.King)^Bit(c.Rook)^Bit(c.RookTo)) {
			to |= Bit(c.KingTo)
		}
	}
	return to
}
