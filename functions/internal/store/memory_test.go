package store

import (
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMemoryKeepsABoxForItsLifetimeAfterTheLastWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		memory := NewMemory(testLimits, 1<<20)
		post(t, memory, boxA, "a")
		post(t, memory, boxB, "b")
		_, cursorB := read(t, memory, boxB, Cursor{})
		time.Sleep(40 * time.Minute)
		post(t, memory, boxA, "again")
		time.Sleep(40 * time.Minute)

		got, _ := read(t, memory, boxA, Cursor{})
		assert.Equal(t, []string{"a", "again"}, got)
		post(t, memory, boxB, "reborn")
		got, _ = read(t, memory, boxB, cursorB)
		assert.Equal(t, []string{"reborn"}, got)
	})
}

func TestMemoryRefusesPastItsTotalCapUntilBoxesExpire(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		memory := NewMemory(testLimits, 3*(boxOverhead+Weight([]byte("a"))))
		for i := range byte(3) {
			post(t, memory, Box{i}, "a")
		}
		require.ErrorIs(t, tryPost(t, memory, boxA, []byte("a")), ErrStoreFull)
		got, _ := read(t, memory, Box{0}, Cursor{})
		assert.Len(t, got, 1, "no live box is evicted")

		time.Sleep(testLimits.Lifetime)
		post(t, memory, boxA, "a")
		assert.Equal(t, boxOverhead+Weight([]byte("a")), memory.used)
	})
}

func TestMemoryBoundsItsTableOfBudgets(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		memory := NewMemory(testLimits, 1<<20)
		budget := Budget{Name: "requests", Burst: 5, Refill: time.Second}
		for i := range maxDebts + 10 {
			_, _ = memory.Spend(t.Context(), strconv.Itoa(i), budget, 1)
		}
		assert.Len(t, memory.fullAt, maxDebts)

		time.Sleep(debtSweep)
		wait, err := memory.Spend(t.Context(), "newcomer", budget, 1)
		require.NoError(t, err)
		assert.Zero(t, wait)
		assert.Len(t, memory.fullAt, 1)
	})
}
