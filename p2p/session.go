package p2p

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/lobby"
	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/node"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

var errDisplaced = errors.New("the game is open in another tab")

// session is one game on this device, and its journal. A rematch is a new session of the same Peer.
type session struct {
	id       ID
	identity journal.Identity
	// entries are those that the store holds.
	entries []journal.Entry

	lobby    *lobby.Lobby
	lobbyBox wire.Box
	// unsaved are lobby messages that wait to be stored. A visitor stores nothing before it joins.
	unsaved []wire.Message
	// node is nil until the lobby has seated everyone.
	node     *node.Node
	matchBox wire.Box

	// courier serves the lobby's box, and then the match's. A serverless game has none.
	courier             *mail.Courier
	mailboxErr, failure error
	draining            bool
	// boxInDoubt is set by a failure in which the box may have been lost.
	boxInDoubt bool
	// lobbyRead is set once the lobby's box has been read to its end, in a game over days.
	lobbyRead bool
	// publisher is nil unless the game is shown to watchers.
	publisher *publisher
	// spent marks a game whose rematch has been played and deleted.
	spent bool
}

func newSession(identity journal.Identity) *session {
	return &session{id: idOf(identity.Invite), identity: identity,
		lobby: lobby.New(wire.Ed25519(), identity), lobbyBox: wire.NewBox(identity.Invite)}
}

// takeOver reads a game from the store, and adds an entry so that any other holder steps back.
func takeOver(ctx context.Context, store Store, id ID) (*session, error) {
	const tries = 8
	for range tries {
		s, err := load(ctx, store, id)
		if err != nil {
			return nil, err
		}
		c := newClock(s.entries)
		if err := s.save(ctx, store, c, journal.Entry{Away: c.now}); !errors.Is(err, errDisplaced) {
			return s, err
		}
	}
	return nil, errDisplaced
}

func load(ctx context.Context, store Store, id ID) (*session, error) {
	stored, err := store.List(ctx, string(id)+"/")
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrStorage, err)
	}
	if len(stored) == 0 {
		return nil, ErrUnknownGame
	}
	entries, err := journal.Decode(stored)
	if errors.Is(err, journal.ErrNewer) {
		return nil, ErrVersion
	} else if err != nil {
		return nil, err
	}
	s := newSession(*entries[0].Identity)
	s.entries = entries
	s.lobby.Restore(s.lobbyMessages(), s.seated())
	s.failure = s.lobby.Err()
	return s, nil
}

// lobbyMessages returns those that the journal holds.
func (s *session) lobbyMessages() (messages []wire.Message) {
	for _, entry := range s.entries {
		for _, m := range entry.Messages {
			if m.Kind >= wire.Terms {
				messages = append(messages, m)
			}
		}
	}
	return messages
}

// terms are zero until they are known. A rematch and a game of an event have no lobby to say them.
func (s *session) terms() record.Terms {
	if terms := s.lobby.Terms(); terms != nil {
		return *terms
	}
	if len(s.entries) == 0 || s.entries[0].Seating == nil {
		return record.Terms{}
	}
	if s.node != nil {
		return s.node.Record.Setup.Terms
	}
	terms, _ := record.ReadTerms(wire.NewReader(s.entries[0].Seating.Setup)) // Opening the node reports a wrong set-up.
	return terms
}

func (s *session) overDays() bool { return s.terms().OverDays() }

// previous returns the game of which this is the rematch, or nil.
func (s *session) previous() *journal.Previous {
	if len(s.entries) == 0 {
		return nil
	}
	return s.entries[0].Previous
}

func (s *session) seated() bool {
	return slices.ContainsFunc(s.entries, func(e journal.Entry) bool { return e.Seating != nil })
}

// save adds an entry to the journal, or returns errDisplaced if another holder of the game was first.
func (s *session) save(ctx context.Context, store Store, c clock, entry journal.Entry) error {
	entry.At, entry.Wall = c.now, c.timeline.Wall(c.now)
	if len(s.entries) == 0 {
		entry.Identity = &s.identity
	}
	added, err := store.Add(ctx, journal.Key(string(s.id), len(s.entries)), entry.Encode())
	switch {
	case err != nil:
		return fmt.Errorf("%w: %w", ErrStorage, err)
	case !added:
		return errDisplaced
	}
	s.entries = append(s.entries, entry)
	return nil
}

// overtaken reports whether another holder has written the next entry.
func (s *session) overtaken(ctx context.Context, store Store) bool {
	next, err := store.List(ctx, journal.Key(string(s.id), len(s.entries)))
	return err == nil && len(next) > 0 && len(s.entries) > 0
}

// receive opens frames and hands their messages to the lobby or the node.
func (s *session) receive(from node.Route, frames [][]byte) {
	if s.node != nil {
		s.node.Receive(from, openAll(s.matchBox, frames))
		return
	}
	for _, frame := range frames {
		opened, err := s.lobbyBox.Open(frame)
		if mismatch, ok := errors.AsType[wire.VersionError](err); ok && s.lobby.Terms() == nil {
			s.failure = fmt.Errorf("%w: %w", ErrVersion, mismatch)
		}
		for _, m := range opened {
			s.lobby.Receive(m)
		}
	}
	if err := s.lobby.Err(); err != nil {
		s.failure = err
	}
}

// openAll leaves out the frames that do not open, which are from nobody who knows the box's secret.
func openAll(box wire.Box, frames [][]byte) (messages []wire.Message) {
	for _, frame := range frames {
		opened, _ := box.Open(frame)
		messages = append(messages, opened...)
	}
	return messages
}
