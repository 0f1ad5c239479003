package engine_test

import (
	"slices"
	"strings"

	"sealedmove/engine"
)

// model is a second, slow reading of the rules, which shares no code with the engine. It knows a
// game only by its id, and finds legal moves by trying them.
type model struct {
	id                         string
	board                      [14][14]engine.Piece
	turn                       engine.Seat
	live                       engine.SeatSet // as the round starts, whatever a trial move does to a king
	rooks, skipped, resting    []spot
	soldiers, quiet, moveCount int
}

type spot struct{ file, rank int }

func spotOf(s engine.Square) spot           { return spot{s.File(), s.Rank()} }
func (s spot) square() engine.Square        { return engine.SquareAt(s.file, s.rank) }
func (s spot) plus(d spot) spot             { return spot{s.file + d.file, s.rank + d.rank} }
func (s spot) minus(d spot) spot            { return spot{s.file - d.file, s.rank - d.rank} }
func (s spot) unit() spot                   { return spot{max(-1, min(1, s.file)), max(-1, min(1, s.rank))} }
func (s spot) length() int                  { return max(s.file, -s.file, s.rank, -s.rank) }
func (s spot) straight() bool               { return (s.file == 0) != (s.rank == 0) }
func (s spot) diagonal() bool               { return s.file != 0 && s.file*s.file == s.rank*s.rank }
func (m *model) at(s spot) engine.Piece     { return m.board[s.file][s.rank] }
func (m *model) set(s spot, p engine.Piece) { m.board[s.file][s.rank] = p }

func modelOf(p engine.Position) model {
	s := p.Setup()
	spots := func(squares []engine.Square) (list []spot) {
		for _, square := range squares {
			list = append(list, spotOf(square))
		}
		return list
	}
	m := model{
		id: p.Variant().ID, turn: s.Turn, rooks: spots(s.Castling), skipped: spots(s.EnPassant), resting: spots(s.Resting),
		soldiers: s.Soldiers, quiet: s.Quiet, moveCount: s.Number,
	}
	for square, piece := range s.Pieces {
		m.set(spotOf(square), piece)
	}
	m.live = m.alive()
	return m
}

func (m *model) is(word string) bool { return strings.Contains(m.id, word) }
func (m *model) inTurn() bool        { return m.is("chess") }
func (m *model) four() bool          { return m.is("guess4") || m.is("-four") }
func (m *model) dynasty() bool       { return m.is("syno") || m.is("-dynasty") }
func (m *model) rests() bool         { return m.is("sync") }
func (m *model) catches() bool       { return m.is("capture") || m.is("fighting") }

var smallBoard, wideBoard = func() (small, wide []spot) {
	for file := range 14 {
		for rank := range 14 {
			if file < 8 && rank < 8 {
				small = append(small, spot{file, rank})
			}
			if file >= 3 && file <= 10 || rank >= 3 && rank <= 10 {
				wide = append(wide, spot{file, rank})
			}
		}
	}
	return small, wide
}()

func (m *model) spots() []spot {
	if m.four() {
		return wideBoard
	}
	return smallBoard
}

// facing returns a seat's forward step, and its own rank of a square from 1.
func (m *model) facing(seat engine.Seat, s spot) (forward spot, rank int) {
	if m.four() {
		return [4]spot{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}[seat], [4]int{s.rank + 1, s.file + 1, 14 - s.rank, 14 - s.file}[seat]
	}
	return [2]spot{{0, 1}, {0, -1}}[seat], [2]int{s.rank + 1, 8 - s.rank}[seat]
}

func (m *model) king(seat engine.Seat) (spot, bool) {
	for _, s := range m.spots() {
		if m.at(s) == engine.NewPiece(seat, engine.King) {
			return s, true
		}
	}
	return spot{}, false
}

// inside lists the squares strictly between two on a line.
func inside(from, to spot) (path []spot) {
	step := to.minus(from).unit()
	for s := from.plus(step); s != to; s = s.plus(step) {
		path = append(path, s)
	}
	return path
}

// blockers lists the pieces and cut corners strictly between two squares on a line.
func (m *model) blockers(from, to spot) []spot {
	return slices.DeleteFunc(inside(from, to), func(s spot) bool {
		return m.at(s) == engine.NoPiece && (!m.four() || slices.Contains(wideBoard, s))
	})
}

func slidesAlong(role engine.Role, d spot) bool {
	return d.straight() && (role == engine.Rook || role == engine.Queen) || d.diagonal() && (role == engine.Bishop || role == engine.Queen)
}

// attacks reports whether the piece on from could capture on to.
func (m *model) attacks(from, to spot) bool {
	d := to.minus(from)
	forward, _ := m.facing(m.at(from).Seat(), from)
	switch role := m.at(from).Role(); role {
	case engine.Pawn:
		return d.diagonal() && d.minus(forward).length() == 1 && d.length() == 1
	case engine.Knight:
		return d.file*d.file+d.rank*d.rank == 5
	case engine.King, engine.Advisor:
		return d.length() == 1
	case engine.Soldier:
		return d == forward || d.rank == 0 && d.length() == 1
	case engine.Elephant:
		return d.diagonal() && d.length() <= 2
	case engine.Cannon:
		if !d.straight() {
			return false
		}
		screens := m.blockers(from, to)
		return len(screens) == 1 && m.at(screens[0]).Role() != engine.Cannon
	default:
		return slidesAlong(role, d) && len(m.blockers(from, to)) == 0
	}
}

