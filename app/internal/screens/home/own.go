package home

import (
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/games"
	"sealedmove/app/internal/data/homecopy"
	"sealedmove/app/internal/data/moving"
	"sealedmove/app/internal/parts/ui"
)

// own returns the lists that make the page the player's own.
func own(owner *games.Owner) app.UI {
	return ui.Div("home-own", &waiting{owner: owner}, &unfinished{owner: owner}, &ownEvents{book: owner.Events}, &company{owner: owner})
}

// ShowsCopy reports whether the loader has put a copy of the lists on the page. If the first render
// came before they are read, they would blink.
func ShowsCopy() bool { return ui.FindPrerendered("[data-copy]").Found() }

// copyDelay lets a run of changes share one copy, and keeps the work out of the frame that shows them.
const copyDelay = 300 * time.Millisecond

// copier draws the lists outside the document after each change, whichever screen shows, and keeps their markup for the next first paint.
type copier struct {
	app.Compo
	owner *games.Owner
	life  ui.Life
	// sheet is the element on which they are drawn, while drawing is set.
	sheet   app.Value
	drawing bool
}

// NewCopier returns a component that shows nothing, and stays for as long as the page lives.
func NewCopier(owner *games.Owner) app.UI { return &copier{owner: owner} }

func (c *copier) OnMount(ctx app.Context) {
	if moving.Left() {
		go homecopy.Keep("")
		return
	}
	c.life.Begin(ctx)
	c.sheet = c.JSValue().Get("firstChild")
	c.sheet.Call("remove")
	due := make(chan struct{}, 1)
	c.owner.Watch(func() {
		select {
		case due <- struct{}{}:
		default:
		}
	})
	go func() {
		for ; ; <-due {
			time.Sleep(copyDelay)
			c.owner.AwaitLists()
			homecopy.Keep(c.draw())
		}
	}()
}

// draw returns the markup of the lists, or "" if all are empty. It blocks.
func (c *copier) draw() string {
	markup := make(chan string, 1)
	take := func() {
		if c.drawing = false; c.sheet.Call("querySelector", ":scope > :not([hidden])").Truthy() {
			markup <- c.sheet.Get("innerHTML").String()
		}
		close(markup)
	}
	c.life.Later(func() {
		c.drawing = true
		// The small boards are filled in when they have been mounted, which is a turn later.
		c.life.AfterDrawing(func() { c.life.Later(take) })
	})
	return <-markup
}

func (c *copier) Render() app.UI {
	var lists []app.UI
	if c.drawing {
		lists = []app.UI{
			(&waiting{owner: c.owner, forCopy: true}).Render(), (&unfinished{owner: c.owner}).Render(),
			(&ownEvents{book: c.owner.Events}).Render(), (&company{owner: c.owner}).Render(),
		}
	}
	return ui.Div("", ui.Div("", lists...)).Hidden(true)
}
