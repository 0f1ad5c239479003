package event

import (
	"bytes"
	"encoding/binary"

	"sealedmove/engine"
	"sealedmove/p2p/internal/pairing"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// Place names a board by its round and its number there, both from 1.
type Place struct{ Round, Board int }

func (p Place) append(w wire.Writer) wire.Writer { return w.U8(uint8(p.Round)).U8(uint8(p.Board)) }

func readPlace(r *wire.Reader) Place { return Place{int(r.U8()), int(r.U8())} }

// Score is the result of a board.
type Score uint8

// The scores. Their numbers are on the wire.
const (
	NoScore Score = iota
	FirstWins
	Drawn
	SecondWins
	BothLose
)

// Halves returns a seat's share, in half points.
func (s Score) Halves(seat engine.Seat) int {
	return [...][2]int{FirstWins: {2, 0}, Drawn: {1, 1}, SecondWins: {0, 2}, BothLose: {}}[s][seat]
}

// Ruling is the organiser's word on a board. NoShow says that whoever loses did not come.
type Ruling struct {
	Score  Score
	NoShow bool
}

// Basis is what a board's score rests on.
type Basis uint8

// The bases. An Open or a Disputed board has no score.
const (
	Open Basis = iota
	Proved
	Claimed
	Disputed
	Ruled
	NoShow
)

// Board is one game of a round.
type Board struct {
	Place
	Players pairing.Pair
	Ruling  Ruling
	// Signed is what the players' reports give.
	Signed Verdict

	// lot shuffles the start. It is the same for the whole round, and unknown before it.
	lot     wire.Hash
	setup   *record.Setup
	reports [2]*wire.Message
	stale   bool
}

// Verdict is what a record says for the standings.
type Verdict struct {
	Score  Score
	Basis  Basis
	Reason engine.Reason
}

func verdictOf(r *record.Record) Verdict {
	outcome := r.Game().Outcome()
	v := Verdict{Drawn, Proved, outcome.Reason}
	switch standing := r.Standing(); {
	case !r.Finished():
		return Verdict{}
	case standing >= record.Disputed:
		return Verdict{Basis: Disputed}
	case standing == record.Claimed:
		v.Basis = Claimed
	}
	switch outcome.Winners {
	case engine.SeatsOf(0):
		v.Score = FirstWins
	case engine.SeatsOf(1):
		v.Score = SecondWins
	}
	return v
}

// Result is what counts: a proved end, else the organiser's ruling, else a claim.
func (b *Board) Result() Verdict {
	switch {
	case b.Signed.Basis == Proved || b.Ruling.Score == NoScore:
		return b.Signed
	case b.Ruling.NoShow:
		return Verdict{Score: b.Ruling.Score, Basis: NoShow}
	}
	return Verdict{Score: b.Ruling.Score, Basis: Ruled}
}

// Came reports whether a player's device has taken its seat.
func (b *Board) Came(seat engine.Seat) bool { return b.reports[seat] != nil }

// Board returns the board at a place, or nil.
func (e *Event) Board(place Place) *Board {
	if place.Round < 1 || place.Round > len(e.Rounds) || place.Board < 1 || place.Board > len(e.Rounds[place.Round-1].Boards) {
		return nil
	}
	return e.Rounds[place.Round-1].Boards[place.Board-1]
}

// Setup returns a board's game, which follows from the log alone. So it needs no lobby, and nobody else can sit there.
func (e *Event) Setup(b *Board) *record.Setup {
	if b.setup != nil {
		return b.setup
	}
	terms, nonce := e.Charter.Terms, wire.Sum("event game", b.append(wire.Writer(nil).Fixed(e.id[:]).Fixed(b.lot[:])))
	terms.Nonce, terms.HostSeat, terms.RandomSeats = [16]byte(nonce[:]), 0, false
	if terms.Shuffled {
		terms.Shuffled, terms.Position = false, terms.Variant.Shuffled(binary.BigEndian.Uint64(b.lot[:])).String()
	}
	var roster []record.Player
	for _, number := range b.Players {
		roster = append(roster, record.Player{Name: e.Entrants[number].Name, Key: e.Entrants[number].Key})
	}
	setup, err := record.NewSetup(terms, roster, nil)
	if err != nil {
		panic(err) // The terms and the names were checked when they were read, and two entrants never share a key.
	}
	b.setup = setup
	return setup
}

// WatchSecret gives the box in which a board's players show their game.
func (e *Event) WatchSecret(b *Board) wire.Secret {
	return wire.Secret(e.Secret.Derive("watch "+string(e.Setup(b).ID[:]), len(wire.Secret{})))
}

// Record derives a board's game from both players' reports.
func (e *Event) Record(b *Board) *record.Record {
	return record.Combine(e.Setup(b), e.reported(b, 0), e.reported(b, 1))
}

// placeSize is how many bytes of a report come before its abridged record.
const placeSize = 2

func (e *Event) reported(b *Board, seat engine.Seat) *record.Abridged {
	if report := b.reports[seat]; report != nil {
		if a, err := record.DecodeAbridged(e.Setup(b), report.Body[placeSize:]); err == nil {
			return a
		}
	}
	return &record.Abridged{}
}

// maxReports is how often a player can change their report of a board.
const maxReports = 16

func (e *Event) takeReport(c checker, m wire.Message) error {
	if len(m.Body) < placeSize || m.Seat > 1 || m.Round > maxReports {
		return wire.ErrMalformed
	}
	place := readPlace(wire.NewReader(m.Body))
	b := e.Board(place)
	switch {
	case place.Round > len(e.Rounds):
		return errEarly
	case b == nil || !replaces(m, b.reports[m.Seat]):
		return errKnown
	case !c.authentic(m, e.id, e.Entrants[b.Players[m.Seat]].Key):
		return wire.ErrMalformed
	}
	if c.scheme != nil {
		e.Breathe()
		if _, err := record.ReadAbridged(e.Setup(b), *c.scheme, m.Body[placeSize:]); err != nil {
			return err
		}
	}
	b.reports[m.Seat], b.stale = &m, true
	return nil
}

// Review derives the games whose reports have changed.
func (e *Event) Review() {
	for _, round := range e.Rounds {
		for _, b := range round.Boards {
			if b.stale {
				e.Breathe()
				b.Signed, b.stale = verdictOf(e.Record(b)), false
			}
		}
	}
}

// replaces picks the same of two reports whichever came first.
func replaces(m wire.Message, held *wire.Message) bool {
	return held == nil || m.Round > held.Round || m.Round == held.Round && bytes.Compare(m.Body, held.Body) > 0
}
