package pairing

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// club plays an event with results by lot.
type club struct {
	t       *testing.T
	random  *rand.Rand
	players []Player
	entered Number
	rounds  []Round
	met     map[Pair]bool
}

func newClub(t *testing.T, size int, seed uint64) *club {
	c := &club{t: t, random: rand.New(rand.NewPCG(uint64(size), seed)), met: map[Pair]bool{}}
	for range size {
		c.enter()
	}
	return c
}

func (c *club) enter() {
	c.players = append(c.players, Player{Number: c.entered})
	c.entered++
}

// comeAndGo has one player leave, or one come, in every third round or so.
func (c *club) comeAndGo() {
	switch lot := c.random.IntN(6); {
	case lot == 0 && len(c.players) > 2:
		leaver := c.random.IntN(len(c.players))
		c.players = slices.Delete(c.players, leaver, leaver+1)
	case lot == 1 && len(c.players) < MaxPlayers:
		c.enter()
	}
}

func (c *club) player(number Number) *Player {
	return &c.players[slices.IndexFunc(c.players, func(p Player) bool { return p.Number == number })]
}

// play checks what holds in both formats, and scores the round.
func (c *club) play(round Round) {
	var present []Number
	for _, player := range c.players {
		present = append(present, player.Number)
	}
	require.Equal(c.t, present, slices.Sorted(slices.Values(round.players())), "everyone has one game or a bye")
	for _, pair := range round.Pairs {
		require.False(c.t, c.met[pair], "%v meet again", pair)
		c.met[pair], c.met[Pair{pair[1], pair[0]}] = true, true
		halves := []int{0, 0, 1, 2, 2}[c.random.IntN(5)]
		c.player(pair[0]).Halves += halves
		c.player(pair[1]).Halves += 2 - halves
	}
	for _, number := range round.Byes {
		c.player(number).Halves += 2
	}
	c.rounds = append(c.rounds, round)
}

func balanceOf(c *career) (balance int) {
	for _, side := range c.sides {
		balance += side
	}
	return balance
}

// mostPairsByTrial tries every way.
func mostPairsByTrial(g graph, among group) (most int) {
	if among == 0 {
		return 0
	}
	first := bits.TrailingZeros64(uint64(among))
	rest := among.without(first)
	for other := range (g[first] & rest).places() {
		most = max(most, 1+mostPairsByTrial(g, rest.without(other)))
	}
	return max(most, mostPairsByTrial(g, rest))
}

func TestTheMatchingIsAsLargeAsTrialFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		size, density := 1+random.IntN(12), random.Float64()/2
		g := graphOf(make([]*career, size), func(_, _ *career) bool { return random.Float64() < density })
		require.Equal(t, mostPairsByTrial(g, everyone(size)), g.mostPairs(everyone(size)), "%b", g)
	}
}

func TestASwissKeepsItsRulesForEveryFieldWithComingAndGoing(t *testing.T) {
	boards, near := 0, 0
	for size := 2; size <= MaxPlayers; size++ {
		for seed := range uint64(3) {
			c := newClub(t, size, seed)
			for range bits.Len(uint(size-1)) + 1 {
				before, round := careersOf(c.players, c.rounds), Swiss(c.players, c.rounds)
				for _, pair := range round.Pairs {
					if boards++; abs(c.player(pair[0]).Halves-c.player(pair[1]).Halves) <= 2 {
						near++
					}
				}
				c.play(round)
				if size >= 12 {
					checkByeAndColours(t, before, c)
				}
				c.comeAndGo()
			}
		}
	}
	t.Logf("%d of %d boards are within a point", near, boards)
	assert.Greater(t, float64(near)/float64(boards), 0.98)
}

