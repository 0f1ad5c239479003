package node

import (
	"slices"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/wire"
)

// This file has the messages by which the seats of a game over days agree on deadlines, and make good what the box has lost.

// A seat's stocks are answered stockBurst times at once, and then once in stockEvery.
const stockBurst, stockEvery = 8, time.Minute

// notes is what one step has to answer and to say.
type notes struct {
	// found are the signatures of this step's reading, and heard its deadlines, grants and stocks.
	found []wire.Signature
	heard []wire.Message
	// restating posts the last rounds again, asking wants the others' stocks, and announcing says from when their time counts.
	restating, asking, announcing bool
	announced                     match.Step
	askedIn                       wire.Round
	askedForChat                  bool
	stockRate                     [engine.MaxSeats]bucket
}

// asksOnce keeps lines of chat that cannot be had from being asked for again and again.
func (n *Node) asksOnce() bool {
	asked := n.askedForChat
	n.askedForChat = true
	return !asked && len(n.Record.Setup.Seats) == 2
}

func (n *Node) signTime(kind wire.Kind, at match.Instant) wire.Message {
	step, _ := n.Awaited()
	return n.signer.Sign(kind, step.Round, wire.Writer(nil).U8(uint8(step.Slot)).U64(uint64(n.wall(at).Milliseconds())))
}

func (n *Node) wall(at match.Instant) time.Duration { return n.wallAtZero + time.Duration(at) }

// Grant gives the others their time once more.
func (n *Node) Grant() error {
	err := n.TakeGrant(n.Seat, n.now)
	if err == nil {
		n.keep(n.signTime(wire.Grant, n.now))
	}
	return err
}

// hearTime takes a deadline or a grant for the current step.
func (n *Node) hearTime(m wire.Message) {
	r := wire.NewReader(m.Body)
	step, wall := match.Step{Round: m.Round, Slot: wire.Kind(r.U8())}, r.U64()
	current, owing := n.Awaited()
	matters := m.Kind == wire.Grant && n.MayGrant(m.Seat) || m.Kind == wire.Deadline && m.Seat != n.Seat && owing.Has(n.Seat)
	if r.Close() != nil || step != current || wall > uint64(match.Never)/uint64(time.Millisecond) || !matters || !n.authentic(Mailbox, m) {
		return
	}
	// A time that lies in the future shows by how much the sender's clock is ahead, at least.
	since := n.wall(n.now) - time.Duration(wall)*time.Millisecond
	ahead := &n.state.Ahead[m.Seat]
	*ahead = max(*ahead, -since)
	if at := n.now.Add(-since - *ahead); m.Kind == wire.Grant {
		_ = n.TakeGrant(m.Seat, at) // MayGrant has said yes.
	} else {
		n.HearStart(at)
	}
}

func (n *Node) signStock(asks bool) wire.Message {
	body := wire.Writer(nil).U64(uint64(n.nextStamp())).Bool(asks)
	return n.signer.Sign(wire.Stock, 0, n.holdings().append(body, len(n.Record.Setup.Seats)))
}

// hearStock reports whether a stock wants one in answer. For a seat's newest, it posts what that seat lacks.
func (n *Node) hearStock(m wire.Message, newest bool) (asks bool) {
	r := wire.NewReader(m.Body)
	_, asks = r.U64(), r.Bool()
	theirs := readHoldings(r, len(n.Record.Setup.Seats))
	if r.Close() != nil || !n.stockRate[m.Seat].take(n.now, stockBurst, stockEvery) || !n.authentic(Mailbox, m) {
		return false
	}
	n.Calendar.Unheard = n.Calendar.Unheard.Without(m.Seat)
	if !newest {
		return asks
	}
	lacking := slices.DeleteFunc(n.lacking(theirs, false), func(held wire.Message) bool { return slices.Contains(n.found, held.Signature) })
	if _, owing := n.Awaited(); owing.Has(m.Seat) && !n.Calendar.Repaired && slices.ContainsFunc(lacking, n.othersNeed) {
		n.Calendar.Repaired, n.announcing = true, true
		n.RestartStep()
	}
	n.post(lacking...)
	n.state.Restating = n.state.Restating || len(lacking) > 0
	return asks
}

// exchangeNotes comes after the seat has signed what is due, so that the notes are about the step that the game is at.
func (n *Node) exchangeNotes() {
	answering, answered := false, engine.SeatSet(0)
	for _, m := range slices.Backward(n.heard) {
		if m.Kind == wire.Stock && m.Seat != n.Seat {
			answering, answered = n.hearStock(m, !answered.Has(m.Seat)) || answering, answered.With(m.Seat)
		}
	}
	for _, m := range n.heard {
		if m.Kind != wire.Stock {
			n.hearTime(m)
		}
	}
	all := n.Record.Setup.All()
	if n.restating || answering {
		n.post(slices.Concat(n.latest(all), present(n.cards, all), present(n.wishes, all))...)
		n.state.Restating = true
	}
	if step, owing := n.Awaited(); (n.announcing || n.restating) && owing.Without(n.Seat) != 0 && n.Record.Started() {
		n.post(n.signTime(wire.Deadline, n.CountsFrom()))
		n.announced = step
	}
	probes := n.WantsDrain() && !n.probing
	if asks := n.restating || n.asking; asks || answering || probes {
		n.post(n.signStock(asks))
		n.askedIn, n.probing = n.Record.Tip().Round, n.probing || probes
	}
	n.heard, n.restating, n.asking, n.announcing = nil, false, false, false
}
