package online

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"sealedmove/app/internal/data/store"
	"sealedmove/p2p"
)

// peerStore is one peer's part of the device's store. The peers of one game share a prefix, so that
// discarding the game discards its bots too. Its keys are online/ID/WHO/ENTRY.
type peerStore string

const playerStore peerStore = "me"

func gamePrefix(id p2p.ID) string { return refOf(id).Prefix() }

func (s peerStore) key(peerKey string) string {
	id, entry, _ := strings.Cut(peerKey, "/")
	return gamePrefix(p2p.ID(id)) + string(s) + "/" + entry
}

// Add implements p2p.Store.
func (s peerStore) Add(_ context.Context, key string, value []byte) (bool, error) {
	held, err := store.Add(store.Entry{Key: s.key(key), Value: value})
	return err == nil && bytes.Equal(held[0].Value, value), err
}

// List implements p2p.Store.
func (s peerStore) List(_ context.Context, prefix string) ([][]byte, error) {
	return store.Values(s.key(prefix))
}

// storesOf returns the stores that hold something of a game.
func storesOf(id p2p.ID) ([]peerStore, error) {
	keys, err := store.Keys(gamePrefix(id))
	var stores []peerStore
	for _, key := range keys {
		name, _, _ := strings.Cut(strings.TrimPrefix(key, gamePrefix(id)), "/")
		stores = append(stores, peerStore(name))
	}
	return slices.Compact(stores), err
}
