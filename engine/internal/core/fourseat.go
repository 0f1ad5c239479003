package core

// The four-seat board has no en passant. Its moves are first listed as in Guess Chess, where any
// piece is a target and nothing is check, and fourcheck.go narrows them for the other games.

const promotionAdvance = 7

// neighbours holds, for each square, the next one in each of allWays and then each of knightLeaps,
// or NoSquare off the board.
var neighbours = func() (table [256][16]Square) {
	for s := range table {
		for way, o := range append(allWays[:], knightLeaps[:]...) {
			table[s][way] = NoSquare
			if to := o.from(Square(s)); FourSeat.OnBoard(to) {
				table[s][way] = to
			}
		}
	}
	return table
}()

// wideWays gives each role's range of directions in neighbours.
var wideWays = [Roles]struct{ first, end uint8 }{
	Knight: {8, 16}, Bishop: {4, 8}, Rook: {0, 4}, Queen: {0, 8}, King: {0, 8},
}

func (g *Grid) appendWideMoves(list []Move, seat Seat) []Move {
	first := len(list)
	list = g.appendWideReach(list, seat)
	// OwnCapture implies NoCheck and AimAtKing, and excludes XRay.
	if rules := g.Rules; rules.OwnCapture && !rules.Resting && !rules.SingleStep {
		return list
	}
	w := g.watchOver(seat)
	return w.narrow(list, first)
}

func (g *Grid) appendWideReach(list []Move, seat Seat) []Move {
	for s, piece := range g.Cells[:] {
		if piece == NoPiece || piece.Seat() != seat {
			continue
		}
		from, role := Square(s), piece.Role()
		if role == Pawn {
			list = g.appendWidePawn(list, seat, from)
		}
		for way := wideWays[role].first; way < wideWays[role].end; way++ {
			for to := neighbours[from][way]; to != NoSquare; to = neighbours[to][way] {
				list = append(list, NewMove(from, to, NoRole))
				if !role.slides() || g.Cells[to] != NoPiece {
					break
				}
			}
		}
	}
	for side, c := range g.Rules.Castles[seat] {
		if g.Castling&RightOf(seat, side) != 0 && g.Clear(c.King, c.Rook) {
			list = append(list, NewMove(c.King, c.KingTo, NoRole))
		}
	}
	return list
}

// CutsCorner reports whether the line between two squares leaves the board.
func (l *Layout) CutsCorner(from, to Square) bool {
	for n := 1; n < Distance(from, to); n++ {
		if !l.OnBoard(along(from, to, n)) {
			return true
		}
	}
	return false
}

// Clear reports whether all squares between two on a line are on the board and empty.
func (g *Grid) Clear(from, to Square) bool {
	for n := 1; n < Distance(from, to); n++ {
		if s := along(from, to, n); g.Cells[s] != NoPiece || !g.Rules.OnBoard(s) {
			return false
		}
	}
	return true
}

func (g *Grid) appendWidePawn(list []Move, seat Seat, from Square) []Move {
	advance := g.Rules.Advance(seat, from)
	add := func(to Square) {
		if advance+1 != promotionAdvance {
			list = append(list, NewMove(from, to, NoRole))
			return
		}
		for _, role := range Promotions {
			list = append(list, NewMove(from, to, role))
		}
	}
	if to := neighbours[from][seat]; to != NoSquare && g.Cells[to] == NoPiece {
		add(to)
		if far := neighbours[to][seat]; advance == 1 && g.Cells[far] == NoPiece {
			add(far)
		}
	}
	for _, way := range pawnFlanks(seat) {
		if to := neighbours[from][way]; g.Cells[to] != NoPiece {
			add(to)
		}
	}
	return list
}

// pawnFlanks are the two directions in which a seat's pawns capture. The diagonals follow the
// orthogonals clockwise, and a seat's number is its forward direction.
func pawnFlanks(seat Seat) [2]Seat { return [2]Seat{4 + seat, 4 + (seat+3)%4} }

// Around returns the eight squares next to one of the four-seat board, with NoSquare off the board.
func Around(s Square) []Square { return neighbours[s][:len(allWays)] }

// Marks is a set of flags whose meaning is up to the caller of MarkAttacks.
type Marks uint32

// MarkAttacks sets mark on each square that a piece of the four-seat board attacks, and returns their number.
func (g *Grid) MarkAttacks(from Square, mark Marks, marks *[256]Marks) (count int) {
	seat, role := g.Cells[from].Seat(), g.Cells[from].Role()
	if role == Pawn {
		for _, way := range pawnFlanks(seat) {
			marks[neighbours[from][way]] |= mark
		}
		return 2
	}
	for way := wideWays[role].first; way < wideWays[role].end; way++ {
		for to := neighbours[from][way]; to != NoSquare; to = neighbours[to][way] {
			marks[to] |= mark
			if count++; !role.slides() || g.Cells[to] != NoPiece {
				break
			}
		}
	}
	return count
}

// MarkedPosts counts the marked squares from which a piece of the role would attack s on the four-seat board.
func (g *Grid) MarkedPosts(s Square, role Role, mark Marks, marks *[256]Marks) (count int) {
	for way := wideWays[role].first; way < wideWays[role].end; way++ {
		for post := neighbours[s][way]; post != NoSquare; post = neighbours[post][way] {
			if marks[post]&mark != 0 {
				count++
			}
			if !role.slides() || g.Cells[post] != NoPiece {
				break
			}
		}
	}
	return count
}

func (g *Grid) applyWide(r *Resolution) {
	movers := r.movers[:r.count]
	for i := range movers {
		g.Lift(movers[i].from)
		if movers[i].takes {
			g.Lift(movers[i].end)
		}
	}
	g.beginRound(r)
	for i := range movers {
		if m := &movers[i]; m.fate == survives {
			g.Cells[m.end] = m.lands
			if g.Rules.Resting && !m.escort {
				g.Resting[m.seat()] = m.end
			}
		}
	}
	if g.Rules.Resting && g.Rules.AimAtKing {
		for seat := range (g.Rules.Everyone() &^ g.Alive()).All() {
			g.Resting[seat] = NoSquare // its king was taken while this piece moved
		}
	}
}

// Lift empties a square, which ends the castling rights of a king or rook at home there.
func (g *Grid) Lift(s Square) {
	seat := g.Cells[s].Seat()
	for side, c := range g.Rules.Castles[seat] {
		if s == c.King || s == c.Rook {
			g.Castling &^= RightOf(seat, side)
		}
	}
	g.Cells[s] = NoPiece
}

// CountPosts looks at the squares from which a piece of the role would attack s on the four-seat board.
// Where the marks have a byte for each seat and in it a bit for each role, it returns in each seat's
// byte how many of those squares are marked with that role, and how many with a queen.
func (g *Grid) CountPosts(s Square, role Role, marks *[256]Marks) (byRole, byQueen Marks) {
	const eachSeat = 0x01010101
	for way := wideWays[role].first; way < wideWays[role].end; way++ {
		for post := neighbours[s][way]; post != NoSquare; post = neighbours[post][way] {
			byRole += marks[post] >> (role & 7) & eachSeat
			byQueen += marks[post] >> Queen & eachSeat
			if !role.slides() || g.Cells[post] != NoPiece {
				break
			}
		}
	}
	return byRole, byQueen
}
