package identity

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/store"
	"sealedmove/p2p"
)

func TestVersion1Opens(t *testing.T) {
	data, err := os.ReadFile("testdata/v1.json")
	require.NoError(t, err)
	identity, err := decode(data)
	require.NoError(t, err)
	assert.Equal(t, p2p.NewIdentity([32]byte{1}).Contact(), identity.Contact())
}

func TestAnIdentityIsMadeOnceAndNeverReplaced(t *testing.T) {
	first, err := Get()
	require.NoError(t, err)
	own.identity = nil
	again, err := Get()
	require.NoError(t, err)
	assert.Equal(t, first.Contact(), again.Contact())

	for held, cause := range map[string]string{`{"version":2}`: "newer version", `{"version":1,"seed":"AQ=="}`: "damaged"} {
		own.identity = nil
		require.NoError(t, store.Put(store.Entry{Key: key, Value: []byte(held)}))
		_, err := Get()
		require.ErrorContains(t, err, cause)
		kept, _ := store.Get(key)
		assert.Equal(t, held, string(kept))
	}
	require.NoError(t, store.Delete(key))
}
