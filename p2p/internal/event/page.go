package event

import (
	"errors"

	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/wire"
)

const pageVersion = 1

// Page is one part of an event as a device stores it. Pages are numbered like a game's journal, so two tabs never sign the same line of the log.
type Page struct {
	// Seed gives the device's keys for this event. Only the first page's counts.
	Seed wire.Hash
	// Cursor is set if the box, read to there, held all that this page and the earlier ones do.
	Cursor   string
	Messages []wire.Message
}

// Encode returns the page as it is stored.
func (p Page) Encode() []byte {
	w := wire.Writer(nil).U8(pageVersion).Fixed(p.Seed[:]).Text(p.Cursor)
	for _, m := range p.Messages {
		w = m.Append(w)
	}
	return w
}

// ReadPage decodes a page.
func ReadPage(data []byte) (Page, error) {
	r := wire.NewReader(data)
	if r.U8() > pageVersion {
		return Page{}, journal.ErrNewer
	}
	p := Page{Seed: r.Hash(), Cursor: r.Text()}
	for r.More() {
		p.Messages = append(p.Messages, r.Message())
	}
	if r.Close() != nil {
		return Page{}, errors.New("the saved event is damaged")
	}
	return p, nil
}
