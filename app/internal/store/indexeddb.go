package store

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/dom"
)

const (
	databaseName    = "sealedmove"
	databaseVersion = 1
	tableName       = "entries"
)

// indexedDB is one object store whose values are Uint8Arrays.
type indexedDB struct {
	connecting sync.Mutex
	connection app.Value
}

func (db *indexedDB) connect() error {
	db.connecting.Lock()
	defer db.connecting.Unlock()
	var request app.Value
	err := dom.Try(func() {
		request = app.Window().Get("indexedDB").Call("open", databaseName, databaseVersion)
	})
	if err != nil || !request.Truthy() {
		return errors.New("this browser has no IndexedDB")
	}
	defer dom.Listen(request, "upgradeneeded", func(app.Value) {
		request.Get("result").Call("createObjectStore", tableName)
	})()
	if err := await(request, "success", "error"); err != nil {
		return err
	}
	db.connection = request.Get("result")
	return nil
}

// transact makes requests in one transaction and waits for its end.
func (db *indexedDB) transact(mode string, requests func(table app.Value)) error {
	var transaction app.Value
	begin := func() {
		transaction = db.connection.Call("transaction", tableName, mode, map[string]any{"durability": "strict"})
	}
	err := dom.Try(begin)
	if err != nil {
		// Safari closes the connection of a page that has slept.
		if err = db.connect(); err == nil {
			err = dom.Try(begin)
		}
	}
	if err == nil {
		if err = dom.Try(func() { requests(transaction.Call("objectStore", tableName)) }); err != nil {
			_ = dom.Try(func() { transaction.Call("abort") })
		} else {
			err = await(transaction, "complete", "abort")
		}
	}
	if err != nil {
		return explain(err)
	}
	return nil
}

// The failures that a player can do something about.
var (
	errFull    = errors.New("this device's storage is full. Free some space, or delete games from the library")
	errAborted = errors.New("the browser stopped the saving midway. Try again, and if that fails, reload the page")
)

// explain replaces the browser's phrase, which starts with the name of its exception.
func explain(thrown error) error {
	switch text := thrown.Error(); {
	case strings.Contains(text, "QuotaExceededError"), strings.Contains(text, "FILE_ERROR_NO_SPACE"):
		return errFull
	case text == "null", strings.Contains(text, "AbortError"):
		return errAborted // A transaction that was aborted with no cause has null as its error.
	}
	return fmt.Errorf("this device's storage failed (%w). Reload the page", thrown)
}

// await blocks until a request or a transaction fires one of two events.
func await(target app.Value, success, failure string) error {
	done := make(chan error, 1)
	defer dom.Listen(target, success, func(app.Value) { done <- nil })()
	defer dom.Listen(target, failure, func(app.Value) { done <- dom.Error(target.Get("error")) })()
	return <-done
}

func (db *indexedDB) write(entries []Entry, keep bool) ([]Entry, error) {
	// Adding a key that is present fails, which unless excused aborts the transaction.
	excuse := app.FuncOf(func(request app.Value, args []app.Value) any {
		if request.Get("error").Get("name").String() == "ConstraintError" {
			args[0].Call("preventDefault")
			args[0].Call("stopPropagation")
		}
		return nil
	})
	defer excuse.Release()
	var reads []app.Value
	err := db.transact("readwrite", func(table app.Value) {
		for _, entry := range entries {
			if !keep {
				table.Call("put", dom.FromBytes(entry.Value), entry.Key)
				continue
			}
			table.Call("add", dom.FromBytes(entry.Value), entry.Key).Set("onerror", excuse)
			reads = append(reads, table.Call("get", entry.Key))
		}
	})
	if err != nil {
		return nil, err
	}
	held := slices.Clone(entries)
	for i, read := range reads {
		held[i].Value = dom.Bytes(read.Get("result"))
	}
	return held, nil
}

func (db *indexedDB) read(keys span, values bool) ([]Entry, error) {
	var keyRequest, valueRequest app.Value
	err := db.transact("readonly", func(table app.Value) {
		keyRequest = table.Call("getAllKeys", keys.keyRange())
		if values {
			valueRequest = table.Call("getAll", keys.keyRange())
		}
	})
	if err != nil {
		return nil, err
	}
	found := keyRequest.Get("result")
	entries := make([]Entry, found.Length())
	pace := dom.Pace()
	for i := range entries {
		pace()
		entries[i].Key = found.Index(i).String()
		if values {
			entries[i].Value = dom.Bytes(valueRequest.Get("result").Index(i))
		}
	}
	return entries, nil
}

func (db *indexedDB) remove(spans []span) error {
	return db.transact("readwrite", func(table app.Value) {
		for _, keys := range spans {
			table.Call("delete", keys.keyRange())
		}
	})
}

func (s span) keyRange() app.Value {
	return app.Window().Get("IDBKeyRange").Call("bound", s.first, s.last)
}
