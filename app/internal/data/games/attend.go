package games

import (
	"context"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/table"
	"sealedmove/p2p"
)

// This file opens the games over days when the app starts.

const (
	// briefRollCall is how long a new tab waits for the others first. Should two tabs connect one game,
	// it costs nothing: neither takes it from the other, and the store lets only one go on.
	briefRollCall = 40 * time.Millisecond
	// From worthAGlance waiting games on, the list is brought up to date before they are opened, if the mailbox answers within glanceLimit.
	worthAGlance, glanceLimit = 4, 2 * time.Second
	// openAtOnce overlaps the waits for the store, and still leaves the page its turns.
	openAtOnce = 3
)

// attendAll connects the games over days and the friends, so that they share their requests. The finished games follow.
func (o *Owner) attendAll() {
	answered := time.After(briefRollCall)
	done := o.holdReading()
	o.Friends.Start(&o.connections)
	close(o.friendsRead)
	if <-o.listRead; slices.ContainsFunc(o.entries(), func(entry filing.Entry) bool { return entry.Days > 0 }) {
		spareCollector()
	}
	o.glance()
	<-answered
	o.attend(false)
	done()
	o.mu.Lock()
	o.attended = true
	o.mu.Unlock()
	o.watchers.Notify()
	poke(o.friendsDue)

	if slices.ContainsFunc(o.entries(), func(entry filing.Entry) bool { return entry.Over }) {
		time.Sleep(firstRollCall)
		defer o.holdReading()()
		o.attend(true)
	}
}

func (o *Owner) holdReading() (done func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.readNow = o.connections.Together(platform.Mailbox())
	return o.readNow
}

func (o *Owner) glance() {
	var bookmarks []p2p.Bookmark
	for _, entry := range o.entries() {
		if entry.Bookmark != "" {
			bookmarks = append(bookmarks, p2p.Bookmark(entry.Bookmark))
		}
	}
	if len(bookmarks) < worthAGlance {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), glanceLimit)
	defer cancel()
	glimpses, _ := p2p.Glance(ctx, platform.Mailbox(), bookmarks) // The games themselves report a mailbox that fails.
	o.mu.Lock()
	o.glimpses = glimpses
	o.mu.Unlock()
	if o.watchers.Notify(); len(glimpses) > 0 {
		const drawing = 100 * time.Millisecond
		time.Sleep(drawing) // The page has one thread, which the list gets first.
	}
}

func (o *Owner) attend(over bool) {
	var opening sync.WaitGroup
	unheld, turns := o.unheld(), make(chan struct{}, openAtOnce)
	for _, entry := range o.entries() {
		if entry.Days == 0 || entry.Over != over || !slices.Contains(unheld, entry.ID) {
			continue
		}
		turns <- struct{}{}
		opening.Go(func() {
			// One that cannot be opened is tried again with the live games.
			_, _ = o.open(entry.ID, func(config p2p.Config) (*p2p.Peer, error) {
				return p2p.Attend(context.Background(), config, p2p.ID(entry.ID))
			})
			<-turns
		})
	}
	opening.Wait()
}

func (o *Owner) entries() []filing.Entry {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.list
}

// isStarting reports whether games over days are being opened or are catching up, which they do all at once. It needs the lock.
func (o *Owner) isStarting() bool { return !o.attended || o.delivery >= table.Checking }

// spareCollector lets the heap grow for the few seconds in which the games are replayed. Collecting would take a tenth of that time.
func spareCollector() {
	const roomy, span = 500, 3 * time.Second
	usual := debug.SetGCPercent(roomy)
	time.AfterFunc(span, func() {
		if meanwhile := debug.SetGCPercent(usual); meanwhile != roomy {
			debug.SetGCPercent(meanwhile) // A screen has made its own choice.
		}
	})
}
