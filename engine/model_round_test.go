package engine_test

import (
	"slices"

	"sealedmove/engine"
)

// traveller is a mover of the model.
type traveller struct {
	piece, lands   engine.Piece
	from, aim, end spot
	escort         bool
	dropped        bool
	obstructed     bool
	stopped        bool // removed before it lands
	removed        bool
}

// hand is where a dropped soldier starts: on no board.
var hand = spot{-9, -9}

func (t *traveller) opposes(o *traveller) bool { return t.piece.Seat() != o.piece.Seat() }

func (m *model) travellers(round engine.Round) (list []*traveller) {
	for i, move := range round {
		if move == engine.NoMove {
			continue
		}
		from, to := spotOf(move.From()), spotOf(move.To())
		if soldier := engine.NewPiece(engine.Seat(i), move.Drop()); move.Drop() != engine.NoRole {
			list = append(list, &traveller{piece: soldier, lands: soldier, from: hand, aim: to, end: to, dropped: true})
			continue
		}
		t := &traveller{piece: m.at(from), lands: m.at(from), from: from, aim: to, end: to}
		if move.Promotion() != engine.NoRole {
			t.lands = engine.NewPiece(engine.Seat(i), move.Promotion())
		}
		list = append(list, t)
		if rook, castles := m.castlingRook(from, to); castles {
			crossed := inside(from, to)[0]
			list = append(list, &traveller{piece: m.at(rook), lands: m.at(rook), from: rook, aim: crossed, end: crossed, escort: true})
		}
	}
	return list
}

// shorten ends a slider's move at an x-rayed piece that stays, or at an obstruction.
func (m *model) shorten(t *traveller, all []*traveller) {
	if t.escort || !slidesAlong(t.piece.Role(), t.aim.minus(t.from)) {
		return
	}
	attacks := m.at(t.aim) != engine.NoPiece && m.at(t.aim).Seat() != t.piece.Seat()
	for _, s := range inside(t.from, t.aim) {
		stays := m.at(s) != engine.NoPiece && !slices.ContainsFunc(all, func(o *traveller) bool { return o.from == s })
		t.obstructed = m.is("guess") && attacks && slices.ContainsFunc(all, func(o *traveller) bool { return o.opposes(t) && o.aim == s })
		if stays || t.obstructed {
			t.end = s
			return
		}
	}
}

// place returns where a traveller is after some steps, and false for one in the air or the hand.
func (t *traveller) place(steps int) (spot, bool) {
	if t.dropped {
		return t.end, steps > 0
	}
	if slices.Contains([]engine.Role{engine.Knight, engine.Elephant, engine.Cannon}, t.piece.Role()) {
		if steps == 0 {
			return t.from, true
		}
		return t.end, steps >= t.end.minus(t.from).length()
	}
	path := slices.Concat([]spot{t.from}, inside(t.from, t.end), []spot{t.end})
	return path[min(steps, len(path)-1)], true
}

func crashAll(all []*traveller) {
	for step := 1; step <= 13; step++ {
		var crashed []*traveller
		for _, a := range all {
			for _, b := range all {
				aWas, aStood := a.place(step - 1)
				bWas, bStood := b.place(step - 1)
				aIs, aStands := a.place(step)
				bIs, bStands := b.place(step)
				if a.opposes(b) && !a.stopped && !b.stopped && aStands && bStands && (aIs == bIs || aStood && bStood && aIs == bWas && bIs == aWas) {
					crashed = append(crashed, a)
				}
			}
		}
		for _, t := range crashed {
			t.stopped = true
		}
	}
}

// meet decides the travellers' fates.
func (m *model) meet(all []*traveller) {
	for _, t := range all {
		m.shorten(t, all)
	}
	if m.is("interception") {
		crashAll(all)
	}
	for _, a := range all {
		for _, b := range all {
			a.stopped = a.stopped || m.catches() && a.opposes(b) && b.end == a.from
			a.removed = a.removed || m.is("guess") && a.end == b.from && b.end == a.from
		}
	}
	for _, a := range all {
		for _, b := range all {
			if a.opposes(b) && a.end == b.end && !b.stopped && (!a.obstructed || b.obstructed) {
				a.removed = true
			}
		}
	}
}

// play returns the model after a round of legal moves, before any seat is judged.
func (m *model) play(round engine.Round) model {
	all, next := m.travellers(round), *m
	m.meet(all)
	next.skipped, next.resting = nil, nil
	var emptied []spot
	progress := false
	for _, t := range all {
		if t.dropped {
			next.soldiers, progress = next.soldiers-1, true
			continue
		}
		emptied = append(emptied, t.from)
		if victim, passes := m.passed(t.from, t.aim); passes && !t.escort {
			emptied = append(emptied, victim)
		}
		if !t.stopped || m.is("fighting") {
			emptied = append(emptied, t.end)
		}
		progress = progress || t.piece.Role() == engine.Pawn
	}
	for _, s := range emptied {
		next.set(s, engine.NoPiece)
	}
	next.rooks = slices.DeleteFunc(slices.Clone(m.rooks), func(rook spot) bool {
		king, _ := m.king(m.at(rook).Seat())
		return slices.Contains(emptied, rook) || slices.Contains(emptied, king)
	})
	all = slices.DeleteFunc(all, func(t *traveller) bool { return t.stopped || t.removed })
	for _, t := range all {
		next.set(t.end, t.lands)
		if m.rests() && !t.escort {
			next.resting = append(next.resting, t.end)
		}
	}
	for _, t := range all {
		next.noteDoubleStep(t)
	}
	next.live = next.alive()
	if next.quiet++; progress || len(next.men()) != len(m.men()) || next.alive() != m.alive() {
		next.quiet = 0
	}
	if m.inTurn() {
		next.turn ^= 1
	}
	if next.turn == 0 {
		next.moveCount++
	}
	for _, list := range [][]spot{next.skipped, next.resting} {
		slices.SortFunc(list, func(a, b spot) int { return 14*(a.file-b.file) + a.rank - b.rank })
	}
	return next
}

func (m *model) noteDoubleStep(t *traveller) {
	if m.four() || t.piece.Role() != engine.Pawn || t.end.minus(t.from).length() != 2 {
		return
	}
	skipped := inside(t.from, t.end)[0]
	beside := func(s spot) bool {
		return s.rank == t.end.rank && s.minus(t.end).length() == 1 && m.at(s) == engine.NewPiece(t.piece.Seat()^1, engine.Pawn)
	}
	if m.at(skipped) == engine.NoPiece && slices.ContainsFunc(m.spots(), beside) {
		m.skipped = append(m.skipped, skipped)
	}
}

// men lists the squares of all pieces but the kings.
func (m *model) men() []spot {
	return slices.DeleteFunc(slices.Clone(m.spots()), func(s spot) bool { return m.at(s) == engine.NoPiece || m.at(s).Role() == engine.King })
}

func (m *model) alive() (alive engine.SeatSet) {
	for _, s := range m.spots() {
		if m.at(s).Role() == engine.King {
			alive = alive.With(m.at(s).Seat())
		}
	}
	return alive
}
