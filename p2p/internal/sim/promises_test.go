package sim

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// promise is what the protocol guarantees to honest seats.
type promise string

const (
	secret  promise = "secret"
	binding promise = "binding"
	agreed  promise = "agreed"
	live    promise = "live"
	durable promise = "durable"
	final   promise = "final"
	// fair is that no honest seat is forfeited, or dropped while it is in touch.
	fair promise = "fair"
)

type violation struct {
	promise promise
	what    string
}

func (v *violation) Error() string { return fmt.Sprintf("promise %q broken: %s", v.promise, v.what) }

type place struct {
	seat  engine.Seat
	round wire.Round
	slot  wire.Kind
}

// witness sees all that is stored and sent. It judges from those messages, and asks the
// record under test only what a screen would show.
type witness struct {
	broken *violation
	// held are the acts in each seat's journal, and sent those that have left their author.
	held [engine.MaxSeats]map[wire.Round][]*record.Act
	sent map[place]wire.Signature
	// sealed are the moves that each seat put under a seal, and salts those not yet revealed by honest seats.
	sealed map[place][]engine.Move
	salts  [engine.MaxSeats]map[wire.Round]wire.Hash
	// settled holds what each round builds on, once an honest seat has seen every live seat build on it.
	settled       map[wire.Round]wire.Hash
	result        *engine.Outcome
	shown         [engine.MaxSeats]*shownEnd
	commitSize    int
	askedToResign engine.SeatSet
}

func newWitness() witness {
	t := witness{sent: map[place]wire.Signature{}, sealed: map[place][]engine.Move{}, settled: map[wire.Round]wire.Hash{}}
	for seat := range t.held {
		t.held[seat], t.salts[seat] = map[wire.Round][]*record.Act{}, map[wire.Round]wire.Hash{}
	}
	return t
}

func (w *world) require(ok bool, p promise, format string, args ...any) {
	if !ok && w.broken == nil {
		w.broken = &violation{p, fmt.Sprintf("at %v: ", w.now.Round(time.Millisecond)) + fmt.Sprintf(format, args...)}
	}
}

func (w *world) seeSealed(seat engine.Seat, round wire.Round, move engine.Move) {
	at := place{seat, round, wire.Commit}
	w.sealed[at] = append(w.sealed[at], move)
}

// snapshot is what a player sees, and must see again after a restart.
type snapshot struct {
	prev      wire.Hash
	locked    engine.Move
	clock     match.Clock
	resigning bool
	lines     int
}

func snapshotOf(d *device) *snapshot {
	n := d.node
	return &snapshot{n.Record.Tip().Prev, n.Locked(), n.Clock(n.Seat), n.Resigning(), len(n.Chat())}
}

func (w *world) seeStored(d *device, entry journal.Entry) {
	own := d.seat.Seat
	if entry.Resign {
		w.askedToResign = w.askedToResign.With(own)
	}
	for _, s := range entry.Sealed {
		w.seeSealed(own, s.Round, s.Move)
		w.salts[own][s.Round] = s.Salt
	}
	for _, m := range entry.Messages {
		if a, err := w.setup.Parse(m); err == nil {
			w.held[own][a.Round] = append(w.held[own][a.Round], a)
			w.traceAct(d, a)
			if a.Seat == own && d.seat.honest() {
				w.judgeSigned(d, a)
			}
		}
	}
	d.disk.kept = snapshotOf(d)
}

func (w *world) seeRestart(d *device) {
	if kept := d.disk.kept; kept != nil && d.seat.honest() && d.written == len(d.disk.entries) {
		w.require(*kept == *snapshotOf(d), durable, "seat %d stored %+v and restored %+v", d.seat.Seat, *kept, *snapshotOf(d))
	}
}

func (w *world) seeSent(d *device, messages []wire.Message) {
	own := d.seat.Seat
	for _, m := range messages {
		if m.Seat != own || !d.seat.honest() {
			continue
		}
		for round, salt := range w.salts[own] {
			if m.Kind == wire.Reveal && m.Round == round {
				delete(w.salts[own], round)
			} else if bytes.Contains(m.Body, salt[:]) {
				w.require(false, secret, "seat %d let out the salt of round %d in a %s", own, round, m.Kind)
			}
		}
		at := place{own, m.Round, record.Slot(m.Kind)}
		if !m.Kind.InRecord() || w.sent[at] == m.Signature {
			continue
		}
		stored := slices.ContainsFunc(w.held[own][m.Round], func(a *record.Act) bool { return a.Signature == m.Signature })
		w.require(stored, durable, "seat %d sent a %s of round %d that it had not stored", own, m.Kind, m.Round)
		if _, before := w.sent[at]; before && at.slot == wire.Commit {
			w.require(false, durable, "seat %d sent two actions for round %d", own, m.Round)
		}
		w.sent[at] = m.Signature
	}
}

