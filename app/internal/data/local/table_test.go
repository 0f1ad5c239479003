package local

import (
	"context"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/table"
	"sealedmove/engine"
)

const (
	white, black engine.Seat = 0, 1
	patience                 = 30 * time.Second
)

// room is a world whose time moves only when a test says so, and whose bot
// answers only when it is told a move.
type room struct {
	*testing.T
	*Table
	answers chan string

	mu     sync.Mutex
	now    time.Time
	alarms map[*func()]time.Time
}

func (r *room) world() world {
	return world{
		onPage: func(at time.Time) time.Time { return at },
		slept:  func() bool { return false },
		now: func() time.Time {
			r.mu.Lock()
			defer r.mu.Unlock()
			return r.now
		},
		after: func(delay time.Duration, wake func()) func() bool {
			r.mu.Lock()
			defer r.mu.Unlock()
			r.alarms[&wake] = r.now.Add(delay)
			return func() bool {
				r.mu.Lock()
				defer r.mu.Unlock()
				delete(r.alarms, &wake)
				return true
			}
		},
		suggest: func(ctx context.Context, _ *engine.Game, _ engine.Seat, _ table.Level, _ time.Duration) (engine.Move, error) {
			select {
			case answer := <-r.answers:
				return engine.ParseMove(answer)
			case <-ctx.Done():
				return engine.NoMove, ctx.Err()
			}
		},
	}
}

func sit(t *testing.T, game, clock string, levels ...table.Level) *room {
	variant, err := engine.VariantByID(game)
	require.NoError(t, err)
	lineup := Lineup{Start: variant.Start()}
	lineup.Control, err = engine.ParseTimeControl(clock)
	require.NoError(t, err)
	copy(lineup.Levels[:], levels)
	r := &room{T: t, answers: make(chan string), now: time.Unix(1e9, 0), alarms: map[*func()]time.Time{}}
	r.Table = newTable(table.ID(platform.NewID()), lineup, r.world())
	r.Table.Run()
	t.Cleanup(r.Pause)
	return r
}

// skip moves the time on with no timer firing, as in a frozen tab.
func (r *room) skip(seconds int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.now = r.now.Add(time.Duration(seconds) * time.Second)
}

func (r *room) pass(seconds int) {
	r.skip(seconds)
	var due []func()
	r.mu.Lock()
	for wake, at := range r.alarms {
		if !at.After(r.now) {
			due = append(due, *wake)
			delete(r.alarms, wake)
		}
	}
	r.mu.Unlock()
	for _, wake := range due {
		wake()
	}
}

func (r *room) lock(text string) error {
	move, err := engine.ParseMove(text)
	require.NoError(r, err)
	return r.Lock(len(r.State().Game.Steps()), move)
}

func (r *room) play(text string) { require.NoError(r, r.lock(text)) }

func (r *room) takeDevice() { r.do(table.TakeDevice) }

func (r *room) until(holds func(table.State) bool) {
	require.Eventually(r, func() bool { return holds(r.State()) }, patience, time.Millisecond)
}

func (r *room) botSeals(move string) {
	r.answers <- move
	r.until(func(s table.State) bool { return s.Seats[black].Status == table.Sealed })
}

func (r *room) do(act table.Act) { require.NoError(r, r.Do(act, r.State().Game)) }

// reopened is the game as another tab, or this one after a reload, takes it from the store.
func (r *room) reopened() *room {
	r.Settle()
	next := &room{T: r.T, answers: r.answers, now: r.world().now(), alarms: map[*func()]time.Time{}}
	var err error
	next.Table, err = open(r.id, next.world())
	require.NoError(r, err)
	next.Table.Run()
	r.Cleanup(next.Pause)
	return next
}

func (r *room) seconds(seat engine.Seat) float64 {
	return r.State().Seats[seat].Clock.At(r.world().now()).Seconds()
}

func TestEachClockAgainstTheBot(t *testing.T) {
	// The bot locks in after 4 s, and the player after 10 s.
	for clock, want := range map[string][2]float64{
		"standard 60": {50, 56}, "regular 60": {54, 60}, "delay 60+5": {55, 60}, "increment 60+5": {55, 61}, "none": {0, 0},
	} {
		t.Run(clock, func(t *testing.T) {
			r := sit(t, "sync", clock, table.Human, 3)
			r.pass(4)
			r.botSeals("e7e5")
			r.pass(6)
			r.play("e2e4")
			assert.Len(t, r.State().Game.Steps(), 1)
			assert.Equal(t, want, [2]float64{r.seconds(white), r.seconds(black)})
		})
	}
}

func TestOnOneDeviceOnlyTheChoosersClockRuns(t *testing.T) {
	for clock, want := range map[string][2]float64{
		"standard 60": {50, 57}, "regular 60": {50, 57}, "delay 60+5": {55, 60}, "increment 60+5": {55, 62},
	} {
		t.Run(clock, func(t *testing.T) {
			r := sit(t, "sync", clock)
			r.pass(100)
			require.ErrorIs(t, r.lock("e2e4"), table.ErrTooLate, "nobody has the device yet")
			r.takeDevice()
			r.pass(10)
			r.play("e2e4")
			assert.Equal(t, engine.NoMove, r.State().Sealed, "the next player must not see it")
			r.pass(100)
			r.takeDevice()
			r.pass(3)
			r.play("e7e5")
			r.pass(100)
			assert.Equal(t, want, [2]float64{r.seconds(white), r.seconds(black)})
		})
	}
}

func TestInTurnsOnlyTheMoversClockRuns(t *testing.T) {
	r := sit(t, "synochess", "regular 60")
	r.pass(7)
	r.play("e2e3")
	r.pass(2)
	assert.Equal(t, black, r.State().Me)
	assert.Equal(t, [2]float64{53, 58}, [2]float64{r.seconds(white), r.seconds(black)})
}

