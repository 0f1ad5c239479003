package watched

import (
	"slices"
	"sync"
	"time"

	"sealedmove/app/internal/data/platform"
	"sealedmove/p2p"
)

// linger is how long a game is followed after its last screen has gone, so that Back need not check it all again.
const linger = 2 * time.Minute

// Pool holds the games that a page follows, each once. The zero Pool is empty.
type Pool struct {
	mu    sync.Mutex
	games map[p2p.WatchKey]*pooled
}

type pooled struct {
	*Game
	holds int
}

// NewSet returns an empty set, whose games share their requests through connections.
func (p *Pool) NewSet(connections *p2p.Connections) *Set {
	return &Set{pool: p, config: p2p.Config{Mailbox: platform.Mailbox(), Connections: connections}}
}

func (p *Pool) hold(config p2p.Config, key p2p.WatchKey) *Game {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.games == nil {
		p.games = map[p2p.WatchKey]*pooled{}
	}
	if p.games[key] == nil {
		p.games[key] = &pooled{Game: open(config, key)}
	}
	p.games[key].holds++
	return p.games[key].Game
}

func (p *Pool) release(game *Game) {
	p.mu.Lock()
	defer p.mu.Unlock()
	held := p.games[game.key]
	if held.holds--; held.holds == 0 {
		delete(p.games, game.key)
		game.close()
	}
}

// Set is the games that one screen shows. Its methods do not block, and belong to that screen's goroutine.
type Set struct {
	pool   *Pool
	config p2p.Config
	games  []*Game
}

// Follow returns the game of each key, and lets go of all others. The same key gives the same game, so a
// screen may call it whenever it draws.
func (s *Set) Follow(keys ...p2p.WatchKey) []*Game {
	games := make([]*Game, len(keys))
	for i, key := range keys {
		if at := slices.IndexFunc(s.games, func(g *Game) bool { return g.key == key }); at >= 0 {
			games[i] = s.games[at]
			s.games = slices.Delete(s.games, at, at+1)
		} else {
			games[i] = s.pool.hold(s.config, key)
		}
	}
	for _, game := range s.games {
		time.AfterFunc(linger, func() { s.pool.release(game) })
	}
	s.games = slices.Clone(games)
	return games
}

// Close lets go of every game.
func (s *Set) Close() { s.Follow() }
