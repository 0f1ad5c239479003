package match

import (
	"errors"
	"time"

	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// concedeAfter is how long a seat that resigns with its move sealed waits for the round to be
// played, as it will be if the other commits are on their way. Then it concedes.
const concedeAfter = 3 * time.Second

var errResigned = errors.New("you have resigned")

// Resign leaves the game. A seat that has committed concedes, which ends the game if at most one
// other seat stays. Otherwise its sealed move is played, and it resigns in the next round.
func (m *Match) Resign() error {
	if _, err := m.playing(); err != nil {
		return err
	}
	m.resigning, m.changes.Resign = true, true
	return nil
}

// Resigning reports whether the seat has asked to resign.
func (m *Match) Resigning() bool { return m.resigning }

func (m *Match) concede(state *record.RoundState) bool {
	own := state.Action(m.Seat)
	if !m.resigning || own == nil || own.Kind != wire.Commit || state.Conceded.Has(m.Seat) {
		return false
	}
	m.concedeAt = min(m.concedeAt, m.now.Add(concedeAfter))
	// While the seat's own offer of a draw stands, waiting would let the others accept it.
	if m.now < m.concedeAt && !m.OverDays() && !state.Signed(wire.Draw).Has(m.Seat) {
		return false
	}
	m.sign(wire.Result, state, record.Statement{})
	return true
}

// finishConcededRound serves a seat that plays on because it has not understood the concession, as
// one of the first release does. It gets the reveal that it waits for, and then a plain resignation.
func (m *Match) finishConcededRound() bool {
	last := m.Record.State(m.Record.Tip().Round - 1)
	if !m.resigning || !(last.Conceded &^ last.Gone).Has(m.Seat) || last.Holds(m.Seat) {
		return false
	}
	if m.echo(last) || m.reveal(last) {
		return true
	}
	if m.signed(last.Round+1, wire.Commit) || m.InDoubt() || !m.signed(last.Round, wire.Reveal) {
		return false
	}
	next := m.Record.AfterMoves(last)
	if next == nil || next.Over || !next.Live.Has(m.Seat) {
		return false
	}
	m.sign(wire.Resign, next, record.Statement{})
	return true
}

// resignDespiteClaim serves a seat whose concession came after the other had gone on to the next
// round, and claimed there. Resigning that round too keeps the end a proved one.
func (m *Match) resignDespiteClaim() bool {
	last := m.Record.State(m.Record.Tip().Round - 1)
	if !m.resigning || !last.Gone.Has(m.Seat) || last.Live.Count() > 2 || m.signed(last.Round, wire.Commit) || m.InDoubt() {
		return false
	}
	m.sign(wire.Resign, last, record.Statement{})
	return true
}
