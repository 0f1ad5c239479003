// Package platform wraps the browser's interfaces that show nothing: events, promises, files, other
// tabs. It compiles natively, for prerendering and tests; there every JavaScript value is empty.
package platform

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// Document returns the page's document.
func Document() app.Value { return app.Window().Get("document") }

// Hidden reports whether the tab is out of sight.
func Hidden() bool { return Document().Get("hidden").Truthy() }

// Matches reports whether a CSS media query holds.
func Matches(media string) bool {
	return app.Window().Call("matchMedia", media).Get("matches").Truthy()
}

// Listen calls handle for each event until stop is called. The handler runs inside the browser's
// dispatch, so it may prevent the default action, and it must not block.
func Listen(target app.Value, event string, handle func(event app.Value)) (stop func()) {
	listener := app.FuncOf(func(_ app.Value, args []app.Value) any {
		handle(args[0])
		return nil
	})
	target.Call("addEventListener", event, listener, map[string]any{"passive": false})
	return func() {
		target.Call("removeEventListener", event, listener)
		listener.Release()
	}
}

// Await blocks until a promise settles, so it must not be called from an event handler.
func Await(promise app.Value) (app.Value, error) {
	var (
		result app.Value
		err    error
	)
	settled := make(chan struct{})
	resolve := app.FuncOf(func(_ app.Value, args []app.Value) any {
		result = args[0]
		close(settled)
		return nil
	})
	defer resolve.Release()
	reject := app.FuncOf(func(_ app.Value, args []app.Value) any {
		err = Error(args[0])
		close(settled)
		return nil
	})
	defer reject.Release()
	promise.Call("then", resolve, reject)
	<-settled
	return result, err
}

// Yield blocks until the browser has had a turn to paint and to handle input. Long work calls it
// often, because the page is frozen for as long as any goroutine runs.
func Yield() {
	if app.IsServer {
		return
	}
	// A message, unlike a timer, is neither clamped to 4 ms nor throttled in a hidden tab.
	channel := app.Window().Get("MessageChannel").New()
	turn := make(chan struct{})
	defer Listen(channel.Get("port1"), "message", func(app.Value) { close(turn) })()
	channel.Get("port1").Call("start")
	channel.Get("port2").Call("postMessage", 0)
	<-turn
	channel.Get("port1").Call("close")
}

// Pace returns a function for long work to call at every step. It yields once in each frame's time.
func Pace() (step func()) {
	const slice = 12 * time.Millisecond
	yielded := time.Now()
	return func() {
		if time.Since(yielded) > slice {
			Yield()
			yielded = time.Now()
		}
	}
}

// Error turns a thrown JavaScript value into an error.
func Error(thrown app.Value) error { return errors.New(app.Window().Call("String", thrown).String()) }

// Try runs calls into JavaScript, and returns what they throw instead of panicking.
func Try(calls func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case interface{ RuntimeError() }:
			panic(thrown)
		case error:
			err = withName(thrown)
		default:
			panic(thrown)
		}
	}()
	calls()
	return nil
}

// Bytes copies a Uint8Array or an ArrayBuffer.
func Bytes(buffer app.Value) []byte {
	array := app.Window().Get("Uint8Array").New(buffer)
	data := make([]byte, array.Length())
	app.CopyBytesToGo(data, array)
	return data
}

// FromBytes copies data into a new Uint8Array.
func FromBytes(data []byte) app.Value {
	array := app.Window().Get("Uint8Array").New(len(data))
	app.CopyBytesToJS(array, data)
	return array
}

// Asset returns the URL of one of this version's files, such as "bot.js" or "art/icon.svg".
func Asset(name string) string { return app.Getenv("ASSETS") + name }

// Mailbox returns the absolute URL of the mailbox. It ends in "api/".
func Mailbox() string { return app.Getenv("MAILBOX") }

// NewID returns 16 random hex digits.
func NewID() string {
	var id [8]byte
	rand.Read(id[:])
	return hex.EncodeToString(id[:])
}
