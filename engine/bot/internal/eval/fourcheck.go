package eval

import "sealedmove/engine/internal/core"

// strengthsWithCheck judges each live seat in a game of four that knows check. A seat's stance scales
// its army and is not added to it. Else every step in the hunt of a weak king would seem worth more
// than the pieces that are needed to mate it.
func (c *crowd) strengthsWithCheck(g *core.Grid, pieces []core.Square) (strengths [core.MaxSeats]float64) {
	const fullArmy = 5000
	var checked core.SeatSet
	strikers := ^byRole(core.NoRole)
	for seat := range c.alive.All() {
		if c.attacked(seat, c.kings[seat]) {
			checked = checked.With(seat)
			if g.Rules.KingMustFlee {
				strikers &^= marksOf(seat)
			}
		}
	}
	exposed := c.exposure(g, pieces, strikers)
	base := baseStrength(g)
	for seat := range c.alive.All() {
		army := base + c.army[seat] - exposed[seat].worth(checked.Has(seat))
		stance := c.stance[seat] - c.kingDanger(g, seat, strikers) + c.hunt(seat)
		strengths[seat] = float64(army) * float64(max(fullArmy/4, fullArmy+stance)) / fullArmy
		if g.Rules.Catch && c.attackers[c.kings[seat]]&strikers&^marksOf(seat) != 0 {
			strengths[seat] /= 4 // a king that is aimed at cannot get away
		}
	}
	return strengths
}

// baseStrength is what every live seat has beside its army. It grows as the fifty-move draw comes
// close, which evens the shares and makes a seat that is ahead press on.
func baseStrength(g *core.Grid) Centipawns {
	near := float64(g.Quiet) / float64(g.Rules.QuietLimit())
	base := Centipawns(1600 * near * near * near * near)
	if g.Rules.Endings.BareKingLoses {
		return base + kingsWorth/2
	}
	return base + kingsWorth
}

// exposure is what each seat stands to lose in the next round to the pieces that may move in it.
func (c *crowd) exposure(g *core.Grid, pieces []core.Square, strikers core.Marks) (exposed [core.MaxSeats]loot) {
	for _, s := range pieces {
		seat := g.Cells[s].Seat() & 3
		enemies := c.attackers[s] & strikers &^ marksOf(seat)
		if enemies == 0 {
			continue
		}
		loss := Values[g.Cells[s].Role()]
		if c.attackers[s]&marksOf(seat) != 0 {
			if enemies &^= byRole(core.King); enemies == 0 {
				continue
			}
			// Defence counts only where the captor cannot swerve from the recapture.
			if g.Rules.Resting || g.Rules.Catch {
				loss = max(0, loss-cheapest(enemies))
			}
		}
		if g.Rules.Catch || s == g.Resting[seat] {
			exposed[seat].sure = max(exposed[seat].sure, loss)
		} else {
			exposed[seat].add(loss)
		}
	}
	return exposed
}

func cheapest(attackers core.Marks) Centipawns {
	role := core.Pawn
	for role < core.Queen && attackers&byRole(role) == 0 {
		role++
	}
	return Values[role]
}

// kingDanger prices a check, or the checks that could come in the next round, by the king's safe squares.
func (c *crowd) kingDanger(g *core.Grid, seat core.Seat, strikers core.Marks) Centipawns {
	king, enemies := c.kings[seat], strikers&^marksOf(seat)
	besieged, safe := c.surroundings(g, seat)
	danger := 20 * besieged
	if c.attacked(seat, king) {
		return danger + 2*cornered[safe]
	}
	checks := Centipawns(min(3, g.MarkedPosts(king, core.Knight, enemies&byRole(core.Knight), &c.attackers)+
		g.MarkedPosts(king, core.Bishop, enemies&(byRole(core.Bishop)|byRole(core.Queen)), &c.attackers)+
		g.MarkedPosts(king, core.Rook, enemies&(byRole(core.Rook)|byRole(core.Queen)), &c.attackers)))
	switch {
	case g.Rules.Catch: // any check is all but mate
		return danger + checks*cornered[0]
	case g.Rules.KingMustFlee:
		return danger + (1+checks)*cornered[safe]/2
	}
	return danger + checks*cornered[safe]/4
}

// hunt brings the king of a seat that has only weak enemies left towards them, and keeps a weak seat's
// king off the edge.
func (c *crowd) hunt(seat core.Seat) (bonus Centipawns) {
	const weak = 600
	if c.army[seat] <= weak {
		king := c.kings[seat]
		last := core.FourSeat.Size - 1
		return 10 * Centipawns(min(king.File(), last-king.File())+min(king.Rank(), last-king.Rank()))
	}
	for other := range c.alive.Without(seat).All() {
		if c.army[other] > weak {
			return 0
		}
	}
	return 12 * (Centipawns(core.FourSeat.Size) - max(3, c.nearestKing(seat, c.kings[seat])))
}
