package core

import (
	"iter"
	"math/bits"
	"strings"
)

// Seat is a player's place, from 0: white and black, or red, blue, yellow and green.
type Seat uint8

// MaxSeats is the number of seats in the largest game.
const MaxSeats = 4

// The seats of the two-seat games.
const (
	White Seat = iota
	Black
)

// SeatSet is a set of seats. It works with the operators &, | and &^.
type SeatSet uint8

// Has reports whether the seat is in the set.
func (s SeatSet) Has(seat Seat) bool { return s>>seat&1 != 0 }

// With returns the set with the seat added.
func (s SeatSet) With(seat Seat) SeatSet { return s | 1<<seat }

// Without returns the set with the seat removed.
func (s SeatSet) Without(seat Seat) SeatSet { return s &^ (1 << seat) }

// Count is the number of seats in the set.
func (s SeatSet) Count() int { return bits.OnesCount8(uint8(s)) }

// All yields the seats in order.
func (s SeatSet) All() iter.Seq[Seat] {
	return func(yield func(Seat) bool) {
		for seat := range Seat(MaxSeats) {
			if s.Has(seat) && !yield(seat) {
				return
			}
		}
	}
}

// Role is a kind of piece.
type Role uint8

// The roles. The last four are the Dynasty's.
const (
	NoRole Role = iota
	Pawn
	Knight
	Bishop
	Rook
	Queen
	King
	Soldier
	Advisor
	Elephant
	Cannon
	// Roles is the length of a table indexed by role.
	Roles
)

const roleLetters = "PNBRQKSAEC"

// Letter returns the role's capital letter, or "" for NoRole.
func (r Role) Letter() string {
	if r == NoRole || r >= Roles {
		return ""
	}
	return roleLetters[r-1 : r]
}

// RoleOf returns the role with a letter of either case, or NoRole.
func RoleOf(letter byte) Role {
	if letter >= 'a' && letter <= 'z' {
		letter -= 'a' - 'A'
	}
	return Role(strings.IndexByte(roleLetters, letter) + 1)
}

func (r Role) slides() bool { return r >= Bishop && r <= Queen }

func (r Role) leaps() bool { return r == Knight || r == Elephant || r == Cannon }

// Promotions are the roles that a pawn may become, best first.
var Promotions = [4]Role{Queen, Rook, Bishop, Knight}

// Piece is a role that belongs to a seat.
type Piece uint8

// NoPiece is what stands on an empty square.
const NoPiece Piece = 0

// NewPiece returns the seat's piece of that role.
func NewPiece(seat Seat, role Role) Piece { return Piece(seat)<<4 | Piece(role) }

// Seat is the piece's owner.
func (p Piece) Seat() Seat { return Seat(p >> 4) }

// Role is the piece's kind, and NoRole for NoPiece.
func (p Piece) Role() Role { return Role(p & 15) }

// Contains reports whether every seat of other is in the set.
func (s SeatSet) Contains(other SeatSet) bool { return other&^s == 0 }
