package node

import (
	"errors"
	"slices"

	"sealedmove/engine"
	"sealedmove/p2p/internal/broadcast"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// This file decides whether a game is shown to watchers, and which seat posts each message for them, and when.

type showing struct {
	// watchSecret is nil unless the game is shown.
	watchSecret *wire.Secret
	// shown holds the word of each seat that posts to the watch box.
	shown [engine.MaxSeats]*wire.Message
	// handedOver is set once the record so far has been in an Output.
	handedOver bool
	withheld   []*record.Act
	// shownTip is the current round as of the last step.
	shownTip wire.Round
}

// WatchKey returns the key of the watch box, if the game is shown.
func (n *Node) WatchKey() (key broadcast.Key, isShown bool) {
	if n.watchSecret == nil {
		return key, false
	}
	return broadcast.Key{Secret: *n.watchSecret, Game: broadcast.TagOf(n.Record.Setup.ID)}, true
}

// Signer signs for the seat.
func (n *Node) Signer() wire.Signer { return n.signer }

// Show has the game shown to watchers from now on. The secret follows from the match's, so two seats that begin at once agree on it.
func (n *Node) Show() error {
	switch {
	case n.Record.Setup.Terms.NoWatchers:
		return errors.New("this game was agreed without watchers")
	case n.identity.Serverless:
		return errors.New("watchers need a mailbox, and this game has none")
	}
	secret := wire.Secret(n.secret.Derive("watch", len(wire.Secret{})))
	n.showUnder(&secret)
	return nil
}

// showUnder takes the first secret that it is given.
func (n *Node) showUnder(secret *wire.Secret) {
	if n.watchSecret == nil && !n.Record.Setup.Terms.NoWatchers && !n.identity.Serverless {
		n.watchSecret = secret
	}
}

func (n *Node) noteShown(m wire.Message) {
	if len(m.Body) == len(wire.Secret{}) {
		n.shown[m.Seat] = &m
		n.showUnder((*wire.Secret)(m.Body))
	}
}

func (n *Node) receiveShown(from Route, m wire.Message) {
	if n.shown[m.Seat] == nil && len(m.Body) == len(wire.Secret{}) && n.authentic(from, m) {
		n.noteShown(m)
		n.keep(m)
	}
}

// announceShowing tells the others, who then post to the watch box too.
func (n *Node) announceShowing() {
	if n.watchSecret != nil && n.shown[n.Seat] == nil {
		m := n.signer.Sign(wire.Shown, 0, n.watchSecret[:])
		n.shown[n.Seat] = &m
		n.keep(m)
	}
}

// show hands over the step's new messages of the record, and the reveals that need be withheld no longer.
func (n *Node) show(acts []*record.Act) {
	if n.watchSecret == nil || n.Blind { // Until it has read its mail, the seat would not know what the others have posted.
		return
	}
	if !n.handedOver {
		acts, n.handedOver = n.Record.Sorted(0, n.Record.Last()), true
	}
	for _, a := range acts {
		duty := broadcast.StandIn
		if a.Kind == wire.Reveal {
			duty, n.withheld = broadcast.Withhold, append(n.withheld, a)
		} else if a.Seat == n.Seat || !n.shows(a.Seat) {
			duty = broadcast.Post
		}
		n.out.Show = append(n.out.Show, broadcast.Item{Message: a.Message, Duty: duty})
	}
	players := n.remaining()
	n.withheld = slices.DeleteFunc(n.withheld, func(reveal *record.Act) bool {
		if !n.allHave(reveal, players) {
			return false
		}
		duty := broadcast.StandIn
		if n.posterOf(reveal, players) == n.Seat {
			duty = broadcast.Post
		}
		n.out.Show = append(n.out.Show, broadcast.Item{Message: reveal.Message, Duty: duty})
		return true
	})
	// With more than two seats, only a heartbeat tells the poster of a reveal that the others have it.
	if tip := n.Record.Tip().Round; tip != n.shownTip && players.Count() > 2 {
		n.shownTip, n.urgent, n.directDue = tip, true, n.now
	}
}

func (n *Node) shows(seat engine.Seat) bool {
	return n.shown[seat] != nil && wire.Secret(n.shown[seat].Body) == *n.watchSecret
}

// remaining returns the seats that are still playing, or were at the end.
func (n *Node) remaining() engine.SeatSet {
	tip := n.Record.Tip()
	if tip.Over {
		last := n.Record.State(tip.Round - 1)
		return tip.Live &^ last.Gone &^ last.Leavers()
	}
	return tip.Live &^ tip.Gone
}

// posterOf returns the first seat after a reveal's author that shows the game. Of two seats, that one knows that both have the reveal.
func (n *Node) posterOf(reveal *record.Act, players engine.SeatSet) engine.Seat {
	seats := engine.Seat(len(n.Record.Setup.Seats))
	for i := range seats {
		if seat := (reveal.Seat + 1 + i) % seats; players.Has(seat) && n.shows(seat) {
			return seat
		}
	}
	return n.Seat
}

// allHave reports whether a reveal's round is resolved, and every player has it. A player who never looks at the end
// of the game holds it back for the grace.
func (n *Node) allHave(reveal *record.Act, players engine.SeatSet) bool {
	if n.Record.Finished() && n.now.Sub(n.active) > n.Record.Setup.Terms.Grace() {
		return true
	}
	if reveal.Round >= n.Record.Tip().Round {
		return false
	}
	lacking := players.Without(n.Seat).Without(reveal.Seat)
	for seat := range lacking.All() {
		if n.peers[seat].beat.holds.from >= reveal.Round {
			lacking = lacking.Without(seat)
		}
	}
	for round := reveal.Round + 1; round <= n.Record.Last() && lacking != 0; round++ {
		for _, a := range n.Record.Acts(round) {
			lacking = lacking.Without(a.Seat)
		}
	}
	return lacking == 0
}
