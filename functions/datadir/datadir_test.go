//go:build unix

package datadir

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.etcd.io/bbolt"

	"sealedmove/functions/internal/store"
)

const (
	day      = 24 * time.Hour
	capBytes = 1 << 20
)

var boxA, boxB = store.Box{0xa}, store.Box{0xb}

// start opens a folder as a server does.
func start(dir string) (*store.Memory, error) {
	folder, err := Open(dir)
	if err != nil {
		return nil, err
	}
	boxes, err := store.NewArchived(folder, store.Limits{Lifetime: day, BoxBytes: capBytes}, capBytes)
	if err != nil {
		_ = folder.Close()
	}
	return boxes, err
}

// session runs a server on the folder for as long as use takes.
func session(t *testing.T, dir string, use func(*store.Memory)) {
	t.Helper()
	boxes, err := start(dir)
	require.NoError(t, err)
	use(boxes)
	require.NoError(t, boxes.Close())
}

func post(t *testing.T, boxes *store.Memory, post store.Post, messages ...string) {
	t.Helper()
	for _, message := range messages {
		post.Message = []byte(message)
		require.NoError(t, boxes.Append(t.Context(), post)[0].Err)
	}
}

func read(t *testing.T, boxes *store.Memory, box store.Box, cursor string) (messages, next string) {
	t.Helper()
	page, err := boxes.Read(t.Context(), box, store.ParseCursor(cursor), store.PageSize{Bytes: capBytes, Messages: 100})
	require.NoError(t, err)
	return string(bytes.Join(page.Messages, []byte(" "))), page.Next.String()
}

func TestBoxesCursorsAndLifetimesOutlastRestarts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		var got, cursor string
		session(t, dir, func(boxes *store.Memory) {
			post(t, boxes, store.Post{Box: boxA, Lifetimes: 30}, "a", "b")
			_, cursor = read(t, boxes, boxA, "")
			post(t, boxes, store.Post{Box: boxA, Keep: 200}, "c", "d")
			post(t, boxes, store.Post{Box: boxB}, "old", "older")
			time.Sleep(day)
			post(t, boxes, store.Post{Box: boxB}, "reborn")
		})
		session(t, dir, func(boxes *store.Memory) {
			got, _ = read(t, boxes, boxA, "")
			assert.Equal(t, "b c d", got)
			got, _ = read(t, boxes, boxB, "")
			assert.Equal(t, "reborn", got)
			post(t, boxes, store.Post{Box: boxA}, "e")
		})
		time.Sleep(28 * day)
		session(t, dir, func(boxes *store.Memory) {
			got, _ = read(t, boxes, boxA, cursor)
			assert.Equal(t, "c d e", got)
			time.Sleep(day)
			got, _ = read(t, boxes, boxA, "")
			assert.Empty(t, got)
		})
	})
}

func TestTheCapHoldsOverRestartsAndExpiredSpaceIsUsedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		for today := range byte(20) {
			var posts []store.Post
			for i := range byte(70) {
				posts = append(posts, store.Post{Box: store.Box{today, i}, Message: make([]byte, 16<<10)})
			}
			session(t, dir, func(boxes *store.Memory) { require.NoError(t, boxes.Append(t.Context(), posts...)[60].Err) })
			session(t, dir, func(boxes *store.Memory) {
				require.ErrorIs(t, boxes.Append(t.Context(), posts[0])[0].Err, store.ErrStoreFull)
			})
			time.Sleep(day)
		}
		file, err := os.Stat(filepath.Join(dir, fileName))
		require.NoError(t, err)
		assert.LessOrEqual(t, file.Size(), int64(4*capBytes))
	})
}

func TestOnlyItsOwnerCanReadTheFolderAndOnlyOneServerUseIt(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "data")
	session(t, dir, func(*store.Memory) {
		_, err := Open(dir)
		assert.ErrorContains(t, err, dir+" is in use by another server")
	})
	for path, want := range map[string]os.FileMode{dir: 0o700, filepath.Join(dir, fileName): 0o600} {
		file, err := os.Stat(path)
		require.NoError(t, err)
		assert.Equal(t, want, file.Mode().Perm())
	}
}

// fixture is a file of version 1. It was written at the first instant of synctest's clock.
func fixture(t *testing.T) []byte {
	t.Helper()
	packed, err := os.ReadFile("testdata/mailbox-v1.db.gz")
	require.NoError(t, err)
	unpacked, err := gzip.NewReader(bytes.NewReader(packed))
	require.NoError(t, err)
	file, err := io.ReadAll(unpacked)
	require.NoError(t, err)
	return file
}

func folderWith(t *testing.T, file []byte) string {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, fileName), file, 0o600))
	return dir
}

func TestVersion1StillOpens(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := folderWith(t, fixture(t))
		time.Sleep(29 * day)
		session(t, dir, func(boxes *store.Memory) {
			got, cursor := read(t, boxes, boxA, "")
			assert.Equal(t, []string{"second third", "12345-3"}, []string{got, cursor})
			got, _ = read(t, boxes, boxB, "")
			assert.Empty(t, got, "it lasted a day")
		})
		folder, err := Open(dir)
		require.NoError(t, err)
		secret, err := folder.Secret("vapid", nil)
		require.NoError(t, err)
		assert.Equal(t, "a key for the fixture", secret)
		require.NoError(t, folder.Close())
	})
}

func TestANewerOrDamagedFileIsRefusedAndLeftAsItIs(t *testing.T) {
	newerPath := filepath.Join(folderWith(t, fixture(t)), fileName)
	db, err := bbolt.Open(newerPath, 0o600, nil)
	require.NoError(t, err)
	require.NoError(t, db.Update(func(tx *bbolt.Tx) error { return tx.Bucket(metaBucket).Put(versionKey, []byte("2")) }))
	require.NoError(t, db.Close())
	newer, err := os.ReadFile(newerPath)
	require.NoError(t, err)

	const metaPages, damaged = 2 * 4096, "mailbox.db is damaged"
	whole := fixture(t)
	for name, c := range map[string]struct {
		file  []byte
		cause string
	}{
		"newer":        {newer, "has format 2, and this sealedmove reads only up to 1"},
		"no database":  {bytes.Repeat([]byte("text "), 5000), damaged},
		"a few bytes":  {[]byte("text"), damaged},
		"cut short":    {whole[:metaPages], damaged},
		"pages wiped":  {append(whole[:metaPages:metaPages], make([]byte, len(whole)-metaPages)...), damaged},
		"a wrong byte": {bytes.ReplaceAll(whole, []byte("third"), []byte("thirD")), "checksum is wrong"},
	} {
		dir := folderWith(t, c.file)
		_, err := start(dir)
		assert.ErrorContains(t, err, c.cause, name)
		after, err := os.ReadFile(filepath.Join(dir, fileName))
		require.NoError(t, err)
		assert.True(t, bytes.Equal(c.file, after), name)
	}
}
