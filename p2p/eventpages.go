package p2p

import (
	"errors"
	"fmt"
	"slices"

	"sealedmove/p2p/internal/event"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/wire"
)

// eventPages is how far an event is stored.
type eventPages struct {
	seed  wire.Hash
	pages int
	// storedCursor is that of the last page with one.
	storedCursor mail.Cursor
	// heard are the others' messages that wait to be stored.
	heard []wire.Message
}

func (e *Event) nextPageKey() string { return journal.Key(string(e.key.ID()), e.pages) }

// readPages takes in the pages that this Event has not written itself.
func (e *Event) readPages() error {
	defer e.member.Review()
	for {
		prefix := e.nextPageKey()
		if e.pages == 0 {
			prefix = string(e.key.ID()) + "/"
		}
		stored, err := e.config.Store.List(e.ctx, prefix)
		if err != nil {
			return fmt.Errorf("%w: %w", ErrStorage, err)
		}
		if len(stored) == 0 {
			return nil
		}
		for _, data := range stored {
			page, err := event.ReadPage(data)
			if errors.Is(err, journal.ErrNewer) {
				return ErrVersion
			} else if err != nil {
				return err
			} else if e.pages == 0 && page.Seed == (wire.Hash{}) {
				return errors.New("the start of the saved event is missing")
			}
			e.takePage(page, e.member.Restore(page.Messages))
		}
	}
}

// takePage notes a page that is stored, and those of its messages that were new.
func (e *Event) takePage(page event.Page, fresh []wire.Message) {
	if e.pages++; e.pages == 1 && page.Seed != e.seed {
		e.seed, e.member = page.Seed, event.NewMember(e.member.Event, wire.Ed25519(), page.Seed)
	}
	for _, m := range fresh {
		e.missing[m.Signature] = m
	}
	if page.Cursor != "" {
		e.storedCursor = mail.Cursor(page.Cursor)
		clear(e.missing)
	}
}

// addPage stores what was heard, and the device's own new messages. It reports false if another tab has written first.
func (e *Event) addPage(own []wire.Message) (added bool, err error) {
	page := event.Page{Messages: slices.Concat(e.heard, own)}
	if e.pages == 0 {
		page.Seed, page.Messages = e.seed, append(e.member.Messages(), own...)
	}
	if len(own) == 0 && len(e.missing) == 0 {
		page.Cursor = string(e.cursor)
	}
	if added, err = e.config.Store.Add(e.ctx, e.nextPageKey(), page.Encode()); err != nil {
		return false, fmt.Errorf("%w: %w", ErrStorage, err)
	}
	if !added {
		return false, e.readPages()
	}
	e.member.Restore(own)
	e.member.Review()
	e.takePage(page, own)
	e.heard, e.outbox = nil, append(e.outbox, own...)
	return true, nil
}

// sign stores messages before they count or are sent. If another tab was first, they are built again on what that has stored.
func (e *Event) sign(build func() ([]wire.Message, error)) error {
	for {
		messages, err := build()
		if err != nil || len(messages) == 0 {
			return err
		}
		if added, err := e.addPage(messages); added || err != nil {
			return err
		}
	}
}

// saveHeard stores nothing for a device that only looks on.
func (e *Event) saveHeard() error {
	for e.pages > 0 && (len(e.heard) > 0 || len(e.missing) == 0 && e.cursorDue) {
		if _, err := e.addPage(nil); err != nil {
			return err
		}
		e.cursorDue = e.cursorDue && len(e.missing) > 0
	}
	return nil
}
