package core

// Resolution is what becomes of each mover in one round. It knows squares but no board, so every
// game on every board shares it.
type Resolution struct {
	count  int
	movers [2 * MaxSeats]mover
}

// mover is a piece that moves in this round. Castling has two.
type mover struct {
	piece, lands   Piece // they differ when a pawn promotes
	from, aim, end Square
	escort         bool // the castling rook

	detour    EventKind // Obstructed, XRayStopped or XRayPassed, if one applies
	detourFor Square    // where the piece that caused it began the round

	fate   EventKind // survives, or the way in which it is removed
	killer uint8     // the mover through which it is removed
	steps  uint8     // the step of its crash
	midway bool      // it meets its killer between two squares

	takes  bool   // it removes a piece that stands on end
	passed Square // the pawn that it takes en passant
}

const survives EventKind = 0

func (m *mover) seat() Seat { return m.piece.Seat() }

// arrives reports whether the mover gets as far as its end, even if only to be removed there.
func (m *mover) arrives() bool { return m.fate != Crashed && m.fate != Caught }

// remove records the first fate that a mover meets.
func (m *mover) remove(fate EventKind, killer int) {
	if m.fate == survives {
		m.fate, m.killer = fate, uint8(killer)
	}
}

// Resolve works out a round of legal moves on a zero Resolution. cells is the board, by square.
func (r *Resolution) Resolve(rules *Rules, cells []Piece, moves *Round) {
	for seat, m := range moves[:rules.Seats] {
		if m != NoMove {
			r.leave(rules, cells, Seat(seat), m)
		}
	}
	if rules.XRay {
		r.xRay(cells)
	}
	if rules.Obstruction {
		r.obstruct(cells)
	}
	if rules.Exchange {
		r.exchange()
	}
	if rules.Interception {
		r.intercept()
	}
	if rules.Catch {
		r.catch()
	}
	r.collide()
	r.capture(rules, cells)
}

// leave turns a move into its movers. All of them leave their squares at once.
func (r *Resolution) leave(rules *Rules, cells []Piece, seat Seat, m Move) {
	from, to := m.From(), m.To()
	if from == NoSquare {
		r.add(NewPiece(seat, m.Drop()), from, to)
		return
	}
	piece := cells[from]
	mv := r.add(piece, from, to)
	if piece.Role() == Pawn {
		if m.Promotion() != NoRole {
			mv.lands = NewPiece(seat, m.Promotion())
		} else if !rules.Wide() && (from^to)&7 != 0 && cells[to] == NoPiece {
			mv.passed = to ^ 8
		}
	} else if c := rules.CastleOf(piece, m); c != nil {
		r.add(cells[c.Rook], c.Rook, c.RookTo).escort = true
	}
}

func (r *Resolution) add(piece Piece, from, to Square) *mover {
	m := &r.movers[r.count]
	m.piece, m.lands, m.from, m.aim, m.end, m.passed = piece, piece, from, to, to, NoSquare
	r.count++
	return m
}

// swerves reports whether the piece on a square moves in this round. A target that does is not
// captured, and its attacker still lands. Guess Chess calls this evading.
func (r *Resolution) swerves(s Square) bool {
	for i := range r.count {
		if r.movers[i].from == s {
			return true
		}
	}
	return false
}

// collide removes movers of different seats that land on one square.
func (r *Resolution) collide() {
	movers := r.movers[:r.count]
	for i := range movers {
		for j := i + 1; j < len(movers); j++ {
			a, b := &movers[i], &movers[j]
			if a.end == b.end && a.seat() != b.seat() && a.arrives() && b.arrives() && !r.capturesObstruction(a.end) {
				a.remove(Collided, j)
				b.remove(Collided, i)
			}
		}
	}
}

// capture removes each piece that did not move when a mover arrives on its square, or takes it en
// passant. It does so even if that mover collides, which Guess Chess calls happenstance.
func (r *Resolution) capture(rules *Rules, cells []Piece) {
	for i := range r.count {
		m := &r.movers[i]
		strikes := m.arrives() || m.fate == Caught && rules.GoDownFighting
		m.takes = strikes && cells[m.end] != NoPiece && !r.swerves(m.end)
		if m.passed != NoSquare && (!strikes || r.swerves(m.passed)) {
			m.passed = NoSquare
		}
	}
}

// resetsQuiet reports whether a piece is removed or dropped, or a pawn moves.
func (r *Resolution) resetsQuiet() bool {
	for i := range r.count {
		if m := &r.movers[i]; m.takes || m.fate != survives || m.piece.Role() == Pawn || m.from == NoSquare {
			return true
		}
	}
	return false
}
