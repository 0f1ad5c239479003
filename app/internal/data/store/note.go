package store

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/platform"
)

// Notes are short texts in localStorage. Unlike the rest of this package they do not block, so they
// can be read before the first paint and written by a page that is going away.

func localStorage() app.Value { return app.Window().Get("localStorage") }

// Note returns a note, or nil if there is none.
func Note(key string) []byte {
	if item := localStorage().Call("getItem", key); item.Truthy() {
		return []byte(item.String())
	}
	return nil
}

// SetNote writes a note, unless the browser is full or refuses.
func SetNote(key string, text []byte) {
	_ = platform.Try(func() { localStorage().Call("setItem", key, string(text)) })
}

// DeleteNote removes a note.
func DeleteNote(key string) { localStorage().Call("removeItem", key) }
