package node

import (
	"slices"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// This file has the messages by which the seats of a game over days agree on deadlines, and make good what the box has lost.

// A seat's stocks are answered stockBurst times at once, and then once in stockEvery.
const stockBurst, stockEvery = 8, time.Minute

// notes is what one step has to answer and to say.
type notes struct {
	// found are the signatures of this step's reading, heard its deadlines and grants, and stocks the newest of each seat.
	found  []wire.Signature
	heard  []wire.Message
	stocks [engine.MaxSeats]*holdings
	// restating posts the last rounds again, asking wants the others' stocks, answering gives them one, and announcing says from when their time counts.
	restating, asking, answering, announcing bool
	announced                                match.Step
	askedIn                                  wire.Round
	askedForChat                             bool
	stockRate                                [engine.MaxSeats]bucket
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

// hearStock notes what another seat holds. Once this one holds all of that, it has every message of its own that the other knows.
func (n *Node) hearStock(m wire.Message) {
	r := wire.NewReader(m.Body)
	_, asks := r.U64(), r.Bool()
	theirs := readHoldings(r, len(n.Record.Setup.Seats))
	if r.Close() == nil && m.Seat != n.Seat && n.stockRate[m.Seat].take(n.now, stockBurst, stockEvery) && n.authentic(Mailbox, m) {
		n.stocks[m.Seat], n.answering = &theirs, n.answering || asks
	}
}

// compareStocks ends the doubt about each seat that holds nothing of the last rounds which this one lacks.
func (n *Node) compareStocks() {
	for seat, theirs := range n.stocks {
		if theirs == nil {
			continue
		}
		own := n.Record.Sorted(theirs.from, n.Record.Last())
		lacks := func(id shortID) bool {
			return !slices.ContainsFunc(own, func(a *record.Act) bool { return shorten(a) == id })
		}
		n.HearFrom(engine.Seat(seat), theirs.from >= n.Record.Tip().Round || slices.ContainsFunc(theirs.listed, lacks))
	}
}

// supply posts what another seat lacks. If it owes this step, its time starts again, but only once.
func (n *Node) supply(seat engine.Seat, theirs holdings) {
	lacking := slices.DeleteFunc(n.lacking(theirs, false), func(held wire.Message) bool { return slices.Contains(n.found, held.Signature) })
	if _, owing := n.Awaited(); owing.Has(seat) && !n.Calendar.Repaired && slices.ContainsFunc(lacking, n.othersNeed) {
		n.Calendar.Repaired, n.announcing = true, true
		n.RestartStep()
	}
	n.post(lacking...)
	n.state.Restating = n.state.Restating || len(lacking) > 0
}

// exchangeNotes comes after the seat has signed what is due, so that the notes are about the step that the game is at.
func (n *Node) exchangeNotes() {
	for seat, theirs := range n.stocks {
		if theirs != nil {
			n.supply(engine.Seat(seat), *theirs)
		}
	}
	for _, m := range n.heard {
		n.hearTime(m)
	}
	all := n.Record.Setup.All()
	if n.restating || n.answering {
		n.post(slices.Concat(n.latest(all), present(n.cards, all), present(n.wishes, all))...)
		n.state.Restating = true
	}
	if step, owing := n.Awaited(); (n.announcing || n.restating) && owing.Without(n.Seat) != 0 && n.Record.Started() {
		n.post(n.signTime(wire.Deadline, n.CountsFrom()))
		n.announced = step
	}
	probes := n.WantsDrain() && !n.probing
	if asks := n.restating || n.asking; asks || n.answering || probes {
		n.post(n.signStock(asks))
		n.state.Restating = n.state.Restating || asks
		n.askedIn, n.probing = n.Record.Tip().Round, n.probing || probes
	}
	n.heard, n.stocks = nil, [engine.MaxSeats]*holdings{}
	n.restating, n.asking, n.answering, n.announcing = false, false, false, false
}
