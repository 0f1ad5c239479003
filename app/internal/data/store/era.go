package store

import (
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/watch"
)

// era names a stretch of the store's life. A move to or from another device begins a new one, and a
// page can write only in the era in which it was loaded. Each write checks that in its own
// transaction, so it holds for a tab that slept through the move too. The first era is empty.
type era string

const (
	// EraKey holds the present era. It belongs to this device.
	EraKey = "era"
	// closedEra starts the name of an era in which the store takes no ordinary write.
	closedEra  = "closed "
	openEra    = "open "
	eraChannel = "sealedmove-era"
)

// The refusals of a write that a move between devices has forbidden.
var (
	ErrClosed   = errors.New("you have moved from this device to another")
	ErrOutdated = errors.New("a move between devices has changed what is stored here. Reload the page")
)

var page struct {
	era      atomic.Pointer[era]
	outdated watch.List
}

func pageEra() era {
	if loaded := page.era.Load(); loaded != nil {
		return *loaded
	}
	return ""
}

// Open joins the store's present era. A page calls it once, before it reads anything else.
func Open() {
	value, _ := Get(EraKey) // If this fails, a write in any but the first era is refused.
	present := era(value)
	page.era.Store(&present)
}

// Closed reports whether the store was closed when Open was called. It does not block.
func Closed() bool { return strings.HasPrefix(string(pageEra()), closedEra) }

// WhenOutdated calls reload, which must not block, once this page's era is found to have ended.
func WhenOutdated(reload func()) {
	page.outdated.Add(reload)
	check := func() {
		if value, err := Get(EraKey); err == nil && era(value) != pageEra() {
			reload()
		}
	}
	platform.Hear(eraChannel, func(string) { go check() })
	platform.WhenHidden(func() { go check() }) // This fires as the page shows again, too.
	go check()
}

func reportOutdated(err error) error {
	if errors.Is(err, ErrOutdated) {
		page.outdated.Notify()
	}
	return err
}

// ApplyEvenIfClosed is Apply for what a closed store must still note about the move itself.
func ApplyEvenIfClosed(change Change) error { return reportOutdated(device().apply(pageEra(), change)) }

// Close makes a change and closes the store. No page that is loaded now can write afterwards, this
// one included, and Add and Apply fail in later pages too.
func Close(change Change) error { return beginEra(closedEra, change) }

// Renew makes a change after which only pages that are loaded later can write. It opens a closed store.
func Renew(change Change) error { return beginEra(openEra, change) }

func beginEra(kind string, change Change) error {
	change.Put = append(slices.Clip(change.Put), Entry{EraKey, []byte(kind + platform.NewID())})
	err := ApplyEvenIfClosed(change)
	if err == nil {
		platform.Broadcast(eraChannel, "")
		go page.outdated.Notify() // The caller may first set the address that is to be reloaded.
	}
	return err
}
