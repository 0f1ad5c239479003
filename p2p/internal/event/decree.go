package event

import (
	"slices"

	"sealedmove/p2p/internal/pairing"
	"sealedmove/p2p/internal/wire"
)

// decreeKind says what a line of the organiser's log does. The numbers are on the wire.
type decreeKind uint8

const (
	entryDecree decreeKind = 1 + iota
	roundDecree
	rulingDecree
	closeDecree
)

// maxRounds is what a round's number can hold. maxDecrees is beyond what any event needs.
const maxRounds, maxDecrees = 255, 1 << 14

// Round is one round of the log.
type Round struct {
	Boards []*Board
	Byes   []pairing.Number
}

func (e *Event) takeDecree(c checker, m wire.Message) error {
	switch number := int(m.Round); {
	case number == 0 || number > maxDecrees || number < len(e.log) && e.log[number].ID() == m.ID():
		return errKnown
	case e.Charter == nil:
		return errEarly
	case !c.authentic(m, e.id, e.Charter.Organiser):
		return wire.ErrMalformed
	case number > len(e.log):
		return errEarly
	}
	r := wire.NewReader(m.Body)
	if int(m.Round) < len(e.log) || r.Hash() != e.log[len(e.log)-1].ID() {
		if e.Forked {
			return errKnown
		}
		e.Forked = true
		return nil // It is stored, so that the warning outlasts a reload.
	}
	apply := e.readDecree(r, m.ID())
	if err := r.Close(); err != nil {
		e.Newer = true
		return err
	}
	apply()
	e.log = append(e.log, m)
	return nil
}

// readDecree fails the reader if the decree breaks a rule. Otherwise it returns what carries the decree out.
func (e *Event) readDecree(r *wire.Reader, id wire.Hash) (apply func()) {
	switch decreeKind(r.U8()) {
	case entryDecree:
		return e.readEntry(r)
	case roundDecree:
		return e.readRound(r, id)
	case rulingDecree:
		board, ruling := e.Board(readPlace(r)), Ruling{Score(r.U8()), r.Bool()}
		r.Require(board != nil && ruling.Score != NoScore && ruling.Score <= BothLose)
		return func() { board.Ruling = ruling }
	case closeDecree:
		return func() { e.Closed = true }
	}
	r.Require(false)
	return nil
}

func (e *Event) readEntry(r *wire.Reader) (apply func()) {
	applicant, presence, answered := readApplicant(r), Presence(r.U8()), wire.Round(r.U8())
	_, entrant := e.Find(applicant.Key)
	r.Require(presence == In && e.HasRoomFor(applicant.Key) || entrant != nil && (presence == Out || presence == Removed))
	return func() {
		if entrant == nil {
			entrant = &Entrant{Applicant: applicant}
			e.Entrants = append(e.Entrants, entrant)
		}
		entrant.Presence, entrant.answered = presence, answered
	}
}

func (e *Event) readRound(r *wire.Reader, id wire.Hash) (apply func()) {
	unplaced, earlier, round := e.present(), e.pairings(), &Round{}
	place := func() pairing.Number {
		number, before := pairing.Number(r.U8()), len(unplaced)
		unplaced = slices.DeleteFunc(unplaced, func(n pairing.Number) bool { return n == number })
		r.Require(len(unplaced) < before)
		return number
	}
	for boards := int(r.U8()); len(round.Boards) < boards; {
		pair := pairing.Pair{place(), place()}
		r.Require(!slices.ContainsFunc(earlier, func(old pairing.Round) bool {
			return slices.Contains(old.Pairs, pair) || slices.Contains(old.Pairs, pairing.Pair{pair[1], pair[0]})
		}))
		round.Boards = append(round.Boards, &Board{Place: Place{len(e.Rounds) + 1, len(round.Boards) + 1}, Players: pair, lot: id})
	}
	round.Byes = unplaced
	r.Require(len(round.Boards) > 0 && !e.Closed && e.hasRoundsLeft())
	return func() {
		for _, number := range e.present() {
			e.Entrants[number].Paired = true
		}
		e.Rounds = append(e.Rounds, round)
	}
}

func (e *Event) hasRoundsLeft() bool {
	return len(e.Rounds) < maxRounds && (e.Charter.Format != Swiss || len(e.Rounds) < e.Charter.Rounds)
}

func (e *Event) present() (numbers []pairing.Number) {
	for number, entrant := range e.Entrants {
		if entrant.Presence == In {
			numbers = append(numbers, pairing.Number(number))
		}
	}
	return numbers
}

func (e *Event) pairings() []pairing.Round {
	rounds := make([]pairing.Round, len(e.Rounds))
	for i, round := range e.Rounds {
		rounds[i].Byes = round.Byes
		for _, board := range round.Boards {
			rounds[i].Pairs = append(rounds[i].Pairs, board.Players)
		}
	}
	return rounds
}

// CanPair reports whether the format has another round, and two who are in have not met.
func (e *Event) CanPair() bool {
	present := e.present()
	unmet := len(present) * (len(present) - 1) / 2
	for _, round := range e.Rounds {
		for _, board := range round.Boards {
			if e.Entrants[board.Players[0]].Presence == In && e.Entrants[board.Players[1]].Presence == In {
				unmet--
			}
		}
	}
	return unmet > 0 && !e.Closed && e.hasRoundsLeft()
}
