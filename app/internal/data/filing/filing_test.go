package filing

import (
	"errors"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/gametest"
	"sealedmove/app/internal/data/library"
	"sealedmove/app/internal/data/store"
	"sealedmove/app/internal/data/table"
)

func keys(t *testing.T) []string {
	all, err := store.Keys("")
	require.NoError(t, err)
	return all
}

func noRecord() ([]byte, error) { return nil, nil }

func TestAnEntryOfVersion1IsListedAndForgotten(t *testing.T) {
	require.NoError(t, store.DeletePrefix(""))
	fixture, err := os.ReadFile("testdata/unfinished-v1.json")
	require.NoError(t, err)
	require.NoError(t, store.Put(
		store.Entry{Key: "unfinished/0123456789abcdef", Value: fixture},
		store.Entry{Key: "local/0123456789abcdef/game"}, store.Entry{Key: "local/another/game"},
	))
	entries, err := List()
	require.NoError(t, err)
	require.Equal(t, []Entry{{
		Version: 1, ID: "0123456789abcdef", Href: "#/local/0123456789abcdef", Title: "SyncChess", Detail: "On one device, round 2",
		Prefix: "local/0123456789abcdef/", Touched: 1769860800000,
	}}, entries)

	require.NoError(t, Forget(entries[0].Ref()))
	assert.Equal(t, []string{"local/another/game"}, keys(t))
}

// These keys are on players' devices, so every release must read them.
func TestAGameExpiresADayAfterItsEnd(t *testing.T) {
	require.NoError(t, store.DeletePrefix(""))
	second := []byte("1767225600")
	require.NoError(t, store.Put(store.Entry{Key: "online-ended/a", Value: second}, store.Entry{Key: "local-ended/b", Value: second}))
	ended := time.Unix(1767225600, 0)
	assert.Empty(t, Expired(ended.Add(23*time.Hour)))
	assert.ElementsMatch(t, []Ref{{Online, "a"}, {Local, "b"}}, Expired(ended.Add(25*time.Hour)))
}

func TestAGameMovesBetweenTheListAndTheLibrary(t *testing.T) {
	require.NoError(t, store.DeletePrefix(""))
	clerk := Clerk{Kind: Online}
	playing := table.State{ID: "g", Game: gametest.Play(t, "sync", "")}
	require.True(t, clerk.File(playing, table.NoNeed, noRecord))
	assert.False(t, clerk.File(playing, table.NoNeed, noRecord), "nothing has changed")
	assert.Equal(t, "#/game/g", OnlineGame(time.Now()))
	assert.Empty(t, OnlineGame(time.Now().Add(time.Hour)))

	over := playing
	over.Phase, over.Result = table.Over, &table.Result{Standing: table.Claimed}
	clerk.File(over, table.NoNeed, func() ([]byte, error) { return nil, errors.New("no record") })
	failed := over
	clerk.Report(&failed)
	assert.True(t, failed.Can.Has(table.Retry))
	clerk.File(over, table.NoNeed, noRecord)
	assert.True(t, library.Has("g"))
	assert.Empty(t, OnlineGame(time.Now()))

	over.Seats[0].RematchOffer = true
	clerk.File(over, table.NoNeed, noRecord)
	entries, err := List()
	require.NoError(t, err)
	assert.Equal(t, "Rematch offered to Black", entries[0].Detail)

	clerk.File(playing, table.NoNeed, noRecord)
	assert.Equal(t, []string{"unfinished/g"}, keys(t), "the claim has given way")
}