func TestFlags(t *testing.T) {
	t.Run("the alarm ends the game", func(t *testing.T) {
		r := sit(t, "sync", "standard 60", table.Human, 3)
		r.botSeals("e7e5")
		r.pass(59)
		require.Nil(t, r.State().Result)
		r.pass(1)
		assert.Equal(t, engine.Outcome{Winners: engine.SeatsOf(black), Reason: engine.Timeout}, r.State().Result.Outcome)
	})
	t.Run("a move after the flag is refused, though no timer has fired", func(t *testing.T) {
		r := sit(t, "sync", "standard 60", table.Human, 3)
		r.botSeals("e7e5")
		r.skip(61)
		require.ErrorIs(t, r.lock("e2e4"), table.ErrTooLate)
		assert.Equal(t, engine.Timeout, r.State().Result.Outcome.Reason)
	})
	t.Run("flags that fall together draw", func(t *testing.T) {
		r := sit(t, "sync", "standard 60", table.Human, 3)
		r.pass(60)
		assert.True(t, r.State().Result.Outcome.Draw())
	})
	t.Run("the earlier flag loses, however late both are noticed", func(t *testing.T) {
		r := sit(t, "sync", "standard 60", table.Human, 3)
		r.botSeals("e7e5")
		r.pass(1)
		r.play("e2e4")
		r.pass(600)
		assert.Equal(t, engine.SeatsOf(black), r.State().Result.Outcome.Winners)
	})
	t.Run("three play on without the fourth", func(t *testing.T) {
		r := sit(t, "guess4", "standard 60")
		r.takeDevice()
		r.pass(60)
		for _, move := range []string{"b4c4", "g13g12", "m8l8"} {
			r.takeDevice()
			r.play(move)
		}
		state := r.State()
		assert.Nil(t, state.Result)
		assert.Equal(t, table.Out, state.Seats[0].Status)
		assert.Equal(t, engine.Seat(1), state.Next)
	})
}

func TestAClosedTableStands(t *testing.T) {
	r := sit(t, "sync", "standard 60", table.Human, 3)
	r.pass(5)
	r.Pause()
	r.pass(1000)
	r.Table.Run()
	r.pass(5)
	assert.Equal(t, 50.0, r.seconds(white))
}

func TestUndoTakesBackTheAnswerAndTheTime(t *testing.T) {
	r := sit(t, "chess", "standard 60", table.Human, 3)
	r.pass(5)
	r.play("e2e4")
	r.answers <- "e7e5"
	r.pass(1)
	r.until(func(s table.State) bool { return len(s.Game.Steps()) == 2 })
	handedOut := r.State().Game
	r.do(table.Undo)
	assert.Empty(t, r.State().Game.Steps())
	assert.Equal(t, 60.0, r.seconds(white))
	assert.Len(t, handedOut.Steps(), 2)
	assert.False(t, r.State().Can.Has(table.Undo), "nothing is left to undo")
}

func TestAnIllegalMoveSealsNothing(t *testing.T) {
	r := sit(t, "sync", "none", table.Human, 3)
	require.ErrorContains(t, r.lock("e2e5"), "pawn")
	assert.Equal(t, table.Thinking, r.State().Seats[white].Status)
}

func TestAFailureOfTheBotCanBeRetried(t *testing.T) {
	r := sit(t, "sync", "standard 60", table.Human, 3)
	r.play("e2e4")
	r.answers <- "nonsense"
	r.until(func(s table.State) bool { return len(s.Troubles) == 1 })
	r.pass(600)
	require.Nil(t, r.State().Result, "the bot does not lose on time for it")
	r.do(table.Retry)
	r.answers <- "e7e5"
	r.until(func(s table.State) bool { return len(s.Game.Steps()) == 1 })
}

func TestARematchMovesEveryoneOn(t *testing.T) {
	assert.Equal(t, [4]table.Level{5, table.Human}, sit(t, "sync", "none", table.Human, 5).lineup.turned().Levels)
	assert.Equal(t, [4]table.Level{5, table.Human, table.Human, 5}, sit(t, "guess4", "none", table.Human, table.Human, 5, 5).lineup.turned().Levels)
}

func TestVersion1StillOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/v1.json")
	require.NoError(t, err)
	r := sit(t, "sync", "none")
	r.Table, err = restore(table.ID(platform.NewID()), data, nil, r.world())
	require.NoError(t, err)
	r.holder = ""
	assert.JSONEq(t, string(data), string(r.snapshot()))

	r.Table.Run()
	assert.Equal(t, [2]float64{171.5, 178}, [2]float64{r.seconds(white), r.seconds(black)})
	assert.Equal(t, black, r.State().Next)
	r.takeDevice()
	r.play("b8c6")
	assert.Equal(t, "g1f3", r.State().Game.Steps()[1].Moves[white].String())
	r.do(table.Draw)
	assert.Equal(t, engine.Agreement, r.reopened().State().Result.Outcome.Reason)

	for _, damage := range [][3]string{
		{`"version": 1`, `"version": 2`, "newer version"},
		{`"e2e4"`, `"e2e5"`, "round 1"},
		{`"g1f3"`, `"e4e5"`, "round 2"},
		{`"sync"`, `"go"`, "unknown game"},
		{`[0, 0, 0, 0]`, `[0, 9, 0, 0]`, "no level 9"},
		{`{`, `[`, "damaged"},
	} {
		_, err := restore("id", []byte(strings.Replace(string(data), damage[0], damage[1], 1)), nil, r.world())
		assert.ErrorContains(t, err, damage[2])
	}
}
