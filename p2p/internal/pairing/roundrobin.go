package pairing

import (
	"cmp"
	"slices"
)

// RoundRobin pairs a round so that in the end all have met once. It has no boards when they have.
//
// It follows Berger's tables for the players of the first round. Once another has come, or the tables are
// through, those who have most games left go first.
func RoundRobin(players []Player, earlier []Round) Round {
	careers := careersOf(players, earlier)
	field := make([]Number, len(players))
	for i, player := range players {
		field[i] = player.Number
	}
	if len(earlier) > 0 {
		field = earlier[0].players()
	}
	slices.Sort(field)
	if round, fits := byTables(field, len(earlier), careers); fits {
		return round
	}
	left := map[*career]int{}
	for _, a := range careers {
		a.Halves = 0 // The score has no say.
		for _, b := range careers {
			if a != b && !a.hasMet(b) {
				left[a]++
			}
		}
	}
	slices.SortFunc(careers, func(a, b *career) int { return cmp.Or(left[b]-left[a], cmp.Compare(a.Number, b.Number)) })
	byeOrder := slices.Collect(everyone(len(careers)).places())
	slices.Reverse(byeOrder)
	return pairInOrder(careers, byeOrder)
}

func (r Round) players() []Number {
	players := slices.Clone(r.Byes)
	for _, pair := range r.Pairs {
		players = append(players, pair[:]...)
	}
	return players
}

// byTables returns a round of the tables, from 0, without the boards of those who have left.
func byTables(field []Number, number int, careers []*career) (round Round, fits bool) {
	here := make([]*career, len(field)+1) // With an odd field, the last is the bye.
	for _, c := range careers {
		place := slices.Index(field, c.Number)
		if place < 0 {
			return Round{}, false
		}
		here[place] = c
	}
	circle := (len(field) - 1) | 1
	for i := 0; i < circle && number < circle; i++ {
		j := (number - i + circle) % circle
		first := (i+j)%2 == 1
		if j == i {
			j, first = circle, 2*i < circle
		}
		a, b := here[i], here[j]
		switch {
		case j < i || a == nil && b == nil:
		case a == nil || b == nil:
			round.Byes = append(round.Byes, cmp.Or(a, b).Number)
		case a.hasMet(b):
			return Round{}, false
		case first:
			round.Pairs = append(round.Pairs, Pair{a.Number, b.Number})
		default:
			round.Pairs = append(round.Pairs, Pair{b.Number, a.Number})
		}
	}
	return round, len(round.Pairs) > 0
}
