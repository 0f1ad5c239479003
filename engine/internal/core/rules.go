// Package core holds the rules themselves: move generation, the one resolver that all games share,
// and the endings. It checks nothing that it is given and never allocates in play. Package engine
// wraps it in a checked interface, and the bot searches on it directly. It touches nothing else.
//
// A Grid is a position of any game. A Board is the same position as bitboards, for the 8×8 games.
package core

// Rules picks a game's rules. The zero of each switch is classical chess. Validate says which go together.
type Rules struct {
	*Layout
	Endings Endings

	// Simultaneous: all seats move at once.
	Simultaneous bool

	// Which moves are legal.

	Resting        bool // the piece that moved in the last round may not move
	NoCheck        bool // a king may stand in attack
	KingMustFlee   bool // only the king itself may answer a check
	AimAtKing      bool // the enemy king is a target like any other
	OwnCapture     bool // a move may capture a piece of its own side
	SingleStep     bool // pawns never step two squares
	XRay           bool // a slider may aim past one enemy piece
	Dynasty        bool // Black has the Dynasty's army, with soldiers in hand
	FaceOff        bool // the kings attack each other along open files and ranks
	HoppingCannons bool // a cannon must hop even when it does not capture

	// How a round resolves.

	Obstruction    bool // an attacking slider stops at a mover that steps into its path
	Exchange       bool // movers that swap squares are both removed
	Interception   bool // movers travel step by step, and crash where they meet
	Catch          bool // a mover that is aimed at cannot get away
	GoDownFighting bool // a caught mover still captures
}

// Endings picks the ways in which a game ends, beside a lost king and fifty quiet moves.
type Endings struct {
	StalemateLoses  bool
	BareKingLoses   bool
	Campmate        bool // a king wins on reaching the far rank
	BareKingsPlayOn bool
	DeadMinors      bool // a lone knight, or bishops all of one colour, cannot win either
	PerpetualLoses  bool
	RepetitionLoses bool // whoever moves into a third occurrence loses
}

// QuietLimit is the quiet count at which the game is drawn.
func (r *Rules) QuietLimit() uint16 {
	if r.Simultaneous {
		return 50
	}
	return 100
}

// Layout is a board with its seats.
type Layout struct {
	Size, Seats int
	corner      int // the side of the square cut from each corner
	// Castles lists each seat's short castling, then its long one.
	Castles [MaxSeats][2]Castle
}

// Castle is the geometry of one castling.
type Castle struct{ King, KingTo, Rook, RookTo Square }

// The two layouts.
var (
	Classic  = newLayout(8, 0, []Square{SquareAt(4, 0), SquareAt(4, 7)}, []offset{{1, 0}, {1, 0}})
	FourSeat = newLayout(14, 3,
		[]Square{SquareAt(7, 0), SquareAt(0, 6), SquareAt(6, 13), SquareAt(13, 7)},
		[]offset{{1, 0}, {0, -1}, {-1, 0}, {0, 1}})
)

// newLayout takes each seat's king, and the direction from there to its nearer rook.
func newLayout(size, corner int, kings []Square, kingside []offset) *Layout {
	l := &Layout{Size: size, Seats: len(kings), corner: corner}
	for seat, king := range kings {
		along := func(n int) Square { return kingside[seat].times(n).from(king) }
		l.Castles[seat] = [2]Castle{{king, along(2), along(3), along(1)}, {king, along(-2), along(-4), along(-1)}}
	}
	return l
}

// Wide reports whether the board is too large for bitboards.
func (l *Layout) Wide() bool { return l.Size > 8 }

// Everyone is the set of all seats.
func (l *Layout) Everyone() SeatSet { return 1<<l.Seats - 1 }

// OnBoard reports whether the board has the square.
func (l *Layout) OnBoard(s Square) bool {
	file, rank := s.File(), s.Rank()
	if file >= l.Size || rank >= l.Size {
		return false
	}
	return min(file, l.Size-1-file) >= l.corner || min(rank, l.Size-1-rank) >= l.corner
}

// Advance is the seat's own rank of a square, from 0 on its back rank.
func (l *Layout) Advance(seat Seat, s Square) int {
	return direction(l.Castles[seat][0].King, s).dot(l.forward(seat))
}

func (l *Layout) forward(seat Seat) offset {
	if l.Seats == 2 {
		seat *= 2
	}
	return orthogonals[seat]
}

// CastleOf returns the castling that a move of the piece is, or nil.
func (l *Layout) CastleOf(piece Piece, m Move) *Castle {
	if piece.Role() != King {
		return nil
	}
	for i := range 2 {
		if c := &l.Castles[piece.Seat()][i]; c.King == m.From() && c.KingTo == m.To() {
			return c
		}
	}
	return nil
}

// Rights is a set of castling rights.
type Rights uint8

// RightOf is the right to Castles[seat][side].
func RightOf(seat Seat, side int) Rights { return 1 << (int(seat)*2 + side) }
