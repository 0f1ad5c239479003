package events

import (
	"bytes"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/store"
)

func TestAnEntryOfVersion1OpensAndALaterOneIsLeftAlone(t *testing.T) {
	data, err := os.ReadFile("testdata/entry-v1.json")
	require.NoError(t, err)
	want := Entry{1, "AAAAAAAAAAAAAAAAAAAAAA", "Club night", true, true, 1798526400000}
	later := store.Entry{Key: listPrefix + "later", Value: bytes.Replace(data, []byte(`"version":1`), []byte(`"version":2`), 1)}
	require.NoError(t, store.Put(store.Entry{Key: listKey(want.Key), Value: data}, later))

	book := NewBook(Hooks{Relisted: func() {}})
	book.Refresh()
	assert.Equal(t, []Listed{{Entry: want}}, book.List())

	require.NoError(t, book.Forget(want.Key))
	left, err := store.List(listPrefix)
	require.NoError(t, err)
	assert.Equal(t, []store.Entry{later}, left)
}
