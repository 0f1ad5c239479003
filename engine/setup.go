package engine

import (
	"slices"

	"sealedmove/engine/internal/core"
)

// Setup is an unchecked description of a position, as an editor holds it. Only Variant.Position
// turns it into a Position.
type Setup struct {
	Pieces    map[Square]Piece
	Turn      Seat     // the seat to move; simultaneous games ignore it
	Castling  []Square // the rooks that may castle
	EnPassant []Square // the squares that pawns have just skipped
	Resting   []Square
	Soldiers  int // in the Dynasty's hand
	Quiet     int // the count towards fifty moves
	Number    int // the round or full move; 0 means 1
}

// The largest counters that a position may start with.
const (
	maxQuiet  = 9999
	maxNumber = 999_999_999
)

// Setup returns the position's description, which the caller may change.
func (p Position) Setup() Setup {
	g := p.grid()
	s := Setup{
		Pieces: map[Square]Piece{}, Turn: g.Turn, Castling: castlingRooks(g.Rules.Layout, g.Castling),
		EnPassant: sortedSquares(g.EnPassant[:]), Resting: sortedSquares(g.Resting[:]),
		Soldiers: int(g.Soldiers), Quiet: int(g.Quiet), Number: int(g.Number),
	}
	for square, piece := range g.Cells[:] {
		if piece != NoPiece {
			s.Pieces[Square(square)] = piece
		}
	}
	return s
}

// CastlingRooks returns the home squares of all rooks. With these as Setup.Castling, a position gets
// every right that its pieces allow.
func (v *Variant) CastlingRooks() []Square { return castlingRooks(v.rules.Layout, ^core.Rights(0)) }

func castlingRooks(layout *core.Layout, rights core.Rights) []Square {
	var rooks []Square
	for seat := range layout.Everyone().All() {
		for side, c := range layout.Castles[seat] {
			if rights&core.RightOf(seat, side) != 0 {
				rooks = append(rooks, c.Rook)
			}
		}
	}
	return sortedSquares(rooks)
}

// sortedSquares returns a copy without NoSquare, by file and then by rank.
func sortedSquares(squares []Square) (sorted []Square) {
	for _, s := range squares {
		if s != NoSquare {
			sorted = append(sorted, s)
		}
	}
	slices.SortFunc(sorted, func(a, b Square) int { return (a.File()-b.File())*16 + a.Rank() - b.Rank() })
	return sorted
}

// Position validates a set-up. It drops impossible castling, en passant and resting entries, and
// its error says why the game cannot start from these pieces.
func (v *Variant) Position(s Setup) (Position, error) {
	var p Position
	g := p.grid()
	g.State = core.NewState(&v.rules)
	if err := v.placePieces(g, s.Pieces); err != nil {
		return Position{}, err
	}
	if err := v.setCounters(g, s); err != nil {
		return Position{}, err
	}
	if !v.Simultaneous() {
		for seat := range (v.rules.Everyone() &^ p.Alive()).All() {
			return Position{}, Refusal{Fault: NoKing, Seat: seat, variant: v}
		}
		if waiting := g.Turn ^ 1; p.InCheck(waiting) {
			return Position{}, Refusal{Fault: CheckOutOfTurn, Seat: waiting, variant: v, details: [2]string{v.SeatName(g.Turn)}}
		}
	}
	v.grantCastling(g, s.Castling)
	v.openEnPassant(g, s.EnPassant)
	for _, square := range s.Resting {
		if piece := g.Cells[square]; v.rules.Resting && piece != NoPiece && g.Resting[piece.Seat()] == NoSquare &&
			(!v.rules.Wide() || g.Alive().Has(piece.Seat())) {
			g.Resting[piece.Seat()] = square
		}
	}
	return p, nil
}

// CheckPawns refuses a position with a pawn where none can stand in play: on its seat's first rank,
// or on or beyond the rank on which it promotes. It is for those who set up a new position. Position
// and ParsePosition allow such pawns, because saved games may start with them.
func (p Position) CheckPawns() error {
	const promotionAdvance = 7
	g := p.grid()
	for i, piece := range g.Cells[:] {
		if piece.Role() != Pawn {
			continue
		}
		if advance := g.Rules.Advance(piece.Seat(), Square(i)); advance == 0 || advance >= promotionAdvance {
			return Refusal{Fault: PawnOnEndRank, Seat: piece.Seat(), Square: Square(i), variant: p.Variant()}
		}
	}
	return nil
}

func (v *Variant) placePieces(g *core.Grid, pieces map[Square]Piece) error {
	for square, piece := range pieces {
		g.Cells[square] = piece
	}
	var kings SeatSet
	for i, piece := range g.Cells[:] {
		square, seat := Square(i), piece.Seat()
		switch {
		case piece == NoPiece:
		case !v.OnBoard(square):
			return Refusal{Fault: PieceOffBoard, Square: square}
		case !slices.Contains(v.Army(seat), piece.Role()):
			return Refusal{Fault: ForeignPiece, Square: square, variant: v}
		case piece.Role() == King && kings.Has(seat):
			return Refusal{Fault: TwoKings, Seat: seat, variant: v}
		case piece.Role() == King:
			kings = kings.With(seat)
		}
	}
	return nil
}

func (v *Variant) setCounters(g *core.Grid, s Setup) error {
	switch {
	case s.Soldiers != 0 && !v.rules.Dynasty:
		return Refusal{Fault: NoHand, variant: v}
	case s.Soldiers < 0 || s.Soldiers > core.SoldiersInHand:
		return Refusal{Fault: HandOutOfRange}
	case s.Quiet < 0 || s.Quiet > maxQuiet:
		return Refusal{Fault: CountOutOfRange, details: [2]string{quietField}}
	case s.Number < 0 || s.Number > maxNumber:
		return Refusal{Fault: CountOutOfRange, details: [2]string{numberField}}
	case !v.Simultaneous() && int(s.Turn) >= v.Seats():
		return Refusal{Fault: BadTurn}
	}
	g.Soldiers, g.Quiet, g.Number = uint8(s.Soldiers), uint16(s.Quiet), uint32(max(1, s.Number))
	if !v.Simultaneous() {
		g.Turn = s.Turn
	}
	return nil
}

func (v *Variant) grantCastling(g *core.Grid, rooks []Square) {
	for seat := range v.rules.Everyone().All() {
		for side, c := range v.rules.Castles[seat] {
			if !v.isDynasty(seat) && slices.Contains(rooks, c.Rook) &&
				g.Cells[c.King] == NewPiece(seat, King) && g.Cells[c.Rook] == NewPiece(seat, Rook) {
				g.Castling |= core.RightOf(seat, side)
			}
		}
	}
}

func (v *Variant) openEnPassant(g *core.Grid, skipped []Square) {
	if v.rules.Wide() || v.rules.SingleStep {
		return
	}
	b := g.Board()
	for _, square := range skipped {
		for seat := range Seat(2) {
			justMoved := v.Simultaneous() || seat != g.Turn
			if justMoved && v.OnBoard(square) && v.rules.Advance(seat, square) == 2 && b.EnPassant[seat] == NoSquare {
				b.OpenEnPassant(seat, square)
			}
		}
	}
	g.EnPassant = b.EnPassant
}
