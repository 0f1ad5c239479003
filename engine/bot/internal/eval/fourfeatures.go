package eval

import (
	"math/bits"

	"sealedmove/engine/bot/internal/network"
	"sealedmove/engine/internal/core"
)

const chessRoles = feature(core.King) + 1

// The features of a seat on the four-seat board, in blocks like those of the 8×8 board.
const (
	widePawnAt   feature = 0
	wideReachAt          = widePawnAt + 8*2                // advance, blocked
	wideNearAt           = wideReachAt + chessRoles*12     // role, squares attacked
	wideVictimAt         = wideNearAt + chessRoles*8       // role, distance to the nearest enemy king
	wideLootAt           = wideVictimAt + chessRoles*7*2*2 // role, cheapest striker, defended, cannot get away
	widePreyAt           = wideLootAt + 5*5*2              // its two dearest victims, king attacked
	wideKingAt           = widePreyAt + 5*5                // the two dearest pieces that it attacks
	wideSiegeAt          = wideKingAt + 8*6*2              // dearest attacker, safe squares, catch
	wideChaseAt          = wideSiegeAt + 9*4               // attacked squares around the king, own pieces there
	wideChecksAt         = wideChaseAt + 8*4               // its attacker of an enemy king, that king's safe squares
	widePostsAt          = wideChecksAt + 4*3*4*2          // posts against it for a queen and for others, safe squares, catch
	wideArmyAt           = widePostsAt + 4*3               // its own posts against enemy kings
	wideCrowdAt          = wideArmyAt + 3*3*5*3            // queens, rooks, minor pieces, pawns
	wideHomeAt           = wideCrowdAt + 5*11              // live seats, tenths of the quiet limit
	wideRulesAt          = wideHomeAt + 4                  // the king's distance from the edge
	wideFeatures         = wideRulesAt + 32
)

// court is what the features of one of four seats are made from.
type court struct {
	list
	counts                [8]feature // by role
	victims, prey         dearest
	queenPosts, restPosts feature // from which it could attack an enemy king
}

// dearest holds the two dearest of some pieces.
type dearest struct{ first, second class }

func (d *dearest) add(c class) { d.first, d.second = max(d.first, c), max(d.second, min(d.first, c)) }

func (d dearest) feature() feature { return d.first*5 + d.second }

// rolesIn is the set of roles in some marks, whatever their seats.
func rolesIn(marks core.Marks) uint8 { return uint8(marks | marks>>8 | marks>>16 | marks>>24) }

// describeWide lists the features of each live seat, and returns those seats.
func describeWide(g *core.Grid, courts *[core.MaxSeats]court) core.SeatSet {
	var buffer [160]core.Square
	var c crowd
	pieces := c.muster(g, buffer[:0])
	for seat := range core.Seat(core.MaxSeats) {
		o := &courts[seat]
		o.count, o.counts, o.victims, o.prey, o.queenPosts, o.restPosts = 0, [8]feature{}, dearest{}, dearest{}, 0, 0
		if c.alive.Has(seat) {
			g.MarkAttacks(c.kings[seat], markOf(seat, core.King), &c.attackers)
		}
	}
	for _, s := range pieces {
		if seat := g.Cells[s].Seat() & 3; c.alive.Has(seat) {
			c.describePiece(g, s, &courts[seat])
		}
	}
	for _, s := range pieces {
		seat := g.Cells[s].Seat() & 3
		if strikers := c.attackers[s] &^ marksOf(seat) &^ byRole(core.NoRole); strikers != 0 && c.alive.Has(seat) {
			c.describeVictim(g, s, strikers, courts)
		}
	}
	for seat := range core.Seat(core.MaxSeats) {
		if c.alive.Has(seat) {
			c.describeKing(g, seat, courts)
		}
	}
	for seat := range core.Seat(core.MaxSeats) {
		o, n := &courts[seat], &courts[seat].counts
		o.add(widePreyAt + o.prey.feature())
		o.add(widePostsAt + min(3, o.queenPosts)*3 + min(2, o.restPosts))
		o.add(wideArmyAt + ((min(2, n[core.Queen])*3+min(2, n[core.Rook]))*5+min(4, n[core.Knight]+n[core.Bishop]))*3 + min(2, (n[core.Pawn]+3)/4))
		o.add(wideCrowdAt + feature(c.alive.Count())*11 + min(10, feature(g.Quiet)/5))
		o.add(wideRulesAt + switches(g.Rules))
	}
	return c.alive
}

