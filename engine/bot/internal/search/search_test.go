package search

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/engine/bot/internal/bottest"
	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/bot/internal/matrix"
	"sealedmove/engine/botmsg"
	"sealedmove/engine/internal/core"
)

func jobAt(g *core.Grid, seed uint64) *Job {
	return &Job{Position: g, Time: time.Second, Rand: rand.New(rand.NewPCG(seed, 0)), Rounds: 1, Turns: 1, Sweeps: 4000}
}

func stroll(t *testing.T, id string, seed uint64, rounds int) []engine.Step {
	v, err := engine.VariantByID(id)
	require.NoError(t, err)
	return bottest.Stroll(t, v, seed, rounds)
}

// wholeRound works out every cell of a round. It returns the value, and what a mix of White's gets against the best answer.
func wholeRound(g *core.Grid, mix []botmsg.Choice) (value, secured float64) {
	root := newRounds(jobAt(g, 0)).openRoot()
	whites, blacks := root.hands[core.White].moves, root.hands[core.Black].moves
	var solver matrix.Solver
	solver.Reset(len(whites), len(blacks))
	secured = math.Inf(1)
	for black := range blacks {
		for white := range whites {
			solver.Set(white, black, root.cell(1, white, black))
		}
		payoff := 0.0
		for _, choice := range mix {
			payoff += choice.Weight * root.cell(1, slices.Index(whites, choice.Move), black)
		}
		secured = min(secured, payoff)
	}
	value, _ = solver.Solve()
	return value, secured
}

// slack is the gain that the double oracle does not pursue.
const slack = 0.004

func TestTheDoubleOracleFindsTheEquilibriumOfTheWholeRound(t *testing.T) {
	for _, id := range []string{"sync", "guess", "tfs", "sync-dynasty"} {
		for _, step := range stroll(t, id, 1, 40) {
			result := jobAt(bottest.Before(step), 1).Run(t.Context())
			value, secured := wholeRound(bottest.Before(step), result.Mixes[core.White])
			require.InDelta(t, value, 2*float64(result.Scores[core.White])-1, slack, "%s: %s", id, step.Before)
			require.InDelta(t, value, secured, 2*slack, "%s: %s", id, step.Before)
		}
	}
}

// exploiting is White's job after the steps of a game.
func exploiting(g *core.Grid, steps []engine.Step) *Job {
	job := jobAt(g, 1)
	job.Exploiter = engine.SeatsOf(core.White)
	for _, step := range steps[max(0, len(steps)-Precedents):] {
		job.Past = append(job.Past, Precedent{bottest.Before(step), step.Moves})
	}
	return job
}

func TestExploitingRisksNoMoreThanTheStakeAndThePurse(t *testing.T) {
	departures := 0
	for _, id := range []string{"sync", "guess", "tfs"} {
		steps := stroll(t, id, 2, 30)
		for i, step := range steps {
			g := bottest.Before(step)
			value, secured := wholeRound(g, exploiting(g, steps[:i]).Run(t.Context()).Mixes[core.White])
			require.GreaterOrEqual(t, secured, value-mostStake-mostPurse-2*slack, "%s: %s", id, step.Before)
			if secured < value-2*slack {
				departures++
			}
		}
	}
	assert.Positive(t, departures, "a random mover is worth a risk")
}

func TestOnlyAnOpponentsGiftsRaiseTheStake(t *testing.T) {
	random := stroll(t, "sync", 3, 30)
	sound := slices.Clone(random)
	for i := range sound {
		job := jobAt(bottest.Before(sound[i]), uint64(i))
		sound[i].Moves[core.Black] = Draw(job.Run(t.Context()).Mixes[core.Black], job.Rand)
	}
	gift := func(steps []engine.Step) float64 {
		job := exploiting(bottest.Before(steps[0]), steps)
		job.begin(t.Context())
		return newRounds(job).opinionOf(core.Black).gift
	}
	assert.Less(t, gift(sound), slack)
	assert.Greater(t, gift(random), 5*slack)
}

