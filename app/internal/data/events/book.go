package events

import (
	"context"
	"slices"
	"sync"
	"time"

	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/data/watch"
	"sealedmove/p2p"
)

// Hooks are how a Book reaches the rest of the app. They may block.
type Hooks struct {
	Config func() p2p.Config
	// Relisted follows each write to the list.
	Relisted func()
	// Board is called whenever the player's board of an event's latest round has changed. fresh means that it has just been seated.
	Board func(board p2p.Board, fresh, live bool)
}

// Book is the player's events. Methods that open or delete one block.
type Book struct {
	hooks    Hooks
	watchers watch.List
	// opening keeps two callers from opening one event, and the list from being read while it is written.
	opening sync.Mutex
	// refreshed is set once the listed events have been followed. It needs opening.
	refreshed bool
	firstRead sync.Once

	mu   sync.Mutex
	list []Entry
	open map[p2p.EventKey]*followed
}

type followed struct {
	event *p2p.Event
	// holds counts the callers of Open that have not let go.
	holds int
}

// NewBook returns a book that holds nothing until Refresh or Open.
func NewBook(hooks Hooks) *Book { return &Book{hooks: hooks, open: map[p2p.EventKey]*followed{}} }

// Watch calls changed, which must not block, when the list or any open event may have changed.
func (b *Book) Watch(changed func()) (stop func()) { return b.watchers.Add(changed) }

// Listed is an event of the list, with its view if it is open.
type Listed struct {
	Entry
	View p2p.EventView
}

// List returns the player's events, the latest first.
func (b *Book) List() (list []Listed) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, entry := range b.list {
		listed := Listed{Entry: entry}
		if f := b.open[entry.Key]; f != nil {
			listed.View = f.event.View()
		}
		list = append(list, listed)
	}
	return list
}

// Read has List hold the stored events before the first Refresh, and follows none.
func (b *Book) Read() {
	b.firstRead.Do(func() {
		b.opening.Lock()
		defer b.opening.Unlock()
		if list, err := readList(); err == nil && !b.refreshed && len(list) > 0 {
			b.setList(list)
		}
	})
}

// Refresh reads the list, which another tab may have changed, and follows the events on it that are not over.
func (b *Book) Refresh() {
	b.opening.Lock()
	defer b.opening.Unlock()
	list, err := readList()
	if err != nil || b.refreshed && slices.Equal(list, b.list) {
		return // The list of games reports a store that fails.
	}
	for _, entry := range b.list {
		if _, stays := find(list, entry.Key); !stays {
			b.close(entry.Key)
		}
	}
	b.setList(list)
	b.refreshed = true
	for _, entry := range list {
		if !entry.Over {
			_, _ = b.follow(entry.Key) // The event's own screen says why it cannot be opened.
		}
	}
}

func find(list []Entry, key p2p.EventKey) (entry Entry, found bool) {
	if i := slices.IndexFunc(list, func(entry Entry) bool { return entry.Key == key }); i >= 0 {
		return list[i], true
	}
	return Entry{}, false
}

func (b *Book) setList(list []Entry) {
	defer b.watchers.Notify()
	b.mu.Lock()
	defer b.mu.Unlock()
	b.list = list
}

// Organise announces an event, and lists it.
func (b *Book) Organise(plan p2p.EventPlan) (p2p.EventKey, error) {
	event, err := p2p.Organise(context.Background(), b.hooks.Config(), plan)
	if err != nil {
		return "", err
	}
	b.opening.Lock()
	b.adopt(event)
	b.opening.Unlock()
	return event.View().Key, b.file(event)
}

// Open returns an event, and keeps it open until release is called.
func (b *Book) Open(key p2p.EventKey) (event *p2p.Event, release func(), err error) {
	b.opening.Lock()
	defer b.opening.Unlock()
	f, err := b.follow(key)
	if err != nil {
		return nil, nil, err
	}
	f.holds++
	return f.event, func() { go b.release(key, f) }, nil
}

