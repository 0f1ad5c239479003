package filing

import (
	"strings"
	"time"

	"sealedmove/engine"
)

// This file says when the engine must stay off.

// OnlineGame returns the link to a live online game that is being played in any tab, or "". One in
// which nothing has happened for an hour does not count.
func OnlineGame(now time.Time) string {
	entries, _ := List() // A store that cannot be read holds no game.
	for _, entry := range entries {
		if entry.InPlay && entry.Days == 0 && now.Sub(time.UnixMilli(entry.Touched)) < time.Hour {
			return entry.Href
		}
	}
	return ""
}

// OnlineGameAt returns the link to an unfinished online game whose pieces stand as in a position, or "".
func OnlineGameAt(position engine.Position) string {
	placement := func(text string) string {
		pieces, _, _ := strings.Cut(text, " ")
		return pieces
	}
	entries, _ := List()
	for _, entry := range entries {
		if !entry.Over && entry.Game == position.Variant().ID && placement(entry.Position) == placement(position.String()) {
			return entry.Href
		}
	}
	return ""
}
