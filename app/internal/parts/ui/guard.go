package ui

import (
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// guardTime outlasts a double tap, and a tap that was on its way when the screen changed.
const guardTime = 800 * time.Millisecond

// Guarded returns a place for controls that take each other's place. For a moment after its purpose
// changes to anything but "", they take no press, since that press was meant for the control before.
func Guarded(class, purpose string, controls ...app.UI) app.HTMLElem {
	return Div("guard "+class, append([]app.UI{&guard{Purpose: purpose}}, controls...)...)
}

// guard marks the element around it. The style sheet does the rest.
type guard struct {
	app.Compo
	Purpose string

	timer *time.Timer
}

func (g *guard) Render() app.UI { return app.Text("") }

func (g *guard) OnMount(ctx app.Context) { g.OnUpdate(ctx) }

func (g *guard) OnUpdate(app.Context) {
	if g.timer != nil {
		g.timer.Stop()
	}
	place := g.JSValue().Get("parentNode")
	place.Call("toggleAttribute", "data-guarded", g.Purpose != "")
	g.timer = time.AfterFunc(guardTime, func() { place.Call("toggleAttribute", "data-guarded", false) })
}
