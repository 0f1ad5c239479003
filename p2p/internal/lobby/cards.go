package lobby

import (
	"bytes"
	"errors"

	"sealedmove/p2p/internal/wire"
)

// A game over days has cards from its lobby on, since its players must be called back before they are seated.
// One between strangers has none there, since anyone can read its invite's box.

type card struct {
	number wire.Round
	data   []byte
}

// Card returns the latest card of the player with a key.
func (l *Lobby) Card(key wire.PublicKey) []byte { return l.cards[key].data }

// Key is this device's for the game.
func (l *Lobby) Key() wire.PublicKey { return l.signer.Public }

// SetCard replaces this device's card.
func (l *Lobby) SetCard(data []byte) error {
	own := l.cards[l.Key()]
	if bytes.Equal(data, own.data) || l.Receive(l.signer.Sign(wire.LobbyCard, own.number+1, wire.Writer(nil).Fixed(l.signer.Public[:]).Bytes(data))) {
		return nil
	}
	return errors.New("the lobby takes no such card")
}

func (l *Lobby) takeCard(m wire.Message) bool {
	r := wire.NewReader(m.Body)
	key, data := wire.PublicKey(r.Hash()), r.Bytes()
	// Half of the room is kept for what seats the players.
	fits := len(data) <= wire.MaxCard && m.Round > l.cards[key].number && len(l.messages) < maxMessages/2
	if r.Close() != nil || !fits || !l.terms.OverDays() || l.terms.Strangers || key != l.host.Key && l.lineOf(key) < 0 || !l.signedBy(m, key) {
		return false
	}
	l.cards[key] = card{m.Round, data}
	return true
}
