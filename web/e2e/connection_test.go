//go:build !js

package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"sealedmove/web/internal/browser"
)

// The details of a connection begin with one of these.
const (
	throughMailbox = "Moves go through this site's mailbox"
	throughTURN    = "Moves go through this site's relay"
)

// awaitDetails opens each player's connection details, waits until they give the route and the reason, and closes them.
func awaitDetails(route, why string, players ...*browser.Page) {
	for _, player := range players {
		player.PressOn("button.play-link")
		player.Wait(`probe.all(".play-connection").some(({ innerText }) => innerText.includes(%q) && innerText.includes(%q))`, route, why)
		player.Press("Close")
	}
}

func TestTheConnectionDetailsSayWhyAGameIsRelayed(t *testing.T) {
	t.Parallel()
	white, black := newPlayer(t), browser.New(t, browser.Options{Still: true, Screen: browser.Phone, Script: withoutWebRTC})
	startGame(white, black, serveSite(t), "minutes=30")
	awaitDetails(throughMailbox, "they hide their IP address, or their browser has no WebRTC", white)
	awaitLink("relayed", black)
	black.Shots("connection-label")

	black.Press("Game menu")
	black.Press("Connection")
	assert.Contains(t, black.Text(".play-detour"), "This browser has no WebRTC")
	black.Accessible()
	black.Shots("connection-details")
}

func TestLongTheConnectionDetailsListEachOfFourSeats(t *testing.T) {
	t.Parallel()
	red := browser.New(t, browser.Options{Still: true, Screen: browser.Phone})
	invite(red, serveSite(t), "game=guess4&minutes=")
	red.Press("1")
	red.Press("Fill the empty seats")
	awaitRound(1, red)
	red.Shots("connection-four-labels")
	red.PressOn("button.play-link")
	red.Wait(`probe.all(".play-connection").length == 3`)
	assert.Equal(t, "Blue: Computer 1", red.Text(".play-connection .play-name"))
	red.Shots("connection-four")
}
