// Package dom reaches into the page where go-app's elements do not: focus, scrolling, frames,
// downloads and the clipboard.
package dom

import (
	"sync"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/platform"
)

// Root returns the html element.
func Root() app.Value { return platform.Document().Get("documentElement") }

// Query returns the first element that matches a CSS selector. It is not Truthy if there is none.
func Query(selector string) app.Value { return platform.Document().Call("querySelector", selector) }

// Focus moves the keyboard's focus to the first element that matches, if any, without scrolling.
func Focus(selector string) {
	if element := Query(selector); element.Truthy() {
		element.Call("focus", map[string]any{"preventScroll": true})
	}
}

// Frame calls draw before the next paint. A hidden tab does not paint. draw must not block.
func Frame(draw func()) {
	var callback app.Func
	callback = app.FuncOf(func(app.Value, []app.Value) any {
		callback.Release()
		draw()
		return nil
	})
	app.Window().Call("requestAnimationFrame", callback)
}

// AfterPaint calls work, which may block, once the next frame has been painted. A hidden tab calls it half a second later.
func AfterPaint(work func()) {
	once := sync.OnceFunc(work)
	time.AfterFunc(time.Second/2, once)
	Frame(func() { time.AfterFunc(time.Millisecond, once) })
}

// PageKey reports whether a key event is free for the page's shortcuts: it has no modifier, and
// belongs to no field or dialog.
func PageKey(event app.Value) bool {
	target := event.Get("target")
	modified := event.Get("altKey").Truthy() || event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy()
	return !modified && target.Get("closest").Truthy() && !target.Call("closest", "input,textarea,select,dialog,[role=dialog]").Truthy()
}

// Centre scrolls a positioned list, and nothing around it, so that an item stands in its middle.
func Centre(listSelector, itemSelector string) {
	if list, item := Query(listSelector), Query(itemSelector); item.Truthy() {
		middle := item.Get("offsetTop").Float() + item.Get("offsetHeight").Float()/2
		list.Set("scrollTop", middle-list.Get("clientHeight").Float()/2)
	}
}
