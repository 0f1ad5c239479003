package ui

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/platform"
)

// Prerendered is an element of the page that showed while the app loaded.
type Prerendered struct{ element app.Value }

// FindPrerendered finds something only before the app's first render.
func FindPrerendered(selector string) Prerendered {
	return Prerendered{platform.Document().Call("querySelector", "[data-prerendered] "+selector)}
}

// Found reports whether there is such an element.
func (p Prerendered) Found() bool { return p.element != nil && p.element.Truthy() }

// Or returns the element as it stands, which spares the start the work of building it, or else builds it. It can have no handler.
func (p Prerendered) Or(build func() app.UI) app.UI {
	if !p.Found() {
		return build()
	}
	return &kept{element: p.element}
}

type kept struct {
	app.Compo
	element app.Value
}

func (k *kept) OnMount(app.Context) { k.JSValue().Call("append", k.element) }

func (k *kept) Render() app.UI { return Div("kept") }
