package network

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const features = 200

func randomWeights(random *rand.Rand) *Weights {
	w := &Weights{Rows: make([][Width]int16, features)}
	for weight := range w.all() {
		*weight = int16(random.IntN(161) - 80)
	}
	return w
}

// plainLogit is Judge without the packing.
func plainLogit(w *Weights, own, others []Feature, head Head) float64 {
	var units [Hidden]float64
	logit := 0.0
	for side, list := range [][]Feature{own, others} {
		for _, f := range list {
			for i := range units {
				units[i] += float64(w.Rows[f][side*Hidden+i])
			}
			logit += float64(w.Rows[f][2*Hidden+side]) / DirectOne
		}
	}
	for i, unit := range units {
		unit = max(0, min(HiddenOne, unit)) / 256
		logit += unit * unit * float64(w.Outputs[head][i]) / OutputOne
	}
	return logit * LogitOne
}

func TestPackedSumsJudgeAsPlainOnesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	w := randomWeights(random)
	n := New(w)
	for range 500 {
		var lists [2][]Feature
		var sums [2]Sum
		for side := range lists {
			for range 1 + random.IntN(60) {
				lists[side] = append(lists[side], Feature(random.IntN(features)))
			}
			n.Add(&sums[side], lists[side])
			n.Remove(&sums[side], lists[side][0])
		}
		head := Head(random.IntN(Heads))
		require.InDelta(t, plainLogit(w, lists[0][1:], lists[1][1:], head), float64(n.Judge(&sums[0], &sums[1], head)), 1.5)
	}
}

func TestAFileGivesTheSameNetworkOrIsRefused(t *testing.T) {
	w := randomWeights(rand.New(rand.NewPCG(3, 4)))
	file := w.Encode()
	n, err := Decode(file, features)
	require.NoError(t, err)
	assert.Equal(t, New(w), n)
	for name, damaged := range map[string][]byte{"empty": nil, "a page": []byte("<!doctype html>"), "cut short": file[:len(file)-2], "too long": append(file, 0)} {
		_, err := Decode(damaged, features)
		assert.ErrorIs(t, err, ErrDamaged, name)
	}
}
