//go:build !js

package p2p

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParcelsComeInOrderAndOnlyToTheirOwnSecretAndPurpose(t *testing.T) {
	mailbox := newMailbox(t).config().Mailbox
	box := NewParcelBox(mailbox, [16]byte{1}, "test")
	var posted [][]byte
	for i := range byte(20) { // More than one page.
		posted = append(posted, bytes.Repeat([]byte{i}, MaxParcel))
		require.NoError(t, box.Post(t.Context(), posted[i]))
	}
	read, err := box.Read(t.Context(), -1)
	require.NoError(t, err)
	assert.Equal(t, posted, read)

	require.NoError(t, box.Post(t.Context(), nil))
	for _, other := range []ParcelBox{NewParcelBox(mailbox, [16]byte{2}, "test"), NewParcelBox(mailbox, [16]byte{1}, "other")} {
		read, err = other.Read(t.Context(), -1)
		require.NoError(t, err)
		assert.Empty(t, read)
	}

	require.NoError(t, box.Clear(t.Context()))
	read, err = box.Read(t.Context(), -1)
	require.NoError(t, err)
	assert.Empty(t, read)
}

func TestAReaderWhoKnowsEveryParcelWaitsForTheNext(t *testing.T) {
	box := NewParcelBox(newMailbox(t).config().Mailbox, [16]byte{1}, "test")
	posted := make(chan error)
	go func() { posted <- box.Post(t.Context(), []byte("news")) }()
	read, err := box.Read(t.Context(), 0)
	require.NoError(t, <-posted)
	require.NoError(t, err)
	assert.Equal(t, [][]byte{[]byte("news")}, read)
}
