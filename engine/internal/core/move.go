package core

import (
	"slices"
	"strings"
)

// Move is what one seat chooses. It holds exactly what its text says, so equal texts are equal moves.
type Move uint32

// NoMove is the move of a seat that is out or not to move.
const NoMove Move = 0

// Round holds one move for each seat.
type Round [MaxSeats]Move

// NewMove returns a move between two squares. Castling is the king's move.
func NewMove(from, to Square, promotion Role) Move {
	return Move(from) | Move(to)<<8 | Move(promotion)<<16
}

// NewDrop returns the move that puts a piece from the hand on a square.
func NewDrop(role Role, to Square) Move { return NewMove(NoSquare, to, role) }

// From is the square that the move leaves, and NoSquare for a drop.
func (m Move) From() Square { return Square(m) }

// To is the square at which the move aims.
func (m Move) To() Square { return Square(m >> 8) }

// Promotion is the role that a pawn becomes, or NoRole.
func (m Move) Promotion() Role {
	if m.From() == NoSquare {
		return NoRole
	}
	return Role(m >> 16)
}

// Drop is the role that comes from the hand, or NoRole.
func (m Move) Drop() Role {
	if m.From() != NoSquare {
		return NoRole
	}
	return Role(m >> 16)
}

// String returns the move's text, such as "e2e4", "e7e8q" or "S@d5", and "" for NoMove.
func (m Move) String() string {
	switch {
	case m == NoMove:
		return ""
	case m.From() == NoSquare:
		return m.Drop().Letter() + "@" + m.To().String()
	}
	return m.From().String() + m.To().String() + strings.ToLower(m.Promotion().Letter())
}

// MoveNamed reads exactly the texts that String writes for moves, and returns NoMove for any other.
func MoveNamed(text string) Move {
	if m := scanMove(text); m != NoMove && m.String() == text {
		return m
	}
	return NoMove
}

func scanMove(text string) Move {
	if len(text) > 2 && text[1] == '@' {
		if to, _ := CutSquare(text[2:]); to != NoSquare {
			return NewDrop(RoleOf(text[0]), to)
		}
		return NoMove
	}
	from, rest := CutSquare(text)
	to, rest := CutSquare(rest)
	switch {
	case from == NoSquare || to == NoSquare || from == to:
		return NoMove
	case rest != "" && slices.Contains(Promotions[:], RoleOf(rest[0])):
		return NewMove(from, to, RoleOf(rest[0]))
	}
	return NewMove(from, to, NoRole)
}
