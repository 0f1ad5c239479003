// Package events keeps the player's club events: it lists those that the device organises or has entered,
// follows the ones that are not over, and opens any other for as long as a screen shows it.
package events

import (
	"cmp"
	"encoding/json"
	"slices"

	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/store"
	"sealedmove/app/internal/data/table"
	"sealedmove/p2p"
)

const (
	listPrefix  = "events/"
	listVersion = 1
)

// Entry is an event on the player's list, in its stored form. The event itself is stored like an online game.
type Entry struct {
	Version    int          `json:"version"`
	Key        p2p.EventKey `json:"key"`
	Name       string       `json:"name"`
	Organising bool         `json:"organising,omitempty"`
	Over       bool         `json:"over,omitempty"`
	// Touched is when the entry last changed, in Unix milliseconds.
	Touched int64 `json:"touched"`
}

// Href is the route of an event's screen.
func Href(key p2p.EventKey) string { return "#/event/" + string(key) }

func listKey(key p2p.EventKey) string { return listPrefix + string(key.ID()) }

// readList returns the latest first. It leaves out what a later release has stored.
func readList() (list []Entry, err error) {
	values, err := store.Values(listPrefix)
	for _, data := range values {
		var entry Entry
		if json.Unmarshal(data, &entry) == nil && entry.Version == listVersion {
			list = append(list, entry)
		}
	}
	slices.SortFunc(list, func(a, b Entry) int { return cmp.Compare(b.Touched, a.Touched) })
	return list, err
}

func (e Entry) save() error {
	data, _ := json.Marshal(e) // Strings, integers and booleans cannot fail.
	return store.Put(store.Entry{Key: listKey(e.Key), Value: data})
}

func deleteEvent(key p2p.EventKey) error {
	pages := filing.Ref{Kind: filing.Online, ID: table.ID(key.ID())}.Prefix()
	return store.Apply(store.Change{Delete: []string{listKey(key)}, DeletePrefix: []string{pages}})
}
