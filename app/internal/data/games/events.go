package games

import (
	"context"
	"slices"
	"time"

	"sealedmove/app/internal/data/events"
	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/online"
	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/store"
	"sealedmove/app/internal/data/table"
	"sealedmove/p2p"
)

// This file joins the games to the club events that pair them.

func (o *Owner) newEventBook() *events.Book {
	return events.NewBook(events.Hooks{
		Config:   func() p2p.Config { return online.Config(&o.connections) },
		Relisted: func() { o.send(message{Events: true}) },
		Board:    o.followBoard,
	})
}

// followBoard connects the game that an event has seated, and calls off one that was ruled on before it began.
func (o *Owner) followBoard(board p2p.Board, fresh, live bool) {
	// Each wait leaves the game to the tab that is about to show it, and not to a projector beside it.
	const headStart = 5 * time.Second
	id := table.ID(board.Game)
	if board.Score != p2p.NoScore {
		if board.Signed == p2p.BoardInPlay {
			o.callOff(id)
		}
		return
	}
	if platform.Hidden() {
		time.Sleep(headStart)
	}
	if fresh && live && !o.isHeld(id) {
		o.mu.Lock()
		o.summons = id
		o.mu.Unlock()
		o.watchers.Notify()
		time.Sleep(headStart)
	}
	if <-o.listRead; !o.isHeld(id) && board.Signed == p2p.BoardInPlay && !slices.ContainsFunc(o.entries(), func(e filing.Entry) bool { return e.ID == id }) {
		o.takeUp(id)
	}
}

func (o *Owner) callOff(id table.ID) {
	if !store.HasPrefix(filing.Ref{Kind: filing.Online, ID: id}.ListKey()) || o.isHeld(id) && o.Running(id) == nil {
		return
	}
	if session, err := o.Resume(context.Background(), id); err == nil {
		_ = session.Cancel() // A game that has begun refuses, and its players may still finish it.
	}
}

// isHeld reports whether any tab is connected to a game.
func (o *Owner) isHeld(id table.ID) bool {
	if o.Running(id) != nil {
		return true
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, other := range o.others {
		if slices.ContainsFunc(other.games, func(game holding) bool { return game.ID == id }) {
			return true
		}
	}
	return false
}

// TakeSummons returns, once, the live game for which an event has just seated the player.
func (o *Owner) TakeSummons() (id table.ID) {
	o.mu.Lock()
	defer o.mu.Unlock()
	id, o.summons = o.summons, ""
	return id
}
