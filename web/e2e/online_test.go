//go:build !js

package e2e

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"rsc.io/qr"

	"sealedmove/p2p"
	"sealedmove/web/internal/browser"
)

func TestTwoProfilesPlayAWholeGameWithTheMailboxStopped(t *testing.T) {
	t.Parallel()
	routes := http.NewServeMux()
	routes.Handle("/", siteFiles())
	routes.Handle("/api/", newMailbox(t))
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	white := browser.New(t, browser.Options{Still: true, Profile: profileFolder(t)}).Open(server.URL)
	black := browser.New(t, browser.Options{Still: true, Profile: profileFolder(t), Screen: browser.Phone})

	white.Press("Play a friend")
	white.Press("White")
	white.Press("30 min")
	white.Fill("Your name", "Host")
	white.Press("Create invite")
	link := white.Value("Invite link")
	white.Shots("online-invite")
	white.Accessible()
	black.Open(link).WaitText("Host invites you to play")
	for _, term := range []string{"SyncChess", "30 min", "Black"} {
		assert.Contains(t, black.Text(".online-terms"), term)
	}
	black.Shots("online-terms")
	black.Accessible()
	black.Press("Join game")
	awaitLink("direct", white, black)
	assert.Equal(t, "black", black.Attr("[data-seat]", "data-seat"))
	require.NoError(t, server.Listener.Close())
	server.CloseClientConnections()

	awaitRound(1, white, black)
	white.Drag(browser.Square("e2"), browser.Square("e4"))
	white.Press("Lock in")
	black.WaitFor(".play-seat.sealed")
	lockIn(black, "d7d5")
	playRounds(white, black, 2, [][2]string{
		{"g1f3", "g8f6"}, {"e4d5", "d5e4"}, {"f1e2", "c7c6"}, {"e1g1", "h7h6"}, {"d5c6", "a7a6"}, {"f3e5", "e7e5"},
	}...)
	awaitRound(8, white)
	white.Shots("online-table")
	playRounds(white, black, 8, [][2]string{{"c6b7", "a6a5"}, {"e2h5", "f6g8"}, {"d1f3", "b8d7"}, {"b7a8q", "a5a4"}, {"f3f7", "c8b7"}}...)

	assertResult(t, "white", "checkmate", white, black)
	for _, player := range []*browser.Page{white, black} {
		for _, shown := range []string{"swerve", "collision", "O-O", "a8=Q"} {
			assert.Contains(t, browser.Eval[string](player, "document.querySelector('.play-moves').textContent"), shown)
		}
	}
	verified, err := p2p.Verify(white.Download("Save record"))
	require.NoError(t, err)
	assert.Len(t, verified.Game.Steps(), 12)

	white.Press("Rematch")
	black.WaitText("White wants a rematch")
	black.Shots("online-result")
	black.Press("Accept rematch")
	awaitRound(1, white, black)
	assert.Equal(t, "white", black.Attr("[data-seat]", "data-seat"))
	playRounds(black, white, 1, shortMate[0])
	awaitRound(2, white, black)

	white.Go("#/library")
	white.WaitText("Host")
}

func TestAnOnlineGameEndsOnTime(t *testing.T) {
	t.Parallel()
	white, black := newPlayer(t), newPlayer(t)
	// On the regular clock Black's two seconds start only when White locks in, however late that is.
	startGame(white, black, serveSite(t), "method=2&minutes=0.035")
	lockIn(white, "e2e4")
	assertResult(t, "white", "timeout", white, black)
	white.WaitText("You win")
	black.WaitText("You lose")
}

