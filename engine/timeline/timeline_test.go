package timeline

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

const second, noon = time.Second, 1000 * time.Hour

func TestTheTimeOfAReloadCounts(t *testing.T) {
	line := Resume([]Mark{{Instant(10 * second), noon}}, noon+5*second, 0)
	assert.Equal(t, Instant(16*second), line.Now(noon+6*second, second))
}

func TestAStepForwardCountsOnlyAsFarAsItWasSleep(t *testing.T) {
	line := Resume(nil, noon, 0)
	assert.Equal(t, Instant(second), line.Now(noon+61*second, second))
	assert.Equal(t, time.Minute, line.Unexplained())
	line.Settle(20 * second)
	assert.Equal(t, Instant(22*second), line.Now(noon+62*second, 2*second))
	assert.Zero(t, line.Unexplained())
	assert.Equal(t, 2*second, line.Monotonic(Instant(22*second)))
}

func TestAStepBackGivesNothingAndUndoingItCostsNothing(t *testing.T) {
	line := Resume(nil, noon, 0)
	assert.Equal(t, Instant(second), line.Now(noon+second-time.Hour, second))
	assert.Equal(t, Instant(2*second), line.Now(noon+2*second, 2*second))
	assert.Zero(t, line.Unexplained())
	line.Now(noon+time.Minute+3*second, 3*second)
	assert.Equal(t, time.Minute, line.Unexplained(), "the step back is undone only once")
}

func TestAStepBackIsRememberedOverAReload(t *testing.T) {
	marks := []Mark{{0, noon}, {Instant(10 * second), noon + 10*second - time.Hour}}
	undoneWhileClosed := Resume(marks, noon+15*second, 0)
	assert.Equal(t, Instant(15*second), undoneWhileClosed.Now(noon+15*second, 0))

	undoneLater := Resume(marks, noon+10*second-time.Hour, 0)
	assert.Equal(t, Instant(11*second), undoneLater.Now(noon+11*second, second))
	assert.Zero(t, undoneLater.Unexplained())
}

func TestARestartCountsAStepThatWasNeverExplained(t *testing.T) {
	line := Resume(nil, noon, 0)
	now := line.Now(noon+time.Minute, 0)
	restarted := Resume([]Mark{{now, line.Wall(now)}}, noon+time.Minute, 0)
	assert.Equal(t, Instant(time.Minute), restarted.Now(noon+time.Minute, 0))
}

func TestTimeStillCountsAfterTheClockIsSetBackForGood(t *testing.T) {
	marks := []Mark{{0, noon}, {Instant(10 * second), noon + 10*second - time.Hour}}
	wall := noon + 40*second - time.Hour
	line := Resume(marks, wall, 0)
	assert.Equal(t, Instant(40*second), line.Now(wall, 0))
	line.Now(wall+time.Minute, 0)
	assert.Equal(t, time.Minute, line.Unexplained())
}
