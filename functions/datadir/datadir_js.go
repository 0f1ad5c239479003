package datadir

import (
	"errors"

	"sealedmove/functions/internal/store"
)

// Open fails, since bbolt does not compile to WebAssembly.
func Open(string) (store.Archive, error) {
	return nil, errors.New("a data folder needs a native build")
}
