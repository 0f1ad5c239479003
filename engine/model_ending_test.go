package engine_test

import (
	"slices"

	"sealedmove/engine"
)

func (m *model) bare(seat engine.Seat) bool {
	return (seat == 0 || m.soldiers == 0) && !slices.ContainsFunc(m.men(), func(s spot) bool { return m.at(s).Seat() == seat })
}

func (m *model) repeats(o *model) bool {
	return m.board == o.board && m.turn == o.turn && m.soldiers == o.soldiers &&
		slices.Equal(m.rooks, o.rooks) && slices.Equal(m.skipped, o.skipped) && slices.Equal(m.resting, o.resting)
}

// campmate is a win for the one king on its far rank, and a draw for two.
func (m *model) campmate() (outcome engine.Outcome) {
	for seat := range m.live.All() {
		king, _ := m.king(seat)
		if _, rank := m.facing(seat, king); rank == 8 && m.dynasty() {
			outcome = engine.Outcome{Winners: outcome.Winners.With(seat), Reason: engine.Campmate}
		}
	}
	return outcome
}

// plights returns the seats that are mated, stalemated and bare, each under the first that applies.
func (m *model) plights() map[engine.Reason]engine.SeatSet {
	seats := map[engine.Reason]engine.SeatSet{}
	for seat := range m.live.All() {
		stuck := !m.is("guess") && (!m.inTurn() || seat == m.turn) && len(m.legal(seat)) == 0
		switch {
		case stuck && m.inCheck(seat):
			seats[engine.Checkmate] |= engine.SeatsOf(seat)
		case stuck:
			seats[engine.Stalemate] |= engine.SeatsOf(seat)
		case m.is("tfs") && m.bare(seat):
			seats[engine.BareKing] |= engine.SeatsOf(seat)
		}
	}
	return seats
}

// settle returns a lost king's ending or the game's own, and takes out those beaten while others play on.
func (m *model) settle(sharers engine.SeatSet) (outcome engine.Outcome, beaten []engine.Exit) {
	ending := func(left engine.SeatSet, reason engine.Reason) engine.Outcome {
		if left.Count() != 1 {
			left = sharers
		}
		return engine.Outcome{Winners: left, Reason: reason}
	}
	if m.live.Count() < 2 {
		return ending(m.live, engine.KingLost), nil
	}
	if outcome := m.campmate(); outcome.Over() {
		return outcome, nil
	}
	seats, reasons := m.plights(), []engine.Reason{engine.Checkmate, engine.Stalemate, engine.BareKing}
	if len(seats) == 0 {
		return engine.Outcome{}, nil
	}
	losers := seats[engine.Checkmate] | seats[engine.BareKing]
	if m.is("tfs") || m.is("syno") || losers == 0 && m.live.Count() > 2 {
		losers |= seats[engine.Stalemate]
	}
	if left := m.live &^ losers; losers == 0 || left.Count() < 2 {
		return ending(left, reasons[slices.IndexFunc(reasons, func(r engine.Reason) bool { return seats[r] != 0 })]), nil
	}
	for _, reason := range reasons {
		for seat := range (seats[reason] & losers).All() {
			beaten = append(beaten, engine.Exit{Seat: seat, Reason: reason})
			m.retire(seat)
		}
	}
	outcome, more := m.settle(sharers)
	return outcome, slices.SortedFunc(slices.Values(append(beaten, more...)), func(a, b engine.Exit) int { return int(a.Seat) - int(b.Seat) })
}

func (m *model) retire(seat engine.Seat) {
	owned := func(s spot) bool { return m.at(s).Seat() == seat }
	m.rooks, m.resting = slices.DeleteFunc(m.rooks, owned), slices.DeleteFunc(m.resting, owned)
	king, _ := m.king(seat)
	m.set(king, engine.NoPiece)
	m.live, m.quiet = m.live.Without(seat), 0
}

func (m *model) insufficient() bool {
	men := m.men()
	if m.id == "chess" && len(men) > 0 {
		return len(men) == 1 && m.at(men[0]).Role() == engine.Knight || !slices.ContainsFunc(men, func(s spot) bool {
			return m.at(s).Role() != engine.Bishop || (s.file+s.rank+men[0].file+men[0].rank)%2 != 0
		})
	}
	alive := slices.Collect(m.alive().All())
	return !m.dynasty() && len(alive) == 2 && m.bare(alive[0]) && m.bare(alive[1])
}

// drawnOut returns the ending by material, repetition or fifty moves of the game whose positions these are.
func drawnOut(history []model) engine.Outcome {
	m, sharers := &history[len(history)-1], history[len(history)-2].live
	var occurrences []int
	for i := range history {
		if m.repeats(&history[i]) {
			occurrences = append(occurrences, i)
		}
	}
	switch {
	case m.insufficient():
		return engine.Outcome{Winners: sharers, Reason: engine.InsufficientMaterial}
	case len(occurrences) == 3 && m.is("syno"):
		return synochessRepetition(history[occurrences[0]+1:])
	case len(occurrences) == 3:
		return engine.Outcome{Winners: sharers, Reason: engine.Repetition}
	case m.quiet >= 100, m.quiet >= 50 && !m.inTurn():
		return engine.Outcome{Winners: sharers, Reason: engine.FiftyMoves}
	}
	return engine.Outcome{}
}

func synochessRepetition(since []model) engine.Outcome {
	last, harried := since[len(since)-1], engine.SeatsOf(0, 1)
	for _, m := range since {
		if !m.inCheck(m.turn) {
			harried = harried.Without(m.turn)
		}
	}
	switch {
	case harried.Count() == 1:
		return engine.Outcome{Winners: harried, Reason: engine.PerpetualCheck}
	case last.id == "synochess":
		return engine.Outcome{Winners: engine.SeatsOf(last.turn), Reason: engine.Repetition}
	}
	return engine.Outcome{Winners: engine.SeatsOf(0, 1), Reason: engine.Repetition}
}
