package match

import (
	"errors"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// This file has the deadlines of a game over days. A seat holds the others to what it has measured
// itself, so no other device's clock can make it claim early. Only its own deadline rests on their word.

// Calendar is what a seat knows of its game over days beyond the record. It is stored whole.
type Calendar struct {
	// Looked is when the seat last read the box to its end.
	Looked Instant
	// OwnStart is the earliest instant from which another seat may be counting this step's time.
	OwnStart Instant
	// Sure is when that time runs out at the soonest, by this device's own knowledge.
	Sure Instant
	// Extended is from when each seat's time counts after a grant, and Granted are the seats that have made one in this step.
	Extended [engine.MaxSeats]Instant
	Granted  engine.SeatSet
	// Repaired means that this step's time has started again for a seat that lacked messages.
	Repaired bool
	Doubt
}

// Step names what a round waits on, as far as another seat needs to know.
type Step struct {
	Round wire.Round
	Slot  wire.Kind
}

// OverDays reports whether the game is one.
func (m *Match) OverDays() bool { return m.Record.Setup.Terms.OverDays() }

func (m *Match) grace() time.Duration { return m.Record.Setup.Terms.Grace() }

// Awaited returns the current step, and the seats that owe it.
func (m *Match) Awaited() (Step, engine.SeatSet) {
	tip := m.Record.Tip()
	if m.Record.Finished() {
		return Step{Round: tip.Round}, 0
	}
	slot, owing := tip.Awaits()
	return Step{tip.Round, slot}, owing
}

// Voters returns the seats whose vote on an open motion is missing.
func (m *Match) Voters() (seats engine.SeatSet) {
	tip := m.Record.Tip()
	for _, t := range tip.Tallies {
		if tip.Open(t) {
			seats |= t.Voters &^ t.Drops &^ t.Keeps
		}
	}
	return seats
}

// heldBack returns the seats that a vote in the round before keeps from starting this one. Live, such a vote is over in moments.
func (m *Match) heldBack(state *record.RoundState) (seats engine.SeatSet) {
	for seat := range state.Live.All() {
		if m.OverDays() && state.Round > 1 && m.Record.State(state.Round-1).Holds(seat) {
			seats = seats.With(seat)
		}
	}
	return seats
}

func (m *Match) beginStep() {
	if !m.OverDays() {
		return
	}
	c := &m.Calendar
	*c = Calendar{Looked: c.Looked, OwnStart: m.now, Sure: c.Looked.Add(m.grace()), Doubt: c.Doubt}
	if m.signedLast {
		c.Sure = m.now.Add(m.grace())
	}
}

// restoreCountdowns notes what a stored step noted. The caller then puts back the stored Calendar.
func (m *Match) restoreCountdowns() {
	if state, err := m.playing(); err == nil {
		m.restartCountdowns(state)
	}
	for round := max(m.Record.Tip().Round-1, 1); round <= m.Record.Tip().Round; round++ {
		state := m.Record.State(round)
		for _, t := range state.Tallies {
			if t.Passed {
				m.judged[claimKey{state.Prev, t.Motion}] = true
			}
		}
	}
}

// RestartStep gives the others their whole time again, since only now does the box hold what they need.
func (m *Match) RestartStep() { m.away = m.now }

// CountsFrom is when this seat began to count the others' time.
func (m *Match) CountsFrom() Instant { return max(m.stepAt, m.away) }

// Deadline returns when a seat's time for the current step runs out. For this seat itself that is
// the soonest at which the others may claim.
func (m *Match) Deadline(seat engine.Seat) (at Instant, owes bool) {
	state, err := m.playing()
	if err != nil {
		return 0, false
	}
	if _, owing := state.Awaits(); seat == m.Seat {
		return max(m.Calendar.OwnStart, m.Calendar.Extended[seat]).Add(m.grace()), owing.Has(seat)
	}
	for _, d := range m.owed(state) {
		if d.seat == seat {
			return d.at, true
		}
	}
	return 0, false
}

// HearStart takes another seat's word for when it began to count. What this device has seen itself bounds it.
func (m *Match) HearStart(at Instant) {
	m.Calendar.OwnStart = min(m.Calendar.OwnStart, max(at, m.Calendar.Sure.Add(-m.grace())))
}

// MayGrant reports whether the seat can give the others more time: once in a step that they owe.
func (m *Match) MayGrant(seat engine.Seat) bool {
	state, err := m.playing()
	_, owing := m.Awaited()
	return err == nil && m.OverDays() && state.Live.Has(seat) && owing.Without(seat) != 0 && !m.Calendar.Granted.Has(seat)
}

// TakeGrant gives every other seat that owes this step its time once more: from its deadline, or
// from the instant of the grant if that is later.
func (m *Match) TakeGrant(from engine.Seat, at Instant) error {
	if !m.MayGrant(from) {
		return errors.New("there is no more time to give just now")
	}
	c := &m.Calendar
	for seat := range m.Record.Setup.All().Without(from).All() {
		if deadline, owes := m.Deadline(seat); owes {
			c.Extended[seat] = max(deadline, min(at, m.now))
		}
	}
	if c.Granted = c.Granted.With(from); from != m.Seat {
		c.Sure = c.Sure.Add(m.grace())
	}
	return nil
}

// wasInTime reports whether the seat knows that a claim against it came too early.
func (m *Match) wasInTime(state *record.RoundState, motion record.Motion) bool {
	slot := wire.Commit
	switch motion.Ground {
	case record.NoEcho:
		slot = wire.Echo
	case record.NoReveal:
		slot = wire.Reveal
	default:
	}
	switch {
	case motion.Missing.Has(m.Seat) && !state.Owing(slot, motion.Gone).Has(m.Seat):
		return !m.Overtaken
	case m.step.prev == state.Prev && m.step.slot == slot:
		return m.now < m.Calendar.Sure
	}
	return m.now < m.Calendar.Looked.Add(m.grace())
}