// judgeSigned checks a statement of an honest seat against what that seat held when it signed.
func (w *world) judgeSigned(d *device, a *record.Act) {
	switch a.Kind {
	case wire.Commit:
		w.require(w.commitSize == 0 || w.commitSize == a.Size(), secret, "commits have %d and %d bytes", w.commitSize, a.Size())
		w.commitSize = a.Size()
	case wire.Reveal:
		w.judgeReveal(d, a)
	case wire.Drop:
		for seat := range (a.Motion.Missing | a.Motion.Silent).All() {
			s := w.seats[seat]
			w.require(!s.honest() || a.Motion.Ground != record.Cheated || !a.Motion.Missing.Has(seat), fair, "seat %d calls seat %d a cheat", a.Seat, seat)
			lagged := a.Motion.Ground == record.OutOfTime && a.Motion.Missing.Has(seat) && w.storms > match.LagBudget
			w.require(!s.honest() || lagged || d.disk.leapt || w.mayBeDropped(s, a.Motion.Silent.Has(seat)), fair, "seat %d votes to drop seat %d (%+v), which was out of touch for only %v", a.Seat, seat, a.Motion, s.troubled)
		}
	default:
	}
}

// mayBeDropped reports whether faults explain why an honest seat was missed. Each lapse restarts
// the grace that the seat itself gives, so two can keep it from voting in time.
func (w *world) mayBeDropped(s *seat, forItsVote bool) bool {
	return s.troubled > w.grace()/2 || forItsVote && s.lapses >= 2
}

// judgeReveal requires that every other mover is bound, or is named by a motion that the seat voted for.
func (w *world) judgeReveal(d *device, reveal *record.Act) {
	if reveal.Round > d.node.Record.Tip().Round {
		return // The same step went on to overturn the round before.
	}
	var acted, leaving, echoed, dropped engine.SeatSet
	held := w.held[reveal.Seat][reveal.Round]
	for _, a := range held {
		if a.Prev == reveal.Prev && a.Kind == wire.Drop && a.Seat == reveal.Seat {
			dropped |= a.Motion.Total()
		}
	}
	movers := d.node.Record.State(reveal.Round).Movers
	for _, a := range held {
		switch {
		case a.Prev != reveal.Prev:
		case record.Slot(a.Kind) == wire.Commit && a.Kind != wire.Agree:
			if a.ID == reveal.Actions[a.Seat] {
				acted = acted.With(a.Seat)
			}
			if a.Kind != wire.Commit || w.setup.Ran(a) >= d.node.Record.State(reveal.Round).Left[a.Seat] {
				leaving = leaving.With(a.Seat)
			}
		case a.Kind == wire.Echo && sameBut(a.Actions, reveal.Actions, dropped):
			echoed = echoed.With(a.Seat)
		}
	}
	unbound := movers &^ dropped &^ acted
	if movers.Count() > 2 {
		unbound |= movers &^ dropped &^ leaving &^ echoed
	}
	w.require(unbound == 0, secret, "seat %d revealed round %d while seats %04b were not bound", reveal.Seat, reveal.Round, unbound)
}

func sameBut(a, b record.ActionIDs, ignored engine.SeatSet) bool {
	for seat := range ignored.All() {
		a[seat] = b[seat]
	}
	return a == b
}

// seeStep checks what an honest seat's screen shows after a step.
func (w *world) seeStep(d *device) {
	r := d.node.Record
	if !d.seat.honest() || d.written != len(d.disk.entries) {
		return // A tab that another has displaced stores nothing more.
	}
	for _, p := range r.Proofs() {
		w.require(!w.seats[p.Seat].honest(), fair, "seat %d is convicted in round %d: it %s", p.Seat, p.Round, p.Offence)
	}
	w.judgeShownEnd(d)
	tip, standing := r.Tip(), r.Standing()
	if standing == record.Agreed {
		outcome := r.Game().Outcome()
		w.require(w.result == nil || w.result.Winners == outcome.Winners, agreed, "both %+v and %+v were shown as agreed", w.result, outcome)
		w.result = &outcome
	}
	if _, known := w.settled[tip.Round]; !known && standing == record.Proved && !tip.Over {
		builders := engine.SeatSet(0)
		for _, a := range w.held[d.seat.Seat][tip.Round] {
			if a.Prev == tip.Prev {
				builders = builders.With(a.Seat)
			}
		}
		if tip.Live&^builders == 0 {
			w.settled[tip.Round] = tip.Prev
		}
	}
}
