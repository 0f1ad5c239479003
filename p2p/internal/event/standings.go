package event

import (
	"slices"

	"sealedmove/engine"
	"sealedmove/p2p/internal/pairing"
)

// Line is an entrant's place in the standings.
type Line struct {
	Number pairing.Number
	// Rank is from 1, and is shared by those whom no tie-break parts.
	Rank int
	// Halves and Buchholz are in half points, and Berger in quarter points.
	Halves, Buchholz, Berger, Wins int
}

func (l Line) order() []int { return []int{l.Halves, l.Buchholz, l.Berger, l.Wins} }

// ByeHalves is what a bye scores. In a round robin it is only a rest.
func (e *Event) ByeHalves() int {
	if e.Charter.Format == Swiss {
		return 2
	}
	return 0
}

// eachScore visits both sides of every board that has a score.
func (e *Event) eachScore(visit func(player, opponent pairing.Number, halves int)) {
	for _, round := range e.Rounds {
		for _, b := range round.Boards {
			score := b.Result().Score
			for seat := engine.Seat(0); seat < 2 && score != NoScore; seat++ {
				visit(b.Players[seat], b.Players[1-seat], score.Halves(seat))
			}
		}
	}
}

// Standings ranks the entrants that count, the first first.
func (e *Event) Standings() []Line {
	lines := make([]Line, len(e.Entrants))
	for number := range lines {
		lines[number].Number = pairing.Number(number)
	}
	for _, round := range e.Rounds {
		for _, number := range round.Byes {
			lines[number].Halves += e.ByeHalves()
		}
	}
	e.eachScore(func(player, _ pairing.Number, halves int) {
		lines[player].Halves += halves
		lines[player].Wins += halves / 2
	})
	e.eachScore(func(player, opponent pairing.Number, halves int) {
		if lines[player].Berger += halves * lines[opponent].Halves; e.Charter.Format == Swiss {
			lines[player].Buchholz += lines[opponent].Halves
		}
	})
	lines = slices.DeleteFunc(lines, func(l Line) bool { return !e.Entrants[l.Number].Counts() })
	slices.SortStableFunc(lines, func(a, b Line) int { return slices.Compare(b.order(), a.order()) })
	for i := range lines {
		if lines[i].Rank = i + 1; i > 0 && slices.Equal(lines[i].order(), lines[i-1].order()) {
			lines[i].Rank = lines[i-1].Rank
		}
	}
	return lines
}

// Undecided counts the boards that have no score.
func (e *Event) Undecided() (boards int) {
	for _, round := range e.Rounds {
		for _, b := range round.Boards {
			if b.Result().Score == NoScore {
				boards++
			}
		}
	}
	return boards
}
