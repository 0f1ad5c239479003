package library

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"sealedmove/app/internal/store"
)

const unfinishedPrefix = "unfinished/"

// Unfinished is a game that the home page offers to go on with.
type Unfinished struct {
	ID string `json:"id"`
	// Href opens the game, such as "#/local/ID".
	Href   string `json:"href"`
	Title  string `json:"title"`
	Detail string `json:"detail"`
	// Prefix starts the keys of the game's own entries in the store, which go if it is discarded.
	Prefix string `json:"prefix"`
	// Online marks a game against other people that has begun.
	Online bool `json:"online,omitempty"`
	// Touched is set by SetUnfinished, in Unix milliseconds.
	Touched int64 `json:"touched"`
}

type storedUnfinished struct {
	Version int `json:"version"`
	Unfinished
}

// SetUnfinished lists a game as unfinished, or updates its entry. The game's own entries, if any
// are given, are stored in the same transaction.
func SetUnfinished(game Unfinished, own ...store.Entry) error {
	game.Touched = time.Now().UnixMilli()
	return store.Put(append(own, store.Entry{Key: unfinishedPrefix + game.ID, Value: encode(storedUnfinished{version, game})})...)
}

// DropUnfinished takes a game off the list.
func DropUnfinished(id string) error { return store.Delete(unfinishedPrefix + id) }

// BeforeDiscard lets a game that still runs stop, so that it stores nothing more. It may block.
// It reports whether the game's entries must stay, in which case deleting them later is its task.
var BeforeDiscard = func(Unfinished) (keep bool) { return false }

// Discard takes a game off the list and deletes what it had stored.
func Discard(game Unfinished) error {
	keep := BeforeDiscard(game)
	if err := DropUnfinished(game.ID); err != nil || keep || game.Prefix == "" {
		return err
	}
	return store.DeletePrefix(game.Prefix)
}

// ListUnfinished returns the unfinished games, the latest first.
func ListUnfinished() ([]Unfinished, error) {
	entries, err := store.List(unfinishedPrefix)
	var games []Unfinished
	for _, entry := range entries {
		var game storedUnfinished
		if json.Unmarshal(entry.Value, &game) == nil {
			games = append(games, game.Unfinished)
		}
	}
	slices.SortFunc(games, func(a, b Unfinished) int { return cmp.Compare(b.Touched, a.Touched) })
	return games, err
}

// OnlineGame returns the link to an online game that is being played in any tab, or "". One in
// which nothing has happened for an hour does not count.
func OnlineGame(now time.Time) string {
	games, _ := ListUnfinished() // A store that cannot be read holds no game.
	for _, game := range games {
		if game.Online && now.Sub(time.UnixMilli(game.Touched)) < time.Hour {
			return game.Href
		}
	}
	return ""
}
