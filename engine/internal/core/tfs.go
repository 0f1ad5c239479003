package core

// xRayMoves lets each slider in the set aim past one enemy piece, wherever capturing that piece
// would leave its own king safe. The blocker may be the enemy king, although that is no target.
func (b *Board) xRayMoves(seat Seat, king Square, targets Bitboard, g *guard, set *MoveSet) {
	occupied := b.Occupied()
	for i := range set.groups[:set.count] {
		from := set.groups[i].from
		if from == NoSquare || !b.Cells[from&63].Role().slides() {
			continue
		}
		near := b.Attacks(from, occupied)
		blockers := near & b.BySeat[seat&1^1] & g.answers
		if g.pinned.Has(from) {
			blockers &= g.leash(king, from)
		}
		if b.Rules.Dynasty && seat == White && !b.Rules.NoCheck {
			for rest := blockers; rest != 0; rest &= rest - 1 {
				if b.exposesToCannon(king, from, rest.First()) {
					blockers ^= Bit(rest.First())
				}
			}
		}
		if blockers != 0 {
			set.groups[i].to |= b.Attacks(from, occupied^blockers) &^ near & targets &^ b.ByRole[King]
		}
	}
}

// Blocker returns the piece's square that a legal move x-rays through, or NoSquare.
func Blocker(cells []Piece, from, to Square) Square {
	if from == NoSquare || !cells[from].Role().slides() {
		return NoSquare
	}
	if from|to >= 64 { // beyond the tables of the 8×8 board
		for n := 1; n < Distance(from, to); n++ {
			if s := along(from, to, n); cells[s] != NoPiece {
				return s
			}
		}
		return NoSquare
	}
	for path := between[from&63][to&63]; path != 0; path &= path - 1 {
		if s := path.First(); cells[s] != NoPiece {
			return s
		}
	}
	return NoSquare
}

// xRay sends a slider on to its aim if its blocker moves, and else stops it there to capture.
func (r *Resolution) xRay(cells []Piece) {
	for i := range r.count {
		m := &r.movers[i]
		switch blocker := Blocker(cells, m.from, m.aim); {
		case blocker == NoSquare:
		case r.swerves(blocker):
			m.detour, m.detourFor = XRayPassed, blocker
		default:
			m.end, m.detour, m.detourFor = blocker, XRayStopped, blocker
		}
	}
}

// travelTime is the number of steps that a mover takes to its end. A knight's leap spans two, and a
// dropped soldier arrives in the first.
func (m *mover) travelTime() int {
	if m.from == NoSquare {
		return 1
	}
	return Distance(m.from, m.end)
}

// after returns the mover's square after a step of its travel time. It waits where it ends, and a leaper in the air is nowhere.
func (m *mover) after(step, travelTime int) Square {
	switch {
	case step >= travelTime:
		return m.end
	case m.piece.Role().leaps():
		return NoSquare
	}
	return along(m.from, m.end, step)
}

// intercept moves all movers one square a step, and removes those that crash where they do.
func (r *Resolution) intercept() {
	movers := r.movers[:r.count]
	var before, now [len(r.movers)]Square
	var times [len(r.movers)]int
	longest := 0
	for i := range movers {
		now[i], times[i] = movers[i].from, movers[i].travelTime()
		longest = max(longest, times[i])
	}
	for step := 1; step <= longest; step++ {
		before = now
		for i := range movers {
			now[i] = NoSquare
			if movers[i].fate == survives {
				now[i] = movers[i].after(step, times[i])
			}
		}
		for i := range movers {
			for j := range movers {
				if m := &movers[i]; m.fate == survives && m.seat() != movers[j].seat() && crash(before[i], now[i], before[j], now[j]) {
					m.remove(Crashed, j)
					m.end, m.steps, m.midway = now[i], uint8(step), now[i] != now[j]
				}
			}
		}
	}
}

// crash reports whether two steps end on one square, or swap two squares.
func crash(fromA, toA, fromB, toB Square) bool {
	return toA != NoSquare && toB != NoSquare && (toA == toB || toA == fromB && toB == fromA)
}

// catch removes a mover whose starting square is the destination of an enemy mover.
func (r *Resolution) catch() {
	movers := r.movers[:r.count]
	for i := range movers {
		for j := range movers {
			if m := &movers[i]; movers[j].end == m.from && movers[j].seat() != m.seat() {
				m.remove(Caught, j)
			}
		}
	}
}
