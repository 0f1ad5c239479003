package sim

import (
	"fmt"
	"slices"
	"time"

	"sealedmove/engine/timeline"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/node"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// stay is one visit: the app is opened, reads and posts until all is quiet, and is closed.
type stay struct {
	*season
	*visitor
	tab *device
	// cut is set when the app was closed too early.
	cut bool
}

func (s *season) visit(v *visitor) {
	d := &device{world: s.world, seat: v.seat, disk: v.disk, written: len(v.disk.entries), booted: s.now}
	entries := must(journal.Decode(v.disk.entries))
	d.timeline = timeline.Resume(journal.Marks(entries), d.wall(), 0)
	d.open(entries)
	v.devices = []*device{d}
	s.trace("seat %d: visits in round %d", v.Seat, d.node.Record.Tip().Round)

	t := &stay{season: s, visitor: v, tab: d}
	if s.chance(0.15) || v.restored && s.chance(0.5) {
		t.step(t.act) // A hurried player, before the mailbox has answered.
	}
	t.settle()
	if v.troubled == 0 || s.chance(0.7) {
		t.step(t.act)
		t.settle()
	}
	next := s.upTo(v.longest)
	switch {
	case t.cut:
		next = s.upTo(time.Hour) // The page had not said that it was safe to close.
		d.open(must(journal.Decode(v.disk.entries)))
	case v.vanishAt != 0 && d.node.Record.Tip().Round >= v.vanishAt && !d.node.Record.Finished():
		v.vanished = true
		v.lapse(s.grace())
		s.trace("seat %d: vanishes", v.Seat)
		return
	}
	v.restored = false
	s.after(time.Second+next, func() { s.visit(v) })
}

// settle reads until the box has nothing new.
func (t *stay) settle() {
	for readings := 0; !t.cut && (t.tab.node.Blind || t.tab.node.Cursor() != t.box.cursor()); readings++ {
		if t.require(readings < 20, live, "seat %d never stops posting", t.Seat); t.broken != nil {
			return
		}
		t.step(func() { t.tab.node.Read(t.box.after(t.tab.node.Cursor())) })
	}
}

func (t *stay) step(input func()) {
	if t.cut {
		return
	}
	d := t.tab
	d.node.Tick(&d.timeline, d.wall(), d.monotonic())
	input()
	out := d.node.Flush()
	if out.Entry != nil {
		if t.cut = t.chance(t.disk.crashes); t.cut {
			return
		}
		d.store(*out.Entry)
		t.seeStored(d, *out.Entry)
	}
	t.seeStep(d)
	t.judgeDeadlines()
	if t.cut = t.chance(t.disk.crashes); t.cut {
		return
	}
	if t.rogue != nil {
		out.Post = t.rogue.outgoing(out.Post)
	}
	t.seeSent(d, out.Post)
	t.box.add(out.Post)
}

// judgeDeadlines requires that a look which finds nothing leaves every deadline where it was.
func (t *stay) judgeDeadlines() {
	if !t.chance(0.2) {
		return
	}
	n := t.tab.node
	reopened := must(node.Open(t.scheme, must(journal.Decode(t.disk.entries)), t.tab.now().Add(time.Hour), true))
	for seat := range t.setup.All().All() {
		at, owes := n.Deadline(seat)
		again, stillOwes := reopened.Deadline(seat)
		t.require(owes == stillOwes && (!owes || at == again), durable, "seat %d has seat %d's deadline at %v, and after reopening at %v", t.Seat, seat, at, again)
	}
}

// act is what the person does. Refusals are part of it.
func (t *stay) act() {
	n := t.tab.node
	if t.rogue != nil {
		t.rogue.act(t)
	}
	if n.Record.Finished() || !n.Record.Tip().Live.Has(t.Seat) {
		return
	}
	if tip := n.Record.Tip(); n.Record.Find(t.Seat, tip.Round, wire.Commit) == nil && !n.Withheld() {
		t.tab.decide(tip)
	}
	if c := n.Countdown(); c.Seats != 0 && !c.Pending && c.At <= t.tab.now() {
		if t.chance(0.2) && n.Grant() == nil {
			t.happened["more time"] = true
		} else {
			_ = n.Claim()
		}
	}
}

func (b *lastingBox) add(messages []wire.Message) {
	if len(messages) == 0 {
		return
	}
	if len(b.posts) == 0 {
		b.life++
	}
	b.posts = append(b.posts, messages)
}

func (b *lastingBox) cursor() string {
	if len(b.posts) == 0 {
		return noBox
	}
	return fmt.Sprint(b.life, len(b.posts))
}

func (b *lastingBox) after(cursor string) node.Reading {
	var life, count int
	_, _ = fmt.Sscan(cursor, &life, &count) // The first cursor is empty.
	reading := node.Reading{Cursor: b.cursor(), Lost: life != 0 && (life != b.life || len(b.posts) == 0)}
	if life != b.life || reading.Lost {
		count = 0
	}
	reading.Messages, reading.Trimmed = slices.Concat(b.posts[max(count, b.first):]...), count < b.first
	return reading
}

// cutBox is the one trick that only a game over days has: the seat has the box drop what it holds.
const cutBox trick = "box cut short"

var tricksOverDays = []trick{falseReveal, twoCommits, withheld, falseClaim, replayed, cutBox}

// rogue is a cheat over days, who writes straight into the box.
type rogue struct{ *cheat }

func (s *season) drawRogue(v *visitor, id journal.Identity) *rogue {
	v.cheat = s.drawCheat(v.seat, id)
	v.cheat.trick, v.cheat.round, v.cheat.hidden = pick(s.world, tricksOverDays), s.someRound(), wire.Reveal
	return &rogue{v.cheat}
}

func (r *rogue) act(t *stay) {
	n := t.tab.node
	tip := n.Record.Tip()
	if tip.Round < r.round || r.spare == 0 || n.Blind || !n.Record.Started() {
		return
	}
	r.spare--
	switch own := n.Record.Find(t.Seat, tip.Round, wire.Commit); {
	case r.trick == twoCommits && own != nil && !tip.Over:
		t.box.add(r.sign(wire.Commit, tip.Round, record.Statement{Prev: tip.Prev, Seal: t.hash()}))
	case r.trick == falseClaim && tip.Live.Without(t.Seat) != 0:
		motion := record.Motion{Ground: record.OutOfTime, Missing: tip.Live.Without(t.Seat)}
		t.box.add(r.sign(wire.Drop, tip.Round, record.Statement{Prev: tip.Prev, Motion: motion}))
	case r.trick == replayed && len(t.box.posts) > 0:
		t.box.add(pick(t.world, t.box.posts))
	case r.trick == cutBox && len(t.box.posts) > 0:
		t.box.add([]wire.Message{{}})
		t.box.first = len(t.box.posts) - 1
	}
}

func (r *rogue) outgoing(messages []wire.Message) []wire.Message {
	var sent []wire.Message
	for _, m := range messages {
		if m.Kind == wire.Reveal && m.Seat == r.seat.Seat && m.Round >= r.round {
			if r.trick == withheld {
				continue
			}
			if r.trick == falseReveal {
				s := must(r.world.setup.Parse(m)).Statement
				s.Salt[0]++
				m = r.sign(wire.Reveal, m.Round, s)[0]
			}
		}
		sent = append(sent, m)
	}
	return sent
}
