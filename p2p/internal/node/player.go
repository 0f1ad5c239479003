package node

import (
	"bytes"
	"errors"

	"sealedmove/engine"
	"sealedmove/p2p/internal/identity"
	"sealedmove/p2p/internal/wire"
)

// This file has what a seat says of its player: whose it is, and over days a card with whatever the program wants the others to have.

// Vouch says whose the seat is. It counts only before the seat is ready, so that a guest stays one.
func (n *Node) Vouch(keys *identity.Keys) {
	if n.Record.Vouchers[n.Seat] == nil && n.Record.Find(n.Seat, 0, wire.Ready) == nil {
		m := n.signer.Sign(wire.Voucher, 0, keys.Vouch(n.Record.Setup.Place(n.Seat)))
		n.Record.Vouchers[n.Seat] = &m
		n.keep(m)
	}
}

func (n *Node) receiveVoucher(from Route, m wire.Message) {
	if n.Record.Vouchers[m.Seat] == nil && n.authentic(from, m) && n.Record.Setup.Vouches(n.scheme, m) {
		n.Record.Vouchers[m.Seat] = &m
		n.keep(m)
	}
}

// Card returns a seat's latest card.
func (n *Node) Card(seat engine.Seat) []byte {
	if n.cards[seat] == nil {
		return nil
	}
	return n.cards[seat].Body
}

func (n *Node) cardNumber(seat engine.Seat) wire.Round {
	if n.cards[seat] == nil {
		return 0
	}
	return n.cards[seat].Round
}

// SetCard replaces the seat's card.
func (n *Node) SetCard(card []byte) error {
	switch number := n.cardNumber(n.Seat) + 1; {
	case bytes.Equal(card, n.Card(n.Seat)):
	case !n.OverDays():
		return errors.New("only a game over days has cards")
	case len(card) > wire.MaxCard || number > wire.MaxCards:
		return errors.New("the card is too large, or has changed too often")
	default:
		m := n.signer.Sign(wire.Card, number, card)
		n.cards[n.Seat] = &m
		n.keep(m)
	}
	return nil
}

func (n *Node) receiveCard(m wire.Message) {
	if m.Round > n.cardNumber(m.Seat) && m.Round <= wire.MaxCards && len(m.Body) <= wire.MaxCard && n.authentic(Mailbox, m) {
		n.cards[m.Seat] = &m
		n.keep(m)
	}
}

// present returns those of the seats' messages that there are.
func present(messages [engine.MaxSeats]*wire.Message, authors engine.SeatSet) (found []wire.Message) {
	for seat := range authors.All() {
		if messages[seat] != nil {
			found = append(found, *messages[seat])
		}
	}
	return found
}
