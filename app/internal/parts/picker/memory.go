package picker

import (
	"errors"
	"maps"
	"net/url"
	"strings"

	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/share"
	"sealedmove/engine"
)

const (
	// memory names the last choice among the settings.
	memory = "picker"
	// memoryVersion starts it. One of another version is ignored.
	memoryVersion = "1?"
)

// Remember keeps the choice for the next form that opens.
func (c Choice) Remember() { settings.Remember(memory, memoryVersion+c.Values().Encode()) }

func recall() url.Values {
	query, found := strings.CutPrefix(settings.Recall(memory), memoryVersion)
	if !found {
		return nil
	}
	values, _ := url.ParseQuery(query)
	return values
}

// Open returns the choice that a form opens with. That is the one that the player left on this very page,
// or else the link's, the last one made on any form, or the one in what this form itself remembers.
// The error says why the link's game is not the one returned.
func Open(route nav.Route, remembered url.Values, seats Seats) (Choice, error) {
	if route.Place.Has("game") {
		return Read(route.Place, seats), nil
	}
	values := url.Values{}
	maps.Copy(values, remembered)
	maps.Copy(values, recall())
	var err error
	if id := route.Query.Get("game"); id != "" {
		var game *engine.Variant
		if game, err = share.Named(id); err == nil {
			values = url.Values{"game": {game.ID}} // A link that names no start means the usual one.
			if !seats.allow(game) {
				err = errors.New("only games for two are played here, so " + game.Plain().Name + " takes the place of " + game.Name)
			}
		}
	}
	if route.Query.Has("shuffled") {
		values.Set("shuffled", route.Query.Get("shuffled"))
	}
	return Read(values, seats), err
}
