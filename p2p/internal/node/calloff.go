package node

import (
	"errors"

	"sealedmove/p2p/internal/wire"
)

// CallOff gives up a game that has not started, and returns the message that says so.
func (n *Node) CallOff() (wire.Message, error) {
	if n.Record.Started() {
		return wire.Message{}, errors.New("the game has begun")
	}
	if n.Blind {
		return wire.Message{}, errors.New("the game may have begun, and the mailbox has not answered yet")
	}
	m := n.signer.Sign(wire.CallOff, 0, nil)
	n.calledOff = true
	n.keep(m)
	return m, nil
}

// CalledOff reports whether a seat gave the game up before it started.
func (n *Node) CalledOff() bool { return n.calledOff }

// noteCallOff looks at messages before any of them is used, since the ready that would start the game may be among them.
func (n *Node) noteCallOff(from Route, messages []wire.Message) {
	for _, m := range messages {
		if m.Kind == wire.CallOff && !n.calledOff && !n.Record.Started() && n.authentic(from, m) {
			n.calledOff = true
			n.keep(m)
		}
	}
}
