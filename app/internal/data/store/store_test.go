//go:build !js

package store

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// These run on the memory backend. The browser tests cover IndexedDB.

func TestAddKeepsWhatIsThere(t *testing.T) {
	require.NoError(t, Put(Entry{"add/a", []byte("first")}))
	held, err := Add(Entry{"add/a", []byte("second")}, Entry{"add/b", []byte("new")})
	require.NoError(t, err)
	assert.Equal(t, []Entry{{"add/a", []byte("first")}, {"add/b", []byte("new")}}, held)
	assert.False(t, Durable())
}

func TestPrefixesListAndDeleteOnlyTheirOwn(t *testing.T) {
	require.NoError(t, Put(Entry{"g/1/b", nil}, Entry{"g/1/a", nil}, Entry{"g/10/a", nil}, Entry{"g/1", nil}))
	keys, err := Keys("g/1/")
	require.NoError(t, err)
	assert.Equal(t, []string{"g/1/a", "g/1/b"}, keys)

	require.NoError(t, DeletePrefix("g/1/"))
	keys, err = Keys("g/")
	require.NoError(t, err)
	assert.Equal(t, []string{"g/1", "g/10/a"}, keys)
}

func TestAnEmptyValueIsNotAnAbsentOne(t *testing.T) {
	require.NoError(t, Put(Entry{"empty", nil}))
	value, err := Get("empty")
	require.NoError(t, err)
	assert.NotNil(t, value)

	require.NoError(t, Delete("empty"))
	value, err = Get("empty")
	require.NoError(t, err)
	assert.Nil(t, value)
}

func TestAChangeWithAConditionHappensWhollyOrNotAtAll(t *testing.T) {
	create := Change{If: Entry{Key: "if/a"}, Put: []Entry{{"if/a", []byte("first")}, {"if/b", nil}}}
	require.NoError(t, Apply(create))
	require.ErrorIs(t, Apply(create), ErrChanged)
	require.ErrorIs(t, Apply(Change{If: Entry{"if/a", []byte("other")}, Delete: []string{"if/b"}}), ErrChanged)
	entries, err := GetAll("if/b", "if/absent", "if/a")
	require.NoError(t, err)
	assert.Equal(t, []Entry{{"if/b", []byte{}}, {"if/a", []byte("first")}}, entries)
	assert.NoError(t, Apply(Change{If: Entry{"if/a", []byte("first")}, DeletePrefix: []string{"if/"}}))
}
