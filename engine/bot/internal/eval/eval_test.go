package eval

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/engine/bot/internal/bottest"
	"sealedmove/engine/bot/internal/network"
	"sealedmove/engine/internal/core"
)

func randomNetwork(rules *core.Rules) *network.Network {
	random := rand.New(rand.NewPCG(1, 1))
	w := &network.Weights{Rows: make([][network.Width]int16, Features(rules))}
	for f := range w.Rows {
		for i := range w.Rows[f] {
			w.Rows[f][i] = int16(random.IntN(61) - 30)
		}
	}
	for head := range w.Outputs {
		for i := range w.Outputs[head] {
			w.Outputs[head][i] = int16(random.IntN(401) - 200)
		}
	}
	return network.New(w)
}

func boardAt(t *testing.T, id, text string) *core.Board {
	b := bottest.At(t, id, text).Board()
	return &b
}

// exchanged turns the board over and swaps its colours.
func exchanged(g *core.Grid) *core.Board {
	other := core.Grid{State: core.NewState(g.Rules)}
	other.Quiet, other.Turn = g.Quiet, g.Turn^1
	for square, piece := range g.Cells[:64] {
		if piece != core.NoPiece {
			other.Cells[square^56] = core.NewPiece(piece.Seat()^1, piece.Role())
		}
	}
	for seat, resting := range g.Resting[:2] {
		if resting != core.NoSquare {
			other.Resting[seat^1] = resting ^ 56
		}
	}
	b := other.Board()
	return &b
}

func TestEveryJudgeIsFairToBothColours(t *testing.T) {
	for _, v := range engine.Variants() {
		rules := bottest.At(t, v.ID, "").Rules
		if rules.Wide() || rules.Dynasty {
			continue
		}
		judges := []Judge{{}, {Knows: KnowsPlacement}, {Knows: KnowsMaterial}, {Network: randomNetwork(rules)}}
		for _, step := range bottest.Stroll(t, v, 1, 150) {
			g := bottest.Before(step)
			b := g.Board()
			for i := range judges {
				require.InDelta(t, int(judges[i].Lead(&b)), int(-judges[i].Lead(exchanged(g))), 1, "judge %d in %s: %s", i, v.ID, step.Before)
			}
		}
	}
}

func TestUpdatedSumsEqualFreshOnes(t *testing.T) {
	for _, v := range engine.Variants() {
		if v.Seats() > 2 {
			continue
		}
		steps := bottest.Stroll(t, v, 2, 150)
		used := Judge{Network: randomNetwork(bottest.Before(steps[0]).Rules)}
		for _, i := range rand.New(rand.NewPCG(2, 2)).Perm(len(steps)) {
			b, fresh := bottest.Before(steps[i]).Board(), Judge{Network: used.Network}
			require.Equal(t, fresh.Lead(&b), used.Lead(&b), "%s: %s", v.ID, steps[i].Before)
		}
	}
}

func TestFeaturesStayInRangeAndAddUpToTheMaterial(t *testing.T) {
	for _, v := range engine.Variants() {
		for _, step := range bottest.Stroll(t, v, 3, 200) {
			g := bottest.Before(step)
			var in Input
			if g.Rules.Wide() {
				in = GridInput(g)
			} else {
				b, lead := g.Board(), Centipawns(0)
				in = BoardInput(&b)
				for seat, features := range in.Features {
					for _, f := range features {
						lead += Centipawns(1-2*seat) * Worth(g.Rules, f)
					}
				}
				require.Equal(t, Material(&b), lead, "%s: %s", v.ID, step.Before)
			}
			require.Less(t, slices.Max(slices.Concat(in.Features[:]...)), Features(g.Rules), "%s: %s", v.ID, step.Before)
		}
	}
}

func TestFourSharesMakeAWholeAndLeaveOutFallenSeats(t *testing.T) {
	for _, v := range engine.Variants() {
		if v.Seats() == 2 {
			continue
		}
		judges := []Judge{{}, {Network: randomNetwork(bottest.At(t, v.ID, "").Rules)}}
		for _, step := range bottest.Stroll(t, v, 4, 300) {
			g := bottest.Before(step)
			for i := range judges {
				total := 0.0
				for seat, share := range judges[i].Shares(g) {
					require.Equal(t, g.Alive().Has(core.Seat(seat)), share > 0, "%s: %s", v.ID, step.Before)
					total += share
				}
				require.InDelta(t, 1, total, 1e-9)
			}
		}
	}
}

func TestTheHandSetEvaluationKnowsTheRules(t *testing.T) {
	for name, c := range map[string]struct{ id, better, worse string }{
		"a resting piece cannot get away": {"sync", "7k/6pp/8/3q4/8/2N5/PP6/K7 * - - 0 1 d5", "7k/6pp/8/3q4/8/2N5/PP6/K7"},
		"a fork wins a guess":             {"tfs", "7k/6pp/8/2n1n3/3P4/8/6PP/7K", "7k/6pp/8/2n1n3/8/3P4/6PP/7K"},
		"a lead fades before the draw":    {"sync", "7k/7p/8/8/8/8/8/RQ2K3", "7k/7p/8/8/8/8/8/RQ2K3 * - - 45 60"},
	} {
		assert.Greater(t, Position(boardAt(t, c.id, c.better)), Position(boardAt(t, c.id, c.worse)), name)
	}
}

func TestNoLeadIsWorthAForcedWin(t *testing.T) {
	for _, judge := range []Judge{{}, {Network: &network.Network{}}} {
		last := -1.0
		for lead := Centipawns(-9000); lead <= 9000; lead += 50 {
			payoff := judge.Payoff(lead)
			require.GreaterOrEqual(t, payoff, last)
			require.InDelta(t, -payoff, judge.Payoff(-lead), 1e-6)
			last = payoff
		}
		assert.Less(t, last, Ceiling+1e-6)
	}
	assert.InDelta(t, 2.5, Pawns(Payoff(250)), 1e-9)
}
