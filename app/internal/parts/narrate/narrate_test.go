package narrate

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/gametest"
	"sealedmove/engine"
)

func TestStep(t *testing.T) {
	const rooks, knight = "r3k3/7p/8/8/8/8/7P/R3K3", "4k3/7p/8/n7/8/8/7P/R3K3"
	for _, c := range []struct{ game, position, round, keyword, want string }{
		{"sync", "", "e2e4 g8f6", "", "White's pawn went to e4, and Black's knight to f6."},
		{"sync", knight, "a1a5 h7h6", "", "White's rook captured Black's knight on a5, and Black's pawn went to h6."},
		{"sync", knight, "a1a5 a5c6", "swerve", "Black's knight swerved to c6, so White's rook missed it on a5."},
		{"sync", rooks, "a1a8 a8a1", "swerve", "White's rook and Black's rook swerved past each other; White is in check and Black is in check."},
		{"sync", rooks, "a1a4 a8a4", "collision", "White's rook and Black's rook collided on a4."},
		{"sync", "k7/8/8/8/8/8/p7/4K2R * K", "h1h2 a2a1q", "", "Black's pawn promoted to a queen on a1, and White's rook went to h2; White is in check."},
		{"guess", rooks, "a1a8 a8a1", "exchange", "White's rook and Black's rook took each other in an exchange."},
		{"guess", knight, "a1a5 a5c6", "evade", "Black's knight evaded to c6, so White's rook missed it on a5."},
		{"guess", "", "d1d2 a7a6", "", "White's queen captured its own pawn on d2, and Black's pawn went to a6."},
		{"guess", "r3k3/8/8/8/8/8/P7/R3K3", "a1a2 a8a2", "happenstance", "White's rook and Black's rook collided on a2, taking White's pawn with them by happenstance."},
		{"tfs-xray", knight, "a1a7 h7h6", "x-ray", "White's rook x-rayed towards a7 but stopped on a5, capturing Black's knight, and Black's pawn went to h6."},
		{"tfs-capture", rooks, "a1a8 a8a1", "caught", "Black's rook caught White's rook on a1, and White's rook caught Black's rook on a8."},
		{"chess", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "e5d6", "", "White's pawn captured Black's pawn on d5 en passant."},
		{"chess", "4k3/8/8/8/8/8/8/4K2R w K", "e1g1", "", "White castled."},
		{"chess", "k7/8/1K6/8/8/8/8/7R w", "h1h8", "", "White's rook went to h8; Black is checkmated."},
	} {
		step := gametest.Play(t, c.game, c.position, c.round).Steps()[0]
		assert.Equal(t, c.want, Step(step))
		assert.Equal(t, c.keyword, Keyword(step), c.want)
	}
}

func TestOneSentenceMentionsEveryLostPiece(t *testing.T) {
	for _, step := range gametest.RandomSteps(t) {
		sentence := Step(step)
		require.Equal(t, len(sentence)-1, strings.Index(sentence, "."), sentence)
		require.NotContains(t, sentence, "  ")
		for _, event := range step.Events {
			if event.Kind.Removes() {
				require.Contains(t, sentence, step.Before.Variant().PieceName(event.Piece))
			}
		}
	}
}

func TestExitsAndOutcomes(t *testing.T) {
	game := gametest.Play(t, "sync", "")
	assert.Empty(t, Outcome(game.Variant(), game.Outcome()))
	step, err := game.Play(engine.Round{}, engine.Exit{Seat: 1, Reason: engine.Timeout})
	require.NoError(t, err)
	assert.Equal(t, "Black ran out of time.", Step(step))
	assert.Equal(t, "White wins on time.", Outcome(game.Variant(), game.Outcome()))

	assert.Equal(t, "Black wins for a reason that the record does not give.",
		Outcome(game.Variant(), engine.Outcome{Winners: engine.SeatsOf(1), Reason: engine.Unstated}))

	four := gametest.Play(t, "guess4", "").Variant()
	assert.Equal(t, "A draw for Red, Blue and Green: the players agreed to it.",
		Outcome(four, engine.Outcome{Winners: engine.SeatsOf(0, 1, 3), Reason: engine.Agreement}))
}

func TestClock(t *testing.T) {
	for text, want := range map[string]string{
		"none": "No clock", "standard 90": "1.5 min", "regular 45": "45 s, regular clock",
		"delay 300+5": "5 min, 5 s delay", "increment 180+2": "3 min + 2 s a move",
	} {
		control, err := engine.ParseTimeControl(text)
		require.NoError(t, err)
		assert.Equal(t, want, Clock(control))
	}
}
