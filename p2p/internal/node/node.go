// Package node is a seated device without its I/O: a match, and all that passes between the seats
// around it. It decides what goes over which link, repairs losses by exchanging what the other
// lacks, and carries chat, signaling and the wish for a rematch.
//
// The caller runs steps: Advance, any other calls, Flush. It stores the Output's entry before it
// sends anything of it. If that fails, it drops the Node and opens a new one from the journal.
package node

import (
	"errors"
	"slices"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/broadcast"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// Route is where messages came from: the direct link of a seat, or Mailbox.
type Route uint8

// Mailbox is the route that all seats share.
const Mailbox = Route(engine.MaxSeats)

// Output is the outcome of a step.
type Output struct {
	// Entry, if any, must be stored before anything is sent. The caller fills in its wall time.
	Entry *journal.Entry
	Post  []wire.Message
	// Keep is how many bytes of its newest messages the box needs to keep.
	Keep int
	Send [engine.MaxSeats][]wire.Message
	// Signals are the newest that each seat has sent to this one.
	Signals [engine.MaxSeats]*Signal
	// Show is for the watch box.
	Show []broadcast.Item
}

// Node is one seat of one game.
type Node struct {
	*match.Match

	scheme   wire.Scheme
	identity journal.Identity
	secret   wire.Secret
	signer   wire.Signer
	// epoch is the journal's length at opening, so it grows with every restart.
	epoch     wire.Round
	relayOnly bool
	now       match.Instant
	// opened begins the wait for a direct link.
	opened match.Instant
	// stamped is the last stamp. A heartbeat that answers none after restarted may have lain in the box for hours.
	stamped, restarted match.Instant
	// reached is when this seat last got through to the others, and later if they expect no heartbeat soon.
	reached match.Instant
	// active is when the journal last got a message.
	active                 match.Instant
	check                  *clockCheck
	clockWasSet, calledOff bool

	peers   [engine.MaxSeats]peer
	budgets [Mailbox + 1]bucket
	chat    chat
	wishes  [engine.MaxSeats]*wire.Message
	cards   [engine.MaxSeats]*wire.Message
	pace
	visit
	showing
	// fresh are this step's new messages from outside the record, and kept those of them to store.
	fresh, kept []wire.Message
	// recent holds when each message was first sent or received, for as long as it may be in flight.
	recent map[wire.Hash]match.Instant
	out    Output
}

// Open restores a node from a journal that has a seating. relayOnly tells the others not to offer a direct link.
func Open(scheme wire.Scheme, entries []journal.Entry, now match.Instant, relayOnly bool) (*Node, error) {
	seated := slices.IndexFunc(entries, func(e journal.Entry) bool { return e.Seating != nil })
	if seated < 0 {
		return nil, errors.New("the saved game has no seats")
	}
	setup, err := record.ParseSetup(entries[seated].Seating.Setup)
	if err != nil {
		return nil, err
	}
	identity := *entries[0].Identity
	signer := scheme.Signer(identity.Seed, setup.ID, 0)
	seat, found := setup.SeatOf(signer.Public)
	if !found {
		return nil, errors.New("the saved game has no seat for its own key")
	}
	n := &Node{scheme: scheme, identity: identity, secret: entries[seated].Seating.Secret, relayOnly: relayOnly,
		signer: signer.At(seat), epoch: wire.Round(len(entries)),
		now: now, opened: now, stamped: now, restarted: now, recent: map[wire.Hash]match.Instant{}}
	n.Match = match.New(setup, seat, n.signer)
	n.Blind, n.SaltSeed = n.OverDays(), identity.Seed
	n.pace = pace{beatPosted: now.Add(-urgentInterval), posted: now, news: now}
	if setup.Terms.Strangers {
		n.chat.awaited = setup.All()
	}
	for _, line := range entries[seated].Chat {
		n.chat.lines = append(n.chat.lines, Line(line))
	}
	for _, entry := range entries {
		n.showUnder(entry.Watched)
	}
	n.active = entries[seated].At
	recentFrom := n.firstRecent(entries)
	for i, entry := range entries[seated+1:] {
		if len(entry.Messages) > 0 {
			n.reached, n.active = entry.At, entry.At
		}
		if err := n.replay(entry, seated+1+i < recentFrom); err != nil {
			return nil, err
		}
	}
	n.Match.Advance(now)
	if len(entries) > seated+1 {
		n.Outage()
		n.opened = now.Add(-firstWait) // A game under way does not wait for a direct link.
	}
	return n, nil
}

func (n *Node) replay(entry journal.Entry, old bool) error {
	changes := match.Changes{Away: entry.Away, Sealed: entry.Sealed, Resign: entry.Resign}
	for _, m := range entry.Messages {
		switch m.Kind {
		case wire.Voucher:
			n.Record.Vouchers[m.Seat] = &m
		case wire.Card:
			n.cards[m.Seat] = &m
		case wire.Grant: // The calendar has what follows from it.
		case wire.Chat:
			n.chat.add(m)
		case wire.Rematch:
			n.wishes[m.Seat] = &m
		case wire.Shown:
			n.noteShown(m)
		case wire.CallOff:
			n.calledOff = true
		default:
			a, err := n.Record.Setup.Parse(m)
			if err != nil {
				return errors.New("the saved game holds a damaged message")
			}
			changes.Acts = append(changes.Acts, a)
		}
	}
	if n.OverDays() {
		n.restoreVisit(entry, changes, old)
	} else {
		n.Restore(entry.At, changes)
	}
	return nil
}

// Secret gives the box of the match.
func (n *Node) Secret() wire.Secret { return n.secret }

// Advance begins a step at an instant.
func (n *Node) Advance(now match.Instant) {
	if now.Sub(n.now) > n.presenceWindow() {
		n.forgetAnswers()
	}
	n.now = now
	n.Match.Advance(now)
}

// Each route may cost this many signature checks: a burst that holds a catching-up, and then a
// steady rate far above play. What is past it is dropped unread, and sent again if it mattered.
const (
	checkBurst = 2000
	checkEvery = 4 * time.Millisecond
)

// Receive takes messages from a route. Whatever is forged, malformed or past a limit is dropped.
func (n *Node) Receive(from Route, messages []wire.Message) {
	if n.noteCallOff(from, messages); n.calledOff {
		return
	}
	for _, m := range messages {
		if m.Kind != wire.Beat {
			n.receive(from, m)
		}
	}
	// Newest first, so that a box read from its start costs one check for each seat's heartbeats.
	for _, m := range slices.Backward(messages) {
		if m.Kind == wire.Beat {
			n.receive(from, m)
		}
	}
}

func (n *Node) authentic(from Route, m wire.Message) bool {
	if !n.budgets[from].take(n.now, checkBurst, checkEvery) {
		n.missed = true
		return false
	}
	return n.Record.Setup.Authentic(n.scheme, m)
}

func (n *Node) receive(from Route, m wire.Message) {
	switch {
	case m.Kind.InRecord() && n.Record.Has(m.ID()):
	case m.Kind.InRecord():
		if a, err := n.Record.Setup.Parse(m); err == nil && n.Record.Admits(a) && n.authentic(from, m) {
			n.Match.Receive(a)
			n.peers[m.Seat].hear(n.now)
		}
	case m.Seat == n.Seat && !n.OverDays():
	case m.Kind == wire.Voucher:
		n.receiveVoucher(from, m)
	case m.Kind == wire.Shown:
		n.receiveShown(from, m)
	case m.Kind == wire.Beat:
		n.receiveBeat(from, m)
	case m.Kind == wire.Chat:
		if n.chat.expects(m) && n.authentic(from, m) && (n.OverDays() || n.chat.heardRate[m.Seat].take(n.now, 4*chatBurst, chatEvery/2)) {
			n.chat.add(m)
			n.keep(m)
		}
	case m.Kind == wire.Rematch:
		if n.wishes[m.Seat] == nil && len(m.Body) == len(wire.PublicKey{}) && n.authentic(from, m) {
			n.wishes[m.Seat] = &m
			n.keep(m)
		}
	case m.Kind == wire.Signal:
		n.receiveSignal(from, m)
	}
}

func (n *Node) keep(m wire.Message) { n.fresh, n.kept = append(n.fresh, m), append(n.kept, m) }

// Flush ends a step.
func (n *Node) Flush() Output {
	if n.announceShowing(); n.OverDays() {
		return n.flushVisit()
	}
	n.React()
	changes := n.Take()
	messages := make([]wire.Message, 0, len(changes.Acts))
	for _, a := range changes.Acts {
		messages = append(messages, a.Message)
		n.recent[a.ID] = n.now
	}
	if len(messages) > 0 || len(n.kept) > 0 {
		n.active = n.now
	}
	if !changes.Empty() || len(n.kept) > 0 {
		n.news = n.now
	}
	if !changes.Empty() || len(n.kept) > 0 || n.clockWasSet {
		n.out.Entry = &journal.Entry{At: n.now, Away: changes.Away, Sealed: changes.Sealed, Resign: changes.Resign,
			Messages: slices.Concat(messages, n.kept)}
	}
	n.notePace(changes.Away)
	n.route(append(messages, n.fresh...))
	n.repair()
	n.show(changes.Acts)
	n.beat()
	n.out.Keep = n.keeping
	out := n.out
	n.out, n.fresh, n.kept, n.clockWasSet = Output{}, nil, nil, false
	return out
}

// bucket is a token bucket that starts full.
type bucket struct {
	// debt is how long the bucket needed, at the given instant, to be full again.
	debt time.Duration
	at   match.Instant
}

func (b *bucket) take(now match.Instant, burst int, every time.Duration) bool {
	b.debt, b.at = max(b.debt-now.Sub(b.at), 0), now
	if b.debt+every > time.Duration(burst)*every {
		return false
	}
	b.debt += every
	return true
}
