package pairing

import (
	"cmp"
	"slices"
)

// Swiss pairs a round by score. It has no boards once everyone has met.
func Swiss(players []Player, earlier []Round) Round {
	ranked := careersOf(players, earlier)
	slices.SortFunc(ranked, func(a, b *career) int { return cmp.Or(b.Halves-a.Halves, cmp.Compare(a.Number, b.Number)) })
	byeOrder := slices.Collect(everyone(len(ranked)).places())
	slices.SortFunc(byeOrder, func(a, b int) int { return cmp.Or(ranked[a].byes-ranked[b].byes, b-a) })
	return pairInOrder(ranked, byeOrder)
}

// pairInOrder fills as many boards as can be without a repeat. Each choice, the byes first and then an opponent
// for each player from the top, is the best that still lets the rest be paired.
func pairInOrder(ranked []*career, byeOrder []int) (round Round) {
	rest, allowed := everyone(len(ranked)), graphOf(ranked, func(a, b *career) bool { return !a.hasMet(b) })
	boards := allowed.mostPairs(rest)
	for _, place := range byeOrder {
		if len(round.Byes) < len(ranked)-2*boards && allowed.mostPairs(rest.without(place)) == boards {
			rest, round.Byes = rest.without(place), append(round.Byes, ranked[place].Number)
		}
	}
	if fair := graphOf(ranked, func(a, b *career) bool { return !a.hasMet(b) && !needTheSame(a, b) }); fair.mostPairs(rest) == boards {
		allowed = fair
	}
	for top := range ranked {
		if rest&(1<<top) == 0 {
			continue
		}
		rest, boards = rest.without(top), boards-1
		for _, other := range opponentsInOrder(ranked, top, rest, allowed[top]) {
			if allowed.mostPairs(rest.without(other)) == boards {
				rest, round.Pairs = rest.without(other), append(round.Pairs, seat(ranked[top], ranked[other], len(round.Pairs)))
				break
			}
		}
	}
	return round
}

// opponentsInOrder prefers the nearest score, then one who is due the other colour, then the top of the score group's lower half.
func opponentsInOrder(ranked []*career, top int, rest, allowed group) []int {
	player, middle := ranked[top], top
	if level := slices.DeleteFunc(slices.Collect(rest.places()), func(place int) bool { return ranked[place].Halves != player.Halves }); len(level) > 0 {
		middle = level[(len(level)-1)/2]
	}
	cost := func(place int) []int {
		clash := 0
		if wantTheSame(player, ranked[place]) {
			clash = 1
		}
		return []int{abs(player.Halves - ranked[place].Halves), clash, abs(place - middle), -place}
	}
	return slices.SortedFunc((rest & allowed).places(), func(a, b int) int { return slices.Compare(cost(a), cost(b)) })
}
