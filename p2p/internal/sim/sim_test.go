package sim

import (
	"flag"
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"sealedmove/engine"
	"sealedmove/p2p/internal/record"
)

var (
	firstSeed   = flag.Uint64("first", 1, "the first seed")
	seedCount   = flag.Uint64("seeds", usualSeeds, "how many seeds to run")
	maxFailures = flag.Uint64("failures", 20, "stop after this many seeds have failed")
	tracing     = flag.Bool("story", false, "print all that happens")
)

const usualSeeds = 500

// game is one seed's run.
type game interface {
	fmt.Stringer
	tell(trace func(format string, args ...any))
	run() *violation
	features() []string
}

func gameOf(n seed) game {
	if n >= firstOverDays {
		return newSeason(n)
	}
	return newWorld(n)
}

func TestSeedsKeepEveryPromise(t *testing.T) {
	seen := runSeeds(t, seed(*firstSeed), *seedCount)
	if *seedCount >= usualSeeds && seed(*firstSeed) < otherArmies && !t.Failed() {
		assert.Subset(t, seen, wantedFeatures(tricks), "the seeds no longer reach all that they should")
	}
}

func TestGamesOverDaysKeepEveryPromise(t *testing.T) {
	seen := runSeeds(t, firstOverDays+seed(*firstSeed), *seedCount)
	if *seedCount >= usualSeeds && !t.Failed() {
		faults := []string{"fault: lost box", "fault: wrong clock", "fault: old copy", "fault: old copy on a lost box", "fault: more time"}
		assert.Subset(t, seen, append(wantedFeatures(tricksOverDays), faults...), "the seeds no longer reach all that they should")
	}
}

func TestOtherArmiesKeepEveryPromise(t *testing.T) {
	for _, first := range []seed{otherArmies, firstOverDays + otherArmies} {
		assert.Subset(t, runSeeds(t, first, usualSeeds/5), []string{"seats: 2", "seats: 4", "a seat is beaten"})
	}
}

// Each of these once broke a promise, by a race that the first seeds do not reach.
func TestRareRaces(t *testing.T) {
	for _, n := range []seed{7038379, 7060763, 1004001126} {
		assert.Nil(t, newWorld(n).run(), "seed %d", n)
	}
}

// So did each of these, over days.
func TestRareRacesOverDays(t *testing.T) {
	for _, n := range []seed{262, 1760, 2073, 3214, 3908, 5137, 7641, 8343, 10311, 14344, 14944, 15690, 18586, 39813} {
		assert.Nil(t, newSeason(firstOverDays+n).run(), "seed %d", firstOverDays+n)
	}
}

// runSeeds returns the features that the seeds went through.
func runSeeds(t *testing.T, first seed, count uint64) []string {
	defer debug.SetGCPercent(debug.SetGCPercent(2000)) // The heap is tiny, and collecting it was a fifth of the time.
	var next, failures atomic.Uint64
	var workers sync.WaitGroup
	var mu sync.Mutex
	seen := map[string]int{}
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < count && failures.Load() < *maxFailures; i = next.Add(1) - 1 {
				w := gameOf(first + seed(i))
				if *tracing {
					w.tell(func(format string, args ...any) { fmt.Printf(format+"\n", args...) })
				}
				if broken := w.run(); broken != nil {
					failures.Add(1)
					t.Errorf("seed %d (%s): %v", first+seed(i), w, broken)
				}
				mu.Lock()
				for _, feature := range w.features() {
					seen[feature]++
				}
				mu.Unlock()
			}
		})
	}
	workers.Wait()
	features := slices.Sorted(maps.Keys(seen))
	for _, feature := range features {
		t.Logf("%7d %s", seen[feature], feature)
	}
	return features
}

func wantedFeatures(tricks []trick) []string {
	wanted := []string{"seats: 2", "seats: 4"}
	for _, trick := range tricks {
		wanted = append(wanted, "trick: "+string(trick))
	}
	for standing := range record.Disputed + 1 {
		wanted = append(wanted, "standing: "+standing.String())
	}
	for _, reason := range []engine.Reason{engine.Resignation, engine.Agreement, engine.Timeout, engine.Abandonment, engine.Forfeit,
		engine.Checkmate, engine.KingLost} {
		wanted = append(wanted, "end: "+string(reason))
	}
	return wanted
}

// features say what a run went through, so that a test can tell that the seeds reach all of it.
func (w *world) features() []string {
	features := []string{fmt.Sprintf("seats: %d", len(w.seats))}
	for _, s := range w.seats {
		if !s.honest() {
			features = append(features, "trick: "+string(s.cheat.trick))
		}
	}
	if tabs, _ := w.present(); len(tabs) > 0 {
		r := tabs[0].node.Record
		features = append(features, "standing: "+r.Standing().String(), "end: "+string(r.Game().Outcome().Reason))
		features = append(features, beatenFeature(r.Game())...)
	}
	return features
}

func beatenFeature(game *engine.Game) []string {
	if slices.ContainsFunc(game.Steps(), func(step engine.Step) bool { return len(step.Beaten) > 0 }) {
		return []string{"a seat is beaten"}
	}
	return nil
}

func TestASeedAlwaysRunsTheSame(t *testing.T) {
	story := func() (lines []string) {
		w := newWorld(7)
		w.trace = func(format string, args ...any) {
			lines = append(lines, fmt.Sprint(w.now)+fmt.Sprintf(format, args...))
		}
		assert.Nil(t, w.run())
		return lines
	}
	first := story()
	assert.Greater(t, len(first), 20)
	assert.Equal(t, first, story())
}
