package node

import (
	"slices"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// This file runs the steps of a game over days, which has no direct links and no heartbeats. The seat reads
// the box to its end before it signs, and takes a message as delivered only when the box has shown it.

// What the box has not shown after resendAfter is posted again, at most maxResends times between two readings.
const resendAfter, maxResends = 30 * time.Second, 3

// Reading is all that a box held after the cursor.
type Reading struct {
	Messages []wire.Message
	Cursor   string
	// Lost means that the box had vanished since the last reading, and Trimmed that it had dropped unread messages.
	Lost, Trimmed bool
}

// visit is the state of a game over days.
type visit struct {
	// state is as of now, but for its Calendar, and stored as of the last entry.
	state, stored journal.Visit
	// wallAtZero is the wall time of the timeline's start, as of now and as of the last entry.
	wallAtZero, storedWallAtZero time.Duration
	// unseen are the posts that the box has not shown yet, and signed those of them that the seat must never give up.
	unseen, signed []wire.Message
	resendAt       match.Instant
	resends        int
	// read is set by a reading in this step, missed if it left something out, and probing while a claim waits for one.
	read, missed, probing bool
	notes
}

// Cursor is where the next reading starts.
func (n *Node) Cursor() string { return n.state.Cursor }

// Unsent reports whether the box lacks something that the seat has signed, or is about to sign.
func (n *Node) Unsent() bool { return len(n.unseen) > 0 || len(n.signed) > 0 || n.probing }

// firstRecent returns the entry from which a game over days must be replayed step by step: the one in which the
// seat's last three rounds begin. No deadline rests on what came before.
func (n *Node) firstRecent(entries []journal.Entry) (first int) {
	var last wire.Round
	for i, entry := range slices.Backward(entries) {
		for _, m := range entry.Messages {
			if m.Seat != n.Seat || !m.Kind.InRecord() {
				continue
			}
			if last = max(last, m.Round); m.Round+2 < last {
				return i
			}
		}
	}
	return 0
}

func (n *Node) restoreVisit(entry journal.Entry, changes match.Changes, old bool) {
	if entry.Visit == nil {
		return // A tab took the game over.
	}
	if old {
		n.RestoreOld(changes)
	} else {
		n.Restore(entry.At, changes)
	}
	n.storedWallAtZero = entry.Wall - time.Duration(entry.At)
	n.state, n.stored, n.Calendar = *entry.Visit, *entry.Visit, entry.Visit.Calendar
	if n.signed = append(n.signed, n.own(entry.Messages)...); entry.Visit.Delivered {
		n.signed = nil
	}
}

func (n *Node) own(messages []wire.Message) []wire.Message {
	return slices.DeleteFunc(slices.Clone(messages), func(m wire.Message) bool { return m.Seat != n.Seat })
}

// Read takes what the box held.
func (n *Node) Read(reading Reading) {
	n.missed, n.read, n.resends, n.state.Cursor = reading.Trimmed, true, 0, reading.Cursor
	if reading.Lost {
		n.LoseBox()
	}
	if n.noteCallOff(Mailbox, reading.Messages); n.calledOff {
		return
	}
	for _, m := range reading.Messages {
		n.readMessage(m)
	}
	n.compareStocks()
	// Of two seats, only the other can have cut the box short, and it gains no time by that.
	if n.missed && len(n.Record.Setup.Seats) > 2 {
		n.RestartStep()
	}
	n.restating = n.restating || reading.Lost || n.Blind && n.state.Restating
	n.asking = n.missed || n.InDoubt() && (n.Blind || n.Record.Tip().Round > n.askedIn)
	if n.Blind {
		n.Blind = false
		n.post(n.signed...)
		n.announcing = len(n.signed) > 0
	}
}

func (n *Node) readMessage(m wire.Message) {
	isThis := func(own wire.Message) bool { return own.Signature == m.Signature && own.ID() == m.ID() }
	switch {
	case !slices.ContainsFunc(n.signed, isThis):
	case n.othersNeed(m):
		n.RestartStep()
	case m.Kind == wire.Keep && !n.Calendar.Repaired: // It may free the others. Only once, or a seat could stall by one motion after another.
		n.Calendar.Repaired = true
		n.RestartStep()
	}
	n.unseen, n.signed = slices.DeleteFunc(n.unseen, isThis), slices.DeleteFunc(n.signed, isThis)
	switch m.Kind {
	case wire.Beat, wire.Signal:
	case wire.Card:
		n.receiveCard(m)
	case wire.Stock:
		n.hearStock(m)
	case wire.Deadline, wire.Grant:
		n.heard = append(n.heard, m)
	default:
		if m.Kind.InRecord() && m.Seat == n.Seat && !n.Record.Has(m.ID()) && n.authentic(Mailbox, m) {
			n.FindOwn(m.Round)
		}
		n.Overtaken = n.Overtaken || m.Kind == wire.Drop && slices.ContainsFunc(n.signed, canBeOwed)
		n.missed = n.missed || m.Kind == wire.Chat && int(m.Round) > len(n.chat.said[m.Seat])+1 && n.asksOnce()
		n.receive(Mailbox, m)
	}
	n.found = append(n.found, m.Signature)
}

func inRecord(m wire.Message) bool { return m.Kind.InRecord() }

func canBeOwed(m wire.Message) bool { return wire.Commit <= m.Kind && m.Kind <= wire.Reveal }

// othersNeed reports whether the others cannot do what they owe without a message of this seat's.
func (n *Node) othersNeed(m wire.Message) bool {
	step, _ := n.Awaited()
	sameStep := m.Round == step.Round && record.Slot(m.Kind) == step.Slot && step.Slot == wire.Commit
	return m.Kind.InRecord() && m.Kind != wire.Draw && m.Kind != wire.Keep && !sameStep
}

func (n *Node) post(messages ...wire.Message) {
	for _, m := range messages {
		if !slices.ContainsFunc(n.unseen, func(other wire.Message) bool { return other.Signature == m.Signature }) {
			n.unseen, n.out.Post = append(n.unseen, m), append(n.out.Post, m)
			n.resendAt = n.now.Add(resendAfter)
		}
	}
}

// flushVisit is Flush over days.
func (n *Node) flushVisit() Output {
	before, _ := n.Awaited()
	n.React()
	if n.probing && n.read && len(n.unseen) == 0 {
		n.Drained()
		n.probing = false
	}
	changes := n.Take()
	var messages []wire.Message
	for _, a := range changes.Acts {
		messages = append(messages, a.Message)
	}
	messages = append(messages, n.kept...)
	fresh := slices.DeleteFunc(n.own(messages), func(m wire.Message) bool { return slices.Contains(n.found, m.Signature) })
	if n.signed = append(n.signed, fresh...); !n.Blind {
		n.post(fresh...)
		step, _ := n.Awaited()
		n.announcing = n.announcing || slices.ContainsFunc(fresh, inRecord) && (step != before || step != n.announced && n.read)
		n.exchangeNotes()
		n.resend()
	}
	if len(messages) > 0 {
		n.active = n.now
	}
	n.noteVisit(journal.Entry{At: n.now, Away: n.Take().Away, Sealed: changes.Sealed, Resign: changes.Resign, Messages: messages})
	n.show(changes.Acts)
	out := n.out
	n.out, n.fresh, n.kept, n.found, n.clockWasSet, n.read, n.Overtaken = Output{}, nil, nil, nil, false, false, false
	return out
}

func (n *Node) resend() {
	if len(n.unseen) > 0 && n.now >= n.resendAt && n.resends < maxResends {
		n.out.Post, n.resendAt, n.resends = slices.Clone(n.unseen), n.now.Add(resendAfter), n.resends+1
	}
}

// noteVisit has the entry stored if the step has changed anything. A look that finds nothing is stored only now and then.
func (n *Node) noteVisit(entry journal.Entry) {
	if n.read && !n.missed && !n.InDoubt() {
		n.Calendar.Looked = n.now
	}
	n.state.Calendar, n.state.Delivered = n.Calendar, len(n.signed) == 0
	n.state.Restating = n.state.Restating && (n.Blind || len(n.unseen) > 0)
	unlooked := n.state
	if n.now.Sub(n.stored.Calendar.Looked) < n.Record.Setup.Terms.Grace()/8 {
		unlooked.Calendar.Looked = n.stored.Calendar.Looked
	}
	// Time would stand still between visits while the wall clock is behind the last entry's.
	setBack := n.wallAtZero < n.storedWallAtZero-time.Minute
	if unlooked != n.stored || len(entry.Messages) > 0 || len(entry.Sealed) > 0 || entry.Resign || n.clockWasSet || setBack {
		state := n.state
		entry.Visit, n.stored, n.storedWallAtZero = &state, state, n.wallAtZero
		n.out.Entry = &entry
	}
}

// Owing returns the seats that the game waits for: to be ready, for the current step, for a vote, or to post again.
func (n *Node) Owing() engine.SeatSet {
	_, owing := n.Awaited()
	for seat := range n.Record.Setup.All().All() {
		if n.Record.Find(seat, 0, wire.Ready) == nil {
			owing = owing.With(seat)
		}
	}
	if n.InDoubt() {
		owing |= n.Calendar.Unheard
	}
	return owing | n.Voters()
}
