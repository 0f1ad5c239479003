package p2p

import (
	"math/rand/v2"
	"slices"
	"time"

	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/wire"
)

const (
	// eventBoxBytes is nearly all that a box can hold.
	eventBoxBytes = 7 << 20
	// mendEvery is the least time between two answers to the same kind of loss, since anyone with the link can cause one.
	mendEvery = 30 * time.Second
	// restForEach spaces a device's readings by the size of the event. Each post wakes every device, and a hall may share one address.
	restForEach = 25 * time.Millisecond
	// postAtOnce stays within a courier's queue.
	postAtOnce = 256
)

// eventMail keeps an event's box whole. Every device holds all of it, so any one can fill it again.
type eventMail struct {
	// read is set once the box has been read to its end, and cursor is where that was last.
	read      bool
	cursor    mail.Cursor
	cursorDue bool
	// missing holds the messages that the box is not known to have. outbox holds those of them that this device is about to post.
	missing map[wire.Signature]wire.Message
	outbox  []wire.Message
	// mending is set while a timer waits to post what is missing.
	mending, waking bool
	mended, asked   time.Time
	mailboxErr      error
}

func (e *Event) start() *Event {
	e.courier = mail.NewLastingCourier(e.config.Connections.hub(e.config.Mailbox), e.box, e.storedCursor, mail.Handlers{
		Whole:   func(reading mail.Reading) { e.quietly(func() { e.takeReading(reading) }) },
		Trouble: func(err error) { e.quietly(func() { e.mailboxErr = err }) },
		Idle:    func() { e.quietly(func() {}) },
		Lost:    func() {},
	})
	e.courier.Keep(eventBoxBytes)
	e.courier.SetNeed(mail.Need{Active: time.Now()})
	e.quietly(func() { e.courier.Poll(true) })
	return e
}

func (e *Event) takeReading(reading mail.Reading) {
	_ = e.readPages() // Should that fail, so does the next write, which says so.
	messages := openAll(e.box, reading.Frames)
	e.heard = append(e.heard, e.member.Receive(wire.Ed25519(), messages)...)
	if e.pages == 0 {
		e.heard = nil
	}
	// What stands after the last call for it is all that a newcomer can be sure to find.
	call := -1
	for i, m := range messages {
		if m.Kind == wire.EventCall {
			call = i
		}
	}
	if reading.Lost || call >= 0 {
		for _, m := range e.member.Messages() {
			e.missing[m.Signature] = m
		}
	}
	e.cursorDue = e.cursorDue || len(e.missing) > 0
	for _, m := range messages[call+1:] {
		delete(e.missing, m.Signature)
	}
	if reading.Trimmed && call < 0 && time.Since(e.asked) > mendEvery {
		lot := randomHash()
		e.asked = time.Now()
		e.courier.Post([]wire.Message{{Kind: wire.EventCall, Signature: wire.Signature(slices.Repeat(lot[:], 2))}})
	}
	if (reading.Lost || call >= 0 || !e.read) && len(e.missing) > 0 {
		e.planMending()
	}
	e.read, e.cursor = true, reading.Cursor
	e.courier.SetNeed(mail.Need{Active: time.Now(), Rest: time.Duration(len(e.member.Entrants)) * restForEach})
}

// planMending has the organiser go first. The others wait by lot, so that one of them posts and the rest see that it has.
func (e *Event) planMending() {
	if e.mending {
		return
	}
	wait := max(time.Until(e.mended.Add(mendEvery)), 0)
	if few := len(e.missing) <= 4; !e.member.Organises() && !few {
		wait += time.Second + rand.N(10*time.Second)
	}
	e.mending = true
	time.AfterFunc(wait, func() {
		e.quietly(func() {
			e.mending, e.mended, e.outbox = false, time.Now(), nil
			current := map[wire.Signature]wire.Message{}
			for _, m := range e.member.Messages() {
				if _, lacking := e.missing[m.Signature]; lacking {
					current[m.Signature], e.outbox = m, append(e.outbox, m)
				}
			}
			e.missing = current
		})
	})
}

func (e *Event) send() {
	if len(e.outbox) > postAtOnce && e.courier.Busy() {
		return
	}
	var batch []wire.Message
	for ; len(e.outbox) > 0 && len(batch) < postAtOnce; e.outbox = e.outbox[1:] {
		if _, lacking := e.missing[e.outbox[0].Signature]; lacking {
			batch = append(batch, e.outbox[0])
		}
	}
	e.courier.Post(batch)
}
