package p2p

import (
	"errors"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/event"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// This file joins an event to the device's own games: it seats them, and reports how they end.

// boardNotes is what a device keeps in mind of a board.
type boardNotes struct {
	watch WatchKey
	// game and first are set at the device's own boards.
	game  ID
	first journal.Entry
	// reviewed is what the event said of the board when the device last compared that with its own record, and due says that the record has changed.
	reviewed event.Verdict
	due      bool
	// reportFrom is when the loser stops waiting for the winner's report.
	reportFrom time.Time
	failure    error
}

func (e *Event) notesOf(b *event.Board) *boardNotes {
	notes := e.boards[b.Place]
	if notes == nil {
		recent := b.Round >= len(e.member.Rounds)-1
		notes = &boardNotes{watch: watchKeyOf(e.member.WatchSecret(b), e.member.Setup(b).ID), reviewed: b.Signed, due: recent || b.Signed.Basis != event.Proved}
		e.boards[b.Place] = notes
	}
	if seat, plays := e.member.SeatAt(b); plays && notes.game == "" && notes.failure == nil {
		if notes.first, notes.failure = e.member.GameEntry(b, seat); notes.failure == nil {
			notes.game = idOf(notes.first.Identity.Invite)
		}
	}
	return notes
}

// Review reports the end of one of this device's games to the event. Call it whenever the game's result or standing has changed.
func (e *Event) Review(game ID) {
	e.quietly(func() {
		for _, notes := range e.boards {
			notes.due = notes.due || notes.game == game
		}
	})
}

func (e *Event) attendBoards() (err error) {
	for _, round := range e.member.Rounds {
		for _, b := range round.Boards {
			seat, plays := e.member.SeatAt(b)
			if !plays {
				continue
			}
			switch notes := e.notesOf(b); {
			case notes.game == "":
			case b.Came(seat):
				err = errors.Join(err, e.report(b, seat, notes))
			case b.Result().Basis == event.Open:
				err = errors.Join(err, e.takeSeat(b, seat, notes))
			}
		}
	}
	return err
}

// takeSeat stores the game, and then says that the player has come. Once that is said it is never stored
// anew, since a game that was deleted would sign its rounds a second time.
func (e *Event) takeSeat(b *event.Board, seat engine.Seat, notes *boardNotes) error {
	if err := e.readPages(); err != nil || b.Came(seat) {
		return err
	}
	err := newSession(*notes.first.Identity).save(e.ctx, e.config.Store, newClock(nil), notes.first)
	if err != nil && !errors.Is(err, errDisplaced) {
		return err
	}
	return e.sign(func() ([]wire.Message, error) {
		if b.Came(seat) {
			return nil, nil
		}
		return e.member.Arrive(b, seat), nil
	})
}

// winnerFirst is how long a loser leaves the report to the winner, which halves what an event's box holds. Over days nobody stays that long.
const winnerFirst = 2 * time.Second

func (e *Event) report(b *event.Board, seat engine.Seat, notes *boardNotes) error {
	if !notes.due && notes.reviewed == b.Signed {
		return notes.failure
	}
	own, err := e.storedRecord(notes.game, e.member.Setup(b))
	if err != nil && !errors.Is(err, ErrUnknownGame) {
		return err
	}
	if own != nil && own.Game().Outcome().Winners == engine.SeatsOf(1-seat) && b.Signed.Basis == event.Open && !own.Setup.Terms.OverDays() {
		if notes.reportFrom.IsZero() {
			notes.reportFrom = time.Now().Add(winnerFirst)
		}
		if time.Now().Before(notes.reportFrom) {
			e.stepAfter(winnerFirst)
			return nil
		}
	}
	if own != nil {
		notes.failure = e.sign(func() ([]wire.Message, error) { return e.member.Report(b, seat, own) })
	}
	notes.reviewed, notes.due = b.Signed, errors.Is(notes.failure, ErrStorage)
	return notes.failure
}

// storedRecord reads a game from the store, so it does not matter which tab plays it.
func (e *Event) storedRecord(game ID, setup *record.Setup) (*record.Record, error) {
	s, err := load(e.ctx, e.config.Store, game)
	if err != nil {
		return nil, err
	}
	r := record.New(setup)
	for _, entry := range s.entries {
		for _, m := range entry.Messages {
			if a, err := setup.Parse(m); err == nil {
				r.Add(a)
			}
		}
	}
	r.Review()
	return r, nil
}

// event returns the key of the event to which a game belongs, or "".
func (s *session) event() EventKey {
	if len(s.entries) == 0 || s.entries[0].Event == nil {
		return ""
	}
	return EventKey(inviteOf(*s.entries[0].Event))
}
