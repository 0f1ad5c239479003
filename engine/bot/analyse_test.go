package bot

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/engine/bot/internal/search"
	"sealedmove/engine/botmsg"
)

// The opening is that of Deep Blue against Kasparov, game 6 of 1997.
func TestABusyDeviceFindsTheBookRecaptureSoundAsAnIdleOneDoes(t *testing.T) {
	game := gameAt(t, "chess", "")
	for i, text := range []string{"e2e4", "c7c6", "d2d4", "d7d5", "b1c3", "d5e4"} {
		_, err := game.Play(roundOf(t, append(make([]string, i%2), text)...))
		require.NoError(t, err)
	}
	var now time.Time
	busy := func() time.Time { now = now.Add(time.Minute); return now }
	for _, think := range []time.Duration{time.Microsecond, 100 * time.Millisecond} {
		idle, err := Analyse(t.Context(), game, roundOf(t, "c3e4"), Options{Time: think})
		require.NoError(t, err)
		assert.Equal(t, botmsg.Sound, idle.Verdicts[0].Grade)
		assert.GreaterOrEqual(t, idle.Depth, 6)
		again, err := Analyse(t.Context(), game, roundOf(t, "c3e4"), Options{Time: think, Now: busy, Seed: 9})
		require.NoError(t, err)
		assert.Equal(t, idle, again)
	}
}

func TestAVerdictOnWhichTheLastTwoDepthsDisagreeIsUnsure(t *testing.T) {
	moves := roundOf(t, "e2e4", "a2a3")
	losing := func(loss botmsg.Score) []botmsg.Choice {
		return []botmsg.Choice{{Move: moves[0], Weight: 1, Score: 0.5}, {Move: moves[1], Score: 0.5 - loss}}
	}
	for _, c := range []struct {
		earlier, last botmsg.Score
		want          botmsg.Grade
	}{{0.25, 0.3, botmsg.Blunder}, {0, 0.3, botmsg.Ungraded}, {0.3, 0, botmsg.Ungraded}, {0, 0.03, botmsg.Sound}} {
		var result search.Result
		result.Earlier[0], result.Mixes[0], result.Actual[0] = losing(c.earlier), losing(c.last), 0.5-c.last
		judge(&result, engine.Round{moves[1]})
		assert.Equal(t, c.want, result.Verdicts[0].Grade, c)
		assert.Equal(t, c.want == botmsg.Ungraded, result.Verdicts[0].Unsure(), c)
		assert.False(t, result.Verdicts[1].Unsure(), "a seat without a move")
	}
}
