package p2p

import (
	"time"

	"sealedmove/engine"
	"sealedmove/engine/timeline"
)

// Card is what a program gives the other players for its own purposes, such as a way to notify it. It may hold any bytes.
type Card string

// DaysView is how a game over days stands with its mailbox.
type DaysView struct {
	// Read means that the box has been read to its end since the peer started. Until then the view may be out of date, and nothing is signed.
	Read bool
	// Unsent means that the mailbox lacks something that this device owes it. The peer should not be closed yet.
	Unsent bool
	// InDoubt means that the box was lost, or that the store is an old copy. A move or a resignation
	// then stays on this device until the others have posted again, or have had their days to do so.
	InDoubt bool
	// Begun means that every seat is ready. Before that a first move can be sealed, but no time runs, and anyone can Leave.
	Begun    bool
	MayGrant bool
	// Card is this device's, and HostCard the host's while a guest waits to be seated.
	Card, HostCard Card
	// Bookmark is for Glance. It is empty unless a game of two waits for the other seat alone.
	Bookmark Bookmark
}

func (p *Peer) describeDays(v *View) {
	s, n := p.session, p.session.node
	v.Days = DaysView{Read: s.lobbyRead, Unsent: p.parting > 0 || s.courier.Busy()}
	if n == nil {
		if v.Days.Card = Card(s.lobby.Card(s.lobby.Key())); v.Phase == Waiting && !v.Hosting {
			v.Days.HostCard = Card(s.lobby.Card(s.lobby.Players()[0].Key))
		}
		return
	}
	v.Days = DaysView{Read: !n.Blind, Unsent: p.parting > 0 || n.Unsent() || n.Blind && (n.Withheld() || n.Resigning()),
		InDoubt: n.InDoubt() && !n.Record.Finished(), Begun: n.Record.Started(), MayGrant: n.MayGrant(n.Seat), Card: Card(n.Card(n.Seat)), Bookmark: p.bookmark()}
	awaited := n.Owing()
	for seat := range engine.Seat(len(v.Seats)) {
		shown := &v.Seats[seat]
		shown.Awaited, shown.Card = awaited.Has(seat), Card(n.Card(seat))
		if shown.Card == "" {
			shown.Card = Card(s.lobby.Card(n.Record.Setup.Seats[seat].Key))
		}
		if at, owes := n.Deadline(seat); owes {
			shown.Deadline = p.clock.dateOf(at)
		}
	}
	v.Seats[v.Seat].Sealed = v.Locked != engine.NoMove
	if countdown := n.Countdown(); countdown.Seats != 0 {
		v.Claim.At = p.clock.dateOf(countdown.At)
	}
}

// dateOf is for showing an instant that lies days away, by the wall clock.
func (c *clock) dateOf(i timeline.Instant) time.Time { return time.Unix(0, int64(c.timeline.Wall(i))) }
