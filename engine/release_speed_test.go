//go:build unix

package engine_test

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// BenchmarkAgainstRelease runs testdata/speed as built from the latest release and from today's
// source, in turn, and compares the best processor time of each. `make bench-engine-release` builds both.
func BenchmarkAgainstRelease(b *testing.B) {
	folder := os.Getenv("SPEED")
	require.NotEmpty(b, folder, "run this through make bench-engine-release")
	for _, id := range []string{
		"sync", "guess", "guess4", "tfs", "tfs-xray", "tfs-interception", "tfs-xray-interception", "tfs-capture", "tfs-fighting",
		"synochess", "synochess-pychess", "chess",
	} {
		for _, work := range []string{"perft", "games"} {
			b.Run(id+"/"+work, func(b *testing.B) {
				best := [2]time.Duration{math.MaxInt64, math.MaxInt64}
				for b.Loop() {
					var counts [2][]byte
					for i, program := range []string{"release", "today"} {
						run := exec.Command(filepath.Join(folder, program), id, work)
						run.Env = append(os.Environ(), "GOMAXPROCS=1")
						var err error
						counts[i], err = run.Output()
						require.NoError(b, err)
						best[i] = min(best[i], run.ProcessState.UserTime()+run.ProcessState.SystemTime())
					}
					require.Equal(b, string(counts[0]), string(counts[1]), "the two did different work")
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(best[0].Seconds()*1000, "release-ms")
				b.ReportMetric(100*(best[1].Seconds()/best[0].Seconds()-1), "%slower")
			})
		}
	}
}
