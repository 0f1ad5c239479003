// Package broadcast is what passes through a game's watch box: what a seat still has to post there, and the
// game that a watcher derives from it. It owns no socket, timer or goroutine. docs/watching.md is the specification.
//
// Anyone with the watch link can write to that box and empty it. So both sides believe only what a seat has signed.
package broadcast

import "sealedmove/p2p/internal/wire"

// GameTag is the first half of a game's id, which is enough that nobody can find another game with the same.
type GameTag [16]byte

// TagOf returns the tag of a game's id.
func TagOf(game wire.Hash) GameTag { return GameTag(game[:len(GameTag{})]) }

// Key is what a watch link holds.
type Key struct {
	Secret wire.Secret
	Game   GameTag
}

// Bytes returns the secret and then the tag.
func (k Key) Bytes() []byte { return wire.Writer(nil).Fixed(k.Secret[:]).Fixed(k.Game[:]) }

// ParseKey undoes Bytes.
func ParseKey(data []byte) (Key, error) {
	r := wire.NewReader(data)
	key := Key{r.Secret(), GameTag(r.Fixed(len(GameTag{})))}
	return key, r.Close()
}

// Box returns the watch box. Games that share a secret, as a rematch does, each have their own.
func (k Key) Box() wire.Box {
	sum := wire.Sum("watch box", k.Bytes())
	return wire.NewBox(wire.Secret(sum[:len(wire.Secret{})]))
}
