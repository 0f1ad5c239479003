package analysis

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/parts/nav"
	"sealedmove/engine"
	"sealedmove/engine/pgn"
)

func studyOf(t *testing.T, text string) study {
	t.Helper()
	game, err := pgn.Parse(`[Variant "sync"]` + text)
	require.NoError(t, err)
	return newStudy(game)
}

func round(t *testing.T, text string) (moves engine.Round) {
	t.Helper()
	for seat, word := range strings.Fields(text) {
		var err error
		moves[seat], err = engine.ParseMove(word)
		require.NoError(t, err)
	}
	return moves
}

func TestABranchLeavesTheGameUntouched(t *testing.T) {
	s := studyOf(t, "1. e4 e5 {kept} 2. Nf3 Nc6 {dropped} 1-0")
	original := s.source.String()
	require.NoError(t, s.play(round(t, "e2e4 e7e5")))
	assert.False(t, s.branched(), "the game's own round is no branch")

	require.NoError(t, s.play(round(t, "d2d4 b8c6")))
	assert.True(t, s.branched())
	assert.Empty(t, s.comment())
	assert.Contains(t, s.export().String(), "\n1. e4 e5 {kept} 2. d4 Nc6 *")
	assert.NotContains(t, s.export().String(), "Termination")
	require.Error(t, s.play(round(t, "d4d5 a7a6")), "the pawn rests")

	s.goTo(1)
	require.NoError(t, s.play(round(t, "g1f3 b8c6")))
	assert.False(t, s.branched(), "the game's round leads back into the game")
	assert.Equal(t, "dropped", s.comment())
	assert.Equal(t, original, s.export().String())
}

func TestPlayGoesOnAfterAnEndingOffTheBoard(t *testing.T) {
	for _, result := range []string{"1-0", "1/2-1/2", "*"} {
		s := studyOf(t, "1. e4 e5 "+result)
		s.goTo(99)
		require.NoError(t, s.play(round(t, "d2d4 d7d5")), result)
		assert.Contains(t, s.export().String(), "\n1. e4 e5 2. d4 d5 *")
		s.rejoin()
		assert.Equal(t, 1, s.at)
		assert.Contains(t, s.export().String(), `[Result "`+result+`"]`)
	}
}

func TestPlayGoesOnAfterAResultWithNoReason(t *testing.T) {
	s := studyOf(t, `[Termination "adjudication"] 1. e4 e5 1-0`)
	require.Equal(t, engine.Unstated, s.line.Outcome().Reason)
	s.goTo(99)
	require.NoError(t, s.play(round(t, "d2d4 d7d5")))
}

func TestCommentsLoseTheirCommands(t *testing.T) {
	assert.Empty(t, withoutCommands("[%clk 0:05:00]"))
	assert.Equal(t, "good move [%open", withoutCommands("[%eval 0.3] good [%clk 1] move [%open"))
}

func TestThePlayersOwnSeatIsAtTheBottom(t *testing.T) {
	game, err := pgn.Parse(`[White "Computer 3"] 1. e4 e5`)
	require.NoError(t, err)
	for hash, want := range map[string]engine.Seat{
		"#/analysis/saved/a": 1, "#/analysis/saved/a?seat=white": 0, "#/analysis/link/a": 0, "#/analysis/link/a?seat=black": 1,
	} {
		assert.Equal(t, want, ownSeat(nav.Parse(hash), game), hash)
	}
}
