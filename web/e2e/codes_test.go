//go:build !js

package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"sealedmove/web/internal/browser"
)

func pasteCode(player *browser.Page, field, code string) {
	player.Fill(field, code)
	player.Press("Connect")
}

func startByCodes(white, black *browser.Page, site, terms string) {
	white.Open(site + "#/new/friend?seat=0&" + terms)
	white.Press("Connect by codes")
	pasteCode(white, "Your friend's reply", black.Open(white.Value("Code")).Value("Reply"))
	black.Press("Join game")
	awaitRound(1, white, black)
}

// bothOffer reloads both pages, and returns the code that each then makes.
func bothOffer(players ...*browser.Page) (codes []string) {
	for _, player := range players {
		player.Reload()
	}
	for _, player := range players {
		player.Press("Reconnect by codes")
		codes = append(codes, player.Value("Code"))
	}
	return codes
}

func TestLongCrossedCodesConnectWhetherPastedOrOpened(t *testing.T) {
	t.Parallel()
	white, black := newPlayer(t), newPlayer(t)
	startByCodes(white, black, serve(t, siteFiles()), "minutes=30")

	codes := bothOffer(white, black)
	assert.Equal(t, 2, white.Count(".online-clocks .dial"))
	white.Shots("online-reconnect")
	pasteCode(white, "Your friend's reply", codes[1])
	white.WaitText("Back to the board")
	white.WaitText("Send your reply")
	white.Shots("online-reply")
	white.Accessible()
	pasteCode(black, "Your friend's reply", codes[0])
	playRounds(white, black, 1, shortMate[0])
	awaitRound(2, white, black)

	// White opens the link in the game's tab, and Black in a new one.
	codes = bothOffer(white, black)
	white.Run("location.href = %q", codes[1])
	courier := black.NewTab().Open(codes[0])
	courier.WaitText("Go back to your game's tab")
	courier.Close()
	playRounds(white, black, 2, shortMate[1])
	assertResult(t, "white", "checkmate", white, black)

	for _, player := range []*browser.Page{white, black} {
		player.Reload()
		player.Press("Rematch")
		player.Press("Reconnect by codes")
	}
	replaced := white.Value("Code")
	pasteCode(black, "Your friend's reply", replaced)
	stale := black.Value("Reply")
	white.Press("Make a new code")
	white.Until("a new code", func() bool { return white.Value("Code") != replaced })
	pasteCode(white, "Your friend's reply", stale)
	white.WaitText("it answers an earlier code")
	pasteCode(black, "Your friend's code", white.Value("Code"))
	black.Until("a new reply", func() bool { return black.Value("Reply") != stale })
	pasteCode(white, "Your friend's reply", black.Value("Reply"))
	awaitRound(1, white, black)
}

func TestLongTwoClaimsOfOneGameBecomeADisputeWithNoWinner(t *testing.T) {
	t.Parallel()
	white, black := newPlayer(t), newPlayer(t)
	startByCodes(white, black, serve(t, siteFiles()), shortGrace)
	white.Reload()
	for _, player := range []*browser.Page{white, black} {
		player.Press("Claim the game")
		player.WaitText("Result claimed")
	}
	white.Shots("online-claimed-by-codes")
	library := white.NewTab().Open(browser.Eval[string](white, `location.href.replace(/#.*/, "#/library")`))
	library.WaitText("Claimed, not proved: White wins by abandonment.")
	library.Close()

	white.Press("Reconnect by codes")
	black.Press("Reconnect by codes")
	pasteCode(black, "Your friend's reply", white.Value("Code"))
	pasteCode(white, "Your friend's reply", black.Value("Reply"))
	const accounts = "Black says that White stopped answering. White says that Black stopped answering."
	for _, player := range []*browser.Page{white, black} {
		player.WaitText("Nobody wins. " + accounts)
	}
	white.Shots("online-disputed")
	white.Press("Analyse")
	white.WaitText("Disputed, so nobody wins. " + accounts)
	white.Shots("analysis-disputed")
	assert.Contains(t, string(white.Download("Download PGN")), `[Result "*"]`)
	white.Go("#/library")
	white.WaitText("Disputed, so nobody wins. " + accounts)
	white.Shots("library-disputed")
}

func TestAReplyThatTheBrowserGaveUpOnAsksForANewCode(t *testing.T) {
	t.Parallel()
	white, black := newPlayer(t), browser.New(t, browser.Options{Still: true, Script: `
		const state = Object.getOwnPropertyDescriptor(RTCPeerConnection.prototype, "iceConnectionState").get;
		Object.defineProperty(RTCPeerConnection.prototype, "iceConnectionState", { get() { return window.givenUp ? "failed" : state.call(this) } });`})
	white.Open(serve(t, siteFiles()) + "#/new/friend?seat=0&minutes=")
	white.Press("Connect by codes")
	first := white.Value("Code")
	lapsed := black.Open(first).Value("Reply")
	black.Run("window.givenUp = true")
	black.WaitText("This reply has lapsed")
	black.Run("window.givenUp = false")

	white.Press("Make a new code")
	white.Until("a new code", func() bool { return white.Value("Code") != first })
	pasteCode(black, "Your friend's code", white.Value("Code"))
	black.Until("a new reply", func() bool { return black.Value("Reply") != lapsed })
	white.Run("location.href = %q", black.Value("Reply")) // The link opens in the tab that waits for it.
	black.Press("Join game")
	awaitRound(1, white, black)
}
