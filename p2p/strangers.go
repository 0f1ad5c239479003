package p2p

import "sealedmove/p2p/internal/node"

// AllowChat agrees to chat in a game between strangers. Until every seat has, Say is refused and nothing that the others say is taken.
func (p *Peer) AllowChat() error {
	return p.atTable(func(n *node.Node) error {
		n.AllowChat()
		return nil
	})
}

// ChatOpen reports whether every seat allows chat.
func (v View) ChatOpen() bool {
	for _, seat := range v.Seats {
		if !seat.AllowsChat {
			return false
		}
	}
	return true
}
