package eval

import "sealedmove/engine/internal/core"

// Shares holds each seat's expected part of the win. They add up to 1.
type Shares [core.MaxSeats]float64

// Split shares the win equally among some seats.
func Split(seats core.SeatSet) (shares Shares) {
	for seat := range seats.All() {
		shares[seat] = 1 / float64(seats.Count())
	}
	return shares
}

// crowd is what the evaluation gathers on the four-seat board.
type crowd struct {
	alive core.SeatSet
	kings [core.MaxSeats]core.Square
	// army is a seat's material with its pawns' progress, and stance is how well its pieces stand.
	army, stance [core.MaxSeats]Centipawns
	attackers    [256]core.Marks
}

// An entry of crowd.attackers has a byte for each seat, and in it a bit for each role. A resting piece
// has the bit of NoRole: it gives check, but cannot capture in the next round.
const (
	eachSeat core.Marks = 0x01010101
	anyRole  core.Marks = 0xff
)

func markOf(seat core.Seat, role core.Role) core.Marks { return 1 << (8*uint(seat&3) + uint(role&7)) }

func marksOf(seat core.Seat) core.Marks { return anyRole << (8 * uint(seat&3)) }

func byRole(role core.Role) core.Marks { return eachSeat << role }

// FourSeat judges a settled position of the four-seat board in which the game goes on. basic counts
// material only.
func FourSeat(g *core.Grid, basic bool) (shares Shares) {
	var buffer [160]core.Square
	var c crowd
	pieces := c.muster(g, buffer[:0])
	if !basic {
		c.survey(g, pieces)
	}
	if basic || g.Rules.NoCheck {
		if !basic {
			c.threatsWithoutCheck(g, pieces)
		}
		for seat := range c.alive.All() {
			shares[seat] = float64(max(50, kingsWorth+c.army[seat]+c.stance[seat]))
		}
	} else {
		shares = c.strengthsWithCheck(g, pieces)
	}
	// Chances grow with the square of a seat's strength.
	total := 0.0
	for seat, strength := range shares {
		shares[seat] = strength * strength
		total += shares[seat]
	}
	for seat := range shares {
		shares[seat] /= total
	}
	return shares
}

// muster finds the kings and counts the armies, and appends the squares of all other pieces.
func (c *crowd) muster(g *core.Grid, pieces []core.Square) []core.Square {
	for s, piece := range g.Cells[:] {
		switch seat := piece.Seat() & 3; {
		case piece == core.NoPiece:
		case piece.Role() == core.King:
			c.alive, c.kings[seat] = c.alive.With(seat), core.Square(s)
		default:
			pieces = append(pieces, core.Square(s))
			c.army[seat] += Values[piece.Role()]
		}
	}
	return pieces
}

// kingsWorth leaves a bare king a small share.
const kingsWorth = 800

// pawnProgress is what a seat's pawn has gained by getting to each square.
var pawnProgress = func() (table [core.MaxSeats][256]Centipawns) {
	for seat := range table {
		for s := range table[seat] {
			advance := Centipawns(core.FourSeat.Advance(core.Seat(seat), core.Square(s)))
			table[seat][s] = 4 * advance * advance
		}
	}
	return table
}()

func (c *crowd) survey(g *core.Grid, pieces []core.Square) {
	for seat := range c.alive.All() {
		g.MarkAttacks(c.kings[seat], markOf(seat, core.King), &c.attackers)
	}
	for _, s := range pieces {
		seat, role := g.Cells[s].Seat()&3, g.Cells[s].Role()
		if !c.alive.Has(seat) {
			continue
		}
		mark := markOf(seat, role)
		if s == g.Resting[seat] {
			mark = markOf(seat, core.NoRole)
		}
		reach := Centipawns(g.MarkAttacks(s, mark, &c.attackers))
		if role == core.Pawn {
			c.army[seat] += pawnProgress[seat][s]
			continue
		}
		// Closing in on the nearest enemy king is what finishes a game on so large a board.
		c.stance[seat] += 2*reach - 4*max(2, c.nearestKing(seat, s))
	}
}

// nearestKing is the distance from a square to the nearest king of another seat.
func (c *crowd) nearestKing(seat core.Seat, s core.Square) Centipawns {
	nearest := core.FourSeat.Size
	for other := range core.Seat(core.MaxSeats) {
		if other != seat && c.alive.Has(other) {
			nearest = min(nearest, core.Distance(s, c.kings[other]))
		}
	}
	return Centipawns(nearest)
}

// attacked reports whether another seat attacks a square.
func (c *crowd) attacked(seat core.Seat, s core.Square) bool {
	return c.attackers[s]&^marksOf(seat) != 0
}

// surroundings counts the squares around a seat's king that are attacked, and those that are empty and safe.
func (c *crowd) surroundings(g *core.Grid, seat core.Seat) (besieged, safe Centipawns) {
	for _, s := range core.Around(c.kings[seat]) {
		switch {
		case s == core.NoSquare:
		case c.attacked(seat, s):
			besieged++
		case g.Cells[s] == core.NoPiece:
			safe++
		}
	}
	return besieged, safe
}

func (c *crowd) threatsWithoutCheck(g *core.Grid, pieces []core.Square) {
	var exposed [core.MaxSeats]loot
	for _, s := range pieces {
		if piece := g.Cells[s]; c.attacked(piece.Seat(), s) {
			exposed[piece.Seat()].add(Values[piece.Role()])
		}
	}
	for seat := range c.alive.All() {
		besieged, safe := c.surroundings(g, seat)
		attacked := c.attacked(seat, c.kings[seat])
		c.stance[seat] -= 20*besieged + exposed[seat].worth(attacked)
		if attacked {
			c.stance[seat] -= 2 * cornered[safe]
		}
	}
}
