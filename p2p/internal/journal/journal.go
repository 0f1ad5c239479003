// Package journal is the stored form of an online game: a list of entries that only grows.
//
// Entry n is written with add-if-absent, so of two tabs that hold the same game only one can ever
// write it. The other learns that it has been displaced before it has sent anything.
package journal

import (
	"errors"
	"fmt"
	"time"

	"sealedmove/engine"
	"sealedmove/engine/timeline"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/wire"
)

// version is the format of an entry. Fields are tagged, so a new one needs no new version.
const version = 1

// ErrNewer reports an entry that a later release wrote.
var ErrNewer = errors.New("the game was saved by a newer version of Sealed Move")

// Identity opens a journal.
type Identity struct {
	Invite wire.Secret
	// Seed gives this seat's keys and coin for the game.
	Seed wire.Hash
	// Serverless games have no mailbox, and connect by codes.
	Serverless bool
}

// Seating closes the lobby.
type Seating struct {
	// Secret is known to the seats alone, and gives the box of the match.
	Secret wire.Secret
	Setup  []byte
}

// Previous is the game of which this one is the rematch.
type Previous struct{ Invite, Secret wire.Secret }

// Line is a line of chat from the games before a rematch, under its author's new seat.
type Line struct {
	Seat engine.Seat
	Text string
}

// Entry is all that one step must not forget. An entry with only its times marks that a tab took the game over.
type Entry struct {
	At, Away match.Instant
	// Wall is the wall clock at At, from the Unix epoch.
	Wall     time.Duration
	Identity *Identity
	Seating  *Seating
	Messages []wire.Message
	Sealed   []match.Sealed
	Resign   bool
	// Continued marks that the rematch has a journal of its own.
	Continued bool
	// Previous and Chat are only in the first entry of a rematch.
	Previous *Previous
	Chat     []Line
	// Visit is in every entry that a step of a game over days writes.
	Visit *Visit
	// Watched, in any entry, has the seat show the game to watchers under that secret.
	Watched *wire.Secret
	// Event, in the first entry, is the secret of the club event that has paired the game.
	Event *wire.Secret
}

// tag numbers are stored and never change.
type tag uint8

const (
	identityTag tag = 1 + iota
	seatingTag
	messageTag
	sealedTag
	resignTag
	continuedTag
	previousTag
	chatTag
	visitTag
)

const watchedTag, eventTag tag = 12, 14

// Encode returns the entry as it is stored.
func (e Entry) Encode() []byte {
	w := wire.Writer(nil).U8(version).U64(uint64(e.At)).U64(uint64(e.Away)).U64(uint64(e.Wall))
	if id := e.Identity; id != nil {
		w = w.U8(uint8(identityTag)).Fixed(id.Invite[:]).Fixed(id.Seed[:]).Bool(id.Serverless)
	}
	if s := e.Seating; s != nil {
		w = w.U8(uint8(seatingTag)).Fixed(s.Secret[:]).Bytes(s.Setup)
	}
	for _, m := range e.Messages {
		w = m.Append(w.U8(uint8(messageTag)))
	}
	for _, s := range e.Sealed {
		w = w.U8(uint8(sealedTag)).U32(uint32(s.Round)).Text(s.Move.String()).Fixed(s.Salt[:])
	}
	if e.Resign {
		w = w.U8(uint8(resignTag))
	}
	if e.Continued {
		w = w.U8(uint8(continuedTag))
	}
	if p := e.Previous; p != nil {
		w = w.U8(uint8(previousTag)).Fixed(p.Invite[:]).Fixed(p.Secret[:])
	}
	for _, line := range e.Chat {
		w = w.U8(uint8(chatTag)).U8(uint8(line.Seat)).Text(line.Text)
	}
	if e.Visit != nil {
		w = e.Visit.append(w.U8(uint8(visitTag)))
	}
	if e.Event != nil {
		w = w.U8(uint8(eventTag)).Fixed(e.Event[:])
	}
	if e.Watched != nil {
		w = w.U8(uint8(watchedTag)).Fixed(e.Watched[:])
	}
	return w
}

// Marks returns the times of the entries, from which the device's timeline continues.
func Marks(entries []Entry) []timeline.Mark {
	marks := make([]timeline.Mark, len(entries))
	for i, e := range entries {
		marks[i] = timeline.Mark{At: e.At, Wall: e.Wall}
	}
	return marks
}

// Decode reads a whole journal.
func Decode(stored [][]byte) ([]Entry, error) {
	entries := make([]Entry, len(stored))
	for i, data := range stored {
		var err error
		if entries[i], err = decode(data); errors.Is(err, ErrNewer) {
			return nil, err
		}
		if err != nil || i == 0 && entries[0].Identity == nil {
			return nil, fmt.Errorf("part %d of the saved game is damaged", i+1)
		}
	}
	return entries, nil
}

func decode(data []byte) (Entry, error) {
	r := wire.NewReader(data)
	if r.U8() > version {
		return Entry{}, ErrNewer
	}
	e := Entry{At: match.Instant(r.U64()), Away: match.Instant(r.U64()), Wall: time.Duration(r.U64())}
	for r.More() {
		switch tag(r.U8()) {
		case identityTag:
			e.Identity = &Identity{Invite: r.Secret(), Seed: r.Hash(), Serverless: r.Bool()}
		case seatingTag:
			e.Seating = &Seating{Secret: r.Secret(), Setup: r.Bytes()}
		case messageTag:
			e.Messages = append(e.Messages, r.Message())
		case sealedTag:
			round := wire.Round(r.U32())
			move, err := engine.ParseMove(r.Text())
			r.Require(err == nil)
			e.Sealed = append(e.Sealed, match.Sealed{Round: round, Move: move, Salt: r.Hash()})
		case resignTag:
			e.Resign = true
		case continuedTag:
			e.Continued = true
		case previousTag:
			e.Previous = &Previous{Invite: r.Secret(), Secret: r.Secret()}
		case chatTag:
			line := Line{Seat: engine.Seat(r.U8()), Text: r.Text()}
			r.Require(line.Seat < engine.MaxSeats)
			e.Chat = append(e.Chat, line)
		case visitTag:
			e.Visit = readVisit(r)
		case eventTag:
			e.Event = new(r.Secret())
		case watchedTag:
			e.Watched = new(r.Secret())
		default:
			return Entry{}, ErrNewer
		}
	}
	return e, r.Close()
}

// Key names entry n of a game, so that key order is entry order.
func Key(game string, n int) string { return fmt.Sprintf("%s/%06d", game, n) }