// pawnRanks is a seat's own rank of each square, up to that of promotion.
var pawnRanks = func() (table [core.MaxSeats][256]uint8) {
	for seat := range table {
		for s := range table[seat] {
			table[seat][s] = uint8(max(0, min(7, core.FourSeat.Advance(core.Seat(seat), core.Square(s)))))
		}
	}
	return table
}()

var nearness = [16]feature{0, 0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 7, 7, 7, 7}

func (c *crowd) describePiece(g *core.Grid, s core.Square, o *court) {
	seat, role := g.Cells[s].Seat()&3, g.Cells[s].Role()
	mark := markOf(seat, role)
	if s == g.Resting[seat] {
		mark = markOf(seat, core.NoRole)
	}
	reach := g.MarkAttacks(s, mark, &c.attackers)
	o.counts[role&7]++
	switch role {
	case core.Pawn:
		o.add(widePawnAt + feature(pawnRanks[seat][s])*2 + flag(g.Cells[core.Around(s)[seat]] != core.NoPiece))
		return
	case core.Queen:
		reach /= 2
	default:
	}
	o.add(wideReachAt + feature(role)*12 + feature(min(11, reach/2)))
	o.add(wideNearAt + feature(role)*8 + nearness[c.nearestKing(seat, s)&15])
}

func (c *crowd) describeVictim(g *core.Grid, s core.Square, strikers core.Marks, courts *[core.MaxSeats]court) {
	seat, role := g.Cells[s].Seat()&3, g.Cells[s].Role()
	striker := feature(bits.TrailingZeros8(rolesIn(strikers)))
	defended, stuck := c.attackers[s]&marksOf(seat) != 0, g.Rules.Catch || s == g.Resting[seat]
	courts[seat].add(wideVictimAt + ((feature(role)*7+striker)*2+flag(defended))*2 + flag(stuck))
	courts[seat].victims.add(classOf[role])
	for other := range core.Seat(core.MaxSeats) {
		if strikers&marksOf(other) != 0 {
			courts[other].prey.add(classOf[role])
		}
	}
}

func (c *crowd) describeKing(g *core.Grid, seat core.Seat, courts *[core.MaxSeats]court) {
	o, king := &courts[seat], c.kings[seat]
	attackers := c.attackers[king] &^ marksOf(seat)
	besieged, room := c.surroundings(g, seat)
	safe, catch, guards := feature(room), flag(g.Rules.Catch), feature(0)
	for _, s := range core.Around(king) {
		guards += flag(g.Cells[s] != core.NoPiece && g.Cells[s].Seat() == seat)
	}
	o.add(wideLootAt + o.victims.feature()*2 + flag(attackers != 0))
	o.add(wideKingAt + (feature(bits.Len8(rolesIn(attackers)))*6+min(5, safe))*2 + catch)
	o.add(wideSiegeAt + feature(besieged)*4 + min(3, (guards+1)/2))
	o.add(wideNearAt + feature(core.King)*8 + nearness[c.nearestKing(seat, king)&15])
	last := core.FourSeat.Size - 1
	o.add(wideHomeAt + feature(min(3, king.File(), last-king.File(), king.Rank(), last-king.Rank())))

	// Each seat's byte counts its posts.
	enemies := ^marksOf(seat)
	diagonal, diagonalQueens := g.CountPosts(king, core.Bishop, &c.attackers)
	straight, straightQueens := g.CountPosts(king, core.Rook, &c.attackers)
	leaps, _ := g.CountPosts(king, core.Knight, &c.attackers)
	queens, rest := (diagonalQueens+straightQueens)&enemies, (diagonal+straight+leaps)&enemies
	var byQueens, byRest feature
	for other := range core.Seat(core.MaxSeats) {
		q, r := feature(queens>>(8*other)&anyRole), feature(rest>>(8*other)&anyRole)
		byQueens, byRest = byQueens+q, byRest+r
		courts[other].queenPosts += q
		courts[other].restPosts += r
		if own := attackers & marksOf(other); own != 0 {
			courts[other].add(wideChaseAt + feature(bits.Len8(rolesIn(own)))*4 + min(3, safe))
		}
	}
	o.add(wideChecksAt + ((min(3, byQueens)*3+min(2, byRest))*4+min(3, safe))*2 + catch)
}

func wideHead(g *core.Grid, alive core.SeatSet) network.Head {
	return network.Head(feature(alive.Count()-1)&3 + 4*flag(g.Rules.Catch))
}
