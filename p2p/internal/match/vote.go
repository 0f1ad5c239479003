package match

import (
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// backFor is how long a device must have been in touch before it denies a claim against it.
const backFor = 15 * time.Second

type claimKey struct {
	prev   wire.Hash
	motion record.Motion
}

func (m *Match) voted(t *record.Tally) bool { return (t.Drops | t.Keeps | t.Objectors).Has(m.Seat) }

// voteToDrop signs the vote, unless the seat has voted on that motion already.
func (m *Match) voteToDrop(state *record.RoundState, motion record.Motion) bool {
	for _, a := range m.Record.Acts(state.Round) {
		if a.Seat == m.Seat && a.IsVote() && a.Prev == state.Prev && a.Motion == motion {
			return false
		}
	}
	m.sign(wire.Drop, state, record.Statement{Motion: motion})
	return true
}

// answerMotions votes to keep, in any round: as a voter that holds the missing messages, or as
// the accused of a claim that this device knows to be unfounded.
func (m *Match) answerMotions() bool {
	for round := wire.Round(1); round <= m.Record.Tip().Round; round++ {
		state := m.Record.State(round)
		for _, t := range state.Tallies {
			if !m.voted(t) && state.Live.Has(m.Seat) && (m.canKeep(state, t) || m.denies(state, t)) {
				m.sign(wire.Keep, state, record.Statement{Motion: t.Motion})
				return true
			}
		}
	}
	return false
}

func (m *Match) canKeep(state *record.RoundState, t *record.Tally) bool {
	return t.Voters.Has(m.Seat) && state.Open(t) && state.Answered(t.Motion)
}

// denies is judged once, when the claim arrives. A device that was away cannot know that it is false.
func (m *Match) denies(state *record.RoundState, t *record.Tally) bool {
	key := claimKey{state.Prev, t.Motion}
	if !t.Passed || t.Binding || !t.Total().Has(m.Seat) || m.judged[key] {
		return false
	}
	m.judged[key] = true
	knows := m.now.Sub(m.away) > backFor
	if m.OverDays() {
		knows = m.wasInTime(state, t.Motion)
	}
	return knows && !(state.Leavers() | state.Conceded).Has(m.Seat)
}

// leaving are the other seats that a new motion need not wait for.
func (m *Match) leaving(state *record.RoundState) engine.SeatSet {
	return (state.Gone | state.Leavers()).Without(m.Seat)
}

// mayDrop is false once the seat has built on the round: its later messages would be stranded.
func (m *Match) mayDrop(state *record.RoundState) bool {
	for _, a := range m.Record.Acts(state.Round + 1) {
		if a.Seat == m.Seat && a.Kind != wire.Result {
			return false
		}
	}
	return true
}

func (m *Match) forfeitCheats(state *record.RoundState) bool {
	cheats := (state.Cheats & state.Live &^ state.Gone).Without(m.Seat)
	return cheats != 0 && m.mayDrop(state) &&
		m.voteToDrop(state, record.Motion{Ground: record.Cheated, Gone: m.leaving(state) &^ cheats, Missing: cheats})
}

// forfeitLastRound keeps a cheat from ending a game of two with the very round that convicts it.
func (m *Match) forfeitLastRound() bool {
	tip := m.Record.Tip()
	last := m.Record.State(tip.Round - 1)
	won := m.Record.Game().Outcome().Winners == engine.SeatsOf(m.Seat)
	return !won && last.Live.Count() == 2 && last.Live.Has(m.Seat) && !m.signed(tip.Round, wire.Result) && m.forfeitCheats(last)
}

// vote signs the player's own claim, and joins another seat's motion once this device's own
// countdown has run out for every seat that it names.
func (m *Match) vote(state *record.RoundState) bool {
	if !m.mayDrop(state) || m.InDoubt() {
		return false
	}
	if m.claiming {
		motion, due := m.dueMotion(state)
		m.claiming = due
		if due && m.afterDrain() {
			m.claiming = false
			return m.voteToDrop(state, motion)
		}
	}
	for _, t := range state.Tallies {
		if !t.Voters.Has(m.Seat) || m.voted(t) || !state.Open(t) {
			continue
		}
		unproved := t.Total() &^ state.Cheats &^ m.leaving(state)
		overdue := m.due(m.owed(state)) | m.due(m.unvoted(state))
		if unproved == 0 || overdue.Contains(unproved) && !premature(state, t.Motion) && m.afterDrain() {
			return m.voteToDrop(state, t.Motion)
		}
	}
	return false
}

// premature reports whether a motion misses a message that the round is not yet waiting on. No keep could
// answer it, so a vote for it would hold this seat, and with it the round, even after the accused came back.
func premature(state *record.RoundState, motion record.Motion) bool {
	slot, _ := state.Awaits()
	return motion.Ground == record.NoEcho && slot == wire.Commit || motion.Ground == record.NoReveal && slot != wire.Reveal
}
