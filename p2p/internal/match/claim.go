package match

import (
	"errors"
	"slices"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// claims is the state of this device's countdowns.
type claims struct {
	// step is what the round is waiting on, since stepAt.
	step   step
	stepAt Instant
	// hold is the motion whose votes the seat is waiting on, since holdAt.
	hold   hold
	holdAt Instant
	// waitingVoters were held by a vote at the last look. freedVoters have had such a wait end during this step.
	waitingVoters, freedVoters engine.SeatSet
	// claiming means that the player has claimed, and the claim waits for the mailbox.
	claiming            bool
	wantsDrain, drained bool
	judged              map[claimKey]bool
}

// step is one part of a round: its commits, its echoes or its reveals.
type step struct {
	prev wire.Hash
	slot wire.Kind
	gone engine.SeatSet
}

type hold struct {
	motion record.Motion
	// answerable means that the voters have all they need to vote one way or the other.
	answerable bool
}

// deadline is when a seat may be claimed against, and from when the player is shown the countdown.
type deadline struct {
	seat      engine.Seat
	ground    record.Ground
	shown, at Instant
}

// restartCountdowns notes what the round is waiting on, and starts the countdowns again when that changes.
func (m *Match) restartCountdowns(state *record.RoundState) {
	slot, _ := state.Awaits()
	current, holding := step{state.Prev, slot, state.Gone}, m.heldBy(state)
	if current != m.step {
		m.freedVoters = 0
		m.beginStep()
	}
	// When this seat's wait for a vote ends, the step starts again, since the other voters were waiting too.
	ownWaitEnded := holding == nil && m.hold != (hold{})
	if current != m.step || ownWaitEnded {
		m.step, m.stepAt, m.holdAt = current, m.now, m.now
	}
	// The end of another seat's wait does the same, but only once. Otherwise it could stall by one motion after another.
	waiting := m.voting(state) | m.heldBack(state)
	if freed := m.waitingVoters &^ waiting &^ m.freedVoters; freed != 0 && holding == nil {
		m.freedVoters, m.stepAt = m.freedVoters|freed, m.now
	}
	m.waitingVoters = waiting
	var held hold
	if holding != nil {
		held = hold{holding.Motion, m.votersCanDecide(state, holding)}
	}
	if held != m.hold {
		m.hold, m.holdAt = held, m.now
	}
}

// votersCanDecide reports whether a voter has grounds to vote: the proof, the missing message, or a countdown that has run out.
func (m *Match) votersCanDecide(state *record.RoundState, t *record.Tally) bool {
	if t.Ground == record.Cheated || state.Answered(t.Motion) {
		return true
	}
	accused, overdue := t.Missing&^state.Gone, m.due(m.owed(state))
	return overdue.Contains(accused)
}

// heldBy returns the widest open motion that the seat voted for, or nil.
func (m *Match) heldBy(state *record.RoundState) *record.Tally {
	var widest *record.Tally
	for _, t := range state.Tallies {
		if state.Held(t).Has(m.Seat) {
			widest = t
		}
	}
	return widest
}

// absence counts from the seat's last sign of life. Nothing is shown until a relayed heartbeat is late.
func (m *Match) absence(state *record.RoundState, seat engine.Seat) deadline {
	grace := m.Record.Setup.Terms.Grace()
	since := max(m.heard[seat], m.away, m.rounds[state.Prev].start)
	return deadline{seat, record.NoAction, since.Add(grace / 3), since.Add(grace)}
}

// owed returns the deadlines of the seats that the round is waiting on.
func (m *Match) owed(state *record.RoundState) []deadline {
	slot, owing := state.Awaits()
	var deadlines []deadline
	if slot == wire.Commit && !m.OverDays() {
		for seat := range owing.Without(m.Seat).All() {
			deadlines = append(deadlines, m.absence(state, seat))
			if from, runs := m.measuredFrom(m.rounds[state.Prev], seat); runs {
				at := from.Add(max(state.Left[seat]+m.lag[seat], lagRefill))
				deadlines = append(deadlines, deadline{seat, record.OutOfTime, at.Add(2*lagRefill - LagBudget), at})
			}
		}
		return deadlines
	}
	grace, ground, voting := m.Record.Setup.Terms.Grace(), groundFor(slot), m.voting(state)
	for seat := range owing.Without(m.Seat).All() {
		since := max(m.stepAt, m.away, m.Calendar.Extended[seat], m.Calendar.TheirsUntil)
		if voting.Has(seat) && slot != wire.Commit || m.heldBack(state).Has(seat) {
			since = since.Add(3 * grace) // It is right to wait for its vote, for as long as that can take.
		}
		deadlines = append(deadlines, deadline{seat, ground, since.Add(patience), since.Add(grace)})
	}
	return deadlines
}

// groundFor is what is held against a seat that lets the time for a step run out.
func groundFor(slot wire.Kind) record.Ground {
	switch slot {
	case wire.Commit:
		return record.OutOfTime
	case wire.Echo:
		return record.NoEcho
	default:
		return record.NoReveal
	}
}

// voting returns the seats that a vote keeps from echoing or revealing.
func (m *Match) voting(state *record.RoundState) engine.SeatSet {
	var voting engine.SeatSet
	for _, t := range state.Tallies {
		if held := state.Held(t); held != 0 && (t.Drops.Has(m.Seat) || state.Answered(t.Motion)) {
			voting |= held
		}
	}
	return voting
}

// patience is how long a message that needs no thought may take before the countdown is shown.
const patience = 4 * time.Second

// unvoted returns the deadlines of the seats whose votes this seat is waiting on. One that is
// present gets twice the grace, since it may rightly wait out a countdown of its own.
func (m *Match) unvoted(state *record.RoundState) []deadline {
	t := m.heldBy(state)
	if t == nil {
		return nil
	}
	grace, since := m.Record.Setup.Terms.Grace(), max(m.holdAt, m.away)
	if t.Ground == record.OutOfTime && !state.Answered(t.Motion) {
		// A voter that has just come back measures the whole of the missing seat's time again.
		var longest time.Duration
		for seat := range t.Missing.All() {
			longest = max(longest, state.Left[seat])
		}
		since = since.Add(longest + LagBudget)
	}
	var deadlines []deadline
	for seat := range (t.Voters &^ t.Drops).All() {
		if !m.OverDays() {
			deadlines = append(deadlines, m.absence(state, seat))
		}
		if !m.hold.answerable {
			continue
		}
		from := since
		if backsNarrower(state, t.Motion, seat) {
			from = from.Add(3 * grace) // Its own wait for the silent seats began only with that vote.
		}
		deadlines = append(deadlines, deadline{seat, record.NoAction, from.Add(grace), from.Add(2 * grace)})
	}
	return deadlines
}

// backsNarrower reports whether a seat voted for the same motion with fewer seats named silent.
func backsNarrower(state *record.RoundState, motion record.Motion, seat engine.Seat) bool {
	return slices.ContainsFunc(state.Tallies, func(t *record.Tally) bool {
		widened := t.Motion
		widened.Silent |= motion.Silent
		return widened == motion && t.Drops.Has(seat)
	})
}

// due returns the seats whose deadline has passed.
func (m *Match) due(deadlines []deadline) engine.SeatSet {
	var seats engine.SeatSet
	for _, d := range deadlines {
		if d.at <= m.now {
			seats = seats.With(d.seat)
		}
	}
	return seats
}

// countdowns are the deadlines that the player can act on.
func (m *Match) countdowns(state *record.RoundState) []deadline {
	if state.Holds(m.Seat) {
		return m.unvoted(state)
	}
	return m.owed(state)
}

// dueMotion returns the motion that the player may make now.
func (m *Match) dueMotion(state *record.RoundState) (record.Motion, bool) {
	deadlines := m.countdowns(state)
	due := m.due(deadlines)
	if t := m.heldBy(state); t != nil {
		motion := t.Motion
		motion.Silent |= due
		return motion, due != 0
	}
	first, _ := m.soonest(deadlines)
	return record.Motion{Ground: first.ground, Gone: m.leaving(state), Missing: due}, due != 0
}

func (m *Match) soonest(deadlines []deadline) (first deadline, found bool) {
	for _, d := range deadlines {
		if d.shown <= m.now && (!found || d.at < first.at) {
			first, found = d, true
		}
	}
	return first, found
}

// Countdown is the claim that the player may make from At on. It is zero if none is in sight.
type Countdown struct {
	Seats  engine.SeatSet
	Reason engine.Reason
	At     Instant
	// Pending means that the claim is made, and waits for the mailbox or for the others' votes.
	Pending bool
}

// Countdown returns the soonest claim.
func (m *Match) Countdown() Countdown {
	state, err := m.playing()
	if err != nil || !m.mayDrop(state) {
		return Countdown{}
	}
	deadlines := m.countdowns(state)
	if first, found := m.soonest(deadlines); found {
		return Countdown{m.due(deadlines).With(first.seat), first.ground.Reason(), first.at, m.claiming}
	}
	if t := m.heldBy(state); t != nil {
		return Countdown{t.Missing | t.Silent, t.Ground.Reason(), m.holdAt, true}
	}
	return Countdown{}
}

// Claim asks to go on without the seats whose countdown has run out.
func (m *Match) Claim() error {
	state, err := m.playing()
	if err != nil {
		return err
	}
	if _, m.claiming = m.dueMotion(state); !m.claiming {
		return errors.New("nobody's time to answer has run out")
	}
	return nil
}

// WantsDrain reports that a claim or a vote is waiting. The caller then posts the seat's messages,
// reads the mailbox to its end, and calls Drained if both succeeded.
func (m *Match) WantsDrain() bool { return m.wantsDrain }

// Drained signs the claims and votes that are still due after the mailbox was read.
func (m *Match) Drained() {
	m.drained = true
	m.React()
	m.drained = false
}

func (m *Match) afterDrain() bool {
	m.wantsDrain = !m.drained
	return m.drained
}
