package store

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// OpenFolder is datadir.Open.
var OpenFolder func(dir string) (Archive, error)

// watchedArchive lets a test step in before each write to a real archive.
type watchedArchive struct {
	Archive
	beforeSave func() error
}

func (a *watchedArchive) Save(boxes map[Box]Contents) error {
	if err := a.beforeSave(); err != nil {
		return err
	}
	return a.Archive.Save(boxes)
}

func openArchived(t *testing.T, limits Limits, beforeSave func() error) *Memory {
	t.Helper()
	folder, err := OpenFolder(t.TempDir())
	require.NoError(t, err)
	archived, err := NewArchived(&watchedArchive{folder, beforeSave}, limits, 1<<20)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, archived.Close()) })
	return archived
}

func TestNoReaderSeesAPostThatTheArchiveLacks(t *testing.T) {
	var archived *Memory
	var failure error
	archived = openArchived(t, testLimits, func() error {
		got, _ := read(t, archived, boxA, Cursor{})
		assert.Empty(t, got)
		return failure
	})
	failure = errors.New("the disk is gone")
	require.ErrorIs(t, tryPost(t, archived, boxA, []byte("lost")), failure)
	assert.Zero(t, archived.used)

	failure = nil
	post(t, archived, boxA, "kept")
	got, _ := read(t, archived, boxA, Cursor{})
	assert.Equal(t, []string{"kept"}, got)
}

func TestTheManyPostsOfOneCallShareOneWrite(t *testing.T) {
	writes := 0
	archived := openArchived(t, testLimits, func() error { writes++; return nil })
	var posts []Post
	for i := range byte(30) {
		posts = append(posts, Post{Box: Box{i % 10}, Message: []byte{i}})
	}
	archived.Append(t.Context(), posts...)
	assert.Equal(t, 1, writes)
	got, _ := read(t, archived, Box{1}, Cursor{})
	assert.Equal(t, []string{"\x01", "\x0b", "\x15"}, got)
}
