//go:build unix

package peer_test

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/cmd/internal/arena"
	"sealedmove/cmd/internal/cli"
	"sealedmove/cmd/internal/peer"
	"sealedmove/cmd/internal/referee"
	"sealedmove/cmd/internal/replay"
)

// init lets the test binary stand for `sealedmove referee`.
func init() {
	if len(os.Args) == 2 && os.Args[1] == "referee" {
		if referee.Run(context.Background(), nil, cli.Streams{In: os.Stdin, Out: os.Stdout}) != nil {
			os.Exit(1)
		}
		os.Exit(0)
	}
}

func refereeCommand() string { return "'" + os.Args[0] + "' referee" }

// script returns the command that runs a text with an interpreter.
func script(t *testing.T, interpreter, text string) string {
	file := filepath.Join(t.TempDir(), "bot")
	require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
	return interpreter + " '" + file + "'"
}

// engineGame is how a game went for an engine that joined as black.
type engineGame struct {
	out, log, replayed string
	err                error
}

func playAgainstTheBot(t *testing.T, command string, hostArgs []string, joinArgs ...string) engineGame {
	link, wait := host(t.Context(), t, append([]string{"-site", site(t), "-relay", "-seat", "white", "-bot", "3"}, hostArgs...)...)
	file := filepath.Join(t.TempDir(), "game.json")
	var out, log, replayed strings.Builder
	joinErr := peer.Join(t.Context(), append(joinArgs, link, "-relay", "-record", file, "-engine", command), cli.Streams{Out: &out, Err: &log})
	hosted, err := wait()
	require.NoError(t, err)
	assert.Equal(t, strings.Replace(out.String(), "played black", "played white", 1), hosted)
	require.NoError(t, replay.Run(t.Context(), []string{file}, cli.Streams{Out: &replayed, Err: io.Discard}))
	return engineGame{out.String(), log.String(), replayed.String(), joinErr}
}

func TestTheBotOfTheManualPlays(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("python3 is not installed") // `make test` names this test as not run.
	}
	manual, err := os.ReadFile("../../../docs/bots.md")
	require.NoError(t, err)
	code := regexp.MustCompile("(?s)```python\n(.*?)```").FindSubmatch(manual)
	require.NotNil(t, code)
	command := script(t, "python3", string(code[1]))

	game := playAgainstTheBot(t, command, []string{"-variant", "chess", "-clock", "increment:600+2", "-position", "7k/5ppp/8/8/8/8/5PPP/RR1Q2K1 b - - 0 1"})
	require.NoError(t, game.err, game.log)
	assert.Contains(t, game.out, "(agreed). The bot played black.")

	for _, variant := range []string{"sync", "synochess", "guess4"} {
		var out, log strings.Builder
		args := []string{"-engine", command, "-a", "engine", "-b", "random", "-games", "1", "-variant", variant}
		require.NoError(t, arena.Run(t.Context(), args, cli.Streams{Out: &out, Err: &log}), log.String())
		assert.Contains(t, out.String(), variant+": engine against random")
	}
}

func TestTheRefereeIsAnEngineAndIsToldTheClock(t *testing.T) {
	requests := filepath.Join(t.TempDir(), "requests")
	game := playAgainstTheBot(t, script(t, "sh", "tee '"+requests+"' | "+refereeCommand()),
		[]string{"-variant", "chess", "-clock", "increment:600+2", "-position", "K7/8/1k6/8/8/8/8/7r w - - 0 1"}, "-bot", "7")
	require.NoError(t, game.err)
	assert.Equal(t, "Result: black by checkmate (agreed). The bot played black.\n", game.out)

	lines, err := os.ReadFile(requests)
	require.NoError(t, err)
	var request struct {
		Rounds  [][]string
		Suggest struct{ Seat, Level, MS int }
		Clock   struct {
			Left []int `json:"left_ms"`
		}
	}
	require.NoError(t, json.NewDecoder(strings.NewReader(string(lines))).Decode(&request))
	assert.Equal(t, [][]string{{"a8b8", ""}}, request.Rounds)
	assert.Equal(t, struct{ Seat, Level, MS int }{1, 7, 1000}, request.Suggest)
	assert.InDeltaSlice(t, []int{600_000, 600_000}, request.Clock.Left, 60_000)
}

func TestAFailedEngineResignsAndNoMoveIsMadeUp(t *testing.T) {
	const firstRound = `read r; echo '{"move":"g8f6"}'; read r; `
	for text, cause := range map[string]string{
		firstRound + `echo broken >&2; exit 3`: "the engine has stopped (exit status 3)",
		firstRound + `echo '{"move":"f6g8"}'`:  "the engine's move f6g8 is illegal: This knight moved last round",
	} {
		game := playAgainstTheBot(t, script(t, "sh", text), nil)
		assert.EqualError(t, game.err, "round 2: "+cause+", so the bot resigned")
		assert.Equal(t, "Result: white by resignation (agreed). The bot played black.\n", game.out)
		assert.Contains(t, game.replayed, "rnbqkb1r/pppppppp/5n2/8/")
	}
}

func TestALateEngineResignsWithoutAClock(t *testing.T) {
	game := playAgainstTheBot(t, "sleep 600", nil, "-engine-grace", "0s")
	assert.ErrorContains(t, game.err, "round 1: the engine did not answer within 1s")
	assert.Contains(t, game.out, "white by resignation (agreed)")
}

func TestALateEngineLosesOnTime(t *testing.T) {
	// In a game of turns the other clock stands, so a slow machine cannot make the host lose first.
	game := playAgainstTheBot(t, "sleep 600", []string{"-clock", "standard:1", "-variant", "chess", "-position", "r3k3/8/8/8/8/8/8/R3K3 b - - 0 1"})
	require.NoError(t, game.err)
	assert.Equal(t, "Result: white by timeout (agreed). The bot played black.\n", game.out)
	assert.Contains(t, game.log, "The engine did not answer in round 1 before its clock ran out.")
}

func TestNobodyWaitsForAnEngineThatCannotStart(t *testing.T) {
	address := site(t)
	assert.ErrorIs(t, peer.Host(t.Context(), []string{"-site", address, "-engine", "./missing"}, silent), cli.ErrUsage)
	_, wait := host(t.Context(), t, "-site", address, "-relay", "-engine", "false")
	_, err := wait()
	assert.EqualError(t, err, "the engine has stopped (exit status 1)")
}
