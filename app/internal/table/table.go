// Package table is what the play screen sits at: a game, the seats around it
// and what the player can do now.
//
// The screen draws a [State] and knows nothing of who fills the seats. [Local]
// fills them with people at one device and with the bot; package online fills
// them with peers.
package table

import (
	"time"

	"sealedmove/engine"
)

// Table is a game in play. Its methods may be called from any goroutine.
type Table interface {
	// State returns the table as it is now. It must not block.
	State() State
	// Watch sets the one function to call after each change of State. That
	// function does not block. Clocks and countdowns need no call to tick.
	Watch(changed func())
	// Lock seals the move of State.Me, if the game still has that many steps. It
	// may block. After an error nothing is sealed: the screen shows the error as a
	// sentence and keeps the move chosen, so that the player can try again.
	Lock(steps int, move engine.Move) error
}

// State is a snapshot of a table.
type State struct {
	// Game holds the resolved rounds. The table never changes a game that it has
	// handed out: it hands out a new one.
	Game    *engine.Game
	Control engine.TimeControl
	Seats   [engine.MaxSeats]Seat
	// Me is the seat that this screen speaks for. It may enter a move while its
	// Status is Thinking, and it keeps watching when it is Out.
	Me engine.Seat
	// Sealed is the move that Me has locked in for this round, if it may be shown.
	Sealed engine.Move
	// Hint is a move to suggest to Me.
	Hint engine.Move
	// Shared says that several people look at this screen, so nobody is "you".
	Shared bool
	// HandOver, if set, is the button with which the seat Next takes the device.
	HandOver *Action
	Next     engine.Seat
	// Prompt replaces the screen's own line on what to do now.
	Prompt string

	// Actions stand in the toolbar during the game: draw, resign, undo, hint.
	Actions []Action
	// Notices need the player's eye: an offer, an absence, a failure.
	Notices []Notice
	// Result is nil while the game goes on.
	Result *Result
}

// Status is what a seat is doing in this round.
type Status uint8

// The states of a seat.
const (
	Waiting  Status = iota // not its turn, or the game has not begun or is over
	Thinking               // it has a move to make
	Sealed                 // it has locked in
	Out                    // it has left a game that goes on
)

// Seat is one player as the others see it.
type Seat struct {
	// Name is shown as text. If it is empty, the seat's colour stands in.
	Name   string
	Status Status
	Clock  Clock
	// Link is a few words on the connection, such as "direct · 24 ms".
	Link string
	// LinkDown draws Link as a warning.
	LinkDown bool
}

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

// Action is a button.
type Action struct {
	Label string
	// Icon, a name known to ui.Icon, replaces the label in the toolbar.
	Icon string
	// Confirm, if set, is a question to ask first.
	Confirm string
	// Primary marks the action that most players want.
	Primary bool
	// Do runs in its own goroutine and may block; its error is shown as a
	// sentence. With neither Do nor Href the button is disabled.
	Do func() error
	// Href makes the action a link.
	Href string
}

// Notice is a message with its answers.
type Notice struct {
	Text    string
	Warning bool
	// Until, if set, shows a countdown to that instant after the text.
	Until   time.Time
	Actions []Action
}

// Standing says how firm a result is.
type Standing uint8

// The standings of a result.
const (
	Agreed   Standing = iota
	Claimed           // one side says so, and it cannot be proved
	Disputed          // the sides say different things
)

// Result is the end of a game.
type Result struct {
	// Outcome is zero for a disputed game.
	Outcome  engine.Outcome
	Standing Standing
	// Detail adds a sentence to the screen's own account of Outcome.
	Detail string
	// Filing is set until the library has the game, or has failed to store it. The screen waits
	// for that, because a player who sees a result may close the page.
	Filing bool
	// LibraryID names the game once it is saved, for the link to its analysis.
	LibraryID string
	// Actions follow the game: rematch, download the record.
	Actions []Action
}
