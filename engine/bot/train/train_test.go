package train

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/engine/bot/internal/bottest"
	"sealedmove/engine/bot/internal/eval"
	"sealedmove/engine/bot/internal/network"
)

func TestAResumedCourseEndsAsAnUnbrokenOneDoes(t *testing.T) {
	var checkpoints [][]byte
	plan := Plan{Game: "tfs", Seed: 7, Effort: 0.001, Save: func(checkpoint []byte, _ string) error {
		checkpoints = append(checkpoints, checkpoint)
		return nil
	}}
	whole, err := Weights(t.Context(), plan)
	require.NoError(t, err)
	require.Len(t, checkpoints, 10)

	plan.Checkpoint = checkpoints[8]
	resumed, err := Weights(t.Context(), plan)
	require.NoError(t, err)
	assert.Equal(t, whole, resumed)

	plan.Seed++
	_, err = Weights(t.Context(), plan)
	assert.ErrorContains(t, err, "another seed")
	plan.Checkpoint = plan.Checkpoint[:100]
	_, err = Weights(t.Context(), plan)
	assert.ErrorContains(t, err, "the checkpoint is damaged")
}

func TestACourseThatCannotRunSaysWhy(t *testing.T) {
	_, err := Weights(t.Context(), Plan{Game: "chess"})
	assert.ErrorContains(t, err, `"chess" has no weights of its own`)
	_, err = Weights(t.Context(), Plan{Game: "sync", Effort: -1})
	assert.ErrorContains(t, err, "the effort must be")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = Weights(ended, Plan{Game: "sync", Effort: 1})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestTheIntegerNetworkGivesWhatTheModelHasLearned(t *testing.T) {
	for _, id := range []string{"sync", "sync-four"} {
		v, err := engine.VariantByID(id)
		require.NoError(t, err)
		steps, random := bottest.Stroll(t, v, 1, 20), rand.New(rand.NewPCG(1, 1))
		samples := make([]sample, len(steps))
		for i, step := range steps {
			if g, first := bottest.Before(step), 0.2+0.6*random.Float64(); v.Seats() == 2 {
				b := g.Board()
				samples[i] = sample{eval.BoardInput(&b), eval.Shares{first, 1 - first}}
			} else {
				samples[i] = sample{eval.GridInput(g), eval.Shares{first / 2, (1 - first) / 2, 0.25, 0.25}}
			}
		}
		samples, steps = samples[3:], steps[3:] // in the first rounds no seat can stand better
		m := newModel(rulesOf(v), random)
		before := m.miss(samples)
		for range 600 {
			for i := range samples {
				m.study(&samples[i])
			}
			m.step(firstRate)
		}
		assert.Less(t, m.miss(samples), before/4, id)

		judge := eval.Judge{Network: network.New(m.rounded())}
		for i, step := range steps {
			var p pass
			m.forward(&samples[i].Input, &p)
			if g := bottest.Before(step); v.Seats() == 2 {
				b := g.Board()
				assert.InDelta(t, p.shares[0], twoShares(judge.Payoff(judge.Lead(&b)))[0], 0.03, id)
			} else {
				assert.InDelta(t, p.shares[0], judge.Shares(g)[0], 0.03, id)
			}
		}
	}
}
