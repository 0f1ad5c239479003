package broadcast

import (
	"cmp"
	"slices"

	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// Duty is what a seat does with a message that it holds.
type Duty uint8

// A message's duty only grows.
const (
	// Withhold is for a reveal that some player may not have yet.
	Withhold Duty = iota
	// StandIn is for a message that another seat posts. This one does if it finds that the box lacks it.
	StandIn
	Post
)

// Item is a message that a seat holds.
type Item struct {
	wire.Message
	Duty Duty
}

type entry struct {
	Item
	// due is to be posted, and seen has been read from the box.
	due, seen bool
}

// Sender is a seat's side of the box. It checks no signature: what counts as being in the box is what equals a message that it holds.
type Sender struct {
	// entries has the set-up first.
	entries []*entry
	byID    map[wire.Hash]*entry
	size    int
	// fromStart is set while the box is read from its start, and stray once a frame has brought nothing new.
	fromStart, stray bool
}

// NewSender returns a sender that holds the set-up alone.
func NewSender(setup *record.Setup) *Sender {
	s := &Sender{byID: map[wire.Hash]*entry{}}
	s.Hold(Item{wire.Message{Kind: wire.Setup, Body: setup.Encoded}, Post})
	return s
}

// Hold takes new messages, and new duties for known ones.
func (s *Sender) Hold(items ...Item) {
	for _, item := range items {
		id := item.ID()
		e := s.byID[id]
		if e == nil {
			e = &entry{Item: Item{Message: item.Message}}
			s.entries, s.byID[id], s.size = append(s.entries, e), e, s.size+item.Size()
		}
		e.due = e.due || item.Duty == Post && e.Duty != Post && !e.seen
		e.Duty = max(e.Duty, item.Duty)
	}
}

// Keep is how many bytes the box needs to keep: enough for the game with its frames and clocks, were it all posted twice.
func (s *Sender) Keep() int { return 64<<10 + 4*s.size }

// Due returns what is to be posted now, in the order of play.
func (s *Sender) Due() (messages []wire.Message) {
	for _, e := range s.entries {
		if e.due {
			messages = append(messages, e.Message)
		}
	}
	slices.SortStableFunc(messages, func(a, b wire.Message) int { return cmp.Compare(a.Round, b.Round) })
	return messages
}

// Posted notes that the mailbox has taken messages that Due returned.
func (s *Sender) Posted(messages []wire.Message) {
	for _, m := range messages {
		s.byID[m.ID()].due = false
	}
}

// StartOver forgets what the box was seen to hold, before it is read from its start.
func (s *Sender) StartOver() {
	for _, e := range s.entries {
		e.seen = false
	}
	s.fromStart, s.stray = true, false
}

// Read takes the messages of one frame. It counts no more of them than a Receiver would.
func (s *Sender) Read(frame []wire.Message) {
	setup, news := s.entries[0], false
	for _, m := range frame {
		e := s.byID[m.ID()]
		if e == nil || e.Signature != m.Signature || e != setup && !setup.seen {
			break
		}
		news, e.seen = news || !e.seen, true
	}
	s.stray = s.stray || !news
}

// Settle ends a reading, and makes due what the box lacks. It reports whether the box is in doubt, so that only a reading
// from its start will do. A post can drop what has been read already, and no cursor shows that. But the post itself brings nothing new.
func (s *Sender) Settle() (inDoubt bool) {
	for _, e := range s.entries {
		e.due = e.Duty != Withhold && !e.seen
		inDoubt = inDoubt || e.due && s.fromStart
	}
	inDoubt = inDoubt || s.stray && !s.fromStart
	s.fromStart, s.stray = false, false
	return inDoubt
}
