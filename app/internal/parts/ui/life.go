package ui

import (
	"sync/atomic"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// Life holds what a component must stop when it goes, and brings work back to the page's goroutine.
// A component keeps it in an unexported field, and calls Begin from OnMount and End from OnDismount.
type Life struct {
	// ctx is the component's own. That of an event dies with its element, and takes with it
	// whatever is dispatched later.
	ctx   app.Context
	stops []func()
	due   atomic.Bool
}

// Begin starts the life.
func (l *Life) Begin(ctx app.Context) { l.ctx = ctx }

// Until has each function called when the component goes.
func (l *Life) Until(stops ...func()) { l.stops = append(l.stops, stops...) }

// End ends the life.
func (l *Life) End() {
	for _, stop := range l.stops {
		stop()
	}
	l.stops = nil
}

// Later runs a function on the page's goroutine, to which the component's fields belong, and draws
// it again. It does nothing once the component has gone.
func (l *Life) Later(do func()) { l.ctx.Dispatch(func(app.Context) { do() }) }

// Redraw draws the component again. It may be called from any goroutine.
func (l *Life) Redraw() { l.ctx.Dispatch(nil) }

// RedrawSoon is Redraw for a source that may change many times in a row. They share one drawing.
func (l *Life) RedrawSoon() {
	const gathering = 30 * time.Millisecond
	if !l.due.Swap(true) {
		time.AfterFunc(gathering, func() {
			l.due.Store(false)
			l.Redraw()
		})
	}
}

// Spare leaves this component and those around it out of a drawing. Call it within the Later of a component inside this one.
func (l *Life) Spare() { l.ctx.PreventUpdate() }

// AfterDrawing runs a function once the next render is on the page.
func (l *Life) AfterDrawing(do func()) { l.ctx.Defer(func(app.Context) { do() }) }
