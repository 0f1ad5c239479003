package sim

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// bug is an edit of the real source that breaks one promise.
type bug struct {
	promise      promise
	name         string
	file         string
	right, wrong string
}

var bugs = []bug{
	{secret, "a seat reveals before the echoes agree", "match/react.go",
		" || state.NeedsEcho() && !state.Echoed(view) {", " {"},
	{binding, "a reveal need not open its commit", "record/act.go",
		"commit.Kind == wire.Commit && commit.Seal == s.Seal(", "commit.Kind == wire.Commit || commit.Seal == s.Seal("},
	{agreed, "a round keeps the first resolution that arrives", "record/record.go",
		"from := min(int(r.stale), len(r.rounds)) - 1", "from := len(r.rounds) - 1"},
	{live, "a withheld reveal starts no countdown", "match/claim.go",
		"deadline{seat, ground, since.Add(patience), since.Add(grace)}", "deadline{seat, ground, since.Add(patience), Never}"},
	{durable, "a restart forgets the sealed move", "node/node.go",
		"match.Changes{Away: entry.Away, Sealed: entry.Sealed,", "match.Changes{Away: entry.Away,"},
	{final, "a claim overturns an end that is not countersigned", "record/contest.go",
		"end := state.provedEnd(options); end != nil", "end := state.provedEnd(nil); end != nil"},
}

var bugsOverDays = []bug{
	{durable, "an old copy on a lost box does not wait for the others", "match/days.go", "if !m.Withheld() || m.InDoubt() {", "if !m.Withheld() {"},
}

// TestAPlantedBugIsCaught compiles each bug into the simulation by an overlay, so the files on disk stay as they are.
func TestAPlantedBugIsCaught(t *testing.T) {
	plant(t, "SeedsKeepEveryPromise", bugs)
	plant(t, "GamesOverDaysKeepEveryPromise", bugsOverDays)
}

func plant(t *testing.T, simulation string, bugs []bug) {
	for _, b := range bugs {
		t.Run(b.name, func(t *testing.T) {
			path, err := filepath.Abs(filepath.Join("..", b.file))
			require.NoError(t, err)
			source, err := os.ReadFile(path)
			require.NoError(t, err)
			require.Equal(t, 1, strings.Count(string(source), b.right), "the place of the bug has changed")

			dir := t.TempDir()
			broken, overlay := filepath.Join(dir, "broken.go"), filepath.Join(dir, "overlay.json")
			require.NoError(t, os.WriteFile(broken, []byte(strings.Replace(string(source), b.right, b.wrong, 1)), 0o600))
			replace, err := json.Marshal(map[string]map[string]string{"Replace": {path: broken}})
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(overlay, replace, 0o600))

			output, err := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-overlay", overlay,
				"-run", simulation, ".", "-failures", "1").CombinedOutput()
			require.Error(t, err, "no seed notices that %s", b.name)
			require.Contains(t, string(output), fmt.Sprintf("promise %q broken", b.promise), b.name)
			t.Logf("%s:\n%s", b.name, output)
		})
	}
}
