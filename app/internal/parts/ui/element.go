// Package ui builds the elements and controls that the screens share, styled by web/css/base.css.
//
// Everything is made from go-app's generic element, because each of its typed elements adds its
// own hundred methods to the WASM. Text always becomes a text node, never markup.
package ui

import (
	"strconv"
	"sync/atomic"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// Action answers a press. The component renders again afterwards.
type Action = func(app.Context)

// El returns an element. Nil children are left out.
func El(tag, class string, children ...app.UI) app.HTMLElem {
	element := app.Elem(tag)
	if class != "" {
		element.Class(class)
	}
	return element.Body(children...)
}

// Div returns a div.
func Div(class string, children ...app.UI) app.HTMLElem { return El("div", class, children...) }

// Text returns an element that holds only text.
func Text(tag, class, text string) app.HTMLElem { return El(tag, class, app.Text(text)) }

// Span returns inline text.
func Span(class, text string) app.HTMLElem { return Text("span", class, text) }

// P returns a paragraph.
func P(class, text string) app.HTMLElem { return Text("p", class, text) }

// When returns the element if the condition holds, and else nil.
func When(condition bool, element app.UI) app.UI {
	if condition {
		return element
	}
	return nil
}

// Pick returns one of two texts.
func Pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// Class returns " name" if the condition holds, to be appended to other classes.
func Class(condition bool, name string) string {
	if condition {
		return " " + name
	}
	return ""
}

var handlers atomic.Int64

// On attaches a handler that may be a closure. go-app compares handlers by their code alone, and
// would keep the closure of an earlier render; a scope that never repeats makes it take this one.
func On(element app.HTMLElem, event string, handle app.EventHandler) app.HTMLElem {
	return element.On(event, handle, app.EventScope(strconv.FormatInt(handlers.Add(1), 10)))
}

// Icon returns a decorative icon from web/sprites/icons.svg.
func Icon(name string) app.HTMLElem {
	const svg = "http://www.w3.org/2000/svg"
	return El("svg", "icon", El("use", "").XMLNS(svg).Attr("href", "#icon-"+name)).XMLNS(svg).Aria("hidden", true)
}

// Page returns an ordinary screen: a centred column under a heading.
func Page(class, heading string, children ...app.UI) app.HTMLElem {
	return Div("page "+class, append([]app.UI{Text("h1", "", heading)}, children...)...)
}
