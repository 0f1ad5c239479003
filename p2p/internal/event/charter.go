// Package event derives a club event from signed messages: the organiser's numbered log, the entrants' wishes,
// and their abridged records. Devices that hold the same messages hold the same standings. It has no clock and
// no I/O. docs/protocol-events.md is the specification.
package event

import (
	"errors"
	"fmt"

	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// Format is how an event is paired.
type Format uint8

// The formats. Their numbers are on the wire.
const (
	Swiss Format = iota
	RoundRobin
)

// The longest name of an event, in characters, and the most rounds of a Swiss.
const MaxName, MaxSwissRounds = 48, 15

// Charter is what an event is, once and for all.
type Charter struct {
	Organiser wire.PublicKey
	Name      string
	Format    Format
	// Rounds counts only in a Swiss.
	Rounds int
	// Terms have a random nonce, so that nobody can guess the event's secret.
	Terms record.Terms
}

// Validate says why no such event can be held.
func (c Charter) Validate() error {
	if err := c.Terms.Validate(); err != nil {
		return err
	}
	switch {
	case c.Name == "" || c.Name != wire.CleanText(c.Name, MaxName):
		return errors.New("the event needs a name")
	case c.Terms.Variant.Seats() != 2:
		return errors.New("an event needs a game for two")
	case c.Terms.NoWatchers:
		return errors.New("the games of an event allow watchers")
	case c.Format > RoundRobin:
		return record.ErrOtherRules
	case c.Format == Swiss && (c.Rounds < 1 || c.Rounds > MaxSwissRounds):
		return fmt.Errorf("a Swiss has from 1 to %d rounds", MaxSwissRounds)
	}
	return nil
}

// Encode returns the body of the charter's message.
func (c Charter) Encode() []byte {
	return c.Terms.Append(wire.Writer(nil).Fixed(c.Organiser[:]).Text(c.Name).U8(uint8(c.Format)).U8(uint8(c.Rounds)))
}

func readCharter(body []byte) (c Charter, err error) {
	r := wire.NewReader(body)
	c = Charter{Organiser: wire.PublicKey(r.Hash()), Name: r.Text(), Format: Format(r.U8()), Rounds: int(r.U8())}
	if c.Terms, err = record.ReadTerms(r); err != nil {
		return c, err
	}
	return c, errors.Join(r.Close(), c.Validate())
}

// SecretOf returns what an event's link holds. As the charter's digest, it names the organiser's key too.
func SecretOf(charter []byte) wire.Secret {
	sum := wire.Sum("event secret", charter)
	return wire.Secret(sum[:len(wire.Secret{})])
}

// idOf is what every signature of an event covers.
func idOf(secret wire.Secret) wire.Hash { return wire.Sum("event", secret[:]) }
