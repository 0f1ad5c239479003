package match

import (
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// React signs whatever the record and the time now call for.
func (m *Match) React() {
	m.wantsDrain = false
	for !m.Blind && m.signNext() {
	}
}

// signNext signs at most one message, since each can change what is due.
func (m *Match) signNext() bool {
	if !m.signed(0, wire.Ready) {
		m.sign(wire.Ready, m.Record.State(1), record.Statement{})
		return true
	}
	if !m.Record.Started() {
		first := m.Record.Tip()
		return m.OverDays() && (m.commitSealed(first) || m.reveal(first))
	}
	if m.answerMotions() {
		return true
	}
	if m.Record.Tip().Over {
		return m.forfeitLastRound() || m.resignDespiteClaim() || m.countersign() || m.finishConcededRound()
	}
	state, err := m.playing()
	if err != nil {
		return false
	}
	m.restartCountdowns(state)
	return m.forfeitCheats(state) || m.renewDrawOffer(state) || m.act(state) || m.commitSealed(state) || m.concede(state) || m.vote(state) ||
		!state.Holds(m.Seat) && (m.echo(state) || m.reveal(state))
}

// act signs the actions that need no move: resign, flag, and the agreement that closes a draw.
func (m *Match) act(state *record.RoundState) bool {
	if m.signed(state.Round, wire.Commit) || m.InDoubt() {
		return false
	}
	clock := m.Clock(m.Seat)
	switch {
	case clock.Running && m.now.Sub(clock.From) >= clock.Left:
		m.sign(wire.Flag, state, record.Statement{})
	case m.resigning:
		m.sign(wire.Resign, state, record.Statement{})
	case state.Movers.Has(m.Seat) && state.AllOfferDraw() && state.Cheats&state.Live == 0:
		// Signed in place of a commit, so nobody can reveal: no seat picks between the draw and a round that it has seen.
		m.sign(wire.Agree, state, record.Statement{})
	default:
		return false
	}
	return true
}

// renewDrawOffer carries an offer into the next round where it had no fair chance in its own:
// all had offered but all had committed too, or the seat offered on its turn and then moved.
// A late offer over days is renewed once the others have taken it up.
func (m *Match) renewDrawOffer(state *record.RoundState) bool {
	if state.Round == 1 || m.resigning || state.Signed(wire.Draw).Has(m.Seat) {
		return false
	}
	before := m.Record.State(state.Round - 1)
	movedAlone := before.Movers.Count() == 1 && before.Movers.Has(m.Seat)
	if !before.Signed(wire.Draw).Has(m.Seat) || !before.AllOfferDraw() && !movedAlone && !m.DrawOffers().Contains(state.Live) {
		return false
	}
	m.sign(wire.Draw, state, record.Statement{})
	return true
}

// bound returns everyone's actions once the seat has committed and every other mover has acted.
func (m *Match) bound(state *record.RoundState) (record.ActionIDs, bool) {
	view, complete := state.AllActions()
	own := state.Action(m.Seat)
	committed, staying := own != nil && own.Kind == wire.Commit, state.Live&^state.Gone&^state.Leavers()
	return view, complete && committed && staying.Count() > 1
}

func (m *Match) echo(state *record.RoundState) bool {
	view, bound := m.bound(state)
	if !bound || !state.NeedsEcho() || m.signed(state.Round, wire.Echo) {
		return false
	}
	m.sign(wire.Echo, state, record.Statement{Actions: view})
	return true
}

// reveal is the only place where a move leaves the device.
func (m *Match) reveal(state *record.RoundState) bool {
	view, bound := m.bound(state)
	if !bound || m.signed(state.Round, wire.Reveal) || state.NeedsEcho() && !state.Echoed(view) {
		return false
	}
	sealed, known := m.sealed[state.Round]
	if !known {
		return false
	}
	m.sign(wire.Reveal, state, record.Statement{Actions: view, Move: sealed.Move.String(), Salt: sealed.Salt})
	return true
}

// countersign signs a proved end. A claim is left as what it is.
func (m *Match) countersign() bool {
	state := m.Record.Tip()
	if !state.Live.Has(m.Seat) || m.signed(state.Round, wire.Result) || m.Record.Standing() >= record.Claimed {
		return false
	}
	m.sign(wire.Result, state, record.Statement{})
	return true
}
