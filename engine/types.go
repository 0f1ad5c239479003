// Package engine holds the rules, clocks and notation of every game. It is pure: no I/O, no wall
// clock, and no globals that change.
//
// A Variant picks rules, a Position is a validated value, and a Game plays checked rounds and
// returns the Events that tell them. The rules themselves stand in internal/core, each under its
// own name: swerves, collide and capture in resolve.go; obstruct and exchange in guess.go; xRay,
// intercept, crash and catch in tfs.go; the Dynasty in synochess.go; the endings in ending.go;
// the board for four in fourseat.go, fourcheck.go and fourending.go.
package engine

import "sealedmove/engine/internal/core"

type (
	// Seat is a player's place, from 0: white and black, or red, blue, yellow and green.
	Seat = core.Seat
	// SeatSet is a set of seats, with Has, With, Without, Count and All. It works with &, | and &^.
	SeatSet = core.SeatSet
	// Square is a square of any board, with File, Rank and String. Its number has no meaning.
	Square = core.Square
	// Role is a kind of piece. Letter returns its capital letter.
	Role = core.Role
	// Piece is a Role that belongs to a Seat.
	Piece = core.Piece
	// Move is what one seat chooses, with From, To, Promotion, Drop and String. Moves with equal
	// texts are equal.
	Move = core.Move
	// Round holds one move for each seat, and NoMove for a seat that is out or not to move.
	Round = core.Round
	// Reason says why a game ended, or why a seat left it.
	Reason = core.Reason
	// Outcome is how a game ended: its Reason, and in Winners the winner or the seats that share a
	// draw. It has Over and Draw. The zero Outcome is a game that goes on.
	Outcome = core.Outcome
)

// MaxSeats is the number of seats in the largest game.
const MaxSeats = core.MaxSeats

// The absent square, piece and move. NoPiece and NoMove are zero; NoSquare is not.
const (
	NoSquare = core.NoSquare
	NoPiece  = core.NoPiece
	NoMove   = core.NoMove
)

// The roles. The last four are the Dynasty's.
const (
	NoRole   = core.NoRole
	Pawn     = core.Pawn
	Knight   = core.Knight
	Bishop   = core.Bishop
	Rook     = core.Rook
	Queen    = core.Queen
	King     = core.King
	Soldier  = core.Soldier
	Advisor  = core.Advisor
	Elephant = core.Elephant
	Cannon   = core.Cannon
)

// The endings that the board decides.
const (
	KingLost             = core.KingLost
	Checkmate            = core.Checkmate
	Stalemate            = core.Stalemate
	BareKing             = core.BareKing
	Campmate             = core.Campmate
	InsufficientMaterial = core.InsufficientMaterial
	Repetition           = core.Repetition
	PerpetualCheck       = core.PerpetualCheck
	FiftyMoves           = core.FiftyMoves
)

// The endings that the players bring about. All but Agreement are reasons for an Exit.
const (
	Timeout     Reason = "timeout"
	Resignation Reason = "resignation"
	Abandonment Reason = "abandonment"
	Forfeit     Reason = "forfeit"
	Agreement   Reason = "agreement"
)

// Unstated is the reason of a result that a game's record gives without saying how it came about.
const Unstated Reason = "unstated"

// SeatsOf returns the set of the given seats.
func SeatsOf(seats ...Seat) (set SeatSet) {
	for _, seat := range seats {
		set = set.With(seat)
	}
	return set
}

// SquareAt returns the square at a file and rank counted from 0, or NoSquare beyond the largest board.
func SquareAt(file, rank int) Square { return core.SquareAt(file, rank) }

// ParseSquare reads a square's name, from "a1" to "n14".
func ParseSquare(text string) (Square, error) {
	if s := core.SquareNamed(text); s != NoSquare {
		return s, nil
	}
	return NoSquare, Refusal{Fault: BadSquareText, input: text}
}

// NewPiece returns the seat's piece of that role.
func NewPiece(seat Seat, role Role) Piece { return core.NewPiece(seat, role) }

// NewMove returns a move between two squares. Castling is the king's move.
func NewMove(from, to Square, promotion Role) Move { return core.NewMove(from, to, promotion) }

// NewDrop returns the move that puts a piece from the hand on a square.
func NewDrop(role Role, to Square) Move { return core.NewDrop(role, to) }

// ParseMove reads a move such as "e2e4", "e7e8q" or "S@d5". The empty text is an error.
func ParseMove(text string) (Move, error) {
	if m := core.MoveNamed(text); m != NoMove {
		return m, nil
	}
	return NoMove, Refusal{Fault: BadMoveText, input: text}
}
