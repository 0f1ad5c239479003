//go:build !js

package p2p

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/functions"
)

// watchOfVersion1 is a watch link, all that its box held, and the link of its rematch.
func watchOfVersion1(t *testing.T) (fixture struct {
	Key, Rematch WatchKey
	Frames       [][]byte
}) {
	data, err := os.ReadFile("testdata/watch-v1.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &fixture))
	return fixture
}

func TestAWatchLinkAndItsBoxOfVersion1Open(t *testing.T) {
	fixture := watchOfVersion1(t)
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		holder := holderOf(t, box.config(), fixture.Key)
		for _, frame := range fixture.Frames {
			require.NoError(t, holder.client.Post(t.Context(), holder.box.Name, frame))
		}
		w := watching(t, box.config(), fixture.Key)
		seesAgreed(t, w, win(1, engine.Checkmate))
		assert.Equal(t, fixture.Rematch, w.View().Rematch)
	})
}

func TestAJournalOfAShownRematchGoesOnShowingIt(t *testing.T) {
	key := watchOfVersion1(t).Rematch
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		config := box.config()
		config.Store = storeFrom(t, "testdata/journal-v1-watched.json")
		assert.Equal(t, key, opened(t)(Resume(t.Context(), config, "ad748ca538b71694")).View().WatchKey)
		assert.Equal(t, "Guest", seesRound(t, watching(t, box.config(), key), 1).Seats[0].Name)
	})
}
