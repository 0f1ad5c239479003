package bot

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/engine/bot/train"
)

func TestEveryGameButChessHasWeightsOfItsOwnOrItsFamilys(t *testing.T) {
	assert.ElementsMatch(t, train.Games(), trained)
	for _, v := range engine.Variants() {
		assert.Equal(t, v.ID != "chess", builtIn.network(v) != nil, v.ID)
	}
	for id, want := range map[string]string{"tfs-xray-dynasty": "tfs", "tfs-capture-four": "tfs-four", "synochess": "synochess-pychess", "guess4": "guess4"} {
		assert.Equal(t, want, teacher(gameAt(t, id, "").Variant()).ID)
	}
}

func TestAFileIsReadWhenFirstNeededAndAgainOnlyAfterAFailure(t *testing.T) {
	var asked []string
	answer := func(string) ([]byte, error) { return nil, errors.New("offline") }
	library := NewLibrary(func(name string) ([]byte, error) {
		asked = append(asked, name)
		return answer(name)
	})
	readsIn := func(position string) []string {
		asked = nil
		options := Options{Time: instant, Library: library}
		require.Len(t, playOut(t, gameAt(t, "guess", position), 1, options, Options{Style: Random, Library: NewLibrary(answer)}).Steps(), 1)
		return asked
	}
	const weights, queen, ending = "guess.weights.gz", "guess.white-q.ending.gz", "8/8/8/4k3/8/8/8/1Q2K3"
	assert.Equal(t, []string{weights}, readsIn(""))
	answer = func(string) ([]byte, error) { return []byte("<!doctype html>"), nil }
	assert.Equal(t, []string{weights, queen}, readsIn(ending))
	answer = readBuiltIn
	assert.Equal(t, []string{weights}, readsIn(""))
	assert.Equal(t, []string{queen}, readsIn(ending))
	assert.Empty(t, readsIn(ending))
}

func TestTheWaitForAFileComesOutOfTheThinkingTime(t *testing.T) {
	var now time.Time
	slow := NewLibrary(func(name string) ([]byte, error) {
		now = now.Add(200 * time.Millisecond)
		return readBuiltIn(name)
	})
	job, err := newJob(gameAt(t, "sync", ""), 0, Options{Library: slow, Now: func() time.Time { return now }})
	require.NoError(t, err)
	assert.Equal(t, 780*time.Millisecond, job.Time)
}

func TestWithoutItsFilesTheBotStillBeatsRandomMoves(t *testing.T) {
	empty := NewLibrary(func(string) ([]byte, error) { return nil, errors.New("offline") })
	for _, id := range []string{"sync", "guess", "tfs", "synochess", "guess4"} {
		game := playOut(t, gameAt(t, id, ""), 300, Options{Time: 2 * instant, Library: empty}, Options{Style: Random})
		assert.Equal(t, engine.SeatsOf(0), game.Outcome().Winners, id)
	}
}