// release waits first, since the next screen may well show the same event.
func (b *Book) release(key p2p.EventKey, f *followed) {
	const linger = 30 * time.Second
	time.Sleep(linger)
	b.opening.Lock()
	defer b.opening.Unlock()
	view := f.event.View()
	if f.holds--; f.holds == 0 && b.open[key] == f && (!view.Stored || view.Over && !view.Unsent) {
		b.close(key)
	}
}

// follow, adopt and close need the opening lock.
func (b *Book) follow(key p2p.EventKey) (*followed, error) {
	if f := b.open[key]; f != nil {
		return f, nil
	}
	event, err := p2p.OpenEvent(b.hooks.Config(), key)
	if err != nil {
		return nil, err
	}
	return b.adopt(event), nil
}

func (b *Book) adopt(event *p2p.Event) *followed {
	f := &followed{event: event}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.open[event.View().Key] = f
	first, _ := event.View().OwnBoard()
	go b.passOn(event, first.Game)
	return f
}

func (b *Book) close(key p2p.EventKey) {
	b.mu.Lock()
	f := b.open[key]
	delete(b.open, key)
	b.mu.Unlock()
	if f != nil {
		f.event.Close()
	}
}

// passOn runs until the event is closed. seated is the game that the player had when it was opened.
func (b *Book) passOn(event *p2p.Event, seated p2p.ID) {
	var told p2p.Board
	for range event.Changes() {
		b.watchers.Notify()
		_ = b.file(event) // It is tried again at the next change, and the event shows a store that fails.
		view := event.View()
		if board, plays := view.OwnBoard(); plays && view.Read && board != told {
			go b.hooks.Board(board, board.Game != seated, view.Plan.Terms.Days == 0)
			told, seated = board, board.Game
		}
	}
	b.watchers.Notify()
}

// file keeps an event's entry up to date.
func (b *Book) file(event *p2p.Event) error {
	b.opening.Lock()
	defer b.opening.Unlock()
	view := event.View()
	if entry, listed := find(b.list, view.Key); !view.Stored || listed && entry.Over == view.Over || !b.Holds(event) {
		return nil
	}
	entry := Entry{listVersion, view.Key, view.Plan.Name, view.Organising, view.Over, time.Now().UnixMilli()}
	if err := entry.save(); err != nil {
		return err
	}
	b.setList(append([]Entry{entry}, without(b.list, view.Key)...))
	b.hooks.Relisted()
	return nil
}

func without(list []Entry, key p2p.EventKey) []Entry {
	return slices.DeleteFunc(slices.Clone(list), func(entry Entry) bool { return entry.Key == key })
}

// Holds reports whether an event is still open. One that any tab has forgotten is not.
func (b *Book) Holds(event *p2p.Event) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	f := b.open[event.View().Key]
	return f != nil && f.event == event
}

// Review has the result of one of the player's games reported to its event, and waits a while for that to be posted.
func (b *Book) Review(key p2p.EventKey, game p2p.ID) {
	const patience, look = 5 * time.Second, 50 * time.Millisecond
	event, release, err := b.Open(key)
	if err != nil {
		return // The event's own screen says why.
	}
	defer release()
	event.Review(game)
	for began := time.Now(); deliveryOf(event.View()) != table.Delivered && time.Since(began) < patience; {
		time.Sleep(look)
	}
}

func deliveryOf(view p2p.EventView) table.Delivery {
	switch {
	case view.Unsent:
		return table.Sending
	case !view.Read:
		return table.Checking
	}
	return table.Delivered
}

// Delivery says how the player's events over days stand with the mailbox.
func (b *Book) Delivery() (delivery table.Delivery) {
	for _, event := range b.List() {
		if event.View.Plan.Terms.Days > 0 {
			delivery = max(delivery, deliveryOf(event.View))
		}
	}
	return delivery
}

// Forget withdraws the player from an event, as far as the mailbox answers, and deletes it with the device's keys for it. Its games stay.
func (b *Book) Forget(key p2p.EventKey) error {
	b.opening.Lock()
	defer b.opening.Unlock()
	if f := b.open[key]; f != nil {
		_ = f.event.Withdraw() // Otherwise the organiser finds that the player does not come.
	}
	b.close(key)
	if err := deleteEvent(key); err != nil {
		return err
	}
	b.setList(without(b.list, key))
	b.hooks.Relisted()
	return nil
}