func TestChatDrawAndResignationWithAHiddenAddress(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror="throw 1">`
	white := newPlayer(t)
	black := browser.New(t, browser.Options{Still: true, Screen: browser.Phone, Script: `
		window.gathered = 0;
		const describe = RTCPeerConnection.prototype.setLocalDescription;
		RTCPeerConnection.prototype.setLocalDescription = function (...args) { gathered++; return describe.apply(this, args) };`})
	black.Open(invite(white, serveSite(t), "minutes="))
	black.Fill("Your name", "<b>{Guest}</b>")
	black.Press("Hide my IP address")
	black.Press("Join game")
	awaitLink("relayed", white, black)

	white.Fill("Chat message", markup)
	white.Press("Send")
	black.WaitFor("[data-unread]")
	black.Press("Chat")
	black.WaitText(markup)
	black.Fill("Chat message", "Good luck")
	black.Press("Send")
	white.WaitText("<b>{Guest}</b> Good luck")
	black.Shots("online-chat")
	black.Accessible()
	black.Press("Mute chat")
	black.Wait("!document.body.innerText.includes(%q)", markup)
	black.Press("Close Chat")

	awaitRound(1, white, black)
	white.Press("Offer a draw")
	white.Press("Yes")
	black.Press("Accept draw")
	assertResult(t, "draw", "agreement", white, black)

	black.Press("Rematch")
	white.Press("Accept rematch")
	awaitRound(1, white, black)
	white.Press("Resign")
	white.Press("Yes")
	assertResult(t, "white", "resignation", white, black)
	assert.Zero(t, browser.Eval[int](black, "gathered"), "a player who hides their address makes no WebRTC offer or answer")
}

func TestAnInviteThatCannotBeUsedSaysWhyAndWhatToDo(t *testing.T) {
	t.Parallel()
	site, mailbox := serveWatched(t)
	host, guest, late := newPlayer(t), newPlayer(t), newPlayer(t)

	mailbox.stopped.Store(true)
	host.Open(site + "#/new/friend")
	host.Press("Create invite")
	host.WaitText("The mailbox cannot be reached")
	mailbox.stopped.Store(false)
	host.Press("Create invite")
	link := host.Value("Invite link")

	late.Open(link[:len(link)-5]).WaitText("This invite link is broken")
	late.Shots("online-broken")
	late.Go("#/join/" + strings.Repeat("A", 22))
	late.WaitText("This invite has expired")
	late.Go("#/game/unknown")
	late.WaitText("This game is not on this device")

	mailbox.stopped.Store(true)
	guest.Open(link).WaitText("The mailbox cannot be reached")
	mailbox.stopped.Store(false)
	guest.Press("Try again")
	guest.Press("Join game")
	awaitRound(1, host, guest)

	late.Go(link[len(site):])
	late.WaitText("This game is full")
	late.Press("Start your own game")
	late.WaitText("Create invite")
}

func TestAnInviteTravelsByCopyShareSheetAndQRCode(t *testing.T) {
	t.Parallel()
	host := browser.New(t, browser.Options{Still: true, Screen: browser.Phone, Script: `
		navigator.share = async ({ url }) => { window.shared = url };
		addEventListener("copy", () => { window.copied = document.activeElement.value ?? String(getSelection()) });
		navigator.clipboard.writeText = async (text) => { window.copied = text };`})
	link := invite(host, serveSite(t), "")
	host.Shots("online-share")
	host.Press("Copy")
	host.Wait("window.copied === %q", link)
	host.Press("Share")
	host.Wait("window.shared === %q", link)

	code, err := qr.Encode(link, qr.L)
	require.NoError(t, err)
	drawn := browser.Eval[[][]bool](host, `(() => {
		const drawing = document.querySelector(".online-qr"), places = [...Array(drawing.viewBox.baseVal.width).keys()];
		return places.map((y) => places.map((x) => drawing.firstChild.isPointInFill(new DOMPoint(x + 0.5, y + 0.5))));
	})()`)
	const margin = 4
	require.Len(t, drawn, code.Size+2*margin)
	for y, row := range drawn {
		for x, dark := range row {
			require.Equal(t, code.Black(x-margin, y-margin), dark, "module %d, %d", x, y)
		}
	}

	host.Press("Cancel this game")
	host.Press("Yes")
	host.WaitText("Play the computer")
	host.WaitGone(`a[href^="#/game/"]`)
}
