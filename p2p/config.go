package p2p

import (
	"errors"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/lobby"
	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/node"
	"sealedmove/p2p/internal/record"
)

// The longest name and line of chat, in characters, and the largest signed record, in bytes.
const (
	MaxName   = record.MaxName
	MaxChat   = node.MaxChat
	MaxRecord = record.MaxFile
)

// The errors that a caller may want to tell apart, with errors.Is.
var (
	ErrBadInvite   = errors.New("the invite link is broken or cut short")
	ErrExpired     = errors.New("the invite has expired, or was never made")
	ErrFull        = lobby.ErrFull
	ErrCancelled   = lobby.ErrCancelled
	ErrRemoved     = errors.New("the host has removed you from the game")
	ErrVersion     = record.ErrOtherRules
	ErrMailbox     = mail.ErrUnreachable
	ErrUnknownGame = errors.New("this device has no such game")
	ErrStorage     = errors.New("the game could not be saved on this device")
	ErrBadCode     = errors.New("the code is not right")
)

// An ErrMailbox may also be one of these.
var (
	// ErrNoMailbox means that something else answers at the address, such as a static host.
	ErrNoMailbox = mail.ErrNoMailbox
	// ErrRefused means that the mailbox answers and says no, as it does at its limits.
	ErrRefused = mail.ErrRefused
)

// Config is what a peer runs on.
type Config struct {
	// Mailbox is the URL of the mailbox's routes, such as https://example.org/api/. A game hosted
	// without one connects by codes: see Peer.OfferCode.
	Mailbox string
	Store   Store
	// RelayOnly makes no direct link, so that the other players do not learn this device's IP address.
	RelayOnly bool
	// Connections, if not nil, is shared with the program's other peers. Without it, each peer keeps a request of its own waiting.
	Connections *Connections
	// Identity, if not nil, vouches for the games that begin. Without it the player is a guest.
	Identity *Identity

	// loopback keeps the tests' links on this machine.
	loopback bool
	// overhear lets a test see each frame that comes over a direct link. As a pointer, it leaves Config comparable.
	overhear *func(frame []byte)
}

// Terms are the game that a host offers.
type Terms struct {
	Variant *engine.Variant
	// Position is the starting position's text, or empty for the usual one.
	Position string
	Shuffled bool
	Clock    engine.TimeControl
	// HostSeat counts only without RandomSeats.
	HostSeat    engine.Seat
	RandomSeats bool
	// Days, if not zero, makes it a game over days, which has no Clock: each seat has that many, at most 14, for what a round needs of it.
	Days Days
	// NoWatchers forbids the seats to show the game while it is played.
	NoWatchers bool
	// Strangers marks players who do not know each other. They make no direct link, whatever Config.RelayOnly says.
	// Their chat needs Peer.AllowChat, and a game that never begins is Void.
	Strangers bool
}

// Days is the time for a round of a game over days.
type Days uint8

// Grace is how long a player may be gone, or withhold a reveal, before the others may claim:
// a quarter of the clock's time, from 20 seconds to 2 minutes, and 2 minutes with no clock. Over days it is Days.
func (t Terms) Grace() time.Duration { return t.withNonce([16]byte{}).Grace() }

func (t Terms) withNonce(nonce [16]byte) record.Terms {
	return record.Terms{Variant: t.Variant, Position: t.Position, Shuffled: t.Shuffled, Clock: t.Clock, Days: record.Days(t.Days),
		HostSeat: t.HostSeat, RandomSeats: t.RandomSeats, Nonce: nonce, NoWatchers: t.NoWatchers, Strangers: t.Strangers}
}

func publicTerms(t record.Terms) Terms {
	return Terms{t.Variant, t.Position, t.Shuffled, t.Clock, t.HostSeat, t.RandomSeats, Days(t.Days), t.NoWatchers, t.Strangers}
}