// checkByeAndColours is for fields in which the rules never collide.
func checkByeAndColours(t *testing.T, before []*career, c *club) {
	round := c.rounds[len(c.rounds)-1]
	require.Len(t, round.Byes, len(before)%2)
	for i, after := range careersOf(c.players, c.rounds) {
		require.LessOrEqual(t, after.byes, 1)
		require.LessOrEqual(t, abs(balanceOf(after)), 2)
		if games := len(after.sides); games >= 3 {
			require.NotEqual(t, 3, abs(after.sides[games-1]+after.sides[games-2]+after.sides[games-3]), "three running")
		}
		if len(round.Byes) > 0 && before[i].byes == 0 {
			bye := slices.IndexFunc(before, func(c *career) bool { return c.Number == round.Byes[0] })
			require.LessOrEqual(t, before[bye].Halves, before[i].Halves, "the bye goes to the lowest")
		}
	}
}

func TestASwissFillsEveryBoardThatItCanAndGivesTheLeaderTheNearestScore(t *testing.T) {
	for size := 2; size <= 10; size++ {
		for seed := range uint64(30) {
			c := newClub(t, size, seed)
			for round := Swiss(c.players, nil); len(round.Pairs) > 0 && len(c.players) <= 10; round = Swiss(c.players, c.rounds) {
				careers := careersOf(c.players, c.rounds)
				unmet := graphOf(careers, func(a, b *career) bool { return !a.hasMet(b) })
				require.Len(t, round.Pairs, mostPairsByTrial(unmet, everyone(len(careers))))
				checkTopBoard(t, careers, round)
				c.play(round)
				c.comeAndGo()
			}
		}
	}
}

func checkTopBoard(t *testing.T, careers []*career, round Round) {
	playing := slices.DeleteFunc(careers, func(c *career) bool { return slices.Contains(round.Byes, c.Number) })
	slices.SortStableFunc(playing, func(a, b *career) int { return b.Halves - a.Halves })
	top := slices.Index(round.Pairs[0][:], playing[0].Number)
	require.GreaterOrEqual(t, top, 0, "the leader has the first board")
	given := playing[slices.IndexFunc(playing, func(c *career) bool { return c.Number == round.Pairs[0][1-top] })]
	fair := graphOf(playing, func(a, b *career) bool { return !a.hasMet(b) && !needTheSame(a, b) })
	for other := range fair[0].places() {
		if mostPairsByTrial(fair, everyone(len(playing)).without(0).without(other)) == len(round.Pairs)-1 {
			require.LessOrEqual(t, playing[other].Halves, given.Halves)
		}
	}
}

func TestTheFirstRoundOfASwissFoldsTheFieldAndAlternatesColours(t *testing.T) {
	assert.Equal(t, Round{Pairs: []Pair{{0, 3}, {4, 1}, {2, 5}}, Byes: []Number{6}}, Swiss(newClub(t, 7, 0).players, nil))
}

func TestARoundRobinTakesTheFewestRoundsAndBalancesColours(t *testing.T) {
	for size := 2; size <= MaxPlayers; size++ {
		c := newClub(t, size, 0)
		for round := RoundRobin(c.players, nil); len(round.Pairs) > 0; round = RoundRobin(c.players, c.rounds) {
			c.play(round)
		}
		require.Len(t, c.rounds, (size-1)|1)
		for _, after := range careersOf(c.players, c.rounds) {
			require.Len(t, after.met, size-1)
			require.LessOrEqual(t, abs(balanceOf(after)), 1)
		}
	}
}

func TestInARoundRobinAllWhoStayMeetWhoeverComesAndGoes(t *testing.T) {
	for size := 2; size <= MaxPlayers; size++ {
		c := newClub(t, size, 1)
		for round := RoundRobin(c.players, nil); len(round.Pairs) > 0; round = RoundRobin(c.players, c.rounds) {
			if c.play(round); len(c.rounds) <= 6 {
				c.comeAndGo()
			}
		}
		for _, a := range c.players {
			for _, b := range c.players {
				require.Equal(t, a != b, c.met[Pair{a.Number, b.Number}])
			}
		}
		require.LessOrEqual(t, len(c.rounds), int(c.entered)+8, "%d players", size)
	}
}
