package match

import (
	"sealedmove/engine"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// This file has what a seat signs differently over days. Such a game outlasts backups, so the journal
// may be an old copy that lacks what the seat has signed since. It must not sign a second action then.

// overDays is the state that only a game over days uses.
type overDays struct {
	Calendar Calendar
	// Blind keeps the seat from signing until it has read the box, which holds its latest messages.
	Blind bool
	// Overtaken means that a claim may have reached the box before this seat's own messages did.
	Overtaken bool
	// SaltSeed gives the salts, so that an old copy can open a commit that it finds in the box.
	SaltSeed   wire.Hash
	signedLast bool
	// lateOffers is the round in which each seat last offered a draw after another had committed.
	lateOffers [engine.MaxSeats]wire.Round
}

// Doubt is why a seat cannot be sure that it holds all that it has signed.
type Doubt struct {
	// Unheard are the seats that may hold more than this one, since the box was lost.
	Unheard engine.SeatSet
	// Reached is the latest round of a message of its own that the seat has found, and not stored.
	Reached wire.Round
	// Until is when the seat stops waiting for the others, and TheirsUntil when they stop at the latest.
	Until, TheirsUntil Instant
}

// InDoubt reports whether the seat must wait for the others before it acts or claims.
func (m *Match) InDoubt() bool {
	doubt := m.Calendar.Doubt
	return (doubt.Unheard != 0 || doubt.Reached > m.Record.Tip().Round) && m.now < doubt.Until
}

// HearFrom notes that a seat has been back since the box was lost, and whether it holds more than this one.
// It may have to wait out its own doubt about a third seat, so it gets that time too.
func (m *Match) HearFrom(seat engine.Seat, holdsMore bool) {
	c := &m.Calendar
	if c.Unheard.Has(seat) && m.now < c.Until && len(m.Record.Setup.Seats) > 2 {
		c.TheirsUntil = m.now.Add(m.grace())
	}
	if !holdsMore {
		c.Unheard = c.Unheard.Without(seat)
	}
}

// LoseBox notes that the box has lost what it held. Everyone's time starts again, since all must post again.
func (m *Match) LoseBox() {
	c := &m.Calendar
	c.Unheard, c.Until, c.OwnStart = m.Record.Setup.All().Without(m.Seat), m.now.Add(m.grace()), m.now
	m.Overtaken = true
	m.RestartStep()
}

// FindOwn notes a message that the seat has signed, and that its journal lacks.
func (m *Match) FindOwn(round wire.Round) {
	if c := &m.Calendar; round > c.Reached {
		c.Reached, c.Until = round, m.now.Add(2*m.grace())
	}
}

// RestoreOld is Restore for changes of rounds that are long past. It leaves their review to the next Restore, which is several times faster.
func (m *Match) RestoreOld(c Changes) {
	m.resigning = m.resigning || c.Resign
	for _, s := range c.Sealed {
		m.sealed[s.Round] = s
	}
	for _, a := range c.Acts {
		m.Record.Add(a)
	}
}

func (m *Match) saltFor(state *record.RoundState) wire.Hash {
	return wire.Sum("salt", wire.Writer(nil).Fixed(m.SaltSeed[:]).U32(uint32(state.Round)).Fixed(state.Prev[:]))
}

// Withheld reports whether the player has locked in a move whose commit is not signed yet.
func (m *Match) Withheld() bool {
	tip := m.Record.Tip()
	sealed, chosen := m.sealed[tip.Round]
	return chosen && m.OverDays() && !m.Record.Finished() && !m.signed(tip.Round, wire.Commit) && sealed.Salt == m.saltFor(tip)
}

// commitSealed signs the commit to a move that the player has locked in.
func (m *Match) commitSealed(state *record.RoundState) bool {
	if m.OverDays() {
		m.recoverSealed(state)
	}
	if !m.Withheld() || m.InDoubt() {
		return false
	}
	m.sign(wire.Commit, state, record.Statement{Seal: m.seal(state, m.sealed[state.Round].Move)})
	return true
}

func (m *Match) seal(state *record.RoundState, move engine.Move) wire.Hash {
	return m.Record.Setup.Seal(state.Round, m.Seat, state.Prev, move.String(), m.saltFor(state))
}

// recoverSealed finds the move under a commit of the seat's own that the journal knows nothing of.
func (m *Match) recoverSealed(state *record.RoundState) {
	own := state.Action(m.Seat)
	if own == nil || own.Kind != wire.Commit || own.Seal == m.seal(state, m.sealed[state.Round].Move) {
		return
	}
	for _, move := range state.Position.Legal(m.Seat) {
		if own.Seal == m.seal(state, move) {
			m.keepSealed(Sealed{state.Round, move, m.saltFor(state)})
		}
	}
}

// noteLateOffer notes an offer of a draw that a seat cannot see before its device has played the round.
func (m *Match) noteLateOffer(a *record.Act) {
	if tip := m.Record.Tip(); m.OverDays() && a.Kind == wire.Draw && a.Prev == tip.Prev && tip.Signed(wire.Commit).Without(a.Seat) != 0 {
		m.lateOffers[a.Seat] = a.Round
	}
}

// DrawOffers returns the seats whose offer stands. A late one stands in the next round too, until another seat moves instead.
func (m *Match) DrawOffers() engine.SeatSet {
	tip := m.Record.Tip()
	offers := tip.Signed(wire.Draw)
	declined := tip.Signed(wire.Commit) &^ offers
	for seat := range tip.Live.All() {
		if late := m.lateOffers[seat]; late > 0 && late == tip.Round-1 && declined.Without(seat) == 0 && !tip.Over {
			offers = offers.With(seat)
		}
	}
	return offers
}
