package play

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/gametest"
	"sealedmove/app/internal/parts/board"
	"sealedmove/engine"
)

func TestDigitsNeverShowMoreThanIsLeft(t *testing.T) {
	assert.Equal(t, "1:00:05", digits(time.Hour+5*time.Second, false))
	assert.Equal(t, "59:59", digits(time.Hour-time.Millisecond, false))
	assert.Equal(t, "0:09.9", digits(10*time.Second-time.Millisecond, true))
}

func TestPremovesIncludeRecapturesAndNothingImpossible(t *testing.T) {
	var moves []string
	for _, choice := range foresee(gametest.Play(t, "chess", "", "e2e4", "d7d5", "b1c3").Position(), 0).choices {
		moves = append(moves, choice.Move.String())
	}
	assert.Subset(t, moves, []string{"c3e4", "e4f5", "g1f3"})
	assert.NotContains(t, moves, "a1a3")
}

func TestAPremoveCanBeTypedAndCanCastleByTheRook(t *testing.T) {
	ahead := foresee(gametest.Play(t, "chess", "4k3/p7/8/8/8/8/8/RN2K2R b K").Position(), 0)
	castle, err := ahead.parse("O-O")
	require.NoError(t, err)
	assert.Contains(t, ahead.choices, board.Choice{Move: castle, Via: engine.SquareAt(7, 0)})
	_, err = ahead.parse("Nf3")
	assert.Error(t, err)
}

func TestHistoryFollowsUndoAndTurns(t *testing.T) {
	game := gametest.Play(t, "chess", "", "e2e4", "d7d5", "e4d5")
	var h history
	assert.True(t, h.follow(game))
	assert.False(t, h.follow(game.Upto(3)))
	assert.Equal(t, []line{
		{number: 1, moves: [4]string{"e4", "d5"}, at: [4]int{1, 2}},
		{number: 2, moves: [4]string{"exd5"}, at: [4]int{3}},
	}, h.lines)

	assert.True(t, h.follow(gametest.Play(t, "chess", "", "e2e4", "d7d5", "e4e5")))
	assert.Equal(t, "e5", h.lines[1].moves[0])
	assert.True(t, h.follow(game.Upto(0)))
	assert.Empty(t, h.lines)
}

func TestBalanceCancelsLikeForLike(t *testing.T) {
	steps := gametest.Play(t, "chess", "", "e2e4", "d7d5", "e4d5", "d8d5", "b1c3", "a7a6", "c3d5").Steps()
	gains, lead := balance(steps, 0)
	assert.Equal(t, []engine.Piece{engine.NewPiece(1, engine.Queen)}, gains)
	assert.Equal(t, 9.0, lead)
	gains, _ = balance(steps, 1)
	assert.Empty(t, gains)
}