func TestAnOpponentWhoPunishesLeansEndsThemAndAWaryOneDoesNot(t *testing.T) {
	// leanAfter has Black answer each of White's leans by one rule, again and again, while a pawn attacks a knight and a rook.
	leanAfter := func(worth func(*stage, lean, int) float64) (last lean) {
		job := exploiting(bottest.At(t, "tfs", "7k/6pp/8/2n1r3/3P4/7P/6PK/8"), nil)
		job.begin(t.Context())
		for range Precedents {
			r := newRounds(job)
			root := r.openRoot()
			last = r.exploit(root, core.White)
			best := 0
			for reply := range root.hands[core.Black].moves {
				if worth(root, last, reply) > worth(root, last, best) {
					best = reply
				}
			}
			job.Past = append(job.Past, Precedent{job.Position, core.Round{core.Black: root.hands[core.Black].moves[best]}})
		}
		return last
	}
	punished := leanAfter(func(s *stage, l lean, reply int) float64 {
		return s.against(1, int(core.Black), reply) - l.gainAgainst(s, reply)
	})
	rewarded := leanAfter(func(s *stage, _ lean, reply int) float64 { return -s.outlook(int(core.Black)).losses[wary][reply] })
	assert.Less(t, punished.part, 0.01)
	assert.Greater(t, rewarded.part, 0.05)
}

// fork is a pure guess: the pawn attacks two knights, and only one can get away.
const fork = "7k/6pp/8/2n1n3/3P4/8/6PP/7K"

func TestTheBestAnswerTakesTheKnightThatStays(t *testing.T) {
	for flight, want := range map[string]string{"c5e4": "d4e5", "e5g4": "d4c5"} {
		move, err := engine.ParseMove(flight)
		require.NoError(t, err)
		answer := jobAt(bottest.At(t, "tfs", fork), 1).BestAnswer(t.Context(), core.White, []botmsg.Choice{{Move: move, Weight: 1}})
		assert.Equal(t, want, answer.String())
	}
}

func TestAHeedlessSeatTakesAGuardedPawnThatOneWithSightLeaves(t *testing.T) {
	job := jobAt(bottest.At(t, "chess", "4k3/8/4p3/3p4/8/8/8/3QK3 w"), 1)
	job.Judge.Knows = eval.KnowsMaterial
	assert.Equal(t, "d1d5", job.Heedless(core.White).String())
	assert.NotEqual(t, "d1d5", job.Run(t.Context()).Mixes[core.White][0].Move.String())
}

func TestBlurMakesAWorseMoveRarerByItsLoss(t *testing.T) {
	// White can take a rook or a knight, which is worth two pawns less.
	g, counts := bottest.At(t, "chess", "7k/8/8/2r1n3/3P4/8/8/7K w"), map[string]float64{}
	for seed := range uint64(3000) {
		job := jobAt(g, seed)
		job.Judge.Knows, job.Blur = eval.KnowsMaterial, 200
		counts[job.Heedless(core.White).String()]++
	}
	assert.InDelta(t, math.E, counts["d4c5"]/counts["d4e5"], 0.4)
}

func TestAnExplanationReachesItsLeastDepthInNoTime(t *testing.T) {
	for id, least := range map[string]int{"sync": leastRounds, "guess": leastRounds, "chess": leastTurns} {
		job := jobAt(bottest.At(t, id, ""), 1)
		job.Time, job.Rounds, job.Turns, job.Explain = 1, MaxRounds, MaxTurns, true
		result := job.Run(t.Context())
		assert.Equal(t, least, result.Depth, id)
		assert.NotEmpty(t, result.Earlier[core.White], id)
	}
}

func TestAlphaBetaFindsAMateInThreeAndItsLine(t *testing.T) {
	job := jobAt(bottest.At(t, "chess", "8/8/7k/8/8/8/8/RR2K3 w"), 1)
	job.Position.Cells[core.SquareNamed("e1")], job.Position.Cells[core.SquareNamed("e5")] = core.NoPiece, core.NewPiece(core.White, core.King)
	job.Turns = 12
	result := job.Run(t.Context())
	assert.Greater(t, float64(result.Scores[core.White]), 0.999)
	assert.LessOrEqual(t, len(result.Line), 5)
}

func TestFourSeatsSearchASecondRoundOnlyWhereAKingIsAttacked(t *testing.T) {
	depth := func(g *core.Grid) int {
		job := jobAt(g, 1)
		job.Rounds, job.Time = MaxRounds, 100*time.Millisecond
		return job.Run(t.Context()).Depth
	}
	assert.Equal(t, 1, depth(bottest.At(t, "sync-four", "")))

	g := core.Grid{State: core.NewState(bottest.At(t, "sync-four", "").Rules)}
	for seat, king := range []string{"h1", "a7", "d14", "n8"} {
		g.Cells[core.SquareNamed(king)] = core.NewPiece(core.Seat(seat), core.King)
	}
	for _, queen := range []string{"f6", "h9"} {
		g.Cells[core.SquareNamed(queen)] = core.NewPiece(0, core.Queen)
	}
	assert.Equal(t, 2, depth(&g))
}
