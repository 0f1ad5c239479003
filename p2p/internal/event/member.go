package event

import (
	"bytes"
	"errors"
	"fmt"

	"sealedmove/engine"
	"sealedmove/p2p/internal/identity"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// Member signs for one device. Its methods change nothing: the caller stores their messages, and then gives them to the Event.
type Member struct {
	*Event
	seed   wire.Hash
	signer wire.Signer
	keys   *identity.Keys
}

// NewMember returns the member whose keys come from a seed.
func NewMember(e *Event, scheme wire.Scheme, seed wire.Hash) *Member {
	return &Member{Event: e, seed: seed, signer: scheme.Signer(seed, e.id, 0), keys: identity.FromSeed(scheme, seed)}
}

// Key is the member's public key.
func (m *Member) Key() wire.PublicKey { return m.signer.Public }

var (
	errClosed  = errors.New("the event is over")
	errUnknown = errors.New("the event has not been read yet")
)

// Ask returns the wish to be in or out, or nothing if that is so or has been asked.
func (m *Member) Ask(presence Presence, name string) ([]wire.Message, error) {
	applicant, number, now := Applicant{wire.CleanText(name, record.MaxName), m.Key(), m.keys.Public}, wire.Round(1), Out
	if _, entrant := m.Find(m.Key()); entrant != nil {
		applicant, number, now = entrant.Applicant, entrant.answered+1, entrant.Presence
	}
	if wish := m.wishOf(m.Key()); wish != nil {
		if number = max(number, wish.message.Round+1); !m.answered(wish) {
			now = wish.Presence
		}
	}
	switch {
	case m.Charter == nil:
		return nil, errUnknown
	case now == presence:
		return nil, nil
	case m.Closed:
		return nil, errClosed
	case now == Removed:
		return nil, errors.New("the organiser has removed you from the event")
	case presence == In && (!m.HasRoomFor(m.Key()) || number == 1 && len(m.wishes) >= maxApplicants):
		return nil, fmt.Errorf("the event is full: it takes %d players", MaxEntrants)
	case presence == In && number >= maxWishes:
		return nil, errors.New("you have entered and withdrawn too often")
	}
	return []wire.Message{m.signer.Sign(wire.EventWish, number, applicant.append(nil).U8(uint8(presence)))}, nil
}

// SeatAt returns the member's seat at a board.
func (m *Member) SeatAt(b *Board) (seat engine.Seat, plays bool) {
	for seat, number := range b.Players {
		if m.Entrants[number].Key == m.Key() {
			return engine.Seat(seat), true
		}
	}
	return 0, false
}

// GameEntry returns the first entry of the journal of the member's game at a board. Only its two players can derive its secret.
func (m *Member) GameEntry(b *Board, seat engine.Seat) (journal.Entry, error) {
	shared, in, err := m.keys.Boxes(m.Entrants[b.Players[1-seat]].Box)
	if seat == 1 {
		shared = in
	}
	setup, watched := m.Setup(b), m.WatchSecret(b)
	secret := wire.Secret(shared.Derive("event game "+string(setup.ID[:]), len(shared)))
	return journal.Entry{
		Identity: &journal.Identity{Invite: secret, Seed: m.seed},
		Seating:  &journal.Seating{Secret: secret, Setup: setup.Encoded},
		Watched:  &watched, Event: &m.Secret,
	}, err
}

// Arrive returns the report that says no more than that the member has taken its seat.
func (m *Member) Arrive(b *Board, seat engine.Seat) []wire.Message {
	return []wire.Message{m.signer.At(seat).Sign(wire.EventReport, 1, b.append(nil))}
}

// Report returns the report of the member's own record, if the event needs it. A winner's always goes, or
// the loser could take the result away again.
func (m *Member) Report(b *Board, seat engine.Seat, own *record.Record) ([]wire.Message, error) {
	verdict, number := verdictOf(own), wire.Round(1)
	lost := verdict.Score != NoScore && verdict.Score.Halves(seat) == 0
	if verdict == b.Signed && (lost || verdict == verdictOf(m.reported(b, seat).Record(m.Setup(b)))) {
		return nil, nil
	}
	body := b.append(nil).Fixed(own.Abridge())
	if last := b.reports[seat]; last != nil {
		if number = last.Round + 1; number > maxReports || bytes.Equal(last.Body, body) {
			return nil, nil
		}
	}
	if len(body) > wire.MaxBody {
		return nil, errors.New("your game is too long to be reported, so ask the organiser to rule on it")
	}
	return []wire.Message{m.signer.At(seat).Sign(wire.EventReport, number, body)}, nil
}
