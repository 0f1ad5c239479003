//go:build !js

package online

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/store"
	"sealedmove/app/internal/data/table"
)

func TestAPeersStoreKeepsTheFirstValueAndItsOwnEntries(t *testing.T) {
	for _, add := range []struct {
		peerStore peerStore
		value     string
		added     bool
	}{{playerStore, "first", true}, {playerStore, "second", false}, {"bot-3-ab", "the bot's", true}} {
		added, err := add.peerStore.Add(t.Context(), "own/000000", []byte(add.value))
		require.NoError(t, err)
		assert.Equal(t, add.added, added)
	}
	values, err := playerStore.List(t.Context(), "own/")
	require.NoError(t, err)
	assert.Equal(t, [][]byte{[]byte("first")}, values)
}

// These keys are on players' devices, so every release must read them.
func TestTheStoredLayoutOfTheFirstRelease(t *testing.T) {
	entry := func(key, value string) store.Entry { return store.Entry{Key: key, Value: []byte(value)} }
	require.NoError(t, store.Put(
		entry("online/ended/me/000000", "a"), entry("online/ended/me/000001", "b"), entry("online/ended/bot-7-0f3a/000000", "c"),
		entry("online/live/me/000000", "d")))
	stores, err := storesOf("ended")
	require.NoError(t, err)
	require.Equal(t, []peerStore{"bot-7-0f3a", playerStore}, stores)
	level, isBot := stores[0].botLevel()
	assert.True(t, isBot)
	assert.Equal(t, table.Level(7), level)
	_, isBot = stores[1].botLevel()
	assert.False(t, isBot)

	require.NoError(t, filing.Forget(refOf("ended")))
	stores, _ = storesOf("ended")
	assert.Empty(t, stores)
	stores, _ = storesOf("live")
	assert.Len(t, stores, 1)
}

func TestChatProgressOfVersion1Opens(t *testing.T) {
	data, err := os.ReadFile("testdata/chat-read-v1.json")
	require.NoError(t, err)
	require.NoError(t, store.Put(store.Entry{Key: "online/talk/chat-read", Value: data}))
	var session Session
	session.loadProgress("talk")
	assert.Equal(t, 3, session.chat.Read)
}

func TestVersion1OfWhatWasSeenOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/seen-v1.json")
	require.NoError(t, err)
	assert.Equal(t, seenProgress{1, 7, true}, decodeSeen(data))
}
