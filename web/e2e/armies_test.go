//go:build !js

package e2e

import (
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/p2p"
	"sealedmove/web/internal/browser"
)

// lockInRound has a native seat play once it has reached a round.
func lockInRound(t *testing.T, peer *p2p.Peer, round int, move string) {
	t.Helper()
	require.Eventually(t, func() bool { return peer.View().Round == round }, time.Minute, 10*time.Millisecond)
	lockNatively(t, peer, move)
}

// Red's rook takes the last pawn of one seat after another. Blue, who is bare first, watches the rest.
func TestAGameOfFourIsPlayedOnlineToItsResult(t *testing.T) {
	t.Parallel()
	const start = "x,x,x,3,yK,4,x,x,x/x,x,x,8,x,x,x/x,x,x,1,yP,5,gP,x,x,x/14/14/4,bP,9/13,gK/bK,13/14/14/4,rR,9/" +
		"x,x,x,8,x,x,x/x,x,x,8,x,x,x/x,x,x,4,rK,3,x,x,x"
	site, red, blue := serveSite(t), newPlayer(t), browser.New(t, browser.Options{Screen: browser.Phone, Still: true})
	link := invite(red, site, "game=tfs-four&minutes=30&position="+url.QueryEscape(start))
	join(blue, link)
	red.WaitText("Waiting for 2 more")
	yellow := joinNatively(t, site, link, p2p.NewMemoryStore())
	red.WaitText("Waiting for 1 more")
	green := joinNatively(t, site, link, p2p.NewMemoryStore())

	awaitRound(1, red, blue)
	lockIn(red, "e4e9")
	lockIn(blue, "a7a8")
	lockInRound(t, yellow, 1, "g14h14")
	lockInRound(t, green, 1, "n8n7")
	awaitRound(2, red, blue)
	blue.WaitGone("[data-piece=bK]")
	blue.Shots("four-beaten")

	red.Move("e9", "e12")
	red.Press("Lock in")
	lockInRound(t, yellow, 2, "h14g14")
	lockInRound(t, green, 2, "n7n8")
	awaitRound(3, red, blue)
	red.Move("e12", "k12")
	red.Press("Lock in")
	lockInRound(t, green, 3, "n8n7")

	assertResult(t, "red", "bare-king", red, blue)
	blue.Shots("four-result")
	require.Eventually(t, func() bool { return green.View().Standing == p2p.Agreed }, time.Minute, 10*time.Millisecond)
	assert.Equal(t, []engine.Exit{{Seat: 2, Reason: engine.BareKing}}, green.View().Game.Steps()[1].Beaten)
	blue.Go("#/library")
	blue.WaitText("Four-player TFS Chess")
}

func TestADynastyGameIsPlayedOnlineToItsResult(t *testing.T) {
	t.Parallel()
	site, kingdom, dynasty := serveSite(t), newPlayer(t), browser.New(t, browser.Options{Screen: browser.Phone, Still: true})
	startGame(kingdom, dynasty, site, "game=sync-dynasty&minutes=30&position="+url.QueryEscape("8/K7/8/8/4P3/8/7k/8[ss]"))

	dynasty.Drag("[data-hand]", browser.Square("e5"))
	dynasty.Press("Lock in")
	kingdom.WaitFor("[data-player=black].sealed")
	assert.Zero(t, kingdom.Count("[data-at=e5]"), "the drop is secret")
	lockIn(kingdom, "e4e5")
	awaitRound(2, kingdom, dynasty)
	kingdom.WaitText("collided on e5")
	kingdom.WaitGone("[data-at=e5]")

	playRounds(kingdom, dynasty, 2, [2]string{"a7a6", "h2h1"})
	assertResult(t, "black", "campmate", kingdom, dynasty)
	dynasty.Shots("dynasty-result")
	dynasty.Press("Analyse")
	dynasty.WaitFor(".analysis-summary .row")
}
