package pgn_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	readyToCastle = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 "
	sixMoves      = "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5"
)

func TestAWinByForfeit(t *testing.T) {
	for want, spellings := range map[string][]string{
		"white forfeit": {"+/-", "+-", "+:-", "+--", "1-0 ff", "1F-0F", "1-0F", "1-F", "1:0 kl.", "1-0 (forfeit)"},
		"black forfeit": {"-/+", "-+", "-:+", "--+", "0-1 FF", "0F-1F", "F-1", "0-1 w/o"},
	} {
		for _, spelling := range spellings {
			for text, played := range map[string]string{readyToCastle + spelling: sixMoves, spelling: "", "*": "", "": ""} {
				text = `[Result "` + spelling + `"]` + "\n" + text
				game := parse(t, text)
				assert.Equal(t, played, moves(game), text)
				assert.Equal(t, want, ending(game), text)
				assert.Empty(t, game.Warnings, text)
			}
		}
	}
}

func TestAResultThatIsNeitherAWinNorADraw(t *testing.T) {
	for spelling, want := range map[string]string{
		"0-0": "0-0", "0–0": "0-0", "0 - 0": "0-0", "0:0": "0-0", "-/-": "0-0", "-:-": "0-0", "---": "0-0", "0F-0F": "0-0", "0-0 ff": "0-0",
		"1/2-0": "1/2-0", "0-½": "0-1/2", "1-1": "1-1",
	} {
		for text, played := range map[string]string{
			readyToCastle + spelling: sixMoves, readyToCastle + "4. 0-0 " + spelling + " {no show}": sixMoves + " e1g1", spelling: "",
		} {
			text = `[Result "` + spelling + `"]` + "\n" + text
			game := parse(t, text)
			assert.Equal(t, played, moves(game), text)
			assert.Empty(t, ending(game), text)
			assert.Len(t, game.Warnings, 1, text)
			assert.Equal(t, want, parse(t, game.String()).Tag("OriginalResult"), text)
		}
	}
	assert.Equal(t, sixMoves, moves(parse(t, readyToCastle+"0-0")), "White's move would have a number")
	assert.Equal(t, sixMoves+" e1g1 e8g8", moves(parse(t, readyToCastle+"4. 0-0 0-0")), "no tag speaks of a forfeit")
	assert.Empty(t, ending(parse(t, readyToCastle+"+/-")), "an annotator's mark")
	assert.Contains(t, warnings(parse(t, `[Result "Remis"] 1. e4`)), `"Remis" is not understood`)
}

func TestOnlyATerminationThatIsUnderstoodGivesAReason(t *testing.T) {
	for termination, want := range map[string][2]string{
		"Normal":                     {"resignation", "agreement"},
		"Anna won on time":           {"timeout", "unstated"},
		"Black forfeits on time.":    {"timeout", "unstated"},
		"Anna won - game abandoned":  {"abandonment", "unstated"},
		"Black resigns":              {"resignation", "unstated"},
		"illegal move":               {"forfeit", "unstated"},
		"Game drawn by agreement":    {"unstated", "agreement"},
		"Game drawn by repetition":   {"unstated", "unstated"},
		"Anna won by checkmate":      {"unstated", "unstated"},
		"adjudication":               {"unstated", "unstated"},
		"abandon":                    {"unstated", "unstated"},
		"Anna ganó por abandono":     {"unstated", "unstated"},
		"Anna gewinnt durch Aufgabe": {"unstated", "unstated"},
		"Victoire de Time":           {"unstated", "unstated"},
		"Anna выиграла по времени":   {"unstated", "unstated"},
		"Победа по времени":          {"unstated", "unstated"},
	} {
		for i, c := range [][2]string{{"1-0", "white "}, {"1/2-1/2", "draw "}} {
			game := parse(t, `[Termination "`+termination+`"] 1. e4 `+c[0])
			assert.Equal(t, c[1]+want[i], ending(game), termination)
			assert.Equal(t, ending(game), ending(parse(t, game.String())), termination)
		}
	}
}

func TestADeclaredResultComesBack(t *testing.T) {
	game := parse(t, "1. e4")
	game.Play.Declare(2)
	assert.Equal(t, "black unstated", ending(parse(t, game.String())))
}

func TestAGameCutAnywhereLoadsWithAWarningAndNoEnding(t *testing.T) {
	for header, text := range map[string]string{
		`[Result "1-0"]`:                  "1. e4 {[%clk 0:05:00]} d5 (1... e5 {open} 2. Nf3) 2. exd5 Nf6 3. Ng1-f3 Nbd7 4. Be2 c7c6 5. O-O e6 6. dxc6 a6 7. cxb7 a5 8. bxa8=Q 1-0",
		`[Result "0-1"] [Variant "sync"]`: "1. e4 e5 2. Nf3 Nc6 0-1",
	} {
		whole := parse(t, header+text)
		require.Empty(t, whole.Warnings)
		for end := range len(text) {
			game := parse(t, header+text[:end])
			assert.Empty(t, ending(game), text[:end])
			assert.Contains(t, warnings(game), "cut off", text[:end])
			assert.True(t, strings.HasPrefix(moves(whole), moves(game)), text[:end])
		}
	}
}

func TestOtherSignsOfACut(t *testing.T) {
	for text, want := range map[string]string{
		`[Result "1-0"] 1. e4 *`:                                "",
		`[Result "*"] 1. e4`:                                    "",
		`[Result "1/2-1/2"] 1. e4 1/2-1`:                        "",
		`[PlyCount "40"] 1. e4 e5 2. N`:                         "",
		`[PlyCount "40"] [Result "1-0"] 1. e4 1-0`:              "",
		`[PlyCount "40"] 1. e4 1/2-1/2`:                         "draw unstated",
		`[PlyCount "40"] 1. e4 {[%exit black resignation]} 1-0`: "white resignation",
	} {
		game := parse(t, text)
		assert.Equal(t, want, ending(game), text)
		assert.Contains(t, warnings(game), "cut off", text)
	}
	for _, whole := range []string{`[PlyCount "1"] 1. e4 1-0`, `[Result "0-1"] 1. f3 e5 2. g4 Qh4#`, "1. e4 e5"} {
		assert.Empty(t, parse(t, whole).Warnings, whole)
	}
	for mistake, want := range map[string]string{
		"1. e4 e5 2. Ke3":      "This king moves one square",
		"1. e4 {open e5 1-0":   "no closing }",
		"1. e4 (1. d4 e5 1-0":  "no closing )",
		"1. f3 e5 2. g4 Qh4# ": "the game ends 0-1 by checkmate",
	} {
		assert.ErrorContains(t, refusal(t, `[Result "1-0"] `+mistake), want)
	}
}
