package pgn_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
)

func TestOldSpellingsOfMoves(t *testing.T) {
	const (
		anyMove = `[FEN "3k4/1P6/8/4Pp2/8/8/8/R3K1NR w KQ f6 0 1"] 1. `
		castles = `[FEN "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1"] 1. `
	)
	for _, c := range []struct {
		start, want string
		spellings   []string
	}{
		{anyMove, "e5f6", []string{"exf6ep", "exf6e.p.", "exf6 e.p.", "exf6 e. p.", "exf6 ep", "exf6EP", "exf6(ep)", "e:f6 e.p", "exf6/ep!", "exf6ep+", "exf6 en passant", "ef6 i.p."}},
		{anyMove, "b7b8q", []string{"b8Q", "b8=Q+", "b8(Q)", "b8(Q)ch", "b8 (Q)", "b8=(Q)", "b8/Q", "b8 =Q", "b8 Q", "b7-b8(Q)+", "b8Qch"}},
		{anyMove, "b7b8n", []string{"b8N", "b8(N)", "b8=Kt", "b8(Kt)"}},
		{anyMove, "a1a8", []string{"Ra8ch", "Ra8 ch.", "Ra8 dis. ch.", "Ra8 dbl ch", "Ra8++", "Ra8†", "Ra8mate", "Ra8 check", "Ra8X", "Ra8≠", "Ra8‼", "Ra8 TN", "Ra8."}},
		{anyMove, "g1f3", []string{"Ktf3", "Kt-f3"}},
		{anyMove, "e5e6", []string{"Pe6"}},
		{anyMove, "e1c1", []string{"Castles"}},
		{castles, "e1g1", []string{"00", "OO", "o-o", "0-0", "0–0", "O - O", "0 - 0", "00+", "\u041e-\u041e", "O-Och", "Castles KR", "castles (K)"}},
		{castles, "e1c1", []string{"000", "OOO", "o-o-o", "0-0-0", "0 - 0 - 0", "Castles Q"}},
	} {
		for _, spelling := range c.spellings {
			assert.Equal(t, c.want, moves(parse(t, c.start+spelling+" *")), spelling)
		}
	}
	require.ErrorContains(t, refusal(t, castles+"Castles *"), "could be O-O or O-O-O")
	require.ErrorContains(t, refusal(t, castles+"0 0 *"), "is not a move")
}

func TestNullMovesAreNamed(t *testing.T) {
	for _, null := range []string{"--", "Z0", "z0", "0000", "@@@@", "<>", "null", "(null)", "pass", "--+", "--!?", "––", "—", "-", "...", "$0"} {
		assert.ErrorContains(t, refusal(t, "1. e4 e5 2. Nf3 "+null+" 3. Bc4 Nc6 *"), "move 2... --: black must move: there is no passing, so a null move", null)
		assert.ErrorContains(t, refusal(t, "1. e4 e5 2. "+null+" Nc6 3. Bc4 *"), "move 2. --: white must move: there is no passing, so a null move", null)
	}
	assert.Equal(t, "e2e4 e7e5 g1f3 b8c6", moves(parse(t, "1. e4 - e5 2. Nf3 2. - Nc6 *")), "a dash that only divides")
}

