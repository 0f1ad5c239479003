package e2e

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/engine/pgn"
	"sealedmove/p2p"
	"sealedmove/web/internal/browser"
)

// chromiumMemory returns the megabytes that the largest page of a profile's Chromium has in use, and all its processes together.
func chromiumMemory(profile string) (page, all float64) {
	processes, _ := filepath.Glob("/proc/[0-9]*")
	for _, process := range processes {
		command, _ := os.ReadFile(process + "/cmdline")
		if !bytes.Contains(command, []byte(profile)) {
			continue
		}
		rollup, _ := os.ReadFile(process + "/smaps_rollup")
		var kilobytes float64
		if _, share, found := bytes.Cut(rollup, []byte("\nPss:")); found {
			_, _ = fmt.Sscan(string(share), &kilobytes)
		}
		if all += kilobytes / 1000; bytes.Contains(command, []byte("--type=renderer")) {
			page = max(page, kilobytes/1000)
		}
	}
	return page, all
}

// reportPeak reports the page's peak during some work, and how far the whole browser grew.
func reportPeak(b *testing.B, name, profile string, work func()) {
	_, idle := chromiumMemory(profile)
	var pagePeak, allPeak float64
	working, done := context.WithCancel(b.Context())
	var sampling sync.WaitGroup
	sampling.Go(func() {
		for ; working.Err() == nil; time.Sleep(200 * time.Millisecond) {
			page, all := chromiumMemory(profile)
			pagePeak, allPeak = max(pagePeak, page), max(allPeak, all)
		}
	})
	start := time.Now()
	work()
	done()
	sampling.Wait()
	b.ReportMetric(time.Since(start).Seconds(), name+"-s")
	b.ReportMetric(pagePeak, name+"-page-MB")
	b.ReportMetric(allPeak-idle, name+"-browser-growth-MB")
}

// signedGame has two peers play 40 rounds, and returns the game as a backup has it.
func signedGame(b *testing.B, site string) (text string, record []byte) {
	game := sampleGame(b, engine.Variants()[0], 1, 40)
	host, err := p2p.Host(b.Context(), nativeConfig(site, p2p.NewMemoryStore()), p2p.Terms{Variant: game.Play.Variant()}, "Host")
	require.NoError(b, err)
	defer host.Close()
	peers := []*p2p.Peer{host, joinNatively(b, site, string(host.View().Invite), p2p.NewMemoryStore())}
	for n, step := range game.Play.Steps() {
		for seat, peer := range peers {
			require.Eventually(b, func() bool { return peer.View().Phase == p2p.Playing && len(peer.View().Game.Steps()) == n }, time.Minute, time.Millisecond)
			if move := step.Moves[seat]; move != engine.NoMove {
				require.NoError(b, peer.Lock(peer.View().Round, move))
			} else if seat == 1 {
				require.NoError(b, host.Resign())
			}
		}
	}
	require.Eventually(b, func() bool { return host.View().Standing == p2p.Agreed && host.View().Phase == p2p.Over }, time.Minute, time.Millisecond)
	record, err = host.Record()
	require.NoError(b, err)
	return pgn.New(host.View().Game).String(), record
}

// BenchmarkBackup imports a backup of 10,000 games of 40 rounds into an empty library and exports it
// again. SIGNED says how many of them have a signed record; the default is 500.
func BenchmarkBackup(b *testing.B) {
	const games = 10_000
	signed, err := strconv.Atoi(cmp.Or(os.Getenv("SIGNED"), "500"))
	require.NoError(b, err)
	site := serveSite(b)
	text, record := signedGame(b, site)
	backup := bytes.NewBufferString(`{"format":"sealedmove-library","version":1}` + "\n")
	for i := range games {
		game := struct {
			Version int    `json:"version"`
			ID      string `json:"id"`
			PGN     string `json:"pgn"`
			Record  []byte `json:"record,omitempty"`
		}{1, strconv.Itoa(i), text, record}
		if i >= signed {
			game.PGN, game.Record = sampleGame(b, engine.Variants()[0], uint64(i), 40).String(), nil
		}
		require.NoError(b, json.NewEncoder(backup).Encode(game))
	}
	for b.Loop() {
		profile := profileFolder(b)
		p := browser.New(b, browser.Options{Profile: profile}).Open(site + "#/library")
		waitCached(p)
		reportPeak(b, "import", profile, func() {
			importFile(p, "backup.jsonl", backup.Bytes(), "Importing")
			for p.Count("main progress") > 0 {
				time.Sleep(time.Second)
			}
			p.WaitText("Imported 10000 games.")
		})
		reportPeak(b, "export", profile, func() {
			file := exportFile(p, "Everything")
			require.Equal(b, games+1, bytes.Count(file, []byte("\n")))
			b.ReportMetric(float64(len(file))/1e6, "file-MB")
		})
		p.Close()
	}
	b.ReportMetric(0, "ns/op")
}
