package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"sealedmove/cmd/internal/cli"
)

func call(args ...string) (status int, out, problems string) {
	var stdout, stderr strings.Builder
	status = run(args, cli.Streams{In: strings.NewReader(""), Out: &stdout, Err: &stderr})
	return status, stdout.String(), stderr.String()
}

func TestEveryCommandIsListedAndHasHelp(t *testing.T) {
	status, listing, _ := call("-help")
	assert.Zero(t, status)
	for _, name := range []string{"serve", "doctor", "host", "join", "replay", "referee", "perft", "arena", "version"} {
		assert.Contains(t, listing, "\n  "+name+" ")
		status, out, problems := call(name, "-help")
		assert.Zero(t, status, name)
		assert.Contains(t, out+problems, "sealedmove "+name)

		status, _, problems = call(name, "-no-such-flag")
		assert.Equal(t, 2, status, name)
		assert.Contains(t, problems, "no-such-flag")
	}
}

func TestTheStatusTellsAWrongCommandLineFromAFailure(t *testing.T) {
	status, _, problems := call("dance")
	assert.Equal(t, 2, status)
	assert.Contains(t, problems, `unknown command "dance"`)
	status, _, _ = call()
	assert.Equal(t, 2, status)
	status, _, problems = call("replay", "no-such-file.pgn")
	assert.Equal(t, 1, status)
	assert.Contains(t, problems, "no-such-file.pgn")
}
