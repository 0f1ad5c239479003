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
	// Breathe is called between the games of a long reading, so that a program with one thread can do its other work.
	Breathe func()

	id wire.Hash
	// log is the charter and then the decrees, each at its number.
	log    []wire.Message
	wishes []*Wish
	// early are the messages that cannot be judged until the log is longer.
	early []wire.Message
}

// New returns an event of which nothing is known yet.
func New(secret wire.Secret) *Event {
	return &Event{Secret: secret, id: idOf(secret), Breathe: func() {}}
}

var (
	errEarly = errors.New("the message needs a part of the log that has not come")
	errKnown = errors.New("the message says nothing new")
)

// maxEarly has room for the reports of a Swiss of the largest size.
const maxEarly = 2048

// Receive takes messages in any order, and returns those that have come to count. Whatever is forged or malformed is dropped.
func (e *Event) Receive(scheme wire.Scheme, messages []wire.Message) []wire.Message {
	defer e.Review()
	return e.takeAll(checker{&scheme}, messages)
}

// Restore is Receive for messages that were checked before they were stored. Review must follow the last call.
func (e *Event) Restore(messages []wire.Message) []wire.Message {
	unchecked := e.early
	e.early = nil
	taken := e.takeAll(checker{}, messages)
	e.early = unchecked
	return taken
}

// checker has no scheme for what this device has verified already.
type checker struct{ scheme *wire.Scheme }

func (c checker) authentic(m wire.Message, id wire.Hash, key wire.PublicKey) bool {
	return c.scheme == nil || c.scheme.Authentic(m, id, key)
}

func (e *Event) takeAll(c checker, messages []wire.Message) (taken []wire.Message) {
	// Restored messages may have lengthened the log since these were put aside.
	messages, e.early = slices.Concat(e.early, messages), nil
	for len(messages) > 0 {
		length := len(e.log)
		for _, m := range messages {
			if err := e.take(c, m); err == nil {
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

func (e *Event) take(c checker, m wire.Message) error {
	switch m.Kind {
	case wire.EventCharter:
		return e.takeCharter(c, m)
	case wire.EventDecree:
		return e.takeDecree(c, m)
	case wire.EventWish:
		return e.takeWish(c, m)
	case wire.EventReport:
		return e.takeReport(c, m)
	default:
		return errKnown
	}
}

func (e *Event) takeCharter(c checker, m wire.Message) error {
	if e.Charter != nil || m.Round != 0 || m.Seat != 0 || SecretOf(m.Body) != e.Secret {
		return errKnown
	}
	charter, err := readCharter(m.Body)
	if e.Newer = err != nil; e.Newer {
		return err
	}
	if !c.authentic(m, e.id, charter.Organiser) {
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
