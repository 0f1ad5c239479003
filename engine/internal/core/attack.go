package core

// Attacks is the set of squares on which the piece at s could capture.
func (b *Board) Attacks(s Square, occupied Bitboard) Bitboard {
	piece, r := b.Cells[s&63], &reaches[s&63]
	switch piece.Role() {
	case Pawn:
		return r.pawn[piece.Seat()&1]
	case Knight:
		return r.knight
	case Bishop:
		return BishopAttacks(s, occupied)
	case Rook:
		return RookAttacks(s, occupied)
	case Queen:
		return BishopAttacks(s, occupied) | RookAttacks(s, occupied)
	case King, Advisor:
		return r.king
	case Soldier:
		return r.soldier
	case Elephant:
		return r.elephant
	case Cannon:
		return hop(s, occupied, b.ByRole[Cannon])
	default:
		return 0
	}
}

// Attackers is the set of pieces of both seats that attack a square, if the given squares were occupied.
func (b *Board) Attackers(s Square, occupied Bitboard) Bitboard {
	r, role := &reaches[s&63], &b.ByRole
	attackers := (r.pawn[Black]&b.BySeat[White]|r.pawn[White]&b.BySeat[Black])&role[Pawn] |
		r.knight&role[Knight] | r.king&role[King] |
		BishopAttacks(s, occupied)&(role[Bishop]|role[Queen]) |
		RookAttacks(s, occupied)&(role[Rook]|role[Queen])
	if b.Rules.Dynasty {
		attackers |= b.dynastyLeapers(s) | b.cannonAttackers(s, occupied, role[Cannon])
	}
	return attackers
}

// straightThreats are the enemy pieces that attack the seat's king along files and ranks.
func (b *Board) straightThreats(seat Seat) Bitboard {
	threats := b.ByRole[Rook] | b.ByRole[Queen]
	if b.Rules.FaceOff {
		threats |= b.ByRole[King]
	}
	return threats & b.BySeat[seat&1^1]
}

// leapingThreats are the enemy pieces that attack a square whatever stands between.
func (b *Board) leapingThreats(seat Seat, s Square) Bitboard {
	r, role := &reaches[s&63], &b.ByRole
	threats := r.pawn[seat&1]&role[Pawn] | r.knight&role[Knight] | r.king&role[King]
	if b.Rules.Dynasty {
		threats |= b.dynastyLeapers(s)
	}
	return threats & b.BySeat[seat&1^1]
}

// endangered reports whether the seat's king would be attacked on s. Pieces outside occupied are gone.
func (b *Board) endangered(seat Seat, s Square, occupied Bitboard) bool {
	enemies := b.BySeat[seat&1^1] & occupied
	return b.leapingThreats(seat, s)&occupied != 0 ||
		BishopAttacks(s, occupied)&(b.ByRole[Bishop]|b.ByRole[Queen])&enemies != 0 ||
		RookAttacks(s, occupied)&b.straightThreats(seat)&occupied != 0 ||
		b.ByRole[Cannon]&enemies != 0 && b.cannonAttackers(s, occupied, b.ByRole[Cannon]) != 0
}

// approaches holds, for each square, those from which a slider could attack one of its neighbours.
var approaches = func() (table [64]struct{ diagonal, straight Bitboard }) {
	for s := range table {
		for near := reaches[s].king; near != 0; near &= near - 1 {
			r := &reaches[near.First()]
			table[s].diagonal |= r.diagonal | r.antidiagonal
			table[s].straight |= r.rank | r.file
		}
	}
	return table
}()

// safeAmong keeps those of the king's neighbours on which it would not be attacked. It asks as
// endangered does, but for all squares at once, with fewer branches to mispredict.
func (b *Board) safeAmong(seat Seat, king Square, squares Bitboard) Bitboard {
	// The king's own square is left out, so that it does not hide behind itself.
	role, enemies, occupied := &b.ByRole, b.BySeat[seat&1^1], b.Occupied()^Bit(king)
	if b.Rules.Dynasty {
		for rest := squares; rest != 0; rest &= rest - 1 {
			if s := rest.First(); b.endangered(seat, s, occupied) {
				squares ^= Bit(s)
			}
		}
		return squares
	}
	if squares == 0 {
		return 0
	}
	danger := PawnAttacks(seat^1, enemies&role[Pawn]) | knightAttacks(enemies&role[Knight])
	if other := enemies & role[King]; other != 0 {
		danger |= KingAttacks(other.First())
	}
	near := &approaches[king&63]
	for sliders := enemies & (role[Bishop] | role[Queen]) & near.diagonal; sliders != 0; sliders &= sliders - 1 {
		danger |= BishopAttacks(sliders.First(), occupied)
	}
	for sliders := b.straightThreats(seat) & near.straight; sliders != 0; sliders &= sliders - 1 {
		danger |= RookAttacks(sliders.First(), occupied)
	}
	return squares &^ danger
}

// InCheck reports whether the seat's king is attacked, in a game that knows check.
func (b *Board) InCheck(seat Seat) bool {
	king := b.Pieces(seat, King)
	return king != 0 && !b.Rules.NoCheck && b.endangered(seat, king.First(), b.Occupied())
}

// guard is what the safety of a seat's king asks of its other pieces.
type guard struct {
	checkers Bitboard // cannons apart, which screenCannons deals with
	answers  Bitboard // the squares on which a move must end
	pinned   Bitboard
	pinLines Bitboard // from the king to each pinning piece
}

func (b *Board) findGuard(seat Seat, king Square, g *guard) {
	r, occupied := &reaches[king&63], b.Occupied()
	g.checkers = b.leapingThreats(seat, king)
	g.answers = g.checkers
	snipers := (r.rank|r.file)&b.straightThreats(seat) |
		(r.diagonal|r.antidiagonal)&(b.ByRole[Bishop]|b.ByRole[Queen])&b.BySeat[seat&1^1]
	for ; snipers != 0; snipers &= snipers - 1 {
		sniper := snipers.First()
		line := between[king&63][sniper&63]
		if shields := line & occupied; shields == 0 {
			g.checkers |= Bit(sniper)
			g.answers |= line | Bit(sniper)
		} else if shields&(shields-1) == 0 {
			g.pinned |= shields
			g.pinLines |= line | Bit(sniper)
		}
	}
	switch {
	case g.checkers == 0:
		g.answers = ^Bitboard(0)
	case g.checkers&(g.checkers-1) != 0 || b.Rules.KingMustFlee:
		g.answers = 0
	}
}

// restrain narrows a piece's targets if it is pinned.
func (g *guard) restrain(king, from Square, to Bitboard) Bitboard {
	if g.pinned.Has(from) {
		to &= g.leash(king, from)
	}
	return to
}

// leash is the set of squares on which a pinned piece still shields its king.
func (g *guard) leash(king, pinned Square) Bitboard {
	return g.pinLines & (between[king&63][pinned&63] | beyond[king&63][pinned&63])
}

// Posts holds, for each officer's role, the squares from which such a piece would attack s.
func (b *Board) Posts(s Square, posts *[Roles]Bitboard) {
	r, occupied := &reaches[s&63], b.Occupied()
	posts[Knight], posts[Bishop], posts[Rook] = r.knight, BishopAttacks(s, occupied), RookAttacks(s, occupied)
	posts[Queen] = posts[Bishop] | posts[Rook]
	if b.Rules.Dynasty {
		posts[Advisor], posts[Elephant], posts[Cannon] = r.king, r.elephant, hop(s, occupied, b.ByRole[Cannon])
		posts[Soldier] = r.king & (r.rank | Bit(s)<<8)
	}
}
