package online

import (
	"context"
	"errors"
	"time"

	"sealedmove/p2p"
)

// Leaving is how far the player has come in giving up a game that has not begun.
type Leaving uint8

// The stages of leaving.
const (
	Staying Leaving = iota
	TellingOthers
	Left
)

// ErrUntold means that the player has left the game all the same.
var ErrUntold = errors.New("the others could not be told, so let them know")

// Cancel gives up a game that has not begun, tells the others, and closes the session.
func (s *Session) Cancel() error {
	const patience = 4 * time.Second
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	s.setLeaving(TellingOthers)
	err := s.Peer.Leave(ctx)
	if errors.Is(err, p2p.ErrMailbox) {
		err = ErrUntold
	} else if err != nil {
		s.setLeaving(Staying)
		return err
	}
	s.mu.Lock()
	s.hadPlace = true
	s.mu.Unlock()
	s.Close() // Its last filing takes the game off the list.
	s.setLeaving(Left)
	return err
}

func (s *Session) setLeaving(stage Leaving) {
	defer s.watchers.Notify()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.leaving = stage
}

// Leaving returns how far Cancel has come.
func (s *Session) Leaving() Leaving {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.leaving
}
