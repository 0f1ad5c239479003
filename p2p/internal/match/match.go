// Package match is one seat's side of the sealed-move protocol: it decides what the seat signs, and when.
//
// A Match owns no socket, timer or goroutine. Its caller feeds it messages and the time, and after
// every call takes the Changes, stores them, and only then sends what was signed. If storing fails,
// the caller discards the Match and restores one from what was stored.
package match

import (
	"errors"
	"fmt"

	"sealedmove/engine"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// Sealed is the secret half of a commit.
type Sealed struct {
	Round wire.Round
	Move  engine.Move
	Salt  wire.Hash
}

// Changes is what a Match has learned and done, and must not forget.
type Changes struct {
	// Away is when this device last came back from sleep, an outage or a restart.
	Away Instant
	// Acts are the new messages of the record, the seat's own and others'.
	Acts   []*record.Act
	Sealed []Sealed
	Resign bool
}

// Empty reports whether there is nothing to store.
func (c Changes) Empty() bool { return len(c.Acts) == 0 && len(c.Sealed) == 0 && !c.Resign }

// Match plays one seat.
type Match struct {
	Seat   engine.Seat
	Record *record.Record

	signer    wire.Signer
	sealed    map[wire.Round]Sealed
	resigning bool
	concedeAt Instant
	changes   Changes
	now       Instant
	timing
	claims
	overDays
}

// New returns a seat that has signed nothing yet.
func New(setup *record.Setup, seat engine.Seat, signer wire.Signer) *Match {
	return &Match{Seat: seat, Record: record.NewFor(setup, seat), signer: signer, concedeAt: Never,
		sealed: map[wire.Round]Sealed{}, timing: newTiming(), claims: claims{judged: map[claimKey]bool{}}}
}

// Restore replays stored changes, made at the given time. It signs nothing.
func (m *Match) Restore(at Instant, c Changes) {
	m.now, m.away, m.resigning = at, c.Away, m.resigning || c.Resign
	for _, s := range c.Sealed {
		m.sealed[s.Round] = s
	}
	// One at a time, as they came: a later act may hide the start of a round that an earlier one showed.
	for _, a := range c.Acts {
		m.add(a)
	}
	if m.changes = (Changes{}); m.OverDays() {
		m.restoreCountdowns()
	}
}

// Take returns the changes since the last call.
func (m *Match) Take() Changes {
	c := m.changes
	c.Away, m.changes = m.away, Changes{}
	return c
}

// Advance sets the time for the calls that follow. The caller advances at least once a second, so
// a longer gap means that the device slept.
func (m *Match) Advance(now Instant) {
	if now.Sub(m.now) > sleepGap && m.Record.Started() && !m.OverDays() {
		m.away = now
	}
	m.now = now
}

// Receive adds an act that the record admits and whose signature the caller has checked. The seat
// answers in React, once it has all that arrived together.
func (m *Match) Receive(a *record.Act) {
	m.add(a)
	m.signedLast = false
}

func (m *Match) add(a *record.Act) {
	m.noteLateOffer(a)
	m.Record.Add(a)
	m.noteArrival(a)
	m.Record.Review()
	m.observe()
	m.noteStoppedClocks()
	m.changes.Acts = append(m.changes.Acts, a)
}

// sign signs a statement on top of a round.
func (m *Match) sign(kind wire.Kind, state *record.RoundState, s record.Statement) {
	setup, round := m.Record.Setup, state.Round
	if kind == wire.Ready {
		round = 0
	}
	s.Prev = state.Prev
	message := m.signer.Sign(kind, round, s.Body(kind, len(setup.Seats)))
	m.add(&record.Act{Message: message, Statement: s, ID: message.ID()})
	m.signedLast = true
}

func (m *Match) signed(round wire.Round, slot wire.Kind) bool {
	return m.Record.Find(m.Seat, round, slot) != nil
}

// playing returns the current round if the seat still takes part in it.
func (m *Match) playing() (*record.RoundState, error) {
	if !m.Record.Started() {
		return nil, errNotStarted
	}
	return m.moving()
}

var errNotStarted = errors.New("the game has not started")

// moving is playing, but for a first move over days, which does not wait for the others to be ready.
func (m *Match) moving() (*record.RoundState, error) {
	switch state := m.Record.Tip(); {
	case !m.Record.TakesMoves():
		return nil, errNotStarted
	case m.Record.Finished():
		return nil, engine.ErrGameOver
	case !(state.Live &^ state.Gone).Has(m.Seat):
		return nil, errors.New("you are out of this game")
	default:
		return state, nil
	}
}

// Lock commits to a move for a round. The salt is 32 fresh random bytes. Over days the seat
// derives its own, and signs the commit in React, once it knows that it has signed no other.
func (m *Match) Lock(round wire.Round, move engine.Move, salt wire.Hash) error {
	m.React() // The flag may have fallen.
	state, err := m.moving()
	switch {
	case err != nil:
		return err
	case round != state.Round:
		return fmt.Errorf("the move is for round %d, but this is round %d", round, state.Round)
	case !state.Movers.Has(m.Seat):
		return errors.New("it is not your turn")
	case m.signed(round, wire.Commit) || m.Withheld():
		return errors.New("your choice for this round is already sealed")
	}
	if err := state.Position.Check(m.Seat, move); err != nil {
		return err
	}
	if m.OverDays() {
		m.keepSealed(Sealed{round, move, m.saltFor(state)})
		return nil
	}
	m.keepSealed(Sealed{round, move, salt})
	t := m.rounds[state.Prev]
	m.sign(wire.Commit, state, record.Statement{
		Seal:    m.Record.Setup.Seal(round, m.Seat, state.Prev, move.String(), salt),
		Elapsed: m.now.Sub(t.start).Truncate(tick),
		Waited:  min(t.firstOther(m.Seat), m.now).Sub(t.start).Truncate(tick),
	})
	return nil
}

func (m *Match) keepSealed(s Sealed) {
	m.sealed[s.Round], m.changes.Sealed = s, append(m.changes.Sealed, s)
}

// Locked returns the seat's own move of the current round, or NoMove.
func (m *Match) Locked() engine.Move {
	if tip := m.Record.Tip(); !m.Record.Finished() && tip.Action(m.Seat) != nil || m.Withheld() {
		return m.sealed[tip.Round].Move
	}
	return engine.NoMove
}

// OfferDraw marks the current round, which offers a draw or accepts one.
func (m *Match) OfferDraw() error {
	state, err := m.playing()
	if err == nil && m.resigning {
		return errResigned
	}
	if err == nil && !state.Signed(wire.Draw).Has(m.Seat) {
		m.sign(wire.Draw, state, record.Statement{})
	}
	return err
}
