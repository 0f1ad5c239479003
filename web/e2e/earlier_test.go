//go:build earlier && unix

package e2e

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/functions/redistest"
	"sealedmove/p2p"
)

// earlierProgram is a program of the latest release, from the folder that `make test-earlier` names.
func earlierProgram(t *testing.T, name string) string {
	path := filepath.Join(os.Getenv("EARLIER"), name)
	require.FileExists(t, path)
	return path
}

// startSeat runs host or join. Its result is the last line that it prints.
func startSeat(t *testing.T, program string, args ...string) (printed *bufio.Reader, result func() string) {
	printed, lastWords := startProgram(t, program, append(args, "-bot", "1")...)
	return printed, func() string {
		words, _, _ := strings.Cut(lastWords(), " The bot played")
		return words
	}
}

func TestEarlierSeatsPlayWholeGamesAgainstTodays(t *testing.T) {
	earlier, today := earlierProgram(t, "sealedmove"), buildProgram(t, "cmd/sealedmove")
	todaysSite, earlierSite := serveSite(t), serve(t, startInstance(t, earlierProgram(t, "server"), redistest.Start(t).URL))
	for name, game := range map[string]struct {
		site, variant, relay string
		seats                []string
	}{
		"direct, the release hosts":         {todaysSite, "sync", "-relay=false", []string{earlier, today}},
		"relayed, today hosts":              {todaysSite, "chess", "-relay", []string{today, earlier}},
		"relayed by the release's mailbox":  {earlierSite, "tfs", "-relay", []string{today, earlier}},
		"direct, two of each at four seats": {todaysSite, "guess4", "-relay=false", []string{today, earlier, today, earlier}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			records := []string{filepath.Join(t.TempDir(), "host.json"), filepath.Join(t.TempDir(), "guest.json")}
			printed, hosts := startSeat(t, game.seats[0], "host", "-site", game.site, "-variant", game.variant, game.relay, "-record", records[0])
			link, err := printed.ReadString('\n')
			require.NoError(t, err)
			var guests []func() string
			for _, program := range game.seats[1:] {
				_, result := startSeat(t, program, "join", strings.TrimSpace(link), game.relay, "-record", records[1])
				guests = append(guests, result)
			}
			// A seat that stops waiting for the countersignatures says "proved" where another says "agreed".
			outcome := func(result string) string { return strings.Replace(result, "(proved)", "(agreed)", 1) }
			want := outcome(hosts())
			assert.Regexp(t, `^Result: .+ by .+ \(agreed\)\.$`, want)
			for _, result := range guests {
				assert.Equal(t, want, outcome(result()))
			}
			for _, program := range []string{earlier, today} {
				output, err := exec.Command(program, "replay", records[0]).CombinedOutput()
				assert.NoError(t, err, "%s", output)
			}
		})
	}
}

// The release knows no concession, so it must get the reveal and then a plain resignation.
func TestEarlierSeatWinsAgainstAResignationWithASealedMove(t *testing.T) {
	site := serveSite(t)
	variant, err := engine.VariantByID("sync")
	require.NoError(t, err)
	host, err := p2p.Host(t.Context(), nativeConfig(site, p2p.NewMemoryStore()), p2p.Terms{Variant: variant}, "Host")
	require.NoError(t, err)
	defer host.Close()
	_, lastWords := startProgram(t, earlierProgram(t, "sealedmove"), "join", site+"#/join/"+string(host.View().Invite), "-relay", "-bot", "8")
	lockNatively(t, host, "e2e3")
	require.NoError(t, host.OfferDraw()) // With its own offer standing, the seat concedes at once.
	require.NoError(t, host.Resign())
	require.Eventually(t, func() bool { return host.View().Phase == p2p.Over }, time.Minute, 10*time.Millisecond)
	assert.Contains(t, lastWords(), "black by resignation")
	assert.Equal(t, engine.Outcome{Winners: engine.SeatsOf(1), Reason: engine.Resignation}, host.View().Game.Outcome())
}

// The release posts nothing for watchers, so today's seat must post the messages of both.
func TestEarlierSeatIsShownToWatchersByTodays(t *testing.T) {
	site := serveSite(t)
	host, err := p2p.Host(t.Context(), nativeConfig(site, p2p.NewMemoryStore()), p2p.Terms{Variant: engine.Variants()[0]}, "Host")
	require.NoError(t, err)
	defer host.Close()
	_, lastWords := startProgram(t, earlierProgram(t, "sealedmove"), "join", site+"#/join/"+string(host.View().Invite), "-relay", "-bot", "1")
	lockNatively(t, host, "e2e3")
	require.NoError(t, host.InviteWatchers())
	watcher, err := p2p.Watch(t.Context(), nativeConfig(site, nil), host.View().WatchKey)
	require.NoError(t, err)
	defer watcher.Close()
	require.Eventually(t, func() bool { return watcher.View().Round == 2 }, time.Minute, 10*time.Millisecond)
	require.NoError(t, host.Resign())
	assert.Contains(t, lastWords(), "black by resignation")
	require.Eventually(t, func() bool { return watcher.View().Standing == p2p.Agreed }, time.Minute, 10*time.Millisecond)
	assert.Equal(t, host.View().Game.Position(), watcher.View().Game.Position())
}
