package online

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"sealedmove/app/internal/store"
	"sealedmove/p2p"
)

// The device's keys, as docs/formats.md lists them:
//
//	online/ID/WHO/ENTRY  one entry of a peer's own log; WHO is the player or one of the bots
//	online/ID/chat-read  how much of the chat the player has read
//	online-ended/ID      the Unix time at which the game ended
const (
	gamesPrefix = "online/"
	endedPrefix = "online-ended/"

	// keepEnded is how long a finished game can still be reopened, to hand a peer what it lacks.
	// It matches the life of a box. The library keeps the game itself for ever.
	keepEnded = 24 * time.Hour
)

// peerStore is one peer's part of the device's store. The peers of one game share a prefix, so that
// discarding the game discards its bots too.
type peerStore string

const playerStore peerStore = "me"

func gamePrefix(id p2p.ID) string { return gamesPrefix + string(id) + "/" }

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
	entries, err := store.List(s.key(prefix))
	values := make([][]byte, len(entries))
	for i, entry := range entries {
		values[i] = entry.Value
	}
	return values, err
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

func markEnded(id p2p.ID, now time.Time) error {
	return store.Put(store.Entry{Key: endedPrefix + string(id), Value: strconv.AppendInt(nil, now.Unix(), 10)})
}

// markLive takes the mark back: a guest can join again, and a claimed result can give way to moves that arrive late.
func markLive(id p2p.ID) error { return store.Delete(endedPrefix + string(id)) }

// sweep deletes the logs and keys of games that ended long ago. What it fails to delete now, it
// deletes the next time.
func sweep(now time.Time) {
	marks, _ := store.List(endedPrefix)
	for _, mark := range marks {
		ended, err := strconv.ParseInt(string(mark.Value), 10, 64)
		if err != nil || now.Sub(time.Unix(ended, 0)) < keepEnded {
			continue
		}
		if store.DeletePrefix(gamePrefix(p2p.ID(strings.TrimPrefix(mark.Key, endedPrefix)))) == nil {
			_ = store.Delete(mark.Key)
		}
	}
}
