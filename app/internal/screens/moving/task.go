package moving

import (
	"context"
	"errors"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/parts/narrate"
	"sealedmove/app/internal/parts/ui"
	"sealedmove/p2p"
)

// task runs one piece of blocking work at a time for a page, and keeps how it failed.
type task struct {
	life ui.Life
	// ctx ends when the page goes.
	ctx context.Context
	// doing describes the work while it runs.
	doing   string
	failure error
}

func (t *task) begin(ctx app.Context) {
	t.life.Begin(ctx)
	var cancel context.CancelFunc
	t.ctx, cancel = context.WithCancel(context.Background())
	t.life.Until(cancel)
}

// run calls then, unless it is nil, on the page's goroutine when the work has ended.
func (t *task) run(doing string, work func() error, then func()) {
	if t.doing != "" {
		return
	}
	t.doing, t.failure = doing, nil
	go func() {
		err := work()
		t.life.Later(func() {
			if t.doing, t.failure = "", err; then != nil {
				then()
			}
		})
	}()
}

// button returns one that cannot be pressed while work runs.
func (t *task) button(class, label string, press ui.Action) app.UI {
	return ui.Button(class, label, press).Attr("disabled", t.doing != "")
}

func (t *task) status() app.UI {
	switch {
	case t.doing != "":
		return slot(ui.Notice(ui.Info, t.doing))
	case t.failure != nil:
		return slot(ui.Notice(ui.Error, explain(t.failure)))
	}
	return slot(nil)
}

// slot keeps the place of a part that comes and goes.
func slot(part app.UI) app.UI { return ui.Div("moving-slot", part) }

func explain(err error) string {
	switch {
	case errors.Is(err, p2p.ErrNoMailbox):
		return "This site has no mailbox, so a code cannot work. Move by a file instead."
	case errors.Is(err, p2p.ErrRefused):
		return "The mailbox is busy. " + narrate.CauseOf(err, p2p.ErrMailbox) + " Try again later, or move by a file."
	case errors.Is(err, p2p.ErrMailbox):
		return "The mailbox cannot be reached. Nothing is lost. Check your connection and try again, or move by a file."
	}
	return narrate.Sentence(err.Error())
}
