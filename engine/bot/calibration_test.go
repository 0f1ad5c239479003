package bot

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/engine/bot/internal/search"
	"sealedmove/engine/internal/core"
)

// tenth sums the forecasts that fell in one tenth of the range, and the results that followed.
type tenth struct{ count, expected, scored float64 }

// forecasts plays a game of the top level against itself, and returns White's expected score before each round, and its result.
func forecasts(b *testing.B, id string, seed uint64) (expected []float64, scored float64) {
	game := gameAt(b, id, "")
	if !game.Variant().Simultaneous() {
		game = randomGame(b, game.Variant(), seed, 2)
	}
	for !game.Outcome().Over() {
		job, err := newJob(game, 0, Options{Time: 2 * time.Millisecond, Seed: seed})
		require.NoError(b, err)
		result := job.Run(b.Context())
		var round engine.Round
		for seat := range game.Movers().All() {
			round[seat] = search.Draw(result.Mixes[seat], job.Rand)
		}
		expected = append(expected, float64(result.Scores[core.White]))
		_, err = game.Play(round)
		require.NoError(b, err)
	}
	return expected, float64(finished(game).Scores[core.White])
}

// BenchmarkCalibration compares expected scores with the results of self-play, by tenths of the expected
// score. Every position counts for both seats. It reports the worst tenth, and logs them all.
func BenchmarkCalibration(b *testing.B) {
	const games = 500
	for _, id := range []string{"sync", "guess", "tfs", "synochess-pychess"} {
		b.Run(id, func(b *testing.B) {
			var tenths [10]tenth
			for b.Loop() {
				for seed := range uint64(games) {
					forWhite, scored := forecasts(b, id, seed)
					for _, expected := range forWhite {
						for _, side := range [][2]float64{{expected, scored}, {1 - expected, 1 - scored}} {
							t := &tenths[min(9, int(10*side[0]))]
							t.count, t.expected, t.scored = t.count+1, t.expected+side[0], t.scored+side[1]
						}
					}
				}
			}
			worst := 0.0
			for _, t := range tenths[5:] { // the lower half is its mirror image
				b.Logf("%6.0f positions: expected %.1f%%, scored %.1f%%", t.count, 100*t.expected/t.count, 100*t.scored/t.count)
				worst = max(worst, 100*math.Abs(t.expected-t.scored)/t.count)
			}
			b.ReportMetric(worst, "points-off")
		})
	}
}
