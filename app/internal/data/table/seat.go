package table

import (
	"time"

	"sealedmove/p2p"
)

// Status is what a seat is doing in this round.
type Status uint8

// The states of a seat.
const (
	Waiting  Status = iota // not its turn, or the game has not begun or is over
	Thinking               // it has a move to make
	Sealed                 // it has locked in
	Out                    // it has left a game that goes on
)

// Link is how a seat at another device is reached.
type Link uint8

// The states of a link. From Connecting on, the seat is not reached.
const (
	Here Link = iota // the seat is at this device
	Direct
	Relayed
	Mailed       // in a game over days, whether or not the seat is there
	Connecting   // before the game
	Reconnecting // while the game waits for it
	Gone         // and not missed
)

// Contact is the public key of a player's identity, as text.
type Contact string

// Seat is one player as the others see it.
type Seat struct {
	// Name is shown as text. If it is empty, the seat's colour stands in.
	Name   string
	Status Status
	Clock  Clock
	Link   Link
	// Detour is why a Relayed or Mailed seat is not reached straight, or that TURN carries a Direct link.
	Detour p2p.Detour
	// RTT is the link's round-trip time, or zero before it is known.
	RTT                     time.Duration
	DrawOffer, RematchOffer bool
	// Contact is the identity that has vouched for the seat. It is empty for a guest.
	Contact Contact
	// Deadline is when the seat's time runs out in a game over days. It is zero while none runs.
	Deadline time.Time
}

// These suit [State.Others].

// IsThinking reports whether the seat has a move to make.
func (s Seat) IsThinking() bool { return s.Status == Thinking }

// HasSealed reports whether the seat has locked in.
func (s Seat) HasSealed() bool { return s.Status == Sealed }

// Unreached reports whether the seat is at another device, and out of touch.
func (s Seat) Unreached() bool { return s.Link >= Connecting }

// OffersDraw reports whether the seat offers a draw in this round.
func (s Seat) OffersDraw() bool { return s.DrawOffer }

// WantsRematch reports whether the seat offers another game.
func (s Seat) WantsRematch() bool { return s.RematchOffer }

// Clock is a seat's time. It is read from the present instant and never counted
// down, so it is right after a hidden tab or a sleep.
type Clock struct {
	// Left is the time that remained at Since.
	Left time.Duration
	// Since is when the clock starts or started to run; it lies ahead during a
	// delay. It is zero while the clock stands.
	Since time.Time
}

// Running reports whether the clock is losing time.
func (c Clock) Running(now time.Time) bool { return !c.Since.IsZero() && !now.Before(c.Since) }

// At returns the time left, never less than none.
func (c Clock) At(now time.Time) time.Duration {
	if !c.Running(now) {
		return max(c.Left, 0)
	}
	return max(c.Left-now.Sub(c.Since), 0)
}
