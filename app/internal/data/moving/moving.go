// Package moving takes a player from one device to another: all that the store holds, and the settings.
//
// Two devices that play one seat would sign two moves for one round, which convicts the player. So
// the first device closes its store before anything leaves it, and only one device takes a move:
//
//	first device                  mailbox                  second device
//	Leave closes the store
//	Send    ── parts, "offered" ──▶       ◀── Fetch reads the parts; the player agrees
//	                                      ◀── "claimed"; Take goes on if no claim or withdrawal came before
//	Follow  ◀── "arrived" ──              ◀── Start, after the reload
//
// A file takes the place of the parts. Every step can be repeated. The functions block as the store
// does, and docs/moving.md describes the forms.
package moving

import (
	"context"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/store"
)

// Start finds out where this device stands, and has the page reloaded whenever that changes. It
// must return before anything else uses the store.
func Start() {
	store.Open()
	store.WhenOutdated(func() { app.Window().Get("location").Call("reload") })
	if arrived := settleIn(); arrived != "" {
		go Here().tellArrival(context.Background(), arrived)
	}
}

// Left reports whether the player has begun to move from this device. It does not block.
func Left() bool { return store.Closed() }

// Possible reports whether this browser stores anything. If not, it can neither give nor take a move.
func Possible() bool { return store.Durable() }

// Mailbox is the URL of the mailbox through which two devices settle a move.
type Mailbox string

// Here returns the site's mailbox.
func Here() Mailbox { return Mailbox(platform.Mailbox()) }
