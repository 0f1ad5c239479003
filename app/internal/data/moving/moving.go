// Package moving takes a player from one device to another.
package moving

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/store"
)

// Start finds out where this device stands, and has the page reloaded whenever that changes. It
// must return before anything else uses the store.
func Start() {
	store.Open()
	store.WhenOutdated(func() { app.Window().Get("location").Call("reload") })
}

// Left reports whether the player has begun to move from this device. It does not block.
func Left() bool { return store.Closed() }
