//go:build unix

package outside

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/cmd/internal/cli"
)

// start runs a shell script as an engine.
func start(t *testing.T, script string, grace time.Duration, log io.Writer) *Engine {
	file := filepath.Join(t.TempDir(), "my engine.sh")
	require.NoError(t, os.WriteFile(file, []byte(script), 0o600))
	e, err := Start(Options{Command: "sh '" + file + "'", Grace: grace}, log)
	require.NoError(t, err)
	t.Cleanup(e.Close)
	return e
}

// pipe makes a named pipe, through which a test and a script wait for each other.
func pipe(t *testing.T) string {
	file := filepath.Join(t.TempDir(), "pipe")
	require.NoError(t, syscall.Mkfifo(file, 0o600))
	return file
}

func TestAFailedEngineGivesNoMoveAndNamesTheCause(t *testing.T) {
	for script, want := range map[string]string{
		`exit 3`:                                "the engine has stopped (exit status 3)",
		`read r; kill -9 $$`:                    "the engine has stopped (signal: killed)",
		`read r; sleep 600 & exit 4`:            "the engine has stopped (exit status 4)",
		`read r; exec >&-; read r`:              "the engine closed its output",
		`read r; echo '{"move":"e2e5"}'`:        "the engine's move e2e5 is illegal",
		`read r; echo '{"move":"e7e5"}'`:        "the engine's move e7e5 is illegal",
		`read r; printf '{"move":"e2'`:          "is not JSON like",
		`read r; exec tr '\0' ' ' </dev/zero`:   "the engine's answer is longer than 1 MiB",
		`read r; echo '{"error":"no weights"}'`: `answered with an error: "no weights"`,
	} {
		move, err := start(t, script, time.Minute, io.Discard).Move(t.Context(), Question{Game: newGame(t, "sync")})
		assert.ErrorContains(t, err, want, script)
		assert.Zero(t, move)
	}
}

func TestAnEngineThatNeverAnswersIsLate(t *testing.T) {
	_, err := start(t, `sleep 600`, 20*time.Millisecond, io.Discard).Move(t.Context(), Question{Game: newGame(t, "sync"), Think: 5 * time.Millisecond})
	assert.EqualError(t, err, "the engine did not answer within 25ms, which includes -engine-grace")
}

func TestALateAnswerIsNotTakenForTheNext(t *testing.T) {
	// The engine holds back its answer to the first request until it has read the second.
	asked := pipe(t)
	e := start(t, `read r; case $r in
		'{"id":1,'*) : >`+asked+`; read r; echo '{"move":"a2a3"}';;
	esac; echo '{"move":"e2e4"}'`, time.Minute, io.Discard)
	question := Question{Game: newGame(t, "sync")}
	first, withdraw := context.WithCancel(t.Context())
	go func() {
		_, _ = os.ReadFile(asked)
		withdraw()
	}()
	_, err := e.Move(first, question)
	require.ErrorIs(t, err, context.Canceled)

	move, err := e.Move(t.Context(), question)
	require.NoError(t, err)
	assert.Equal(t, "e2e4", move.String())
}

func TestASecondAnswerIsNotTakenForTheNext(t *testing.T) {
	e := start(t, `read r; printf '{"move":"e2e4"}\r\n{"move":"a2a3"}\n'; exec sleep 600`, time.Minute, io.Discard)
	question := Question{Game: newGame(t, "sync")}
	_, err := e.Move(t.Context(), question)
	require.NoError(t, err)
	require.Eventually(t, func() bool { return len(e.process.lines) > 0 }, time.Minute, time.Millisecond)
	_, err = e.Move(t.Context(), question)
	assert.ErrorContains(t, err, `a line that answers no request (its log belongs on standard error): "{\"move\":\"a2a3\"}"`)
}

func TestCloseLeavesNoProcessBehind(t *testing.T) {
	held := pipe(t)
	e := start(t, `trap '' TERM HUP INT; sleep 600 >`+held+` & sleep 600`, time.Minute, io.Discard)
	child, err := os.Open(held)
	require.NoError(t, err)
	defer func() { assert.NoError(t, child.Close()) }()
	leader := e.process.command.Process
	e.Close()

	assert.ErrorIs(t, leader.Signal(syscall.Signal(0)), os.ErrProcessDone)
	_, err = child.Read(make([]byte, 1)) // The pipe ends when the child does.
	assert.ErrorIs(t, err, io.EOF)
}

func TestAnEnginesLogStaysText(t *testing.T) {
	var log strings.Builder
	start(t, `printf 'depth\t3 \033[2J\r\377é\nbye' >&2; read r`, time.Minute, &log).Close()
	assert.Equal(t, "engine: depth\t3 \ufffd[2J\ufffd\ufffdé\nengine: bye\n", log.String())
}

func TestAWrongCommandIsAUsageError(t *testing.T) {
	for options, want := range map[Options]string{
		{Command: " "}:             "must name a program",
		{Command: "sh 'bot"}:       "left open",
		{Command: "./missing bot"}: `"./missing"`,
		{Command: "sh", Grace: -1}: "cannot be negative",
	} {
		assert.ErrorIs(t, options.Check(), cli.ErrUsage)
		assert.ErrorContains(t, options.Check(), want)
	}
}
