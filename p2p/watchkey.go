package p2p

import (
	"encoding/base64"
	"errors"
	"strings"

	"sealedmove/p2p/internal/broadcast"
	"sealedmove/p2p/internal/wire"
)

// WatchKey lets its holder watch one game, and no more than that. Its link is the site's address, "#/watch/" and the key.
type WatchKey string

// ErrBadWatchKey reports text that is no WatchKey.
var ErrBadWatchKey = errors.New("the watch link is broken or cut short")

// ParseWatchKey reads a key, or a link that holds one. It forgives what chat apps add after a link.
func ParseWatchKey(text string) (WatchKey, error) {
	if _, fragment, isLink := strings.Cut(text, "/watch/"); isLink {
		text = fragment
	}
	words := base64Words(text)
	if len(words) == 0 {
		return "", ErrBadWatchKey
	}
	if _, err := WatchKey(words[0]).decode(); err != nil {
		return "", err
	}
	return WatchKey(words[0]), nil
}

// watchKeyOf returns the key of the game with this id, whose journals hold the secret as Watched.
func watchKeyOf(secret wire.Secret, game wire.Hash) WatchKey {
	return encodeWatchKey(broadcast.Key{Secret: secret, Game: broadcast.TagOf(game)})
}

func encodeWatchKey(key broadcast.Key) WatchKey {
	return WatchKey(base64.RawURLEncoding.EncodeToString(key.Bytes()))
}

func (k WatchKey) decode() (broadcast.Key, error) {
	data, err := base64.RawURLEncoding.Strict().DecodeString(string(k))
	key, wrongSize := broadcast.ParseKey(data)
	if err != nil || wrongSize != nil {
		return broadcast.Key{}, ErrBadWatchKey
	}
	return key, nil
}
