package node

import (
	"errors"

	"sealedmove/engine"
	"sealedmove/p2p/internal/wire"
)

// consent is each seat's first line of chat in a game between strangers. As a line it is stored, repeated and
// ordered like any other, so none of the seat's words can arrive before it.
const consent = "chat?"

var errChatClosed = errors.New("the chat opens once every player has agreed to it")

// AllowChat agrees to chat with strangers. It does nothing in any other game.
func (n *Node) AllowChat() {
	if !n.AllowsChat(n.Seat) {
		m := n.signer.Sign(wire.Chat, 1, []byte(consent))
		n.chat.add(m)
		n.keep(m)
	}
}

// AllowsChat reports whether a seat has agreed to chat, or need not.
func (n *Node) AllowsChat(seat engine.Seat) bool { return !n.chat.awaited.Has(seat) }

// ChatOpen reports whether every seat allows chat.
func (n *Node) ChatOpen() bool { return n.chat.awaited == 0 }

// permits refuses all but a seat's consent until everyone has given theirs.
func (c *chat) permits(m wire.Message) bool {
	return c.awaited == 0 || c.awaited.Has(m.Seat) && string(m.Body) == consent
}
