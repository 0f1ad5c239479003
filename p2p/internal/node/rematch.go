package node

import (
	"errors"

	"sealedmove/engine"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

func (n *Node) nextSeed() wire.Hash { return wire.Sum("rematch seed", n.identity.Seed[:]) }

// Rematch offers or accepts another game. The wish carries the seat's key for it.
func (n *Node) Rematch() error {
	if !n.Record.Finished() {
		return errors.New("the game is not over")
	}
	if n.wishes[n.Seat] == nil {
		key := n.scheme.Signer(n.nextSeed(), wire.Hash{}, 0).Public
		wish := n.signer.Sign(wire.Rematch, 0, key[:])
		n.wishes[n.Seat] = &wish
		n.keep(wish)
	}
	return nil
}

// Wishes returns the seats that want a rematch.
func (n *Node) Wishes() engine.SeatSet {
	var seats engine.SeatSet
	for seat, wish := range n.wishes {
		if wish != nil {
			seats = seats.With(engine.Seat(seat))
		}
	}
	return seats
}

// carriedLines is how much of the chat a rematch begins with.
const carriedLines = 100

// Successor returns the first entry of the rematch once all want it. Every seat derives the same terms,
// roster and box, so a rematch needs no lobby. Each player moves one seat on, and a shuffled start stays.
// The entry's messages are the wishes, which the caller sends again until the rematch has started.
func (n *Node) Successor() *journal.Entry {
	old := n.Record.Setup
	if n.Wishes() != old.All() {
		return nil
	}
	var wishes []wire.Message
	var roster []record.Player
	material := wire.Writer(nil).Fixed(n.secret[:])
	for seat, player := range old.Seats {
		wish := *n.wishes[seat]
		wishes, material = append(wishes, wish), material.Fixed(wish.Body)
		roster = append(roster, record.Player{Name: player.Name, Key: wire.PublicKey(wish.Body)})
	}
	sum := wire.Sum("rematch", material)
	terms := record.Terms{Rules: old.Terms.Rules, Variant: old.Terms.Variant, Position: old.Terms.Position, Clock: old.Terms.Clock,
		Days: old.Terms.Days, HostSeat: 1, Nonce: [16]byte(sum[16:]), NoWatchers: old.Terms.NoWatchers, Strangers: old.Terms.Strangers}
	if old.Terms.Shuffled {
		terms.Position = old.Start.String()
	}
	setup, err := record.NewSetup(terms, roster, nil)
	if err != nil {
		return nil // Another seat copied a key, and gets no rematch.
	}
	secret := wire.Secret(sum[:16])
	first := &journal.Entry{
		Identity: &journal.Identity{Invite: secret, Seed: n.nextSeed(), Serverless: n.identity.Serverless},
		Seating:  &journal.Seating{Secret: secret, Setup: setup.Encoded},
		Previous: &journal.Previous{Invite: n.identity.Invite, Secret: n.secret},
		Messages: wishes,
		Watched:  n.watchSecret,
	}
	for _, line := range n.chat.lines[max(len(n.chat.lines)-carriedLines, 0):] {
		first.Chat = append(first.Chat, journal.Line{Seat: (line.Seat + 1) % engine.Seat(len(old.Seats)), Text: line.Text})
	}
	return first
}
