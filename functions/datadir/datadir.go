//go:build !js

package datadir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"sealedmove/functions/internal/store"
)

const (
	fileName = "mailbox.db"
	version  = 1
	// lockWait lets a server that was just killed release the file.
	lockWait = time.Second
)

var (
	// metaBucket has the version, in decimal, and secretBucket the mailbox's own keys by name.
	metaBucket, secretBucket = []byte("meta"), []byte("secrets")
	versionKey               = []byte("version")

	errDamaged = errors.New("is damaged")
)

// archive is the file of an open folder.
type archive struct {
	path string
	db   *bbolt.DB
	// doubtful has the boxes whose last write failed, and so may or may not be in the file.
	doubtful map[store.Box]bool
}

// Open returns the value for functions.Config.Data. It makes the folder if there is none, and holds it until it is closed.
func Open(dir string) (store.Archive, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("making the data folder: %w", err)
	}
	a := &archive{path: filepath.Join(dir, fileName), doubtful: map[store.Box]bool{}}
	err := a.guard(a.open)
	if err == nil {
		err = a.guard(a.prepare)
	}
	if err != nil {
		if a.db != nil {
			_ = a.db.Close()
		}
		return nil, err
	}
	syncFolder(dir)
	return a, nil
}

func (a *archive) open() (err error) {
	a.db, err = bbolt.Open(a.path, 0o600, &bbolt.Options{Timeout: lockWait, FreelistType: bbolt.FreelistMapType})
	_, isFileError := errors.AsType[*fs.PathError](err)
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return fmt.Errorf("the data folder %s is in use by another server", filepath.Dir(a.path))
	case err != nil && !isFileError:
		return fmt.Errorf("%w (%w)", errDamaged, err)
	}
	return err
}

// prepare checks the version, and sets up a file that is new.
func (a *archive) prepare() error {
	isNew := false
	err := a.db.View(func(tx *bbolt.Tx) error {
		if first, _ := tx.Cursor().First(); first == nil {
			isNew = true
			return nil
		}
		found, err := strconv.Atoi(string(tx.Bucket(metaBucket).Get(versionKey)))
		if err != nil {
			return fmt.Errorf("%w (it has no version)", errDamaged)
		}
		if found > version {
			return fmt.Errorf("%s has format %d, and this sealedmove reads only up to %d: run a newer one", a.path, found, version)
		}
		return nil
	})
	if err != nil || !isNew {
		return err
	}
	return a.db.Update(func(tx *bbolt.Tx) error {
		for _, name := range [][]byte{metaBucket, secretBucket, boxBucket, messageBucket} {
			if _, err := tx.CreateBucket(name); err != nil {
				return err
			}
		}
		return tx.Bucket(metaBucket).Put(versionKey, []byte(strconv.Itoa(version)))
	})
}

// guard runs a first look at the file. bbolt trusts its pages, so damage shows as a panic or a memory fault.
func (a *archive) guard(look func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			err = fmt.Errorf("%w (its pages do not fit together)", errDamaged)
		}
		if errors.Is(err, errDamaged) {
			err = fmt.Errorf("%s %w: restore it from a copy, or move it away to start with empty boxes", a.path, err)
		}
	}()
	return look()
}

// syncFolder makes a new file's name outlast a power cut. Windows neither can nor needs to.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// Secret implements store.Archive.
func (a *archive) Secret(name string, fresh func() string) (string, error) {
	var secret []byte
	err := a.guard(func() error {
		return a.db.View(func(tx *bbolt.Tx) (err error) {
			if stored := tx.Bucket(secretBucket).Get([]byte(name)); stored != nil {
				secret, err = verified([]byte(name), stored)
			}
			return err
		})
	})
	if err != nil || secret != nil {
		return string(secret), err
	}
	secret = []byte(fresh())
	return string(secret), a.db.Update(func(tx *bbolt.Tx) error { return putSummed(tx.Bucket(secretBucket), []byte(name), secret) })
}

// Close implements store.Archive.
func (a *archive) Close() error { return a.db.Close() }
