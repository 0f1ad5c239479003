package sim

import (
	"slices"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/node"
	"sealedmove/p2p/internal/wire"
)

const (
	// pongLimit is how long a dead link still counts.
	pongLimit = 3 * time.Second
	// lossGap parts the losses of a link that is otherwise well, so that those alone never use up a grace.
	lossGap = 8 * time.Second
)

// network holds the direct links and the mailbox. Each time in it is when a fault ends.
type network struct {
	latency       time.Duration
	loss, doubles float64
	// blocked pairs never get a direct link.
	blocked   [engine.MaxSeats]engine.SeatSet
	relayOnly engine.SeatSet
	cut, lost [engine.MaxSeats][engine.MaxSeats]time.Duration
	// stormy seats lose half of what they send and receive directly.
	stormy             [engine.MaxSeats]time.Duration
	cantPost, cantRead [engine.MaxSeats]time.Duration
	// noticed is when a seat's requests to the mailbox begin to fail, instead of hanging.
	noticed [engine.MaxSeats]time.Duration
	box     [][]wire.Message
	// trimmed counts the posts that the box no longer keeps.
	trimmed int
	// storms adds up their lengths. They delay both ends of a link, and so drain lag budgets on both.
	storms time.Duration
}

func (w *world) planNetwork() {
	w.latency = pick(w, []time.Duration{5 * time.Millisecond, 100 * time.Millisecond, 600 * time.Millisecond})
	w.loss, w.doubles = pick(w, []float64{0, 0.05, 0.3}), pick(w, []float64{0, 0.2})
	for a := range w.setup.All().All() {
		if w.chance(0.1) {
			w.relayOnly = w.relayOnly.With(a)
		}
		for b := range a {
			if w.chance(0.15) {
				w.blocked[a], w.blocked[b] = w.blocked[a].With(b), w.blocked[b].With(a)
			}
		}
	}
}

// carries reports whether a direct link takes a message from one seat to another now.
func (w *world) carries(from, to engine.Seat) bool {
	return !w.blocked[from].Has(to) && w.relayOnly&engine.SeatsOf(from, to) == 0 && w.now >= w.cut[from][to]
}

// send goes over a direct link, which may lose, repeat and reorder.
func (d *device) send(to engine.Seat, messages []wire.Message) {
	w, from := d.world, d.seat.Seat
	if len(messages) == 0 || !w.carries(from, to) || !d.audience.Has(to) {
		return
	}
	if w.now < max(w.stormy[from], w.stormy[to]) && w.chance(0.5) {
		return
	}
	if last := &w.lost[min(from, to)][max(from, to)]; w.now >= *last && w.chance(w.loss) {
		*last = w.now + lossGap
		return
	}
	deliver := func() {
		for _, other := range w.seats[to].devices {
			if other.audience.Has(from) {
				other.whenAwake(func() { other.receive(node.Route(from), messages) })
			}
		}
	}
	w.after(w.upTo(w.latency), deliver)
	if w.chance(w.doubles) {
		w.after(w.upTo(5*time.Second), deliver)
	}
}

// tendLinks gives the node what pings would: a link counts while both ways work, and a little longer.
func (d *device) tendLinks() {
	w, own := d.world, d.seat.Seat
	for other := range w.setup.All().Without(own).All() {
		answers := slices.ContainsFunc(w.seats[other].devices, func(o *device) bool { return o.awake() && o.audience.Has(own) })
		l := &d.links[other]
		switch works := answers && d.audience.Has(other) && w.carries(own, other) && w.carries(other, own); {
		case !works:
			l.opensAt = 0
		case l.opensAt == 0:
			l.opensAt = w.now + 1 + w.upTo(2*time.Second)
		case w.now < l.opensAt:
		case w.now >= max(w.stormy[own], w.stormy[other]):
			l.countsUntil = w.now + pongLimit
		case w.now >= l.pingsAt:
			// In a storm, one ping in four gets there and back.
			if l.pingsAt = w.now + time.Second; w.chance(0.25) {
				l.countsUntil = w.now + pongLimit
			}
		}
		d.node.SetDirect(other, w.now < l.countsUntil)
	}
}

type link struct{ opensAt, pingsAt, countsUntil time.Duration }

// courier is a device's side of the mailbox.
type courier struct {
	outbox                      []wire.Message
	cursor, keep                int
	reading, draining, troubled bool
}

// append keeps far less than the poster asks for, so that these short games lose messages to the trimming too.
func (w *world) append(messages []wire.Message, keep int) {
	w.box = append(w.box, messages)
	size := 0
	for i := len(w.box) - 1; i > w.trimmed && i >= len(w.box)-64; i-- {
		for _, m := range w.box[i] {
			size += m.Size()
		}
		if size > max(keep/4, 2<<10) {
			w.trimmed = i
		}
	}
	for _, s := range w.seats {
		for _, d := range s.devices {
			d.poll()
		}
	}
}

func (d *device) post(messages []wire.Message) {
	w := d.world
	if d.outbox = append(d.outbox, messages...); len(d.outbox) > 0 && w.now >= w.cantPost[d.seat.Seat] {
		batch := d.outbox
		d.outbox = nil
		w.after(w.upTo(w.latency), func() { w.append(batch, d.keep) })
	}
}

func (d *device) poll() {
	w := d.world
	if d.reading || !d.awake() || d.cursor == len(w.box) || !d.node.Polling() || w.now < w.cantRead[d.seat.Seat] {
		return
	}
	d.reading = true
	w.after(w.upTo(w.latency), func() {
		if d.reading = false; d.awake() {
			d.receive(node.Mailbox, d.unread())
		}
	})
}

func (d *device) unread() []wire.Message {
	unread := slices.Concat(d.world.box[max(d.cursor, d.world.trimmed):]...)
	d.cursor = len(d.world.box)
	return unread
}

// reportTrouble tells the node of each failed request, and of the first success after one.
func (d *device) reportTrouble() {
	w, own := d.world, d.seat.Seat
	failing := len(d.outbox) > 0 && w.now < w.cantPost[own] || d.node.Polling() && w.now < w.cantRead[own]
	switch {
	case failing && w.now >= w.noticed[own]:
		d.troubled = true
		d.node.Outage()
	case !failing && d.troubled:
		d.troubled = false
		d.node.Outage()
		d.node.Repost()
	}
}

// drain posts the node's statement and reads the box to its end, if a claim or a vote waits for that.
func (d *device) drain() {
	w, own := d.world, d.seat.Seat
	if d.draining || !d.node.WantsDrain() || w.now < max(w.cantPost[own], w.cantRead[own]) {
		return
	}
	d.draining = true
	d.post(d.outgoing(d.node.Statement(), w.setup.All()))
	w.after(w.latency+w.upTo(w.latency), func() {
		if d.draining = false; d.awake() {
			d.receive(node.Mailbox, d.unread())
			d.step(func() { d.node.Drained() })
		}
	})
}
