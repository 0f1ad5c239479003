// Package pairing decides who plays whom in the next round of an event. It is pure, and knows players by number alone.
// docs/events.md states its rules.
package pairing

import "slices"

// Number is a player's place in the order of entry, from 0.
type Number uint8

// MaxPlayers is the most that one round can pair.
const MaxPlayers = 64

// Pair is one board: the first seat's player, and the second's.
type Pair [2]Number

// Round is the boards of one round, and the players who are there and have no game.
type Round struct {
	Pairs []Pair
	Byes  []Number
}

// Player is one who takes part in the next round.
type Player struct {
	Number Number
	// Halves is the score so far, in half points.
	Halves int
}

// career is what the earlier rounds say of a player.
type career struct {
	Player
	met  []Number
	byes int
	// sides has 1 for each game with the first seat, and -1 for each with the second.
	sides []int
}

func careersOf(players []Player, earlier []Round) []*career {
	careers, byNumber := make([]*career, len(players)), map[Number]*career{}
	for i, player := range players {
		careers[i] = &career{Player: player}
		byNumber[player.Number] = careers[i]
	}
	for _, round := range earlier {
		for _, pair := range round.Pairs {
			for seat, number := range pair {
				if c := byNumber[number]; c != nil {
					c.met, c.sides = append(c.met, pair[1-seat]), append(c.sides, 1-2*seat)
				}
			}
		}
		for _, number := range round.Byes {
			if c := byNumber[number]; c != nil {
				c.byes++
			}
		}
	}
	return careers
}

func (c *career) hasMet(other *career) bool { return slices.Contains(c.met, other.Number) }

// must is added to the wish of a player who has to get a colour.
const must = 1000

// wish is above zero for a player who is due the first seat, and below for one due the second. The further from zero, the stronger.
func (c *career) wish() int {
	games := len(c.sides)
	if games == 0 {
		return 0
	}
	balance, last := 0, c.sides[games-1]
	for _, side := range c.sides {
		balance += side
	}
	wish := -2*balance - last
	switch {
	case balance >= 2:
		return wish - must
	case balance <= -2:
		return wish + must
	case games > 1 && c.sides[games-2] == last:
		return wish - last*must
	}
	return wish
}

func wantTheSame(a, b *career) bool { return a.wish()*b.wish() > 0 }

func needTheSame(a, b *career) bool {
	return wantTheSame(a, b) && min(abs(a.wish()), abs(b.wish())) > must/2
}

// seat gives the first seat to the greater wish. Between equals the higher-ranked has their wish, and in a first game the boards alternate.
func seat(higher, lower *career, board int) Pair {
	first := higher.wish() > lower.wish()
	if higher.wish() == lower.wish() {
		first = higher.wish() > 0 || higher.wish() == 0 && board%2 == 0
	}
	if first {
		return Pair{higher.Number, lower.Number}
	}
	return Pair{lower.Number, higher.Number}
}

func abs(n int) int { return max(n, -n) }
