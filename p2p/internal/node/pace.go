package node

import (
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// This file decides when heartbeats go. Those through the mailbox cost its operator, so there are as few as will do.
const (
	directInterval = 2 * time.Second
	// finishedInterval is for a game that is over, until it is idle. Then it sends none. An agreed one is idle after agreedIdleAfter.
	finishedInterval, agreedIdleAfter = 30 * time.Second, time.Minute
	// A game in which nothing is signed for idleAfter is idle. Between seats that have both said
	// so, and towards a seat that is gone, a heartbeat goes only every slowInterval.
	idleAfter, slowInterval = 5 * time.Minute, 5 * time.Minute
	// urgentInterval is the least time between two heartbeats through the mailbox.
	urgentInterval = time.Second
)

// pace is what decides the next heartbeats.
type pace struct {
	directDue match.Instant
	// beatPosted is the last heartbeat through the mailbox, and posted the last sign of life there of any kind.
	beatPosted, posted match.Instant
	// urgent wants a heartbeat through the mailbox now.
	urgent bool
	// news is when the last message of the record, of chat or for a rematch came.
	news match.Instant
	idle bool
	// idleFrom is the least stamp of a heartbeat that has said so.
	idleFrom match.Instant
	// woke is when the seat last came back from an absence or stopped being idle.
	woke match.Instant
	// away, tip and keeping are as of the last step.
	away    match.Instant
	tip     wire.Round
	keeping int
}

// relayInterval is short enough that a seat must miss several beats before its grace runs out.
func (n *Node) relayInterval() time.Duration {
	// A seat that has not countersigned a proved end may not see it, and would take a slower pace for absence.
	if n.Record.Finished() && n.Record.Standing() != record.Proved {
		return finishedInterval
	}
	return n.Record.Setup.Terms.Grace() / 4
}

// isIdle reports whether nothing has happened for long, and the game waits for nothing but a player's choice.
func (n *Node) isIdle(away match.Instant) bool {
	still := n.now.Sub(max(n.news, away))
	if n.Record.Finished() {
		// Until the result is agreed, a countersignature or a denial may still be missing, and only a heartbeat fetches it.
		return still >= idleAfter || still >= agreedIdleAfter && n.Record.Standing() == record.Agreed
	}
	if still < idleAfter {
		return false
	}
	tip := n.Record.Tip()
	slot, _ := tip.Awaits()
	return slot == wire.Commit && len(tip.Tallies) == 0
}

// restsWith reports whether this seat and another have both said that they are idle.
func (n *Node) restsWith(seat engine.Seat) bool { return n.idle && n.peers[seat].beat.idle }

// knowsIdle reports whether another seat has answered a heartbeat that said that this one is idle.
// Until then it expects the usual pace.
func (n *Node) knowsIdle(seat engine.Seat) bool {
	return n.peers[seat].beat.answers[n.Seat].to >= n.idleFrom
}

// notePace takes in what this step has changed.
func (n *Node) notePace(away match.Instant) {
	wasIdle, tip, keeping := n.idle, n.Record.Tip().Round, n.bytesToKeep()
	if n.idle = n.isIdle(away); n.idle && !wasIdle {
		n.idleFrom = max(n.stamped+1, n.now)
	}
	if away != n.away || wasIdle && !n.idle {
		n.woke, n.urgent, n.directDue = n.now, true, n.now
	}
	// After catching up on several rounds the others may hold more. And a post is what frees the box of a finished game.
	n.urgent = n.urgent || tip > n.tip+1 || keeping == keepFinished && n.keeping != keepFinished
	n.away, n.tip, n.keeping = away, tip, keeping
	for seat := range n.others().All() {
		p := &n.peers[seat]
		switch {
		case n.restsWith(seat) && !p.direct && !n.Record.Finished():
			p.heardAt = max(p.heardAt, p.beatAt.Add(slowInterval))
			n.Excuse(seat, p.heardAt)
		case p.heardAt > n.now:
			p.heardAt = n.now
			n.Heard(seat)
		}
	}
}

// beat sends the heartbeats that are due.
func (n *Node) beat() {
	relayed, interval := n.relayedSeats(), slowInterval
	// A seat that has just woken cannot know who is there, and must ask before it could claim.
	searching := !n.Record.Finished() && n.now.Sub(n.woke) < n.Record.Setup.Terms.Grace()
	for seat := range n.others().All() {
		p := &n.peers[seat]
		if p.wantsAnswer && p.direct {
			n.directDue = n.now
		}
		n.urgent = n.urgent || p.wantsAnswer && relayed.Has(seat)
		resting := n.restsWith(seat) && n.knowsIdle(seat)
		if relayed.Has(seat) && (searching || n.Present(seat)) && !resting {
			interval = n.relayInterval()
		}
		p.wantsAnswer, p.returned = false, false
	}
	regular := n.now.Sub(n.posted) >= interval && (!n.idle || !n.Record.Finished())
	if relayed != 0 && (regular || n.urgent && n.now.Sub(n.beatPosted) >= urgentInterval) {
		n.out.Post = append(n.out.Post, n.signBeat())
		n.beatPosted, n.posted, n.urgent = n.now, n.now, false
	}
	if n.now >= n.directDue {
		n.directDue = n.now.Add(directInterval)
		n.beatDirectly()
	}
}

func (n *Node) beatDirectly() {
	var signed []wire.Message
	for seat := range n.others().All() {
		if n.peers[seat].direct {
			if signed == nil {
				signed = []wire.Message{n.signBeat()}
			}
			n.out.Send[seat] = append(n.out.Send[seat], signed...)
		}
	}
}