func TestPieceLettersOfOtherLanguages(t *testing.T) {
	for language, text := range map[string]string{
		"German":                          "1. e4 e5 2. Sf3 Sc6 3. Lb5",
		"French, with the king first":     "1. e4 e5 2. Re2 Cc6",
		"French, with only the king":      "1. e4 e5 2. Re2 Re7",
		"French, where a rook fits too":   `[FEN "4k3/8/8/8/8/8/8/4K2R w - - 0 1"] 1. Rf1 Rd7 2. Th7`,
		"Dutch, where a pawn fits too":    "1. Pf3 Pf6 2. Pc3",
		"Dutch, where no pawn fits":       "1. f4 e6 2. Pf3",
		"Finnish":                         "1. Rf3 Rf6",
		"Romanian":                        "1. e4 e5 2. Nc4",
		"Polish":                          "1. e4 e5 2. Hh5",
		"Russian":                         "1. e4 e5 2. Кf3",
		"Turkish":                         "1. e4 e5 2. Şe2",
		"Spanish, in long notation":       "1. e2-e4 e7-e5 2. Af1-c4",
		"German, in a promotion":          `[FEN "7k/P7/8/8/8/8/8/K7 w - - 0 1"] 1. a8=D`,
		"Spanish, in a game of SyncChess": `[Variant "sync"] 1. Cf3 Cf6`,
	} {
		assert.ErrorContains(t, refusal(t, text+" *"), "piece letters must be English", language)
	}
	err := refusal(t, "1. Nf3 e5 2. Bc4 *")
	assert.NotContains(t, err.Error(), "English")
	assert.ErrorIs(t, err, engine.NoSuchPiece)
}

func TestMoveNumbersThatGoBack(t *testing.T) {
	for text, want := range map[string][]string{
		"1. e4 e5 1. d4 d5":                {"e2e4 e7e5", "d2d4 d7d5"},
		"1.e4 e5 2.Nf3\n1.d4":              {"e2e4 e7e5 g1f3", "d2d4"},
		"1. e4\n1. d4\n1. c4":              {"e2e4", "d2d4", "c2c4"},
		"1 e4 e5\n1 d4":                    {"e2e4 e7e5", "d2d4"},
		"e4 e5\n1. d4":                     {"e2e4 e7e5", "d2d4"},
		"My game\n1. e4":                   {"e2e4"},
		"1. e4\n1. ... e5\n2. Nf3":         {"e2e4 e7e5 g1f3"},
		"1. e4\n\n1... e5":                 {"e2e4 e7e5"},
		"1. e4 1. e5 2. Nf3 2. Nc6":        {"e2e4 e7e5 g1f3 b8c6"},
		"1. e4 e5 (1. d4 d5) 2. Nf3 1 - 0": {"e2e4 e7e5 g1f3"},
	} {
		games, faults := readAll(strings.NewReader(text))
		require.Empty(t, faults, text)
		var got []string
		for _, game := range games {
			got = append(got, moves(game))
		}
		assert.Equal(t, want, got, text)
	}
	for _, text := range []string{"1. e4 e5 2. Nf3 Nc6\n2. d4 d5", "1. e4 e5 2. Nf3 Nc6 3. d4\n2... d5", "1. e4 e5 2. Nf3\n1... d5"} {
		assert.ErrorContains(t, refusal(t, text), "line 2: the move numbers go back", text)
	}
}

func TestChess960CastlingIsNamed(t *testing.T) {
	const start = `[FEN "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w `
	for _, rest := range []string{`KQkq - 0 1"] 1. O-O *`, `KQkq - 0 1"] 1. f1g1 *`, `GBgb - 0 1"] 1. e4 *`} {
		assert.ErrorContains(t, refusal(t, start+rest), "Chess960 castling")
	}
}

func TestPositionsWithoutATag(t *testing.T) {
	const board = "4k3/8/8/8/8/8/4P3/4K3"
	games, faults := readAll(strings.NewReader(board + " w - - 0 1\n1. e4 Kd7\n" + board + " * - - 0 1 -\n" + board + "8\n"))
	require.Len(t, games, 2)
	assert.Equal(t, "chess e2e4 e8d7", games[0].Play.Variant().ID+" "+moves(games[0]))
	assert.Empty(t, games[0].Warnings)
	assert.Equal(t, []string{"The position fits several games and names none, so it is read as SyncChess."}, games[1].Warnings)
	require.Len(t, faults, 1)
	assert.EqualError(t, faults[0], "game 3, line 4: bad position: rank 1 must have 8 squares, but has 16")
}
