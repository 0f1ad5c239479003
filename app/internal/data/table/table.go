// Package table is what local and online games have in common: a game, the seats around it, and
// what the player can do now. It holds facts only. The parts put them into words and draw them.
package table

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"sealedmove/engine"
)

// ID names a game on this device, and in its library.
type ID string

// Table is a game in play. Its methods may be called from any goroutine.
type Table interface {
	// State returns the table as it is now. It does not block.
	State() State
	// Watch calls changed, which must not block, after each change of State. Clocks and countdowns need no call to tick.
	Watch(changed func()) (stop func())
	// Lock seals the move of State.Me, if the game still has that many steps. It may block. After an
	// error nothing is sealed, and the player may try again.
	Lock(steps int, move engine.Move) error
	// Do carries out an act that was offered with the given game. It may block.
	Do(act Act, offeredWith *engine.Game) error
	// Record returns the game's signed record, or nil if it has none. It may block.
	Record() ([]byte, error)
}

// ErrTooLate refuses an act whose round is over, or whose seat has acted.
var ErrTooLate = errors.New("that round is over")

// Phase is how far a game has come.
type Phase uint8

// The phases.
const (
	Playing   Phase = iota
	Gathering       // it has empty seats
	Starting        // it waits until every seat is ready
	Over
	Off       // the player has no place in it, or it was called off
	Elsewhere // another tab has taken it over
)

// Open reports whether the player has a place in a game that is not over.
func (p Phase) Open() bool { return p <= Starting }

// State is a snapshot of a table.
type State struct {
	ID    ID
	Phase Phase
	// Game holds the resolved rounds. The table never changes a game that it has
	// handed out: it hands out a new one.
	Game    *engine.Game
	Control engine.TimeControl
	// Days is zero in a live game.
	Days Days
	// Delivery is how a game over days stands with its mailbox.
	Delivery Delivery
	// Bookmark is filed with such a game, and lets its list be brought up to date without opening it.
	Bookmark string
	Seats    [engine.MaxSeats]Seat
	// Me is the seat that this screen speaks for. It may enter a move while its
	// Status is Thinking, and it keeps watching when it is Out.
	Me engine.Seat
	// Sealed is the move that Me has locked in for this round, if it may be shown.
	Sealed engine.Move
	// Hint is a move to suggest to Me.
	Hint engine.Move
	// Shared says that several people look at this screen, so nobody is "you".
	Shared bool
	// Watching says that this device has no seat, so Me means nothing. Shown says that a game in which it has one is open to watchers.
	Watching, Shown bool
	// Next is the seat that may TakeDevice.
	Next engine.Seat
	// Resigning says that Me has resigned, and the game goes on for now.
	Resigning bool
	// Voidable says that the game is between strangers, and has no result if it ends now.
	Voidable bool
	// Revealing says that the round's last messages are moments away.
	Revealing bool

	// Has holds the acts that this table offers in this phase, and Can those that are possible now.
	Has, Can Acts
	Claim    Claim
	// Forfeits are those of the last round or, in a finished game, all.
	Forfeits []Forfeit
	Troubles []Trouble
	// Result is nil unless the phase is Over.
	Result *Result
}

// Variant returns the game's rules.
func (s State) Variant() *engine.Variant { return s.Game.Variant() }

// Mine returns the seat Me.
func (s State) Mine() Seat { return s.Seats[s.Me] }

// HandOver reports whether the device waits to be taken by the seat Next.
func (s State) HandOver() bool { return s.Can.Has(TakeDevice) }

// MyMove reports whether Me may enter a move now.
func (s State) MyMove() bool {
	return s.Phase == Playing && !s.Watching && !s.HandOver() && s.Mine().Status == Thinking
}

// Others returns the seats besides Me of which something holds.
func (s State) Others(holds func(Seat) bool) (seats engine.SeatSet) {
	for seat := range engine.Seat(s.Variant().Seats()) {
		if (seat != s.Me || s.Watching) && holds(s.Seats[seat]) {
			seats = seats.With(seat)
		}
	}
	return seats
}

// Name returns a seat's name, or its colour if it has none.
func (s State) Name(seat engine.Seat) string {
	colour := s.Variant().SeatName(seat)
	return cmp.Or(s.Seats[seat].Name, strings.ToUpper(colour[:1])+colour[1:])
}

// Opponents returns the others' names, as in "Ann, Blue, Computer 3".
func (s State) Opponents() string {
	var names []string
	for seat := range s.Others(func(Seat) bool { return true }).All() {
		names = append(names, s.Name(seat))
	}
	return strings.Join(names, ", ")
}

// Days is the time for a round of a game over days.
type Days uint8

// Delivery says whether the page may be closed. The greater needs more of the player.
type Delivery uint8

// The states of delivery.
const (
	Delivered Delivery = iota
	// HeldBack is a move that stays on this device until the others have been back, since the mailbox has lost the game.
	HeldBack
	Checking // the mailbox has not been read yet
	Sending
)

// Claim is a countdown against seats that are gone or out of time. With no Seats there is none.
type Claim struct {
	Seats  engine.SeatSet
	Reason engine.Reason
	// At is when the player can make it.
	At time.Time
	// Pending means that it is made, and waits to be confirmed.
	Pending bool
}

// Forfeit is a seat's breach of the rules of play.
type Forfeit struct {
	Seat engine.Seat
	// Cause completes a sentence that starts with the seat's name.
	Cause string
}

// TroubleKind says what a trouble holds up.
type TroubleKind uint8

// The kinds of trouble.
const (
	BotFailed TroubleKind = iota // a computer at this device cannot think
	Unsaved                      // the game cannot be stored
	Unfiled                      // the finished game cannot be put in the library
	LinkLost                     // the only link is down, until the players Reconnect
	CutOff                       // the others cannot be reached, and will take the player for absent
	HeldUp                       // anything else that the table keeps trying again
)

// Trouble is a failure that the player should know of.
type Trouble struct {
	Kind  TroubleKind
	Cause error
	// Until is when the others may claim against a player who is CutOff.
	Until time.Time
}

// Standing says how firm a result is, in the word that PGN has for it.
type Standing string

// The standings of a result.
const (
	Unsigned Standing = "" // a game at one device needs no signatures
	Agreed   Standing = "agreed"
	Proved   Standing = "proved"
	Claimed  Standing = "claimed"  // one side says so, and it cannot be proved
	Disputed Standing = "disputed" // the sides say different things
	Void     Standing = "void"     // strangers never began it
)

// Result is the end of a game.
type Result struct {
	// Outcome is zero for a disputed or void game.
	Outcome  engine.Outcome
	Standing Standing
	// Accounts are what each side of a claim says.
	Accounts []string
	// Filing is set until the library has the game, or has failed to store it. The screen waits
	// for that, because a player who sees a result may close the page.
	Filing bool
	// Filed is set once the library has the game.
	Filed bool
}
