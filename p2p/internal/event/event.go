package event

import (
	"errors"
	"slices"

	"sealedmove/p2p/internal/wire"
)

// Event is the messages that count, and what follows from them.
type Event struct {
	Secret wire.Secret
	// Charter is nil until it has come.
	Charter  *Charter
	Entrants []*Entrant
	Rounds   []*Round
	Closed   bool
	// Forked means that the organiser has signed two different logs. This device keeps the one that it got first.
	Forked bool
	// Newer means that the event holds something which this release cannot read.
	Newer bool

	id wire.Hash
	// log is the charter and then the decrees, each at its number.
	log    []wire.Message
	wishes []*Wish
	// early are the messages that cannot be judged until the log is longer.
	early []wire.Message
}

// New returns an event of which nothing is known yet.
func New(secret wire.Secret) *Event { return &Event{Secret: secret, id: idOf(secret)} }

var (
	errEarly = errors.New("the message needs a part of the log that has not come")
	errKnown = errors.New("the message says nothing new")
)

// maxEarly has room for the reports of a Swiss of the largest size.
const maxEarly = 2048

// Receive takes messages in any order, and returns those that have come to count. Whatever is forged or malformed is dropped.
func (e *Event) Receive(scheme wire.Scheme, messages []wire.Message) (taken []wire.Message) {
	for len(messages) > 0 {
		length := len(e.log)
		for _, m := range messages {
			if err := e.take(scheme, m); err == nil {
				taken = append(taken, m)
			} else if errors.Is(err, errEarly) && len(e.early) < maxEarly {
				e.early = append(e.early, m)
			}
		}
		if messages = nil; len(e.log) > length {
			messages, e.early = e.early, nil
			slices.SortStableFunc(messages, func(a, b wire.Message) int { return int(a.Round) - int(b.Round) })
		}
	}
	return taken
}

// Restore is Receive for messages that were checked before they were stored.
func (e *Event) Restore(messages []wire.Message) []wire.Message {
	return e.Receive(checked(), messages)
}

// checked is the scheme for what this device has verified already.
func checked() wire.Scheme {
	return wire.Scheme{Verify: func(wire.PublicKey, []byte, wire.Signature) bool { return true }}
}

func (e *Event) take(scheme wire.Scheme, m wire.Message) error {
	switch m.Kind {
	case wire.EventCharter:
		return e.takeCharter(scheme, m)
	case wire.EventDecree:
		return e.takeDecree(scheme, m)
	case wire.EventWish:
		return e.takeWish(scheme, m)
	case wire.EventReport:
		return e.takeReport(scheme, m)
	default:
		return errKnown
	}
}

func (e *Event) takeCharter(scheme wire.Scheme, m wire.Message) error {
	if e.Charter != nil || m.Round != 0 || m.Seat != 0 || SecretOf(m.Body) != e.Secret {
		return errKnown
	}
	charter, err := readCharter(m.Body)
	if e.Newer = err != nil; e.Newer {
		return err
	}
	if !scheme.Authentic(m, e.id, charter.Organiser) {
		return wire.ErrMalformed
	}
	e.Charter, e.log = &charter, []wire.Message{m}
	return nil
}

// Messages returns all that a device needs to derive the event, the log first.
func (e *Event) Messages() []wire.Message {
	messages := slices.Clone(e.log)
	for _, wish := range e.wishes {
		if !e.answered(wish) {
			messages = append(messages, wish.message)
		}
	}
	for _, round := range e.Rounds {
		for _, board := range round.Boards {
			for _, report := range board.reports {
				if report != nil {
					messages = append(messages, *report)
				}
			}
		}
	}
	return messages
}
