package core

// Defeat is a seat that the game's own endings put out of a game of four.
type Defeat struct {
	Reason Reason
	King   Square // where its king stood
}

// Defeats has an entry for each seat, which is zero if the seat was not put out.
type Defeats [MaxSeats]Defeat

// settleWide judges all live seats at once, takes out the losers if the game goes on without them,
// and judges the rest again.
func (g *Grid) settleWide(sharers SeatSet, defeats *Defeats) Outcome {
	for {
		c := g.census()
		alive, armed := c.alive, c.armed
		if alive.Count() < 2 {
			return lastStanding(alive, sharers, KingLost)
		}
		v := g.wideVerdict(&c)
		losers := v.losers(&g.Rules.Endings)
		if losers == 0 && alive.Count() > 2 {
			losers = v.stalemated
		}
		switch {
		case losers == 0 && v.stalemated != 0:
			return Outcome{sharers, Stalemate}
		case losers == 0 && alive.Count() == 2 && alive&armed == 0 && !g.Rules.Endings.BareKingsPlayOn:
			return Outcome{sharers, InsufficientMaterial}
		case losers == 0:
			return Outcome{}
		case (alive &^ losers).Count() < 2:
			return lastStanding(alive&^losers, sharers, v.reason(alive))
		}
		for seat := range losers.All() {
			defeats[seat] = Defeat{v.reason(SeatSet(0).With(seat)), g.Retire(seat)}
		}
	}
}

// lastStanding is a win for the one seat that is left, and with none a draw.
func lastStanding(left, sharers SeatSet, reason Reason) Outcome {
	if left == 0 {
		left = sharers
	}
	return Outcome{left, reason}
}

// census is who is left on the four-seat board.
type census struct {
	alive, armed SeatSet // the seats that have a king, and those that have another piece
	kings        [MaxSeats]Square
}

func (g *Grid) census() (c census) {
	for s, piece := range g.Cells[:] {
		switch {
		case piece == NoPiece:
		case piece.Role() == King:
			c.alive, c.kings[piece.Seat()&3] = c.alive|1<<(piece.Seat()&3), Square(s)
		default:
			c.armed |= 1 << (piece.Seat() & 3)
		}
	}
	return c
}

func (g *Grid) wideVerdict(c *census) (v verdict) {
	if g.Rules.Endings.BareKingLoses {
		v.bare = c.alive &^ c.armed
	}
	if g.Rules.OwnCapture {
		return v // a king that may take its neighbours always has a move
	}
	for seat := range Seat(MaxSeats) {
		switch {
		case !c.alive.Has(seat) || g.hasWideMove(seat, c):
		case g.InCheck(seat):
			v.mated = v.mated.With(seat)
		default:
			v.stalemated = v.stalemated.With(seat)
		}
	}
	return v
}

// hasWideMove lists a seat's moves only if it finds no easy one, since a search asks in every position.
func (g *Grid) hasWideMove(seat Seat, c *census) bool {
	w := g.glanceAt(seat, c)
	if w.hasEasyMove() {
		return true
	}
	var room [256]Move
	return len(g.appendWideMoves(room[:0], seat)) > 0
}

// Retire takes a seat out of a game of four, and returns the square on which its king stood. It
// returns NoSquare, and does nothing, if the seat is out already.
func (g *Grid) Retire(seat Seat) Square {
	king := g.King(seat)
	if king != NoSquare {
		g.Lift(king)
		g.Resting[seat], g.Quiet = NoSquare, 0
	}
	return king
}
