package filing

import (
	"errors"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/library"
	"sealedmove/app/internal/data/store"
	"sealedmove/app/internal/data/table"
	"sealedmove/engine"
)

func TestAnEntryOverDaysBarsOnlyItsOwnPosition(t *testing.T) {
	ref := Ref{Online, "0123456789abcdef"}
	data, err := os.ReadFile("testdata/unfinished-v1-days.json")
	require.NoError(t, err)
	require.NoError(t, store.Put(store.Entry{Key: ref.ListKey(), Value: data}))
	t.Cleanup(func() { require.NoError(t, Forget(ref)) })

	entry, err := listed(ref)
	require.NoError(t, err)
	assert.Equal(t, table.YourMove, entry.Need())
	variant := engine.Variants()[0]
	position, err := variant.ParsePosition(entry.Position)
	require.NoError(t, err)
	assert.Equal(t, ref.Href(), OnlineGameAt(position))
	assert.NotEqual(t, ref.Href(), OnlineGameAt(variant.Start()))
	assert.NotEqual(t, ref.Href(), OnlineGame(time.UnixMilli(entry.Touched)))
}

func TestAFinishedGameOverDaysIsKeptForAsLongAsItsBox(t *testing.T) {
	ref := Ref{Online, "days"}
	t.Cleanup(func() { require.NoError(t, errors.Join(Forget(ref), library.Delete(ref.ID))) })
	over := table.State{ID: ref.ID, Phase: table.Over, Days: 3, Game: engine.NewGame(engine.Variants()[0].Start()), Result: &table.Result{}}
	(&Clerk{Kind: Online}).File(over, table.Ended, func() ([]byte, error) { return nil, nil })
	assert.NotContains(t, Expired(time.Now().Add(29*24*time.Hour)), ref)
	assert.Contains(t, Expired(time.Now().Add(31*24*time.Hour)), ref)
	assert.NotEqual(t, ref.Href(), OnlineGameAt(over.Game.Position()))
}
