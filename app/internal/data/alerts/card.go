// Package alerts decides who is notified of what, and when. Package notify carries it.
//
// No server watches a game, so each notification comes from another player's device while that is open.
package alerts

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"slices"

	"sealedmove/app/internal/data/notify"
)

const (
	cardVersion = 1
	// mostDead is enough for the other seats of a game.
	mostDead = 3
)

// card is what a device tells another about notifying it, in a game or in a letter.
type card struct {
	Version int            `json:"version"`
	Address notify.Address `json:"address,omitempty"`
	// Dead marks those of the others' addresses that the push service no longer knows.
	Dead []mark `json:"dead,omitempty"`
}

// mark stands for an address.
type mark string

func markOf(address notify.Address) mark {
	sum := sha256.Sum256(address)
	return mark(hex.EncodeToString(sum[:6]))
}

// readCard takes what it cannot read as empty. Later versions may only add fields.
func readCard(data []byte) (c card) {
	if json.Unmarshal(data, &c) != nil {
		return card{}
	}
	return c
}

// encode returns nothing for a card that has never said anything.
func (c card) encode() []byte {
	if c.Version == 0 && c.Address == nil && c.Dead == nil {
		return nil
	}
	c.Version = cardVersion
	data, _ := json.Marshal(c) // Strings and bytes cannot fail.
	return data
}

// exchange is this device's side of one topic.
type exchange struct {
	notifier *notify.Notifier
	topic    notify.Topic
	own      card
}

// open brings the device's card up to date, and renews its subscription if another's card says that it is dead.
func open(notifier *notify.Notifier, topic notify.Topic, own []byte, others ...[]byte) *exchange {
	e := &exchange{notifier, topic, readCard(own)}
	for _, other := range others {
		if address := notifier.Address(topic); address != nil && slices.Contains(readCard(other).Dead, markOf(address)) {
			_ = notifier.Renew(context.Background(), address) // The card still says so the next time.
		}
	}
	// A subscription is missing for a moment at each start, and while it is renewed.
	if address := notifier.Address(topic); address != nil || notifier.Permission() != notify.Granted {
		e.own.Address = address
	}
	return e
}

// reaches reports whether another's card has an address that is not known to be dead.
func (e *exchange) reaches(other []byte) bool {
	address := readCard(other).Address
	return address != nil && !slices.Contains(e.own.Dead, markOf(address))
}

// send reports whether the push has gone. A dead address is noted on the device's card.
func (e *exchange) send(other []byte, kind notify.Kind) (sent bool) {
	if !e.reaches(other) {
		return false
	}
	address := readCard(other).Address
	err := e.notifier.Send(context.Background(), address, kind)
	if errors.Is(err, notify.ErrGone) {
		e.own.Dead = append(e.own.Dead[max(len(e.own.Dead)+1-mostDead, 0):], markOf(address))
	}
	return err == nil
}
