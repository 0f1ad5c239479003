// Package games holds the one owner of all open games. It keeps every online game connected whichever
// screen shows, knows which of them need the player, and shares them out with the site's other tabs.
package games

import (
	"context"
	"errors"
	"sync"

	"sealedmove/app/internal/data/events"
	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/friends"
	"sealedmove/app/internal/data/library"
	"sealedmove/app/internal/data/lobby"
	"sealedmove/app/internal/data/notify"
	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/store"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/data/watch"
	"sealedmove/app/internal/data/watched"
	"sealedmove/p2p"
)

// Owner is made once, at the start, and handed to the screens. Methods that open, start or delete
// a game block. The others do not, and all may be called from any goroutine.
type Owner struct {
	// Intake adds games from files to the library.
	Intake library.Intake
	// Lobby is where the player meets strangers.
	Lobby *lobby.Lobby
	// Friends are the people whom the player has met, and Notifier is the device's notifications.
	Friends  friends.Book
	Notifier *notify.Notifier
	// Events are the clubs' events that the player organises or has entered.
	Events *events.Book

	watchers    watch.List
	connections p2p.Connections
	watched     watched.Pool
	tab         tabID
	// listDue has a value when the stored list may have changed.
	listDue chan struct{}
	// listRead is closed once it has been read, and friendsDue has a value when the people or the subscription may have changed.
	listRead, friendsDue chan struct{}
	// friendsRead is closed once the people have been read.
	friendsRead chan struct{}
	// sweeping keeps a game from being opened just as it is found to have expired.
	sweeping sync.WaitGroup

	mu     sync.Mutex
	online []*held
	local  map[table.ID]*heldLocal
	// opening has one lock for each game, so that two who open it at once get the same session.
	opening map[table.ID]*sync.Mutex
	// tried holds the games that are not to be taken up again unasked: they could not be opened, or
	// a tab that answers no roll call has taken them.
	tried   map[table.ID]bool
	others  map[tabID]otherTab
	list    []filing.Entry
	listErr error
	// listWrites counts this tab's writes to the stored list, and listHolds those that list has.
	listWrites, listHolds int
	// told is what the watchers and the other tabs last heard.
	told     []holding
	toldLive bool
	delivery table.Delivery
	// glimpses stand in for the listed games with those bookmarks, until the games have been opened.
	glimpses map[p2p.Bookmark]p2p.Glimpse
	// readNow lets the games over days read their boxes, which at the start they do together.
	readNow func()
	// gathered is the message that sendSoon is about to send.
	gathered *message
	// attended is set once the games over days that were open at the start are connected.
	attended  bool
	dismissed map[table.ID]table.Call
	// unannounced holds the challenge of which each friend is still to be notified.
	unannounced map[table.Contact]table.ID
	// summons is the game of an event to which the player is to be taken.
	summons table.ID
}

// NewOwner returns an owner that holds nothing until it is started or asked for a game.
func NewOwner() *Owner {
	o := &Owner{
		tab: tabID(platform.NewID()), listDue: make(chan struct{}, 1), listRead: make(chan struct{}), friendsDue: make(chan struct{}, 1),
		Notifier: notify.New(), readNow: func() {}, local: map[table.ID]*heldLocal{},
		opening: map[table.ID]*sync.Mutex{}, tried: map[table.ID]bool{}, others: map[tabID]otherTab{}, dismissed: map[table.ID]table.Call{},
		unannounced: map[table.Contact]table.ID{}, friendsRead: make(chan struct{}),
	}
	o.Events, o.Lobby = o.newEventBook(), o.newLobby()
	return o
}

// Start connects the stored games, and looks after them for as long as the page lives.
func (o *Owner) Start() {
	platform.Hear(tabChannel, o.hear)
	platform.WhenHidden(o.flushLocal)
	o.Lobby.Start()
	o.Notifier.Start(context.Background())
	o.Notifier.Watch(o.alertAll)
	o.Friends.Watch(o.friendsChanged)
	o.Events.Watch(o.watchers.Notify)
	go o.keepList()
	go o.keepFriends()
	o.sweeping.Go(o.sweep)
	go o.tend()
}

// AwaitLists blocks until the open games, the friends and the events have been read from the store. It needs no network.
func (o *Owner) AwaitLists() {
	o.Events.Read()
	<-o.listRead
	<-o.friendsRead
}

// Watch calls changed, which must not block, when the list, the calls, the friends, Delivery or Live may have changed.
func (o *Owner) Watch(changed func()) (stop func()) { return o.watchers.Add(changed) }

// Forgetful reports whether the browser lets nothing be stored. It blocks.
func (o *Owner) Forgetful() bool { return !store.Durable() }

// lock keeps others from opening or deleting a game until unlock is called.
func (o *Owner) lock(id table.ID) (unlock func()) {
	o.mu.Lock()
	if o.opening[id] == nil {
		o.opening[id] = new(sync.Mutex)
	}
	lock := o.opening[id]
	o.mu.Unlock()
	lock.Lock()
	return lock.Unlock
}

// ErrFiled is the answer for a game of which only the library's copy is left.
var ErrFiled = errors.New("this game is over")

// orFiled turns the error for a game that is not stored into ErrFiled, if the library has it.
func orFiled(id table.ID, err, unknown error) error {
	if errors.Is(err, unknown) && library.Has(id) {
		return ErrFiled
	}
	return err
}
