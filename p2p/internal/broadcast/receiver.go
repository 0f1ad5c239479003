package broadcast

import (
	"errors"
	"slices"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// maxEarly bounds the signed messages that wait for the rounds before theirs.
const maxEarly = 1024

// Receiver is a watcher's side of the box.
type Receiver struct {
	// Record is nil until the box has shown the set-up of the key's game.
	Record *record.Record
	// OtherRules means that the box has a set-up which this release cannot read, and so cannot hold against the key.
	OtherRules bool
	// Rematch is the game that a seat says has followed this one, or nil.
	Rematch *Key

	key    Key
	scheme wire.Scheme
	// early are too far ahead for the record, as the newest messages are while a seat refills the box.
	early []*record.Act
	// lastClocks wait for Settle, so that a backlog costs one check of them.
	lastClocks *wire.Message
	clocks     Clocks
	skews      [engine.MaxSeats]skew
	caughtUp   bool
}

// NewReceiver returns a receiver that has read nothing.
func NewReceiver(scheme wire.Scheme, key Key) *Receiver { return &Receiver{key: key, scheme: scheme} }

// Read takes the messages of one frame, and reports whether any was new. It stops at the first that no seat
// would post, so a frame of junk costs at most one check of a signature.
func (r *Receiver) Read(frame []wire.Message) (news bool) {
	for _, m := range frame {
		isNew, sound := false, true
		switch {
		case m.Kind == wire.Setup:
			isNew = r.Record == nil && r.readSetup(m.Body)
		case r.Record == nil:
			sound = false
		case m.Kind.InRecord():
			isNew, sound = r.readAct(m)
		case m.Kind == wire.Clocks && news: // Anyone could post old ones again, but not beside a new message.
			r.lastClocks = &m
		case m.Kind == wire.Sequel && r.Rematch == nil:
			if sound = len(m.Body) == len(GameTag{}) && r.Record.Setup.Authentic(r.scheme, m); sound {
				r.Rematch, isNew = &Key{r.key.Secret, GameTag(m.Body)}, true
			}
		}
		if news = news || isNew; !sound {
			break
		}
	}
	return news
}

func (r *Receiver) readSetup(encoded []byte) bool {
	setup, err := record.ParseSetup(encoded)
	if err == nil && TagOf(setup.ID) == r.key.Game {
		r.Record = record.New(setup)
	}
	r.OtherRules = r.Record == nil && (r.OtherRules || errors.Is(err, record.ErrOtherRules))
	return r.Record != nil
}

func (r *Receiver) readAct(m wire.Message) (isNew, sound bool) {
	a, err := r.Record.Setup.Parse(m)
	switch {
	case err != nil:
		return false, false
	case r.Record.Has(a.ID) || slices.ContainsFunc(r.early, func(b *record.Act) bool { return b.ID == a.ID }):
		return false, true
	case !r.Record.Setup.Authentic(r.scheme, m):
		return false, false
	case r.admit(a):
		return true, true
	case len(r.early) < maxEarly:
		r.early = append(r.early, a)
	}
	return false, true
}

func (r *Receiver) admit(a *record.Act) bool {
	if !r.Record.Admits(a) {
		return false
	}
	r.Record.Add(a)
	r.Record.Review()
	return true
}

// Settle follows the last frame of a reading, which has reached the end of the box.
func (r *Receiver) Settle(now time.Time) {
	for waiting := 0; waiting != len(r.early); {
		waiting = len(r.early)
		r.early = slices.DeleteFunc(r.early, r.admit)
	}
	if r.lastClocks != nil {
		r.hearClocks(*r.lastClocks, now)
	}
	r.lastClocks, r.caughtUp = nil, true
}
