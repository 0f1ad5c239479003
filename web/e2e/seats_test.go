//go:build !js

package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/p2p"
	"sealedmove/web/internal/browser"
)

// shortGrace is a clock that has the shortest grace, 20 s, and does not start to run in a test.
const shortGrace = "method=3&minutes=1&seconds=3600"

func TestAGameIsClaimedFromAPlayerWhoWithholdsAReveal(t *testing.T) {
	t.Parallel()
	site := serveSite(t)
	white := newPlayer(t)
	black := joinNatively(t, site, invite(white, site, shortGrace), p2p.NewMemoryStore())
	awaitRound(1, white)
	lockNatively(t, black, "e7e5")
	white.WaitFor("[data-player=black].sealed")
	black.Close()
	lockIn(white, "e2e4")

	white.WaitText("You may claim the game in")
	white.Shots("online-countdown")
	white.WaitText("You may wait, or claim")
	white.Shots("online-claim")
	white.Press("Claim the game")
	assertResult(t, "white", "abandonment", white)
	white.WaitText("Result claimed")
	white.Shots("online-claimed")
}

func TestLongFourProfilesFinishAGameThatItsHostLeaves(t *testing.T) {
	t.Parallel()
	red, blue, yellow, green := newPlayer(t), newPlayer(t), newPlayer(t), newPlayer(t)
	link := invite(red, serveSite(t), "game=guess4&"+shortGrace)
	for _, guest := range []*browser.Page{blue, yellow, green} {
		join(guest, link)
		guest.WaitFor(".list, .play")
	}
	seal := func(player *browser.Page, from, to string) {
		player.Move(from, to)
		player.Press("Lock in")
	}
	awaitRound(1, red, blue, yellow, green)
	seal(red, "h2", "h3")
	seal(blue, "b7", "c7")
	seal(yellow, "g13", "g12")
	seal(green, "m8", "l8")
	awaitRound(2, red, blue, yellow, green)

	red.Close()
	seal(blue, "b8", "c8")
	seal(yellow, "h13", "h12")
	seal(green, "m7", "l7")
	blue.WaitText("Red is not answering")
	blue.Shots("online-four-absent")
	blue.Press("Play on without them")
	awaitRound(3, blue, yellow, green)
	green.WaitFor("[data-player=red].out")

	// Yellow resigns, and watches the rest.
	yellow.Press("Resign")
	yellow.Press("Yes")
	seal(blue, "c7", "d7")
	seal(green, "l8", "k8")
	awaitRound(4, blue, yellow, green)
	yellow.WaitText("You are out, and can watch")
	yellow.Shots("online-four-out")
	green.Press("Resign")
	green.Press("Yes")
	assertResult(t, "blue", "resignation", blue, yellow, green)

	verified, err := p2p.Verify(yellow.Download("Save record"))
	require.NoError(t, err)
	assert.Len(t, verified.Game.Steps(), 4)
}

func TestLongComputersFillAFourSeatLobbyAndComeBackAfterAReload(t *testing.T) {
	t.Parallel()
	red, blue := newPlayer(t), newPlayer(t)
	join(blue, invite(red, serveSite(t), "game=guess4&minutes="))
	red.WaitText("Waiting for 2 more players")
	red.Shots("online-lobby")
	red.Accessible()
	red.Press("1")
	red.Press("Fill the empty seats")

	for round, moves := range [][4]string{{"h2", "h3", "b7", "c7"}, {"g2", "g3", "b8", "c8"}} {
		awaitRound(round+1, red, blue)
		if round == 1 {
			red.Reload()
			awaitRound(2, red)
		}
		red.Move(moves[0], moves[1])
		red.Press("Lock in")
		blue.Move(moves[2], moves[3])
		blue.Press("Lock in")
	}
	awaitRound(3, red, blue)
	blue.Shots("online-four")
}
