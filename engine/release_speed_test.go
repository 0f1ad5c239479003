//go:build linux

package engine_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// BenchmarkAgainstRelease runs testdata/speed as built from the latest release and from today's
// source, and reports the median ratio of their times. `make bench-engine-release` builds both.
func BenchmarkAgainstRelease(b *testing.B) {
	folder := os.Getenv("SPEED")
	require.NotEmpty(b, folder, "run this through make bench-engine-release")
	for _, id := range []string{
		"sync", "guess", "guess4", "tfs", "tfs-xray", "tfs-interception", "tfs-xray-interception", "tfs-capture", "tfs-fighting",
		"synochess", "synochess-pychess", "chess",
	} {
		for _, work := range []string{"perft", "games"} {
			b.Run(id+"/"+work, func(b *testing.B) {
				var ratios []float64
				for b.Loop() {
					ratios = append(ratios, todayOverRelease(b, folder, id, work))
				}
				slices.Sort(ratios)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(100*(ratios[len(ratios)/2]-1), "%slower")
			})
		}
	}
}

// todayOverRelease returns the ratio of the two programs' processor times. They run at once on one core,
// because the speed of a virtual core can halve from one second to the next, and then it does so for both.
func todayOverRelease(b *testing.B, folder, id, work string) float64 {
	var runs [2]*exec.Cmd
	var counts [2]strings.Builder
	for i, program := range []string{"release", "today"} {
		runs[i] = exec.Command("taskset", "--cpu-list", "0", filepath.Join(folder, program), id, work)
		runs[i].Stdout = &counts[i]
		require.NoError(b, runs[i].Start())
	}
	var seconds [2]float64
	for i, run := range runs {
		require.NoError(b, run.Wait())
		seconds[i] = (run.ProcessState.UserTime() + run.ProcessState.SystemTime()).Seconds()
	}
	require.Equal(b, counts[0].String(), counts[1].String(), "the two did different work")
	return seconds[1] / seconds[0]
}
