package node

import (
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// firstWait is how long a new game waits for a direct link before it goes through the mailbox.
const firstWait = 3 * time.Second

// peer is what this seat knows of another, beyond the record.
type peer struct {
	direct bool
	// settled means that the first wait for a direct link is over, and relayed that the mailbox carries the game now.
	settled, relayed bool
	heard            bool
	heardAt          match.Instant
	// returned marks the first heartbeat after a silence or a restart, and wantsAnswer one that is to be answered at once.
	returned, wantsAnswer bool
	// answered means that the seat has heard this one since it last restarted or slept, so its messages are not old ones from the box.
	answered bool

	beat     beat
	beatAt   match.Instant
	rtt      time.Duration
	repair   repairState
	signaled [engine.MaxSeats]stamp
}

func (p *peer) hear(now match.Instant) { p.heard, p.heardAt = true, now }

func (n *Node) others() engine.SeatSet { return n.Record.Setup.All().Without(n.Seat) }

// SetDirect says whether the direct link to a seat counts.
func (n *Node) SetDirect(seat engine.Seat, counts bool) {
	p := &n.peers[seat]
	if counts && !p.direct {
		n.out.Send[seat] = append(n.out.Send[seat], n.latest(n.Record.Setup.All())...)
		n.directDue = n.now
	}
	p.direct, p.settled = counts, p.settled || counts
	if counts {
		p.hear(n.now)
		n.Heard(seat)
		n.reached = n.now
	}
}

// Delivered notes that the mailbox has taken a post.
func (n *Node) Delivered() {
	n.reached = n.now.Add(slowInterval)
	for seat := range n.relayedSeats().All() {
		if !n.restsWith(seat) {
			n.reached = n.now
		}
	}
}

// MissedFrom is the earliest instant at which the others may claim, if nothing more gets through to them.
func (n *Node) MissedFrom() match.Instant { return n.reached.Add(n.Record.Setup.Terms.Grace()) }

func (n *Node) presenceWindow() time.Duration { return 2*n.relayInterval() + firstWait }

func (n *Node) forgetAnswers() {
	n.restarted = n.stamped
	for seat := range n.peers {
		n.peers[seat].answered = false
	}
}

// Present reports whether a seat has been heard lately, by whatever route.
func (n *Node) Present(seat engine.Seat) bool {
	p := n.peers[seat]
	return p.heard && n.now.Sub(p.heardAt) <= n.presenceWindow()
}

// Relayed reports whether a seat has been heard by some other route since its direct link last counted.
func (n *Node) Relayed(seat engine.Seat) bool {
	p := n.peers[seat]
	return n.Present(seat) && p.answered && !p.beat.direct.Has(n.Seat)
}

// RoundTrip is the time that a heartbeat takes to a seat and back, or zero before one has.
func (n *Node) RoundTrip(seat engine.Seat) time.Duration { return n.peers[seat].rtt }

// Polling reports whether the mailbox must be read: whenever any link is not direct.
func (n *Node) Polling() bool {
	for seat := range n.others().All() {
		if !n.peers[seat].direct {
			return true
		}
	}
	return false
}

// relayedSeats are the seats for which messages go to the mailbox. One that is out and has left gets none.
func (n *Node) relayedSeats() engine.SeatSet {
	var seats engine.SeatSet
	for seat := range n.others().All() {
		p := n.peers[seat]
		waited := p.settled || n.relayOnly || n.now.Sub(n.opened) >= firstWait
		if !p.direct && waited && (n.Record.Tip().Live.Has(seat) || n.Present(seat) || !p.heard) {
			seats = seats.With(seat)
		}
	}
	return seats
}

// route sends new messages on: the seat's own to everyone, and others' to the seats that have no
// direct link to their author.
func (n *Node) route(messages []wire.Message) {
	relayed := n.relayedSeats()
	for _, m := range messages {
		if m.Seat == n.Seat && (relayed != 0 || m.Kind == wire.Signal) {
			n.out.Post = append(n.out.Post, m)
			if m.Kind.InRecord() {
				n.posted = n.now // A new message of the record is a sign of life, and saves a heartbeat.
			}
		}
		for seat := range n.others().Without(m.Seat).All() {
			if p := n.peers[seat]; p.direct && (m.Seat == n.Seat || !p.beat.direct.Has(m.Seat)) {
				n.out.Send[seat] = append(n.out.Send[seat], m)
			}
		}
	}
	newlyRelayed := false
	for seat := range n.others().All() {
		p := &n.peers[seat]
		newlyRelayed = newlyRelayed || relayed.Has(seat) && !p.relayed
		p.relayed = relayed.Has(seat)
	}
	if newlyRelayed {
		n.Repost()
	}
}

// Repost posts the seat's latest messages and a heartbeat again, as after a failure of the mailbox.
func (n *Node) Repost() {
	n.out.Post = append(n.out.Post, n.latest(engine.SeatsOf(n.Seat))...)
	n.urgent = true
}

// Statement is what the seat posts before it claims: all that it holds of the last rounds.
func (n *Node) Statement() []wire.Message {
	return append(n.latest(n.Record.Setup.All()), n.signBeat())
}

// latest returns the given seats' vouchers and word of watchers, and their messages of the current round and the one before.
func (n *Node) latest(authors engine.SeatSet) []wire.Message {
	messages := append(present(n.Record.Vouchers, authors), present(n.shown, authors)...)
	tip := n.Record.Tip().Round
	for _, a := range n.Record.Sorted(tip-1, tip) {
		if authors.Has(a.Seat) {
			messages = append(messages, a.Message)
		}
	}
	return messages
}

// The box keeps only so many bytes of its newest messages. What it drops, the mailbox stops charging
// for, and a box that anyone has filled has room again. A seat that misses something gets it by repair.
const (
	// keepFinished is for a proved end that every seat has.
	keepFinished = 2 << 10
	keepPlaying  = 32 << 10
	// keepForAbsent lets a seat that is away catch up even after the others have left.
	keepForAbsent = 1 << 20
)

func (n *Node) bytesToKeep() int {
	tip, keep := n.Record.Tip(), keepFinished
	proved := tip.Over && n.Record.Standing() < record.Claimed
	for seat := range n.others().All() {
		// A seat that was out before the last round does not countersign, but its heartbeats show how far it is.
		hasEnd := proved && (tip.Signed(wire.Result).Has(seat) || !tip.Live.Has(seat) && n.peers[seat].beat.holds.from >= tip.Round-1)
		switch {
		case hasEnd:
		case n.Present(seat):
			keep = max(keep, keepPlaying)
		default:
			keep = keepForAbsent
		}
	}
	return keep
}
