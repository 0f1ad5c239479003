package narrate

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/gametest"
	"sealedmove/app/internal/data/table"
	"sealedmove/engine"
)

// four writes a position of four seats from pieces such as "rK@h1".
func four(pieces string) string {
	var rows []string
	for rank := 13; rank >= 0; rank-- {
		var cells []string
		for file := range 14 {
			cell, at := "1", "@"+string(rune('a'+file))+strconv.Itoa(rank+1)
			if (file < 3 || file > 10) && (rank < 3 || rank > 10) {
				cell = "x"
			}
			for piece := range strings.FieldsSeq(pieces) {
				if code, here := strings.CutSuffix(piece, at); here {
					cell = code
				}
			}
			cells = append(cells, cell)
		}
		rows = append(rows, strings.Join(cells, ","))
	}
	return strings.Join(rows, "/")
}

func texts(lines []Line) (texts []string) {
	for _, line := range lines {
		texts = append(texts, line.Text)
	}
	return texts
}

func TestDropsAndEndingsOfTheDynasty(t *testing.T) {
	const rook = "1r2k3/4s3/8/8/8/8/7P/R3K3[s]"
	for _, c := range []struct{ game, position, round, want, outcome string }{
		{"sync-dynasty", rook, "h2h3 S@c5", "Black dropped a soldier on c5, and White's pawn went to h3.", ""},
		{"sync-dynasty", rook, "a1a5 S@a5", "White's rook and Black's dropped soldier collided on a5.", ""},
		{"tfs-interception-dynasty", rook, "a1a7 S@a5", "White's rook and Black's dropped soldier crashed on a5.", ""},
		{"guess-dynasty", "r3k3/8/8/8/8/8/7P/R3K3[s]", "a1a8 S@a5", "Black's dropped soldier obstructed White's rook on a5 and was captured.", ""},
		{"sync-dynasty", "5k2/8/8/8/8/8/7P/3K4[]", "d1e1 f8e8",
			"White's king went to e1, and Black's king to e8; the kings face each other, so White is in check and Black is in check.", ""},
		{"sync-dynasty", "8/K7/8/8/8/8/7k/8[]", "a7a8 h2h1", "White's king went to a8, and Black's king to h1.",
			"A draw: both kings reached the far rank in the same round."},
	} {
		game := gametest.Play(t, c.game, c.position, c.round)
		assert.Equal(t, c.want, Step(game.Steps()[0]))
		assert.Equal(t, c.outcome, Outcome(game.Variant(), game.Outcome()))
	}
}

func TestABeatenSeatIsToldEverywhere(t *testing.T) {
	game := gametest.Play(t, "tfs-four", four("rK@h1 rR@e4 bK@a7 bP@e9 yK@g14 yP@g13 gK@n8 gP@m8"), "e4e9 a7a6 g13g12 m8l8")
	step := game.Steps()[0]
	assert.Equal(t, "Red's rook captured Blue's pawn on e9, Blue's king went to a6, Yellow's pawn went to g12, and Green's pawn went to l8; "+
		"Blue goes out with a bare king.", Step(step))
	assert.Equal(t, []string{"rook to e9, took Blue's pawn", "king to a6, out (bare king)", "pawn to g12", "pawn to l8"}, texts(Lines(step)))
	assert.Equal(t, [engine.MaxSeats]string{1: "bare king"}, Defeats(step))
	assert.Equal(t, "bare king", WhyOut(game, 1))
	assert.Empty(t, WhyOut(game, 0))

	state := table.State{Game: game, Me: 1}
	state.Seats[1].Status = table.Out
	assert.Equal(t, "Only your king was left. You are out, and can watch the others.", Prompt(state))
	game.Agree()
	state.Result = &table.Result{Outcome: game.Outcome()}
	assert.Equal(t, "You lose", Headline(state), "the draw is the others'")
}

func TestTheLastLoserOfFourKeepsItsKingAndItsReason(t *testing.T) {
	game := gametest.Play(t, "tfs-four", four("rK@h1 rR@e4 bK@a7 bP@e9"), "e4e9 a7a6")
	assert.Equal(t, "Red wins as the last player with more than a king.", Outcome(game.Variant(), game.Outcome()))
	assert.Equal(t, "bare king", WhyOut(game, 1))
}

func TestThreeThatCrashTogetherAreOneClause(t *testing.T) {
	step := gametest.Play(t, "tfs-interception-four", four("rK@h1 rR@f4 rP@h2 bK@a7 bR@d6 bP@b7 yK@g14 yR@f8 yP@g13"), "f4f7 d6g6 f8f5").Steps()[0]
	assert.Equal(t, "Red's rook, Blue's rook and Yellow's rook crashed on f6.", Step(step))
}

func TestTheLinesHaveEverySeatAndEveryLostPiece(t *testing.T) {
	for _, step := range gametest.RandomSteps(t) {
		variant := step.Before.Variant()
		if variant.Seats() == 2 {
			continue
		}
		lines := Lines(step)
		require.Len(t, lines, step.Before.Alive().Count())
		for _, event := range step.Events {
			if event.Kind.Removes() && event.Kind != engine.Retired {
				require.Contains(t, strings.Join(texts(lines), " "), variant.PieceName(event.Piece))
			}
		}
	}
}
