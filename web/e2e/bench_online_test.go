//go:build !js

package e2e

import (
	"strings"
	"testing"

	"sealedmove/web/internal/browser"
)

// stopwatch is an Options.Script. It times in the page, on a clock that all tabs share, so the
// driver's polling is not counted. when(SELECTOR) notes the moment at which a match appears.
const stopwatch = `
	window.now = () => performance.timeOrigin + performance.now();
	addEventListener("click", (event) => { window.pressed = performance.timeOrigin + event.timeStamp }, true);
	window.when = (selector) => { window.seen = new Promise((done) => {
		const observer = new MutationObserver(() => {
			if (document.querySelector(selector)) {
				done(now());
				observer.disconnect();
			}
		});
		observer.observe(document, { subtree: true, childList: true, attributes: true });
	}) };`

// untilAllShow runs act, and returns the milliseconds from the moment that it names until the last
// player's page has a match of the selector.
func untilAllShow(players []*browser.Page, selector string, act func() float64) float64 {
	for _, player := range players {
		player.Run("when(%q)", selector)
	}
	began, last := act(), 0.0
	for _, player := range players {
		last = max(last, browser.Eval[float64](player, "seen"))
	}
	return last - began
}

// timedPress holds the button down for two frames, less than a finger does, and returns the moment of its release.
func timedPress(player *browser.Page, name string) float64 {
	at := player.Pressable(name)
	player.Down(at)
	player.Run("probe.painted()")
	player.Up(at)
	return browser.Eval[float64](player, "pressed")
}

// newRivals are two browsers with profiles on disk, so that every commit waits for a real write.
func newRivals(b *testing.B, script string) (white, black *browser.Page) {
	return browser.New(b, browser.Options{Profile: profileFolder(b), Script: stopwatch + script}),
		browser.New(b, browser.Options{Profile: profileFolder(b), Script: stopwatch + script})
}

// pawnRounds are eight quiet rounds of SyncChess.
func pawnRounds() (rounds [][2]string) {
	for file := range strings.SplitSeq("abcdefgh", "") {
		rounds = append(rounds, [2]string{file + "2" + file + "3", file + "7" + file + "6"})
	}
	return rounds
}

// timedRound has Black lock in last, and returns the time until both reveals have begun.
func timedRound(white, black *browser.Page, round int, moves [2]string) float64 {
	awaitRound(round, white, black)
	lockIn(white, moves[0])
	black.WaitFor("[data-player=white].sealed")
	black.Move(moves[1][:2], moves[1][2:])
	black.Run("probe.settled()")
	return untilAllShow([]*browser.Page{white, black}, boardAt(round+1), func() float64 { return timedPress(black, "Lock in") })
}

// BenchmarkOnlineGame plays whole games between two Chromiums, with the default terms and
// animations, and reports medians.
func BenchmarkOnlineGame(b *testing.B) {
	for _, link := range []struct{ name, script string }{{"direct", ""}, {"relayed", withoutWebRTC}} {
		b.Run(link.name, func(b *testing.B) {
			host, guest := newRivals(b, link.script)
			players := []*browser.Page{host, guest}
			var joins, reveals, perRound, whole, posted []float64
			for b.Loop() {
				site, mailbox := serveWatched(b)
				host.Open(site + "#/new/friend")
				host.Press("Create invite")
				address := host.Value("Invite link")
				// The host reads its own terms, and then waits for the friend. That wait is not counted.
				host.Until("the host to wait", func() bool { return mailbox.waits.Load() == 2 })
				mailbox.requests.Add(-1)
				guest.Open(address).WaitText("Join game")
				joins = append(joins, untilAllShow(players, ".play:has(.play-seat.thinking)", func() float64 { return timedPress(guest, "Join game") }))
				awaitLink(link.name, players...)
				started, white, black := mailbox.requests.Load(), host, guest
				if host.Attr("[data-seat]", "data-seat") == "black" {
					white, black = guest, host
				}
				for i, moves := range pawnRounds() {
					reveals = append(reveals, timedRound(white, black, i+1, moves))
				}
				perRound = append(perRound, float64(mailbox.requests.Load()-started)/float64(len(pawnRounds())))
				black.Press("Resign")
				black.Press("Yes")
				assertResult(b, "white", "resignation", players...)
				white.WaitText("Analyse")
				whole, posted = append(whole, float64(mailbox.requests.Load())), append(posted, float64(mailbox.posted.Load()))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(joins), "join-ms")
			b.ReportMetric(median(reveals), "reveal-ms")
			b.ReportMetric(median(perRound), "requests/round")
			b.ReportMetric(median(whole), "requests/game")
			b.ReportMetric(median(posted), "posted-B/game")
		})
	}
}

// BenchmarkOnlineCut silences the link just before both players lock in. It reports the median
// times from the cut until both have the round's result, and until both are direct again.
func BenchmarkOnlineCut(b *testing.B) {
	white, black := newRivals(b, cuttable)
	players := []*browser.Page{white, black}
	var played, direct []float64
	for b.Loop() {
		startGame(white, black, serveSite(b), "minutes=10")
		awaitLink("direct", players...)
		white.Move("e2", "e4")
		black.Move("e7", "e5")
		var cut float64
		played = append(played, untilAllShow(players, boardAt(2), func() float64 {
			cut = browser.Eval[float64](black, "(cutLinks(), now())")
			white.Press("Lock in")
			black.Press("Lock in")
			return cut
		}))
		awaitLink("direct", players...)
		direct = append(direct, browser.Eval[float64](black, "now()")-cut)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(played), "played-ms")
	b.ReportMetric(median(direct), "direct-ms")
}
