package store

import (
	"bytes"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/functions/redistest"
)

const patience = 30 * time.Second

var (
	testLimits = Limits{Lifetime: time.Hour, BoxBytes: 64 << 10}
	testPage   = PageSize{Bytes: 1000, Messages: 5}
	boxA, boxB = Box{0xa}, Box{0xb}
)

// onEveryStore runs a test on two instances of a mailbox: for Redis, two clients of one server.
func onEveryStore(t *testing.T, limits Limits, test func(t *testing.T, one, other Store)) {
	t.Helper()
	t.Run("memory", func(t *testing.T) {
		memory := NewMemory(limits, 1<<20)
		test(t, memory, memory)
	})
	t.Run("bbolt", func(t *testing.T) {
		archived := openArchived(t, limits, func() error { return nil })
		test(t, archived, archived)
	})
	t.Run("redis", func(t *testing.T) {
		server := redistest.Start(t)
		test(t, openRedis(t, server, limits), openRedis(t, server, limits))
	})
}

func openRedis(t *testing.T, server *redistest.Server, limits Limits) *Redis {
	t.Helper()
	shared, err := NewRedis(server.URL, limits)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, shared.Close()) })
	return shared
}

func tryPost(t *testing.T, s Store, box Box, message []byte) error {
	return s.Append(t.Context(), Post{Box: box, Message: message})[0].Err
}

func post(t *testing.T, s Store, box Box, messages ...string) {
	t.Helper()
	for _, message := range messages {
		require.NoError(t, tryPost(t, s, box, []byte(message)))
	}
}

func read(t *testing.T, s Store, box Box, after Cursor) (messages []string, next Cursor) {
	t.Helper()
	page, err := s.Read(t.Context(), box, after, testPage)
	require.NoError(t, err)
	for _, message := range page.Messages {
		messages = append(messages, string(message))
	}
	return messages, ParseCursor(page.Next.String())
}

func awaitSignal(t *testing.T, watcher *Watcher) {
	t.Helper()
	select {
	case <-watcher.Signals():
	case <-time.After(patience):
		require.FailNow(t, "the watcher was never signalled")
	}
}

func TestMessagesComeBackInOrderAndIntact(t *testing.T) {
	onEveryStore(t, testLimits, func(t *testing.T, one, other Store) {
		got, start := read(t, other, boxA, Cursor{})
		assert.Empty(t, got)

		post(t, one, boxA, "first", "\x00\xff\r\n")
		post(t, one, boxB, "elsewhere")
		got, cursor := read(t, other, boxA, start)
		assert.Equal(t, []string{"first", "\x00\xff\r\n"}, got)

		got, same := read(t, other, boxA, cursor)
		assert.Empty(t, got)
		assert.Equal(t, cursor, same)

		post(t, other, boxA, "third")
		got, _ = read(t, one, boxA, cursor)
		assert.Equal(t, []string{"third"}, got)
	})
}

func TestRepliesArePagedByCountAndSize(t *testing.T) {
	onEveryStore(t, testLimits, func(t *testing.T, one, other Store) {
		for _, size := range []int{1, 1, 1, 1, 1, 1, 600, 399, 1, 2000, 1} {
			require.NoError(t, tryPost(t, one, boxA, bytes.Repeat([]byte{'x'}, size)))
		}
		var lengths []int
		for got, cursor := read(t, other, boxA, Cursor{}); len(got) > 0; got, cursor = read(t, other, boxA, cursor) {
			lengths = append(lengths, len(got))
		}
		assert.Equal(t, []int{5, 3, 1, 1, 1}, lengths)
	})
}

func TestABoxKeepsOnlyItsNewestMessagesWhenAsked(t *testing.T) {
	onEveryStore(t, testLimits, func(t *testing.T, one, other Store) {
		weight := Weight([]byte("a"))
		keeping := func(keep int, message string) int {
			done := one.Append(t.Context(), Post{Box: boxA, Message: []byte(message), Keep: keep})[0]
			require.NoError(t, done.Err)
			return (done.Freed + weight/2) / weight * weight // The time that the test takes is not given back.
		}
		post(t, one, boxA, "a")
		_, afterA := read(t, other, boxA, Cursor{})
		post(t, one, boxA, strings.Split("bcdefghi", "")...)
		assert.Equal(t, 7*weight, keeping(3*weight, "j"))
		for _, cursor := range []Cursor{{}, afterA} {
			got, _ := read(t, other, boxA, cursor)
			assert.Equal(t, []string{"h", "i", "j"}, got)
		}
		_, end := read(t, other, boxA, afterA)
		assert.Zero(t, keeping(4*weight, "k"))
		assert.Equal(t, 4*weight, keeping(1, "l"), "the new message stays, whatever its size")
		got, _ := read(t, other, boxA, end)
		assert.Equal(t, []string{"l"}, got)
	})
}

