package bot

import (
	"slices"
	"sync"

	"sealedmove/engine"
	"sealedmove/engine/bot/internal/endings"
	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/bot/internal/network"
	"sealedmove/engine/internal/core"
)

// Library holds the files that the bot has read: its learned weights, and its solved endings. The bot
// plays without any, by a hand-set evaluation. Any number of searches may share a Library.
type Library struct {
	read func(name string) ([]byte, error)

	lock     sync.Mutex
	networks map[string]*network.Network
	// tables holds endings of one game only, since they are large.
	tables   map[endings.Material]*endings.Table
	tablesOf *engine.Variant
}

// NewLibrary returns a Library that reads each file when it is first needed, and again after a failure.
// read gets a name such as "sync.weights.gz", and returns that file of the folder data, unpacked.
func NewLibrary(read func(name string) ([]byte, error)) *Library {
	return &Library{read: read, networks: map[string]*network.Network{}}
}

// builtIn has the files that a native program carries, and none in a browser.
var builtIn = NewLibrary(readBuiltIn)

// trained are the games with weights of their own.
var trained = []string{"sync", "guess", "tfs", "synochess-pychess", "sync-four", "guess4", "tfs-four"}

// teacher returns the game whose weights a game uses: its own, or those of its family for as many seats.
func teacher(game *engine.Variant) (found *engine.Variant) {
	for _, v := range engine.Variants() {
		if v.Family == game.Family && v.Seats() == game.Seats() && slices.Contains(trained, v.ID) && (found == nil || v == game) {
			found = v
		}
	}
	return found
}

// network returns a game's weights, or nil if it has none or they cannot be had.
func (l *Library) network(game *engine.Variant) *network.Network {
	if game = teacher(game); game == nil {
		return nil
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	name := game.ID + ".weights.gz"
	if l.networks[name] == nil {
		start := game.Start()
		if file, err := l.read(name); err == nil {
			l.networks[name], _ = network.Decode(file, eval.Features(gridOf(&start).Rules))
		}
	}
	return l.networks[name]
}

// shelf returns the endings for one search, which asks for each file once at most. It is nil for a
// position too far from any.
func (l *Library) shelf(game *engine.Variant, position *core.Grid) endings.Shelf {
	const mostPieces = 5
	all := endings.All(position.Rules)
	if len(all) == 0 {
		return nil
	}
	if b := position.Board(); endings.Pieces(&b) > mostPieces {
		return nil
	}
	tables, asked := make([]*endings.Table, len(all)), make([]bool, len(all))
	return func(m endings.Material) *endings.Table {
		i := slices.Index(all, m)
		if i < 0 {
			return nil
		}
		if !asked[i] {
			tables[i], asked[i] = l.table(game, position.Rules, m), true
		}
		return tables[i]
	}
}

func (l *Library) table(game *engine.Variant, rules *core.Rules, m endings.Material) *endings.Table {
	l.lock.Lock()
	defer l.lock.Unlock()
	if l.tablesOf != game {
		l.tables, l.tablesOf = map[endings.Material]*endings.Table{}, game
	}
	if l.tables[m] == nil {
		if file, err := l.read(m.FileName(game.ID)); err == nil {
			l.tables[m], _ = endings.Decode(file, rules)
		}
	}
	return l.tables[m]
}
