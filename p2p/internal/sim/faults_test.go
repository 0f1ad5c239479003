package sim

import (
	"time"

	"sealedmove/engine"
)

// planFaults schedules what goes wrong. Most faults are shorter than a grace, and some outlast one.
func (w *world) planFaults() {
	span := time.Duration(w.lastRound) * 4 * time.Second
	counts := []int{0, 1, 2, 4, 8}
	if w.harsh {
		counts = []int{3, 4, 6, 8}
	}
	for range pick(w, counts) {
		at, length, s := w.upTo(span), w.upTo(6*time.Second), pick(w, w.seats)
		if w.chanceOr(0.25, 0.7) {
			length = w.upTo(5 * w.grace() / 2)
		}
		w.calm = max(w.calm, at+length)
		w.after(at, func() { w.strike(s, length) })
	}
	if w.chance(0.1) {
		w.after(w.upTo(span), w.emptyMailbox)
	}
	for _, s := range w.seats {
		s.disk.crashes = pick(w, []float64{0, 0, 0, 0, 0.03, 0.03, 0.2, 1})
	}
}

func (w *world) strike(s *seat, length time.Duration) {
	end, own := w.now+length, s.Seat
	until := func(fault *time.Duration) { *fault = max(*fault, end) }
	part := func(others engine.SeatSet, out, in bool) {
		for other := range others.All() {
			if out {
				until(&w.cut[own][other])
			}
			if in {
				until(&w.cut[other][own])
			}
		}
	}
	hang := func() { w.noticed[own] = w.now + w.upTo(10*time.Second) }
	kind := pick(w, []string{"one-way links", "links", "partition", "mute", "deaf", "storm", "sleep", "kill", "second tab", "clock jump"})
	w.trace("seat %d: %s for %v", own, kind, length)
	switch kind {
	case "one-way links":
		out := w.chance(0.5)
		part(w.someSeats(), out, !out)
		return // The mailbox still serves, so nobody may lose by this.
	case "links":
		part(w.setup.All(), true, true)
		return
	case "partition":
		part(w.setup.All(), true, true)
		until(&w.cantPost[own])
		until(&w.cantRead[own])
		hang()
	case "mute":
		part(w.setup.All(), true, false)
		until(&w.cantPost[own])
		hang()
	case "deaf":
		part(w.setup.All(), false, true)
		until(&w.cantRead[own])
		hang()
	case "storm":
		until(&w.stormy[own])
		w.storms += length
	case "sleep":
		for _, d := range s.devices {
			d.sleep(end)
		}
	case "kill":
		for _, d := range s.devices {
			d.crash(length)
		}
	case "second tab":
		if s.lapse(0); s.honest() {
			w.openTab(s)
		}
		return
	case "clock jump":
		s.lapse(0)
		jump := pick(w, []time.Duration{-time.Hour, -3 * time.Second, 2 * time.Second, 7 * time.Second, time.Hour})
		if s.disk.skew += jump; jump < 0 && w.chance(0.5) {
			w.after(length, func() {
				s.lapse(0)
				s.disk.skew -= jump
			})
		}
		return
	}
	s.lapse(length + pongLimit)
}

func (w *world) emptyMailbox() {
	w.trace("the mailbox loses everything")
	w.box, w.trimmed = nil, 0
	for _, s := range w.seats {
		for _, d := range s.devices {
			d.cursor = 0
		}
	}
}