func TestAStaleCursorRestartsFromTheBeginning(t *testing.T) {
	onEveryStore(t, testLimits, func(t *testing.T, one, other Store) {
		post(t, one, boxA, "a", "b")
		_, end := read(t, other, boxA, Cursor{})
		for _, stale := range []Cursor{{end.epoch + 1, 1}, {end.epoch, 3}, ParseCursor("nonsense"), ParseCursor("1--1")} {
			got, next := read(t, other, boxA, stale)
			assert.Equal(t, []string{"a", "b"}, got)
			assert.Equal(t, end, next)
		}
	})
}

func TestAnExpiredBoxIsEmpty(t *testing.T) {
	brief := testLimits
	brief.Lifetime = 20 * time.Millisecond
	onEveryStore(t, brief, func(t *testing.T, one, other Store) {
		post(t, one, boxA, "a")
		assert.Eventually(t, func() bool {
			page, err := other.Read(t.Context(), boxA, Cursor{}, testPage)
			return err == nil && len(page.Messages) == 0
		}, patience, 5*time.Millisecond)
	})
}

func TestTheBoxCapHoldsUnderConcurrentWriters(t *testing.T) {
	small := testLimits
	small.BoxBytes = 50 * Weight([]byte("100"))
	onEveryStore(t, small, func(t *testing.T, one, other Store) {
		results := make([]error, 80)
		var writers sync.WaitGroup
		for i := range results {
			writers.Go(func() { results[i] = tryPost(t, []Store{one, other}[i%2], boxA, []byte(strconv.Itoa(100+i))) })
		}
		writers.Wait()
		var accepted [][]byte
		for i, err := range results {
			if err == nil {
				accepted = append(accepted, []byte(strconv.Itoa(100+i)))
			} else {
				assert.ErrorIs(t, err, ErrBoxFull)
			}
		}
		got, err := one.Read(t.Context(), boxA, Cursor{}, PageSize{Bytes: 1000, Messages: 100})
		require.NoError(t, err)
		assert.Len(t, got.Messages, 50)
		assert.ElementsMatch(t, accepted, got.Messages)
		post(t, one, boxB, "another box still has room")
	})
}

func TestEveryWatcherHearsOfAnAppend(t *testing.T) {
	onEveryStore(t, testLimits, func(t *testing.T, one, other Store) {
		// Repeated, since a watch that follows a stopped one must subscribe afresh.
		for range 20 {
			first, stopFirst := other.Watch(boxA)
			awaitSignal(t, first)
			second, stopSecond := other.Watch(boxA)
			awaitSignal(t, second)
			post(t, one, boxA, "a")
			awaitSignal(t, first)
			awaitSignal(t, second)
			stopFirst()
			post(t, one, boxA, "b")
			awaitSignal(t, second)
			stopSecond()
		}
	})
}

func TestABudgetIsSharedByInstancesAndNotByClients(t *testing.T) {
	onEveryStore(t, testLimits, func(t *testing.T, one, other Store) {
		budget := Budget{Name: "requests", Burst: 10, Refill: time.Hour}
		spend := func(s Store, client string, budget Budget, units int) time.Duration {
			wait, err := s.Spend(t.Context(), client, budget, units)
			require.NoError(t, err)
			return wait
		}
		assert.Zero(t, spend(one, "x", budget, 6))
		assert.InDelta(t, 2, spend(other, "x", budget, 6).Hours(), 0.1)
		assert.Zero(t, spend(other, "x", budget, 4), "a refusal takes nothing")
		assert.InDelta(t, 1, spend(one, "x", budget, 1).Hours(), 0.1)
		assert.Zero(t, spend(one, "y", budget, 10))

		quick := Budget{Name: "bytes", Burst: 10, Refill: time.Millisecond}
		assert.Zero(t, spend(one, "x", quick, 10))
		assert.Eventually(t, func() bool { return spend(other, "x", quick, 10) == 0 }, patience, time.Millisecond)
	})
}

func TestABoxLastsAsLongAsAnyPostAskedFor(t *testing.T) {
	onEveryStore(t, testLimits, func(t *testing.T, one, other Store) {
		message := make([]byte, 1000-messageOverhead)
		for _, step := range []struct{ lifetimes, keep, prolonged, freed int }{
			{lifetimes: 10, prolonged: 9000},
			{lifetimes: 1, prolonged: 9000},
			{lifetimes: 30, prolonged: 29_000 + 2*20_000},
			{lifetimes: 30, keep: 1, prolonged: 29_000, freed: 3000},
		} {
			done := one.Append(t.Context(), Post{Box: boxA, Message: message, Lifetimes: step.lifetimes, Keep: step.keep})[0]
			require.NoError(t, done.Err)
			assert.InDelta(t, step.prolonged, done.Prolonged, 100, "%+v", step)
			assert.Equal(t, step.freed, done.Freed, "%+v", step)
			one, other = other, one
		}
	})
}
