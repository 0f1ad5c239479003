package node

import (
	"sealedmove/engine"
	"sealedmove/p2p/internal/match"
)

// This file tells a game that is being played from one that is only open. A device may hold dozens of those.

// Active is when the last message of the record, of chat or for a rematch came. Unlike idleness, it outlasts a restart.
func (n *Node) Active() match.Instant { return n.active }

// Expects reports whether a seat is worth a direct link: the game was active lately, or the seat has
// shown that it is there now, which its old heartbeats in the box do not.
func (n *Node) Expects(seat engine.Seat) bool {
	return !n.OverDays() && (n.now.Sub(n.active) < idleAfter || n.peers[seat].answered && n.Present(seat))
}

// InPlay reports whether somebody may be waiting for this seat's next message.
func (n *Node) InPlay() bool {
	for seat := range n.others().All() {
		if n.Expects(seat) && !n.idle && !n.Record.Finished() {
			return true
		}
	}
	return false
}
