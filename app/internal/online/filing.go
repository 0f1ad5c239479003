package online

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"sealedmove/app/internal/dom"
	"sealedmove/app/internal/library"
	"sealedmove/app/internal/table"
	"sealedmove/engine"
	"sealedmove/p2p"
)

// filing is what the library knows of the session's game. It is compared with each new view, so
// that a heartbeat writes nothing.
type filing struct {
	id       p2p.ID
	phase    p2p.Phase
	game     *engine.Game
	standing p2p.Standing
	proofs   int
	// failure is why the last write failed. The next change tries again.
	failure error
}

// tried reports whether the library has been given this game's result.
func (f filing) tried(id p2p.ID) bool { return f.id == id && f.phase == p2p.Over }

// file lists a game that goes on for the home page, and puts a finished one in the library.
func (s *session) file(view p2p.View) {
	next := filing{id: view.ID, phase: view.Phase, game: view.Game, standing: view.Standing, proofs: len(view.Proofs)}
	s.mu.Lock()
	last := s.filing
	s.mu.Unlock()
	switch {
	case next == last:
		return
	case seated(view.Phase):
		next.failure = library.SetUnfinished(unfinished(view))
		if last.id != view.ID || !seated(last.phase) {
			next.failure = errors.Join(next.failure, markLive(view.ID))
		}
	case view.Phase == p2p.Over:
		next.failure = s.archive(view)
	case view.Phase == p2p.Failed, view.Phase == p2p.Invited && (seated(last.phase) || errors.Is(view.Err, p2p.ErrRemoved)):
		next.failure = unlist(view.ID)
	}
	s.mu.Lock()
	s.filing = next
	s.mu.Unlock()
	if view.Phase == p2p.Over || next.failure != nil {
		s.notify()
	}
}

func unfinished(view p2p.View) library.Unfinished {
	detail := "Online, waiting for players"
	if view.Game != nil {
		var others []string
		for seat := range view.Seats {
			if engine.Seat(seat) != view.Seat {
				others = append(others, nameOf(view, engine.Seat(seat)))
			}
		}
		detail = "Online with " + strings.Join(others, ", ") + ", round " + strconv.Itoa(view.Game.Position().Number())
	}
	return library.Unfinished{
		ID: string(view.ID), Href: gameHref(view.ID), Prefix: gamePrefix(view.ID), Title: view.Terms.Variant.Name, Detail: detail,
		Online: view.Phase == p2p.Playing,
	}
}

// unlist takes a game that will not be played off the home page, and lets its keys be swept.
func unlist(id p2p.ID) error {
	return errors.Join(library.DropUnfinished(string(id)), markEnded(id, time.Now()))
}

func (s *session) archive(view p2p.View) error {
	record, err := s.peer.Record()
	if err != nil {
		return err
	}
	if s.peer.View().ID != view.ID {
		return nil // The rematch has begun, and this is its record. An earlier view saved the result.
	}
	var names [engine.MaxSeats]string
	for seat, player := range view.Seats {
		names[seat] = player.Name
	}
	game := table.PGN("Online game", view.Game, names, view.Terms.Clock)
	game.SetStanding(view.Standing.String(), view.Accounts)
	if err := library.Save(library.Game{ID: string(view.ID), PGN: game.String(), Record: record}); err != nil {
		return err
	}
	return markEnded(view.ID, time.Now())
}

func (s *session) downloadRecord() error {
	record, err := s.peer.Record()
	if err == nil {
		name := s.peer.View().Terms.Variant.ID + "-" + time.Now().Format(time.DateOnly) + ".sealed.json"
		dom.Download(name, "application/json", record)
	}
	return err
}
