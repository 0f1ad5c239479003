package sim

import (
	"slices"
	"time"

	"sealedmove/engine"
	"sealedmove/engine/timeline"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/node"
	"sealedmove/p2p/internal/wire"
)

// disk is what outlives a tab: the journal, and the machine's wall clock.
type disk struct {
	entries [][]byte
	skew    time.Duration
	// speed is the rate of the machine's clocks, and crashes the chance that a step which stores goes wrong.
	speed, crashes float64
	// kept is the seat's state as of the last entry, which a restart must bring back.
	kept *snapshot
	// leapt means that the wall clock was set forward by so much that the device takes others for late.
	leapt bool
}

func (w *world) newDisk(first journal.Entry) *disk {
	d := &disk{skew: w.upTo(48 * time.Hour), speed: 0.995 + w.Float64()/100}
	first.Wall = d.skew
	d.entries = [][]byte{first.Encode()}
	return d
}

// device is one tab, from its load until it is closed. It runs steps as a Peer does.
type device struct {
	world *world
	seat  *seat
	disk  *disk
	node  *node.Node
	// written is the number of entries that this tab knows.
	written int
	// audience are the seats that it links with: all, but for the twins of a cheat.
	audience engine.SeatSet

	timeline timeline.Timeline
	// booted moves forward during a sleep in which the monotonic clock stands.
	booted, wakesAt time.Duration
	closed          bool
	links           [engine.MaxSeats]link
	courier
	player
}

func (w *world) openTab(s *seat) *device { return w.boot(s, s.disk, w.setup.All()) }

// boot takes a game over from its journal.
func (w *world) boot(s *seat, disk *disk, audience engine.SeatSet) *device {
	if s.vanished {
		return nil
	}
	d := &device{world: w, seat: s, disk: disk, written: len(disk.entries), audience: audience, booted: w.now}
	entries := must(journal.Decode(disk.entries))
	d.timeline = timeline.Resume(journal.Marks(entries), d.wall(), 0)
	if len(entries) > 1 {
		takeover := journal.Entry{At: d.now(), Away: d.now()}
		d.store(takeover)
		entries = append(entries, takeover)
	}
	d.open(entries)
	s.devices = append(s.devices, d)
	w.trace("seat %d: opens a tab in round %d", s.Seat, d.node.Record.Tip().Round)
	d.tick()
	return d
}

func (d *device) open(entries []journal.Entry) {
	d.node = must(node.Open(d.world.scheme, entries, d.now(), d.world.relayOnly.Has(d.seat.Seat)))
	d.world.seeRestart(d)
}

func (d *device) measure(t time.Duration) time.Duration {
	return time.Duration(float64(t) * d.disk.speed)
}
func (d *device) wall() time.Duration      { return d.measure(d.world.now) + d.disk.skew }
func (d *device) monotonic() time.Duration { return d.measure(d.world.now - d.booted) }
func (d *device) now() match.Instant       { return d.timeline.Now(d.wall(), d.monotonic()) }
func (d *device) awake() bool              { return !d.closed && d.world.now >= d.wakesAt }

func (d *device) sleep(until time.Duration) {
	if d.world.chance(0.5) {
		d.booted += max(until-max(d.wakesAt, d.world.now), 0)
	}
	d.wakesAt = max(d.wakesAt, until)
}

// whenAwake runs now, or after the sleep if a buffer keeps the input that long.
func (d *device) whenAwake(run func()) {
	if w := d.world; d.awake() {
		run()
	} else if !d.closed && w.chance(0.5) {
		w.after(d.wakesAt-w.now, run)
	}
}

func (d *device) close() {
	d.closed = true
	d.seat.devices = slices.DeleteFunc(slices.Clone(d.seat.devices), func(other *device) bool { return other == d })
}

func (d *device) crash(downtime time.Duration) {
	d.close()
	d.world.trace("seat %d: crashes", d.seat.Seat)
	d.world.after(downtime, func() { d.world.boot(d.seat, d.disk, d.audience) })
}

func (d *device) tick() {
	if d.written != len(d.disk.entries) && d.awake() && d.world.chance(0.5) {
		d.close() // It has noticed another tab.
	}
	if d.closed {
		return
	}
	d.step(d.reportTrouble)
	d.world.after(time.Second/2+d.world.upTo(time.Second), d.tick)
}

func (d *device) receive(from node.Route, messages []wire.Message) {
	if d.seat.cheat != nil {
		messages = d.seat.cheat.incoming(messages)
	}
	d.step(func() { d.node.Receive(from, messages) })
}

// store adds an entry if no other tab has written in its place.
func (d *device) store(entry journal.Entry) bool {
	if d.written != len(d.disk.entries) {
		return false
	}
	entry.Wall = d.timeline.Wall(entry.At)
	d.disk.entries, d.written = append(d.disk.entries, entry.Encode()), d.written+1
	return true
}

// mishap is what can happen to a step that stores.
type mishap uint8

const (
	none mishap = iota
	storeFails
	crashBeforeStore
	crashAfterStore
	crashWhileSending
)

// drawMishap spares the store of a seat that crashes at every step, which could otherwise never get on.
func (d *device) drawMishap() mishap {
	w := d.world
	switch {
	case !d.seat.honest() || !w.chance(d.disk.crashes):
		return none
	case d.disk.crashes == 1:
		return pick(w, []mishap{crashAfterStore, crashWhileSending})
	}
	return pick(w, []mishap{storeFails, crashBeforeStore, crashAfterStore, crashWhileSending})
}

func (d *device) step(input func()) {
	if !d.awake() {
		return
	}
	w, happens := d.world, none
	d.node.Tick(&d.timeline, d.wall(), d.monotonic())
	input()
	d.play()
	d.tendLinks()
	out := d.node.Flush()
	d.keep = out.Keep
	if out.Entry != nil {
		if happens = d.drawMishap(); !d.save(*out.Entry, happens) {
			return
		}
	}
	w.seeStep(d)
	for to := range w.setup.All().All() {
		if happens != crashWhileSending || w.chance(0.5) {
			d.send(to, d.outgoing(out.Send[to], engine.SeatsOf(to)))
		}
	}
	if happens != crashWhileSending || w.chance(0.5) {
		d.post(d.outgoing(out.Post, w.setup.All()))
	}
	if happens == crashWhileSending {
		d.reload()
		return
	}
	d.poll()
	d.drain()
}

// save reports whether the step goes on to send.
func (d *device) save(entry journal.Entry, happens mishap) bool {
	switch {
	case happens == storeFails:
		d.seat.lapse(lossGap / 4)
		d.open(must(journal.Decode(d.disk.entries[:d.written])))
	case happens == crashBeforeStore:
		d.reload()
	case !d.store(entry):
		d.close()
	default:
		if d.world.seeStored(d, entry); happens != crashAfterStore {
			return true
		}
		d.reload()
	}
	return false
}

func (d *device) reload() {
	d.seat.lapse(pongLimit)
	d.crash(d.world.upTo(time.Second / 2))
}

// outgoing is what leaves for the given seats: all of it, unless the seat cheats.
func (d *device) outgoing(messages []wire.Message, to engine.SeatSet) []wire.Message {
	if d.seat.cheat != nil {
		messages = d.seat.cheat.outgoing(messages, to)
	}
	d.world.seeSent(d, messages)
	return messages
}
