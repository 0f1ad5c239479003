package replay_test

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/cmd/internal/cli"
	"sealedmove/cmd/internal/referee"
	"sealedmove/cmd/internal/replay"
	"sealedmove/engine/pgn"
)

func run(t *testing.T, input string, args ...string) (lines []string, err error) {
	t.Helper()
	var out strings.Builder
	err = replay.Run(t.Context(), args, cli.Streams{In: strings.NewReader(input), Out: &out, Err: io.Discard})
	return strings.FieldsFunc(out.String(), func(char rune) bool { return char == '\n' }), err
}

func TestTheReplyIsTheReferees(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.pgn")
	require.NoError(t, os.WriteFile(path, []byte(`[Variant "sync"] 1. e4 e5 *`), 0o600))
	lines, err := run(t, "", path)
	require.NoError(t, err)

	var want strings.Builder
	request := strings.NewReader(`{"variant":"sync","rounds":[["e2e4","e7e5"]]}`)
	require.NoError(t, referee.Run(t.Context(), nil, cli.Streams{In: request, Out: &want}))
	assert.Equal(t, []string{strings.TrimSpace(want.String())}, lines)
}

func TestABadGameFailsAndTheOthersAreStillJudged(t *testing.T) {
	lines, err := run(t, "1. e4 1-0\n1. e5 *\n1. f3 e5 2. g4 Qh4# 0-1\n", "-")
	require.ErrorContains(t, err, "game 2, line 2, move 1. e5: ")
	require.Len(t, lines, 3)
	var replies [3]struct{ Result, Reason, Error string }
	for i, line := range lines {
		require.NoError(t, json.Unmarshal([]byte(line), &replies[i]))
	}
	assert.Equal(t, "white resignation", replies[0].Result+" "+replies[0].Reason)
	assert.Equal(t, err.Error(), replies[1].Error)
	assert.Equal(t, "black checkmate", replies[2].Result+" "+replies[2].Reason)

	_, err = run(t, "1. e5 * 1. e4 * 1. d5 *", "-")
	require.ErrorContains(t, err, "2 of 3 games are bad, the first being game 1")
}

func TestFilesThatHoldNoGames(t *testing.T) {
	_, err := run(t, "", "-")
	require.ErrorIs(t, err, pgn.ErrNoGame)
	_, err = run(t, "")
	require.ErrorIs(t, err, cli.ErrUsage)
	path := filepath.Join(t.TempDir(), "huge.pgn")
	_, err = run(t, "", path)
	require.ErrorIs(t, err, os.ErrNotExist)

	require.NoError(t, os.WriteFile(path, nil, 0o600))
	require.NoError(t, os.Truncate(path, pgn.MaxSize+1))
	_, err = run(t, "", path)
	require.ErrorIs(t, err, pgn.ErrTooLarge)
}

func TestSignedRecords(t *testing.T) {
	const folder = "../../../p2p/testdata/"
	lines, err := run(t, "", folder+"record-v1.json")
	require.NoError(t, err)
	require.Len(t, lines, 1)
	assert.Contains(t, lines[0], `"checkmate"`)

	lines, err = run(t, "", folder+"record-v1-forfeit.json")
	require.EqualError(t, err, "round 1: black revealed a move that does not match its seal")
	assert.Contains(t, lines[0], `"forfeit"`)

	data, err := os.ReadFile(folder + "record-v1.json")
	require.NoError(t, err)
	lines, err = run(t, strings.Replace(string(data), `"black"`, `"white"`, 1), "-")
	require.ErrorContains(t, err, `states the result "white"`)
	assert.Contains(t, lines[0], `"error"`)
}

func TestAResultThatIsNotProvedSaysSo(t *testing.T) {
	const folder = "../../../p2p/testdata/first-release/"
	for name, want := range map[string]string{
		"claim-after-mate": `"result":"black","reason":"checkmate"}`,
		"two-claimed":      `"result":"white","reason":"abandonment","standing":"claimed","accounts":["White says that Black stopped answering."]}`,
		"two-disputed":     `"result":"","reason":"","standing":"disputed","accounts":["White says that Black stopped answering. Black denies it."]}`,
	} {
		lines, err := run(t, "", folder+name+".record.json")
		require.NoError(t, err)
		assert.Contains(t, lines[0], want)
	}
	lines, err := run(t, `[Standing "disputed"] 1. f3 e5 2. g4 Qh4# 0-1`, "-")
	require.NoError(t, err)
	assert.Contains(t, lines[0], `"result":"","reason":"","standing":"disputed"}`)
}

func TestWarningsAreShownAndDoNotFail(t *testing.T) {
	var out, notes strings.Builder
	in := strings.NewReader("1. d4 *\n\n[Result \"1-0\"]\n1. e4 e5")
	require.NoError(t, replay.Run(t.Context(), []string{"-"}, cli.Streams{In: in, Out: &out, Err: &notes}))
	lines := strings.Split(out.String(), "\n")
	assert.NotContains(t, lines[0], "warnings")
	assert.Contains(t, lines[1], `"result":"","reason":"","warnings":["The text seems to be cut off: `)
	assert.Regexp(t, "^game 2: The text seems to be cut off: ", notes.String())
}

func TestAWinnerWithoutAReason(t *testing.T) {
	lines, err := run(t, `[Termination "Anna a gagné par abandon"] 1. e4 1-0`, "-")
	require.NoError(t, err)
	assert.Contains(t, lines[0], `"legal":[[],[]],"result":"white","reason":""}`)
}

func TestAPictureGetsOneMessage(t *testing.T) {
	lines, err := run(t, "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR e4 * d4 *", "-")
	require.ErrorIs(t, err, pgn.ErrNotPGN)
	assert.Empty(t, lines)
}
