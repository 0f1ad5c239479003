package games

import (
	"cmp"
	"math"
	"slices"

	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/table"
	"sealedmove/p2p"
)

// YourMove returns the games over days that wait for the player, the soonest deadline first.
func (o *Owner) YourMove() (games []Listed) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, entry := range o.glimpsed() {
		if need := entry.Need(); need.WaitsForPlayer() {
			games = append(games, Listed{entry, need})
		}
	}
	urgency := func(game Listed) int64 {
		if game.Deadline == 0 || game.Need == table.ClaimDue {
			return math.MaxInt64 // The player's own time does not run.
		}
		return game.Deadline
	}
	slices.SortFunc(games, func(a, b Listed) int { return cmp.Or(cmp.Compare(urgency(a), urgency(b)), cmp.Compare(a.ID, b.ID)) })
	return games
}

// NextMove returns the link to the most urgent game besides one in which the player has a move to make, or "".
func (o *Owner) NextMove(besides table.ID) string {
	for _, game := range o.YourMove() {
		if game.ID != besides && game.Need >= table.YourMove {
			return game.Href
		}
	}
	return ""
}

// Delivery says how this tab's games and events over days and its letters stand with the mailbox, and whether there are any such games.
func (o *Owner) Delivery() (delivery table.Delivery, matters bool) {
	sending, ofEvents := o.Friends.Sending(), o.Events.Delivery()
	o.mu.Lock()
	defer o.mu.Unlock()
	switch matters = slices.ContainsFunc(o.list, func(entry filing.Entry) bool { return entry.Days > 0 }); {
	case sending || ofEvents == table.Sending:
		return table.Sending, true
	case !o.attended || ofEvents == table.Checking || o.delivery == table.Delivered && o.listHolds != o.listWrites:
		return table.Checking, matters
	}
	return o.delivery, matters
}

// glimpsed returns the list with what a glance at the boxes has added. It needs the lock.
func (o *Owner) glimpsed() []filing.Entry {
	list := slices.Clone(o.list)
	for i, entry := range list {
		if glimpse, played := o.glimpses[p2p.Bookmark(entry.Bookmark)]; played {
			list[i] = entry.Played(glimpse.Position, glimpse.Deadline)
		}
	}
	return list
}
