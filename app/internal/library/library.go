// Package library keeps the player's games on the device, and is the screen that lists, imports
// and exports them. Its functions use the store, and block as the store does.
// docs/formats.md describes the stored forms.
package library

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"sealedmove/app/internal/store"
)

// A game has two entries: itself, and a small one whose key sorts by time. So the screen reads
// only the games that it shows, however many there are.
const (
	version = 1

	libraryPrefix = "library/"
	gamePrefix    = libraryPrefix + "game/"
	orderPrefix   = libraryPrefix + "order/"
)

// ErrNotFound is Load's answer for a game that is not on this device.
var ErrNotFound = errors.New("this game is not in the library on this device")

// Game is a saved game.
type Game struct {
	ID  string `json:"id"`
	PGN string `json:"pgn"`
	// Record is the signed record of an online game.
	Record []byte `json:"record,omitempty"`
	// Saved is set by Save, in Unix milliseconds.
	Saved int64 `json:"saved"`
}

type storedGame struct {
	Version int `json:"version"`
	Game
}

// rewriting keeps one tab from writing a game between another goroutine's reading and writing it.
var rewriting sync.Mutex

// Save stores a game in place of any with its ID, unless that one's result is surer. It takes the ID off the unfinished list.
func Save(game Game) error {
	rewriting.Lock()
	defer rewriting.Unlock()
	game.Saved = time.Now().UnixMilli()
	if earlier, err := load(game.ID); err == nil {
		if game.Saved = earlier.Saved; earlier.certainty() > game.certainty() {
			return DropUnfinished(game.ID)
		}
	}
	if err := store.Put(game.entries()...); err != nil {
		return err
	}
	return DropUnfinished(game.ID)
}

// Load returns a saved game.
func Load(id string) (Game, error) {
	rewriting.Lock()
	defer rewriting.Unlock()
	return load(id)
}

func load(id string) (Game, error) {
	data, err := store.Get(gamePrefix + id)
	if err != nil {
		return Game{}, err
	}
	if data == nil {
		return Game{}, ErrNotFound
	}
	stored, err := decodeGame(data)
	game := stored.upgraded()
	if game.PGN != stored.PGN {
		_ = store.Put(game.entries()...) // This only saves judging it again.
	}
	return game, err
}

func decodeGame(data []byte) (Game, error) {
	var game storedGame
	if err := json.Unmarshal(data, &game); err != nil {
		return Game{}, fmt.Errorf("the saved game is damaged: %w", err)
	}
	if game.Version > version {
		return Game{}, errors.New("a newer version of Sealed Move saved this game")
	}
	return game.Game, nil
}

func (g Game) entries() []store.Entry {
	return []store.Entry{
		{Key: gamePrefix + g.ID, Value: encode(storedGame{version, g})},
		{Key: g.place().key(), Value: []byte(digest([]byte(g.PGN)))},
	}
}

// place is where a game stands in the library: its time in 14 digits, a slash and its ID.
type place string

func (g Game) place() place { return place(fmt.Sprintf("%014d/%s", g.Saved, g.ID)) }

func placeOf(key string) place { return place(strings.TrimPrefix(key, orderPrefix)) }

func (p place) key() string { return orderPrefix + string(p) }

func (p place) id() string {
	_, id, _ := strings.Cut(string(p), "/")
	return id
}

func (p place) remove() error { return store.Delete(p.key(), gamePrefix+p.id()) }

// places returns every game's place, the latest first.
func places() ([]place, error) {
	keys, err := store.Keys(orderPrefix)
	all := make([]place, 0, len(keys))
	for _, key := range slices.Backward(keys) {
		all = append(all, placeOf(key))
	}
	return all, err
}

// digest names a text, so that importing it twice stores it once.
func digest(text []byte) string {
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:12])
}

func encode(form any) []byte {
	data, _ := json.Marshal(form) // The stored forms hold only strings, bytes, integers and valid JSON.
	return data
}
