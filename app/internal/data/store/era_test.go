//go:build !js

package store

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func assertWritesFail(t *testing.T, refusal error) {
	t.Helper()
	_, err := Add(Entry{"era-test/added", nil})
	assert.ErrorIs(t, err, refusal)
	assert.ErrorIs(t, Put(Entry{"era-test/put", nil}), refusal)
	assert.False(t, HasPrefix("era-test/"))
}

func TestAPageWritesOnlyInItsOwnEraAndOnlyWhileThatIsOpen(t *testing.T) {
	require.NoError(t, Close(Change{}))
	assertWritesFail(t, ErrOutdated)
	require.ErrorIs(t, Renew(Change{}), ErrOutdated)

	Open()
	assert.True(t, Closed())
	assertWritesFail(t, ErrClosed)
	require.NoError(t, ApplyEvenIfClosed(Change{Put: []Entry{{"note", nil}}}))
	require.NoError(t, Renew(Change{}))
	Open()
	assert.False(t, Closed())

	require.NoError(t, Renew(Change{}))
	assertWritesFail(t, ErrOutdated)
	Open()
	assert.NoError(t, Delete("note"))
}
