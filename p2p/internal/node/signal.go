package node

import (
	"bytes"

	"sealedmove/engine"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/wire"
)

// Attempt names one try at a direct link, so that an answer finds its offer.
type Attempt uint64

// Signal is an offer of a direct link, or the answer to one. Either side sends its description again as an answer when it has more candidates.
type Signal struct {
	Attempt Attempt
	Answer  bool
	SDP     string
}

// maxSDP leaves room in a message's body for the rest of a signal.
const maxSDP = wire.MaxBody - 64

// Signal sends an offer or an answer to a seat. One too long for a message is not sent, and the game stays relayed.
func (n *Node) Signal(to engine.Seat, s Signal) {
	if len(s.SDP) <= maxSDP {
		body := wire.Writer(nil).U64(uint64(n.nextStamp())).U8(uint8(to)).U64(uint64(s.Attempt)).Bool(s.Answer).Text(s.SDP)
		n.fresh = append(n.fresh, n.signer.Sign(wire.Signal, n.epoch, body))
	}
}

func (n *Node) receiveSignal(from Route, m wire.Message) {
	r := wire.NewReader(m.Body)
	at, to := stamp{m.Round, match.Instant(r.U64())}, engine.Seat(r.U8())
	s := Signal{Attempt: Attempt(r.U64()), Answer: r.Bool(), SDP: r.Text()}
	p := &n.peers[m.Seat]
	if r.Close() != nil || !n.Record.Setup.All().Has(to) || !at.after(p.signaled[to]) || !n.authentic(from, m) {
		return
	}
	p.signaled[to] = at
	if to == n.Seat {
		n.out.Signals[m.Seat] = &s
	} else {
		n.fresh = append(n.fresh, m)
	}
}

// Offers reports whether this seat is the one that offers a direct link to the other: the one
// with the lower key, unless the other wants none.
func (n *Node) Offers(seat engine.Seat) bool {
	seats := n.Record.Setup.Seats
	return !n.Declines(seat) && bytes.Compare(seats[n.Seat].Key[:], seats[seat].Key[:]) < 0
}

// Declines reports whether a seat has said that it makes no direct link.
func (n *Node) Declines(seat engine.Seat) bool { return n.peers[seat].beat.relayOnly }

// Epoch changes when a seat restarts, which makes every earlier offer to it void.
func (n *Node) Epoch(seat engine.Seat) wire.Round { return n.peers[seat].beat.epoch }
