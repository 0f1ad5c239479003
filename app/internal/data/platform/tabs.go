package platform

import "github.com/maxence-charriere/go-app/v10/pkg/app"

// Broadcast sends a text to all that hear a channel, in this tab and the site's others.
func Broadcast(name, text string) {
	if class := app.Window().Get("BroadcastChannel"); class.Truthy() {
		channel := class.New(name)
		channel.Call("postMessage", text)
		channel.Call("close")
	}
}

// Hear calls handle, which must not block, with each text on a channel until stop is called.
func Hear(name string, handle func(text string)) (stop func()) {
	class := app.Window().Get("BroadcastChannel")
	if !class.Truthy() {
		return func() {}
	}
	channel := class.New(name)
	unlisten := Listen(channel, "message", func(event app.Value) { handle(event.Get("data").String()) })
	return func() {
		unlisten()
		channel.Call("close")
	}
}

// WhenHidden calls handle, which must not block, as the page is hidden, reloaded or closed.
func WhenHidden(handle func()) {
	Listen(Document(), "visibilitychange", func(app.Value) { handle() })
	Listen(app.Window(), "pagehide", func(app.Value) { handle() })
}
