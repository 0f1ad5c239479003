// Package identity keeps the device's lasting key. It is made when it is first needed, without asking.
package identity

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"sync"

	"sealedmove/app/internal/data/store"
	"sealedmove/p2p"
)

const (
	key     = "identity"
	version = 1
)

type stored struct {
	Version int    `json:"version"`
	Seed    []byte `json:"seed"`
}

var own struct {
	sync.Mutex
	identity *p2p.Identity
}

// Get returns the identity. It blocks as the store does. Of two tabs that make one at once, both get the first.
func Get() (*p2p.Identity, error) {
	own.Lock()
	defer own.Unlock()
	if own.identity != nil {
		return own.identity, nil
	}
	data, err := store.Get(key)
	if data == nil && err == nil {
		data, err = create()
	}
	if err == nil {
		own.identity, err = decode(data)
	}
	return own.identity, err
}

func create() ([]byte, error) {
	fresh := stored{version, make([]byte, 32)}
	_, _ = rand.Read(fresh.Seed) // It never fails.
	data, _ := json.Marshal(fresh)
	held, err := store.Add(store.Entry{Key: key, Value: data})
	if err != nil {
		return nil, err
	}
	return held[0].Value, nil
}

func decode(data []byte) (*p2p.Identity, error) {
	var s stored
	switch err := json.Unmarshal(data, &s); {
	case s.Version > version:
		return nil, errors.New("this device's identity was saved by a newer version of Sealed Move")
	case err != nil || len(s.Seed) != 32:
		return nil, errors.New("this device's identity is damaged")
	}
	return p2p.NewIdentity([32]byte(s.Seed)), nil
}
