//go:build !js

package e2e

import (
	"testing"
	"time"

	"sealedmove/web/internal/browser"
)

// BenchmarkLobbyAccept reports the median time from Accept until the later of two Chromiums has a playable board.
func BenchmarkLobbyAccept(b *testing.B) {
	host, guest := newRivals(b, "")
	var starts []float64
	for b.Loop() {
		site := serveSite(b)
		seek(host.Open(site + "#/lobby"))
		guest.Open(site + "#/lobby").WaitFor(offerRows)
		starts = append(starts, untilAllShow([]*browser.Page{host, guest}, ".play:has(.play-seat.thinking)", func() float64 { return timedPress(guest, "Accept") }))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(starts), "accept-ms")
}

// BenchmarkIdleLobby counts the requests that reach the mailbox from one page, while nobody comes or goes.
func BenchmarkIdleLobby(b *testing.B) {
	// The span is a whole number of the 25 s that a request waits, and begins between two.
	const settling, span = 5 * time.Second, 100 * time.Second
	for b.Loop() {
		lookers, looking := serveWatched(b)
		seekers, seeking := serveWatched(b)
		newPlayer(b).Open(lookers + "#/lobby").WaitText("Nobody is looking")
		seek(newPlayer(b).Open(seekers + "#/lobby"))
		time.Sleep(settling)
		looking.requests.Store(0)
		seeking.requests.Store(0)
		time.Sleep(span)
		b.ReportMetric(float64(looking.requests.Load())/span.Minutes(), "looking-requests/min")
		b.ReportMetric(float64(seeking.requests.Load())/span.Minutes(), "seeking-requests/min")
	}
	b.ReportMetric(0, "ns/op")
}
