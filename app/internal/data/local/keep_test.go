package local

import (
	"bytes"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/library"
	"sealedmove/app/internal/data/table"
)

func (r *room) playRound(white, black string) {
	for _, move := range []string{white, black} {
		r.takeDevice()
		r.play(move)
	}
}

func listed(t *testing.T, id table.ID) bool {
	entries, err := filing.List()
	require.NoError(t, err)
	return slices.ContainsFunc(entries, func(entry filing.Entry) bool { return entry.ID == id })
}

func TestAnOlderTabNeitherWritesOverANewerNorRevivesItsGame(t *testing.T) {
	older := sit(t, "sync", "none")
	newer := older.reopened()
	newer.playRound("e2e4", "e7e5")
	newer.do(table.Draw)
	newer.Settle()

	older.takeDevice()
	older.Settle()
	assert.Equal(t, table.Elsewhere, older.State().Phase)
	require.ErrorIs(t, older.lock("d2d4"), errElsewhere)
	older.Pause()
	assert.False(t, listed(t, older.id))
	state := older.reopened().State()
	assert.Len(t, state.Game.Steps(), 1)
	assert.Equal(t, table.Over, state.Phase)
}

func TestReopeningGrantsNoSecondDelay(t *testing.T) {
	r := sit(t, "sync", "delay 60+10", table.Human, 3)
	r.pass(6)
	r.Pause()
	r = r.reopened()
	r.pass(9)
	assert.Equal(t, 55.0, r.seconds(white))
	r.Pause()
	r.Table.Run()
	r.pass(1)
	assert.Equal(t, 54.0, r.seconds(white))
}

func TestANoteOfVersion1ChargesTheTimeSinceTheLastSave(t *testing.T) {
	game, err := os.ReadFile("testdata/v1-holder.json")
	require.NoError(t, err)
	note, err := os.ReadFile("testdata/note-v1.json")
	require.NoError(t, err)
	r := sit(t, "sync", "none")
	for holder, want := range map[string]float64{"0123456789abcdef": 49, "another": 60} {
		r.Table, err = restore("id", game, bytes.Replace(note, []byte("0123456789abcdef"), []byte(holder), 1), r.world())
		require.NoError(t, err)
		r.Table.Run()
		r.pass(1)
		assert.Equal(t, want, r.seconds(white), holder)
		r.Pause()
	}
}

func TestUndoTakesBackOnlyTheLastThingDone(t *testing.T) {
	t.Run("a resignation, and its result leaves the library", func(t *testing.T) {
		r := sit(t, "sync", "none", table.Human, 3)
		r.botSeals("e7e5")
		r.play("e2e4")
		r.do(table.Resign)
		r.until(func(s table.State) bool { return s.Result.Filed })
		require.True(t, library.Has(r.id))

		r = r.reopened()
		r.do(table.Undo)
		r.Settle()
		assert.Len(t, r.State().Game.Steps(), 1)
		assert.False(t, library.Has(r.id))
		assert.True(t, listed(t, r.id))
	})
	t.Run("a move that is sealed on one device", func(t *testing.T) {
		r := sit(t, "sync", "none")
		r.playRound("e2e4", "e7e5")
		r.takeDevice()
		r.play("g1f3")
		offeredWith := r.State().Game
		r.do(table.Undo)
		require.ErrorIs(t, r.Do(table.Undo, offeredWith), table.ErrTooLate, "a double press")
		assert.Len(t, r.State().Game.Steps(), 1)
		assert.Equal(t, white, r.State().Next)
	})
	t.Run("a flag", func(t *testing.T) {
		r := sit(t, "sync", "standard 60", table.Human, 3)
		r.botSeals("e7e5")
		r.play("e2e4")
		r.play("g1f3")
		r.pass(60)
		r.do(table.Undo)
		assert.Len(t, r.State().Game.Steps(), 1)
	})
}
