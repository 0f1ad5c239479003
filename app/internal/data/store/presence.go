package store

import (
	"errors"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/platform"
)

var errPageLeft = errors.New("the page was left")

// presence sees to it that a page which is kept for the Back button holds no transaction. WebKit
// freezes those with the page, and every write of the site's other pages then waits for ever.
type presence struct {
	// back is nil while the page is in use, and is closed when it comes into use again.
	back chan struct{}
	open map[*app.Value]bool
}

func (p *presence) follow() {
	p.open = map[*app.Value]bool{}
	platform.Listen(app.Window(), "pagehide", func(event app.Value) {
		if !event.Get("persisted").Truthy() || p.back != nil {
			return
		}
		p.back = make(chan struct{})
		for transaction := range p.open {
			// One that is already committing refuses, and ends without the page.
			if abort(*transaction) {
				delete(p.open, transaction)
			}
		}
	})
	platform.Listen(app.Window(), "pageshow", func(app.Value) {
		if p.back != nil {
			close(p.back)
			p.back = nil
		}
	})
}

// wait blocks until the page is in use.
func (p *presence) wait() {
	for p.back != nil {
		<-p.back
	}
}

// finish waits for a transaction's end. It returns errPageLeft if leaving the page has undone it.
func (p *presence) finish(transaction app.Value) error {
	p.open[&transaction] = true
	defer delete(p.open, &transaction)
	err := await(transaction, "complete", "abort")
	if err != nil && !p.open[&transaction] {
		return errPageLeft
	}
	return err
}
