//go:build !js

package e2e

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/p2p"
	"sealedmove/web/internal/browser"
)

// inviteAgain is invite in a running app, whose other games must stay connected.
func inviteAgain(host *browser.Page, terms string) string {
	host.Go("#/new/friend?seat=0&" + terms)
	host.Press("Create invite")
	return host.Value("Invite link")
}

func joinAs(guest *browser.Page, link, name string) {
	guest.Open(link).Fill("Your name", name)
	guest.Press("Join game")
}

func TestLongOneProfilePlaysTwoOnlineGamesAtOnce(t *testing.T) {
	t.Parallel()
	site := serveSite(t)
	host, ann, ben := browser.New(t, browser.Options{Screen: browser.SmallPhone, Still: true}), newPlayer(t), newPlayer(t)
	joinAs(ann, invite(host, site, "minutes=30"), "Ann")
	awaitRound(1, host, ann)
	lockIn(host, shortMate[0][0])

	// The first game goes on behind the second invite, whose friend joins while the host is back at the first.
	second := inviteAgain(host, "minutes=30")
	lockIn(ann, shortMate[0][1])
	awaitRound(2, ann)
	host.WaitText("Your move against Ann")
	host.Shots("calls-lobby")
	host.Press("Your move against Ann")
	awaitRound(2, host)
	joinAs(ben, second, "Ben")
	host.WaitText("Your game with Ben has begun")
	host.Shots("calls-game")
	host.Accessible()
	lockIn(host, shortMate[1][0])
	host.Press("Your game with Ben")
	playRounds(host, ben, 1, shortMate[0])
	awaitRound(2, host, ben)

	lockIn(ann, shortMate[1][1])
	assertResult(t, "white", "checkmate", ann)
	host.WaitText("Your game with Ann has ended")
	host.Go("#/")
	ben.Press("Offer a draw")
	ben.Press("Yes")
	host.WaitText("Draw offered")
	host.Shots("calls-home")
	host.Press("A draw is offered in your game with Ben")
	host.Press("Accept draw")
	assertResult(t, "draw", "agreement", host, ben)
	host.Go("#/library")
	host.WaitText("2 games")
}

func TestLongARematchFindsAPlayerWhoHasGoneToAnalyse(t *testing.T) {
	t.Parallel()
	site := serveSite(t)
	white, black := newPlayer(t), newPlayer(t)
	link := invite(white, site, "minutes=")
	join(black, link)
	playRounds(white, black, 1, shortMate...)
	black.Press("Analyse")
	white.Press("Rematch")
	white.WaitText("Rematch offered")
	white.Press("Analyse")
	waitStored(white, "unfinished/", "Rematch offered")
	white.Reload()

	black.Press("A rematch is offered")
	black.Press("Accept rematch")
	awaitRound(1, white, black)
	white.Press("Resign")
	white.Press("Yes")
	assertResult(t, "white", "resignation", white, black)

	// Neither the game's own address nor its invite brings a deleted game back.
	address := browser.Eval[string](white, "location.hash")
	white.Go("#/library")
	white.WaitText("2 games")
	white.Press("Delete all")
	white.WaitText("Delete 2 games?")
	white.Press("Delete all")
	white.WaitText("No games yet")
	white.Go(address)
	white.WaitText("This game is not on this device")
	white.Go(link[len(site):])
	white.WaitText("This game is full")
	for _, entry := range storedEntries(white) {
		assert.Regexp(t, "^(identity$|friends/)", entry.Key, "only the people are left")
	}
}

func TestLongThirtyInvitesStayConnectedAndDoNotStarveARelayedGame(t *testing.T) {
	t.Parallel()
	site := serveSite(t)
	host := browser.New(t, browser.Options{Screen: browser.Window, Still: true, Script: withoutWebRTC}).Open(site)
	var links []string
	for range 30 {
		links = append(links, inviteAgain(host, "minutes="))
	}
	host.Go("#/")
	host.WaitText("Show all 30")
	host.Reload()

	// The host has opened none of them since, and the oldest is connected last.
	guest := joinNatively(t, site, links[0], p2p.NewMemoryStore())
	for i, moves := range shortMate {
		awaitRound(i+1, host)
		lockIn(host, moves[0])
		require.Eventually(t, func() bool { return guest.View().Seats[0].Sealed && len(guest.View().Game.Steps()) == i }, time.Minute, 10*time.Millisecond)
		lockNatively(t, guest, moves[1])
	}
	assertResult(t, "white", "checkmate", host)
}

func TestLongASecondTabLeavesAGameAloneUntilTheFirstHasGone(t *testing.T) {
	t.Parallel()
	site := serveSite(t)
	second, black := newPlayer(t), newPlayer(t)
	white := second.NewTab() // Closing a profile's first tab would close them all.
	startGame(white, black, site, "minutes=")
	second.Open(site + "#/settings")
	second.WaitText("Your move against Black")
	browser.Call(white, page.BringToFront, cdp.Empty{})
	lockIn(white, shortMate[0][0])
	second.WaitGone(".calls-bar")

	white.Close()
	lockIn(black, shortMate[0][1])
	awaitRound(2, black)
	second.Press("Your move against Black")
	awaitRound(2, second)
}
