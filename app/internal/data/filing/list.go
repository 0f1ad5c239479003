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
	"sealedmove/engine"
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

// ListKey is that of the game's entry.
func (r Ref) ListKey() string { return listPrefix + string(r.ID) }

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

	// Game, Position and Seat are those of an online game in play, for a picture of it.
	Game     string      `json:"game,omitempty"`
	Position string      `json:"position,omitempty"`
	Seat     engine.Seat `json:"seat,omitempty"`

	// The rest is for a game over days. It stays listed when it is Over, so that it is still connected.
	Days table.Days `json:"days,omitempty"`
	Over bool       `json:"over,omitempty"`
	// Wants is its need, in a word.
	Wants string `json:"wants,omitempty"`
	// Deadline is the player's own or else the soonest of the others', in Unix milliseconds.
	Deadline int64 `json:"deadline,omitempty"`
	// Offered marks a finished game whose rematch the player has offered.
	Offered bool `json:"offered,omitempty"`
	// Bookmark is package p2p's, while the game waits for the other seat.
	Bookmark string `json:"bookmark,omitempty"`
}

// needWords are stored, and never change.
var needWords = []string{table.Ended: "result", table.RematchOffered: "rematch", table.ClaimDue: "claim", table.YourMove: "move", table.DrawOffered: "draw"}

// Need returns what a game over days wants of the player.
func (e Entry) Need() table.Need { return table.Need(max(slices.Index(needWords, e.Wants), 0)) }

// Played returns the entry as it will be once the game has been opened, and has found its round played.
func (e Entry) Played(position engine.Position, deadline time.Time) Entry {
	before := e.Detail[:max(strings.LastIndex(e.Detail, roundWord), 0)]
	e.Detail, e.Position = before+roundWord+strconv.Itoa(position.Number()), position.String()
	e.Wants, e.Deadline = needWords[table.YourMove], deadline.Round(time.Minute).UnixMilli()
	return e
}

const roundWord = ", round "

func deadlineOf(state table.State) (soonest time.Time) {
	if state.MyMove() {
		return state.Mine().Deadline
	}
	for seat, player := range state.Seats {
		if due := player.Deadline; engine.Seat(seat) != state.Me && !due.IsZero() && (soonest.IsZero() || due.Before(soonest)) {
			soonest = due
		}
	}
	return soonest
}

func listed(ref Ref) (entry Entry, err error) {
	data, err := store.Get(ref.ListKey())
	if json.Unmarshal(data, &entry) != nil {
		return Entry{}, err
	}
	return entry, nil
}

// Ref returns the entry's game.
func (e Entry) Ref() Ref {
	kind, _, _ := strings.Cut(e.Prefix, "/")
	return Ref{Kind(kind), e.ID}
}

// list adds or updates a game's entry. Opening a game that has not changed does not touch it.
func list(ref Ref, state table.State, need table.Need) error {
	entry := Entry{
		Version: listVersion, ID: ref.ID, Href: ref.Href(), Prefix: ref.Prefix(), Title: state.Variant().Name,
		Detail: detail(ref, state), InPlay: ref.Kind == Online && state.Phase == table.Playing && !state.Has.Has(table.Cancel),
	}
	if ref.Kind == Online && (state.Phase == table.Playing || state.Days > 0 && state.Phase == table.Over) {
		entry.Game, entry.Position, entry.Seat = state.Variant().ID, state.Game.Position().String(), state.Me
	}
	if entry.Days = state.Days; state.Days > 0 {
		entry.Bookmark = state.Bookmark
		entry.Over, entry.Wants, entry.Offered = state.Phase == table.Over, needWords[need], state.Mine().RematchOffer
		if due := deadlineOf(state); !due.IsZero() {
			entry.Deadline = due.Round(time.Minute).UnixMilli()
		}
	}
	earlier, _ := listed(ref)
	if earlier.Touched = 0; earlier == entry {
		return nil
	}
	entry.Touched = time.Now().UnixMilli()
	data, _ := json.Marshal(entry) // Strings and integers cannot fail.
	return store.Put(store.Entry{Key: ref.ListKey(), Value: data})
}

func detail(ref Ref, state table.State) string {
	round := roundWord + strconv.Itoa(state.Game.Position().Number())
	switch {
	case ref.Kind == Local:
		return event(ref, state) + round
	case state.Phase == table.Gathering:
		return "Online, waiting for players"
	case state.Phase == table.Over && state.Mine().RematchOffer:
		return "Rematch offered to " + state.Opponents()
	case state.Phase == table.Over:
		return "With " + state.Opponents()
	case state.Days > 0:
		return "With " + state.Opponents() + round
	}
	return "Online with " + state.Opponents() + round
}

// IsWaiting reports whether a game is stored, has no board yet, and has not been given up.
func IsWaiting(ref Ref) bool {
	entry, _ := listed(ref)
	return entry.Game == "" && store.HasPrefix(ref.Prefix()) && !store.HasPrefix(ref.endedKey())
}

// Unlist takes a game off the list, and leaves it stored.
func Unlist(ref Ref) error { return store.Delete(ref.ListKey()) }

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
