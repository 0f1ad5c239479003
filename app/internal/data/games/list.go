package games

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"sealedmove/app/internal/data/alerts"
	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/library"
	"sealedmove/app/internal/data/online"
	"sealedmove/app/internal/data/table"
)

// Listed is an open game, with what it needs of the player.
type Listed struct {
	filing.Entry
	Need table.Need
}

// List returns the open games but those of YourMove: those that need the player first, and otherwise the latest.
func (o *Owner) List() ([]Listed, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	needs := map[table.ID]table.Need{}
	for _, call := range o.calls() {
		needs[call.ID] = call.Need
	}
	var games []Listed
	for _, entry := range o.glimpsed() {
		switch need := entry.Need(); {
		case entry.Days == 0:
			games = append(games, Listed{entry, needs[entry.ID]})
		case !need.WaitsForPlayer() && (!entry.Over || entry.Offered || need != table.NoNeed):
			games = append(games, Listed{entry, need})
		}
	}
	slices.SortStableFunc(games, func(a, b Listed) int { return cmp.Compare(b.Need, a.Need) })
	return games, o.listErr
}

// Refresh has the list read again.
func (o *Owner) Refresh() { poke(o.listDue) }

// poke gives a value to a channel with room for one, unless it has one.
func poke(due chan<- struct{}) {
	select {
	case due <- struct{}{}:
	default:
	}
}

// listChanged follows a write of this tab's.
func (o *Owner) listChanged() {
	o.mu.Lock()
	o.listWrites++
	starting := o.isStarting()
	o.mu.Unlock()
	o.Refresh()
	if starting {
		o.sendSoon(true)
	} else {
		o.send(message{Relisted: true})
	}
}

func (o *Owner) keepList() {
	firstRead := sync.OnceFunc(func() { close(o.listRead) })
	for ; ; <-o.listDue {
		o.mu.Lock()
		writes := o.listWrites
		o.mu.Unlock()
		list, err := filing.List()
		o.mu.Lock()
		changed := !slices.Equal(list, o.list) || (err == nil) != (o.listErr == nil) || writes != o.listHolds
		o.list, o.listErr, o.listHolds = list, err, writes
		o.mu.Unlock()
		if firstRead(); changed {
			o.watchers.Notify()
			poke(o.friendsDue)
		}
	}
}

// Discard gives up an open game. One that has not begun is cancelled, and its other players are
// told; online.ErrUntold says that they could not be.
func (o *Owner) Discard(entry filing.Entry) error {
	defer o.listChanged()
	if ref := entry.Ref(); ref.Kind == filing.Online && !entry.InPlay {
		if session, err := o.Resume(context.Background(), ref.ID); err == nil && session.State().Phase != table.Over {
			if err := session.Cancel(); err == nil || errors.Is(err, online.ErrUntold) {
				return err
			}
		}
	}
	return o.forget(entry.Ref())
}

// forget stops a game in every tab, and deletes all of it but the library's copy.
func (o *Owner) forget(ref filing.Ref) error {
	err := o.drop(ref)
	o.send(message{Forgotten: &ref})
	return err
}

// drop is this tab's part of forget.
func (o *Owner) drop(ref filing.Ref) error {
	defer o.lock(ref.ID)()
	if session := o.Running(ref.ID); session != nil {
		session.Close()
	}
	if o.dropLocal(ref.ID); ref.Kind == filing.Online {
		_ = o.Notifier.Forget(context.Background(), alerts.GameTopic(ref.ID)) // It holds no more than a name.
	}
	return filing.Forget(ref)
}

// DeleteSaved deletes a game from the library, with all from which it could be filed again.
func (o *Owner) DeleteSaved(id table.ID) error {
	return o.deleteSaved(func(ref filing.Ref) bool { return ref.ID == id }, func() error { return library.Delete(id) })
}

// DeleteAllSaved is DeleteSaved for the whole library.
func (o *Owner) DeleteAllSaved() error {
	return o.deleteSaved(func(ref filing.Ref) bool { return library.Has(ref.ID) }, library.DeleteAll)
}

func (o *Owner) deleteSaved(goes func(filing.Ref) bool, fromLibrary func() error) error {
	defer o.listChanged()
	ended, err := filing.Ended()
	for ref := range ended {
		if err == nil && goes(ref) {
			err = o.forget(ref)
		}
	}
	if err != nil {
		return err
	}
	return fromLibrary()
}
