// Package watched is other people's games, which this device follows without a seat. Package p2p checks them. A Game
// runs one of its watchers and shows it as a table.Table. Nothing here is stored.
package watched

import (
	"context"
	"errors"

	"sealedmove/app/internal/data/online"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/data/watch"
	"sealedmove/engine"
	"sealedmove/p2p"
)

// Game is a watched game. Its table is Gathering until a seat has posted it, and Off if its key is broken.
type Game struct {
	key p2p.WatchKey
	// watcher is nil if the key is broken.
	watcher   *p2p.Watcher
	listeners watch.List
	// blank stands in for the game until there is one.
	blank *engine.Game
}

func open(config p2p.Config, key p2p.WatchKey) *Game {
	g := &Game{key: key, blank: engine.NewGame(engine.Variants()[0].Start())}
	watcher, err := p2p.Watch(context.Background(), config, key)
	if err != nil {
		return g
	}
	g.watcher = watcher
	go func() {
		for range watcher.Changes() {
			g.listeners.Notify()
		}
	}()
	return g
}

func (g *Game) close() {
	if g.watcher != nil {
		g.watcher.Close()
	}
}

// View returns the game as package p2p has it.
func (g *Game) View() p2p.WatchView {
	if g.watcher == nil {
		return p2p.WatchView{Phase: p2p.Failed, Err: p2p.ErrBadWatchKey}
	}
	return g.watcher.View()
}

// State implements table.Table.
func (g *Game) State() table.State {
	view := g.View()
	state := online.WatchedState(view)
	if state.ID = table.ID(g.key); view.Game == nil {
		state.Game = g.blank
	}
	return state
}

// Watch implements table.Table.
func (g *Game) Watch(changed func()) (stop func()) { return g.listeners.Add(changed) }

var errNoSeat = errors.New("you are only watching this game")

// Lock implements table.Table.
func (g *Game) Lock(int, engine.Move) error { return errNoSeat }

// Do implements table.Table.
func (g *Game) Do(table.Act, *engine.Game) error { return errNoSeat }

// Record implements table.Table.
func (g *Game) Record() ([]byte, error) {
	if g.watcher == nil {
		return nil, p2p.ErrBadWatchKey
	}
	return g.watcher.Record()
}
