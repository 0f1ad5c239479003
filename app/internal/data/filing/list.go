// Package filing keeps each game in its place: an open one on the home page's list, and a finished
// one in the library. It is the same for local and online games. Its functions block as the store
// does, and docs/formats.md describes what they store.
package filing

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"sealedmove/app/internal/data/store"
	"sealedmove/app/internal/data/table"
)

// Kind says where a game's other players are. It starts the keys of the game's own entries.
type Kind string

// The kinds.
const (
	Local  Kind = "local"
	Online Kind = "online"
)

// Ref names a game of either kind.
type Ref struct {
	Kind Kind
	ID   table.ID
}

// Prefix starts the keys of the game's own entries in the store.
func (r Ref) Prefix() string { return string(r.Kind) + "/" + string(r.ID) + "/" }

// Href is the route that opens the game.
func (r Ref) Href() string {
	if r.Kind == Online {
		return "#/game/" + string(r.ID)
	}
	return "#/local/" + string(r.ID)
}

const (
	listPrefix  = "unfinished/"
	listVersion = 1
)

func (r Ref) listKey() string { return listPrefix + string(r.ID) }

// Entry is a game that the home page offers to go on with, in its stored form.
type Entry struct {
	Version int      `json:"version"`
	ID      table.ID `json:"id"`
	Href    string   `json:"href"`
	Title   string   `json:"title"`
	Detail  string   `json:"detail"`
	Prefix  string   `json:"prefix"`
	// InPlay marks a game against other people that has begun and is not over.
	InPlay bool `json:"online,omitempty"`
	// Touched is when the entry last changed, in Unix milliseconds.
	Touched int64 `json:"touched"`
}

// Ref returns the entry's game.
func (e Entry) Ref() Ref {
	kind, _, _ := strings.Cut(e.Prefix, "/")
	return Ref{Kind(kind), e.ID}
}

// list adds or updates a game's entry. Opening a game that has not changed does not touch it.
func list(ref Ref, state table.State) error {
	entry := Entry{
		Version: listVersion, ID: ref.ID, Href: ref.Href(), Prefix: ref.Prefix(), Title: state.Variant().Name,
		Detail: detail(ref, state), InPlay: ref.Kind == Online && state.Phase == table.Playing,
	}
	var earlier Entry
	if data, _ := store.Get(ref.listKey()); json.Unmarshal(data, &earlier) == nil {
		if earlier.Touched = 0; earlier == entry {
			return nil
		}
	}
	entry.Touched = time.Now().UnixMilli()
	data, _ := json.Marshal(entry) // Strings and integers cannot fail.
	return store.Put(store.Entry{Key: ref.listKey(), Value: data})
}

func detail(ref Ref, state table.State) string {
	round := ", round " + strconv.Itoa(state.Game.Position().Number())
	switch {
	case ref.Kind == Local:
		return event(ref, state) + round
	case state.Phase == table.Gathering:
		return "Online, waiting for players"
	case state.Phase == table.Over:
		return "Rematch offered to " + state.Opponents()
	}
	return "Online with " + state.Opponents() + round
}

// Unlist takes a game off the list, and leaves it stored.
func Unlist(ref Ref) error { return store.Delete(ref.listKey()) }

// List returns the open games, the latest first.
func List() ([]Entry, error) {
	stored, err := store.List(listPrefix)
	var entries []Entry
	for _, one := range stored {
		var entry Entry
		if json.Unmarshal(one.Value, &entry) == nil {
			entries = append(entries, entry)
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(b.Touched, a.Touched) })
	return entries, err
}

// OnlineGame returns the link to an online game that is being played in any tab, or "". One in
// which nothing has happened for an hour does not count.
func OnlineGame(now time.Time) string {
	entries, _ := List() // A store that cannot be read holds no game.
	for _, entry := range entries {
		if entry.InPlay && now.Sub(time.UnixMilli(entry.Touched)) < time.Hour {
			return entry.Href
		}
	}
	return ""
}