func (m *model) inCheck(seat engine.Seat) bool {
	if m.is("guess") {
		return false
	}
	king, alive := m.king(seat)
	return alive && slices.ContainsFunc(m.spots(), func(s spot) bool {
		piece := m.at(s)
		return piece != engine.NoPiece && piece.Seat() != seat && m.live.Has(piece.Seat()) && (m.attacks(s, king) ||
			m.dynasty() && piece.Role() == engine.King && s.minus(king).straight() && len(m.blockers(s, king)) == 0)
	})
}

// safe reports whether the seat's king is unattacked after one piece moves and some others vanish.
func (m *model) safe(from, to spot, gone ...spot) bool {
	after, piece := *m, m.at(from)
	for _, s := range append(gone, from) {
		after.set(s, engine.NoPiece)
	}
	after.set(to, piece)
	return !after.inCheck(piece.Seat())
}

// passed returns the enemy pawn that a pawn's move would take en passant.
func (m *model) passed(from, to spot) (spot, bool) {
	victim := spot{to.file, from.rank}
	if m.at(from).Role() != engine.Pawn || !slices.Contains(m.skipped, to) || !m.attacks(from, to) {
		return victim, false
	}
	_, rank := m.facing(m.at(from).Seat(), to)
	return victim, rank == 6
}

// castlingRook returns the rook of a king's two-square move, if the right is there.
func (m *model) castlingRook(from, to spot) (spot, bool) {
	if d := to.minus(from); m.at(from).Role() == engine.King && d.straight() && d.length() == 2 {
		for _, rook := range m.rooks {
			if way := rook.minus(from); way.straight() && way.unit() == d.unit() && m.at(rook).Seat() == m.at(from).Seat() {
				return rook, true
			}
		}
	}
	return spot{}, false
}

func (m *model) allows(from, to spot) bool {
	piece, target, d := m.at(from), m.at(to), to.minus(from)
	seat, role, empty := piece.Seat(), piece.Role(), target == engine.NoPiece
	if !empty && !m.is("guess") && (target.Seat() == seat || target.Role() == engine.King && !m.catches()) {
		return false
	}
	if rook, castles := m.castlingRook(from, to); castles {
		crossed, after := from.plus(d.unit()), *m
		after.set(crossed, m.at(rook))
		return len(m.blockers(from, rook)) == 0 && !m.inCheck(seat) && m.safe(from, crossed) && after.safe(from, to, rook)
	}
	if victim, passes := m.passed(from, to); passes {
		return m.safe(from, to, victim)
	}
	switch forward, rank := m.facing(seat, from); {
	case role == engine.Pawn && empty:
		double := d == forward.plus(forward) && rank == 2 && !m.is("tfs") && len(m.blockers(from, to)) == 0
		return (d == forward || double) && m.safe(from, to)
	case role == engine.Cannon && empty && m.id == "synochess":
		return d.straight() && len(m.blockers(from, to)) == 0 && m.safe(from, to)
	case m.attacks(from, to):
		return m.safe(from, to)
	case m.is("xray") && slidesAlong(role, d):
		blockers := m.blockers(from, to)
		return len(blockers) == 1 && m.at(blockers[0]) != engine.NoPiece && m.at(blockers[0]).Seat() != seat && m.safe(from, blockers[0])
	}
	return false
}

func (m *model) movesOf(from spot) (moves []engine.Move) {
	for _, to := range m.spots() {
		if d := to.minus(from); to == from || d.length() > 2 && !d.straight() && !d.diagonal() || !m.allows(from, to) {
			continue
		}
		roles := []engine.Role{engine.NoRole}
		if _, rank := m.facing(m.at(from).Seat(), to); rank == 8 && m.at(from).Role() == engine.Pawn {
			roles = []engine.Role{engine.Queen, engine.Rook, engine.Bishop, engine.Knight}
		}
		for _, role := range roles {
			moves = append(moves, engine.NewMove(from.square(), to.square(), role))
		}
	}
	return moves
}

func (m *model) legal(seat engine.Seat) (moves []engine.Move) {
	king, alive := m.king(seat)
	if !alive || m.inTurn() && seat != m.turn {
		return nil
	}
	check := m.inCheck(seat)
	for _, s := range m.spots() {
		if piece := m.at(s); piece != engine.NoPiece && piece.Seat() == seat && s != king && !slices.Contains(m.resting, s) && !(check && m.is("tfs")) {
			moves = append(moves, m.movesOf(s)...)
		}
		if seat == 1 && m.soldiers > 0 && s.rank == 4 && m.at(s) == engine.NoPiece && !(check && m.is("tfs")) {
			after := *m
			if after.set(s, engine.NewPiece(seat, engine.Soldier)); !after.inCheck(seat) {
				moves = append(moves, engine.NewDrop(engine.Soldier, s.square()))
			}
		}
	}
	if !slices.Contains(m.resting, king) || check || len(moves) == 0 {
		moves = append(moves, m.movesOf(king)...)
	}
	return moves
}
