package pgn_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/engine/pgn"
)

// The files in testdata/inputs are after faults that players reported of other chess programs.
func readInput(t *testing.T, name string) ([]*pgn.Game, []error) {
	t.Helper()
	text, err := os.ReadFile("testdata/inputs/" + name)
	require.NoError(t, err)
	return readAll(strings.NewReader(string(text)))
}

func refusal(t *testing.T, text string) error {
	t.Helper()
	games, faults := readAll(strings.NewReader(text))
	require.Empty(t, games, text)
	require.Len(t, faults, 1, text)
	return faults[0]
}

func moves(game *pgn.Game) string {
	var texts []string
	for _, step := range game.Play.Steps() {
		for _, m := range step.Moves {
			if m != engine.NoMove {
				texts = append(texts, m.String())
			}
		}
	}
	return strings.Join(texts, " ")
}

func warnings(game *pgn.Game) string { return strings.Join(game.Warnings, " ") }

func TestInputsThatLoad(t *testing.T) {
	type loaded struct{ moves, ending, warning string }
	for name, want := range map[string][]loaded{
		"double-forfeit-castles.pgn":  {{"e2e4 e7e5 g1f3 b8c6 f1c4 f8c5", "", "The result 0-0 is neither a win nor a draw"}},
		"lines-merged.pgn":            {{moves: "e2e4 e7e5"}, {moves: "d2d4 d7d5"}, {moves: "c2c4 c7c5"}},
		"termination-french.pgn":      {{"e2e4 e7e5 g1f3", "white unstated", ""}, {"d2d4 d7d5 c2c4", "white unstated", ""}},
		"flag-against-bare-king.pgn":  {{"a1a2 e8e7", "draw unstated", ""}},
		"chess960-rights-dropped.pgn": {{"e2e4 e7e5", "", "Chess960 castling"}},
	} {
		games, faults := readInput(t, name)
		require.Empty(t, faults, name)
		require.Len(t, games, len(want), name)
		for i, game := range games {
			assert.Equal(t, want[i].moves, moves(game), name)
			assert.Equal(t, want[i].ending, ending(game), name)
			assert.Contains(t, warnings(game), want[i].warning, name)
			assert.Equal(t, want[i].warning == "", game.Warnings == nil, name)
			assert.NotContains(t, game.String(), "%exit", name)
		}
	}
}

func TestInputsThatLeadToAPosition(t *testing.T) {
	guess4, err := engine.VariantByID("guess4")
	require.NoError(t, err)
	for name, want := range map[string]string{
		"ep-suffix.pgn":           "rnb1kbnr/1pp1pppp/p2q4/8/8/8/PPPP1PPP/RNBQKBNR w KQkq - 0 4",
		"epd.fen":                 "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1",
		"shredder.fen":            "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1",
		"fen4.fen":                guess4.Start().String(),
		"synochess-in-editor.fen": "rneakenr/8/1c4c1/1ss2ss1/4P3/8/PPPP1PPP/RNBQKBNR[ss] b KQ - 0 1",
	} {
		games, faults := readInput(t, name)
		require.Empty(t, faults, name)
		require.Len(t, games, 1, name)
		assert.Equal(t, want, position(games[0]), name)
	}
}

func TestInputsThatAreRefused(t *testing.T) {
	for name, want := range map[string][]string{
		"dutch-knight.pgn":    {"move 2. Pf3: piece letters must be English"},
		"spanish-letters.pgn": {"move 2. Cf3: piece letters must be English"},
		"null-move.pgn":       {"null move", "null move"},
	} {
		games, faults := readInput(t, name)
		assert.Empty(t, games, name)
		require.Len(t, faults, len(want), name)
		for i, fault := range faults {
			assert.ErrorContains(t, fault, want[i])
		}
	}
}
