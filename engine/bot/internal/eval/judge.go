package eval

import (
	"math"

	"sealedmove/engine/bot/internal/network"
	"sealedmove/engine/internal/core"
)

// Knowledge is what a Judge looks at.
type Knowledge uint8

// The kinds of knowledge.
const (
	KnowsAll       Knowledge = iota
	KnowsPlacement           // material, and where each piece stands
	KnowsMaterial
)

// Judge evaluates the positions of one search. The zero Judge uses the hand-set evaluation.
type Judge struct {
	Knows   Knowledge
	Network *network.Network // learned weights for the game, or nil; only KnowsAll uses them

	// sums hold the placement of the last board, which differs from the next by a few pieces.
	last   core.Board
	sums   [2]network.Sum
	camps  [2]camp
	courts [core.MaxSeats]court
}

// Learned reports whether the judge uses its network.
func (j *Judge) Learned() bool { return j.Knows == KnowsAll && j.Network != nil }

// Lead is White's lead on a board with both kings.
func (j *Judge) Lead(b *core.Board) Centipawns {
	switch {
	case j.Knows == KnowsMaterial:
		return Material(b)
	case j.Knows == KnowsPlacement:
		return Placement(b)
	case j.Network == nil:
		return Position(b)
	}
	j.place(b)
	describe(b, &j.camps)
	white, black := j.sums[core.White], j.sums[core.Black]
	j.Network.Add(&white, j.camps[core.White].all())
	j.Network.Add(&black, j.camps[core.Black].all())
	return withHalfTheDraws(j.Network.Judge(&white, &black, headOf(b, core.White))) -
		withHalfTheDraws(j.Network.Judge(&black, &white, headOf(b, core.Black)))
}

// place brings the sums from the last board to this one.
func (j *Judge) place(b *core.Board) {
	last := &j.last
	changed := b.BySeat[core.White] ^ last.BySeat[core.White]
	for role := core.Pawn; role < core.Roles; role++ {
		changed |= b.ByRole[role] ^ last.ByRole[role]
	}
	for ; changed != 0; changed &= changed - 1 {
		square := changed.First() & 63
		if gone := last.Cells[square]; gone != core.NoPiece {
			j.Network.Remove(&j.sums[gone.Seat()&1], placed(gone, square))
		}
		piece := b.Cells[square]
		if piece != core.NoPiece {
			j.Network.Add(&j.sums[piece.Seat()&1], []feature{placed(piece, square)})
		}
		last.Cells[square] = piece
	}
	last.BySeat, last.ByRole = b.BySeat, b.ByRole
}

// Beyond farLogit the two curves below are a straight line and a flat one.
const farLogit = 10 * network.LogitOne

var halfDraws, payoffs = func() (odds [2*farLogit + 1]int16, payoffs [2*farLogit + 1]float32) {
	for i := range odds {
		logit := float64(i-farLogit) / network.LogitOne
		odds[i] = int16(math.Round(network.LogitOne * math.Log(math.Exp(logit)+0.5)))
		payoffs[i] = float32(Ceiling * math.Tanh(logit/2))
	}
	return odds, payoffs
}()

// withHalfTheDraws turns the log odds of a seat's win into those of its score. The difference between
// two seats' is the learned lead, whose unit is close to a centipawn.
func withHalfTheDraws(win network.Logit) Centipawns {
	if win > farLogit {
		return Centipawns(win)
	}
	return Centipawns(halfDraws[max(0, win+farLogit)])
}

// Payoff converts one of this judge's leads to an expected result between -Ceiling and Ceiling.
func (j *Judge) Payoff(lead Centipawns) float64 {
	if !j.Learned() {
		return Payoff(lead)
	}
	return float64(payoffs[max(-farLogit, min(farLogit, lead))+farLogit])
}

// Shares judges a settled position of the four-seat board in which the game goes on.
func (j *Judge) Shares(g *core.Grid) (shares Shares) {
	if !j.Learned() {
		return FourSeat(g, j.Knows == KnowsMaterial)
	}
	alive := describeWide(g, &j.courts)
	var sums [core.MaxSeats]network.Sum
	var all network.Sum
	for seat := range core.Seat(core.MaxSeats) {
		if alive.Has(seat) {
			j.Network.Add(&sums[seat], j.courts[seat].all())
			all.Include(&sums[seat])
		}
	}
	total, draw := 0.0, 1/float64(alive.Count())
	for seat := range core.Seat(core.MaxSeats) {
		if alive.Has(seat) {
			others := all
			others.Subtract(&sums[seat])
			win := j.Network.Judge(&sums[seat], &others, wideHead(g, alive))
			shares[seat] = draw + math.Exp(float64(min(win, 10*farLogit))/network.LogitOne)
			total += shares[seat]
		}
	}
	for seat := range shares {
		shares[seat] /= total
	}
	return shares
}
