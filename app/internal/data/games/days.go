package games

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/table"
	"sealedmove/p2p"
)

// briefRollCall is how long a new tab waits for the others before it connects the games over days. Should two tabs
// connect one, it costs nothing: neither takes the game from the other, and the store lets only one go on.
const briefRollCall = 40 * time.Millisecond

// attendAll connects the games over days and the friends, so that they share their requests. The finished games follow.
func (o *Owner) attendAll() {
	answered := time.After(briefRollCall)
	done := o.connections.Together(platform.Mailbox())
	<-o.listRead
	var opening sync.WaitGroup
	opening.Go(func() { o.Friends.Start(&o.connections) })
	<-answered
	o.attend(&opening, false)
	done()
	o.mu.Lock()
	o.attended = true
	o.mu.Unlock()
	o.watchers.Notify()
	poke(o.friendsDue)

	if slices.ContainsFunc(o.entries(), func(entry filing.Entry) bool { return entry.Over }) {
		time.Sleep(firstRollCall)
		defer o.connections.Together(platform.Mailbox())()
		o.attend(&opening, true)
	}
}

func (o *Owner) attend(opening *sync.WaitGroup, over bool) {
	unheld := o.unheld()
	for _, entry := range o.entries() {
		if entry.Days > 0 && entry.Over == over && slices.Contains(unheld, entry.ID) {
			opening.Go(func() {
				// One that cannot be opened is tried again with the live games.
				_, _ = o.open(entry.ID, func(config p2p.Config) (*p2p.Peer, error) {
					return p2p.Attend(context.Background(), config, p2p.ID(entry.ID))
				})
			})
		}
	}
	opening.Wait()
}

func (o *Owner) entries() []filing.Entry {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.list
}

// YourMove returns the games over days that wait for the player, the soonest deadline first.
func (o *Owner) YourMove() (games []Listed) {
	for _, entry := range o.entries() {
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

// Delivery says how this tab's games over days and its letters stand with the mailbox, and whether there are any such games.
func (o *Owner) Delivery() (delivery table.Delivery, matters bool) {
	sending := o.Friends.Sending()
	o.mu.Lock()
	defer o.mu.Unlock()
	switch matters = slices.ContainsFunc(o.list, func(entry filing.Entry) bool { return entry.Days > 0 }); {
	case sending:
		return table.Sending, true
	case !o.attended:
		return table.Checking, matters
	}
	return o.delivery, matters
}
