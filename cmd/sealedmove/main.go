// Command sealedmove serves the site and its mailbox, checks a deployment, referees and replays games, and seats the bot.
// It only picks a subcommand; each one lives in a package under cmd/internal.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"sealedmove/cmd/internal/arena"
	"sealedmove/cmd/internal/cli"
	"sealedmove/cmd/internal/doctor"
	"sealedmove/cmd/internal/peer"
	"sealedmove/cmd/internal/perft"
	"sealedmove/cmd/internal/referee"
	"sealedmove/cmd/internal/replay"
	"sealedmove/cmd/internal/serve"
	"sealedmove/cmd/internal/version"
	"sealedmove/web"
)

type command struct {
	name, summary string
	run           func(ctx context.Context, args []string, std cli.Streams) error
	// graceful commands watch their context, so an interrupt cancels it instead of ending the process.
	graceful bool
}

var commands = []command{
	{name: "serve", summary: "serve the site and its mailbox", graceful: true,
		run: func(ctx context.Context, args []string, std cli.Streams) error {
			return serve.Run(ctx, args, std, web.Site)
		}},
	{name: "doctor", summary: "check a deployment as a player meets it", run: doctor.Run},
	{name: "host", summary: "offer a game against the bot, and print its invite link", graceful: true, run: peer.Host},
	{name: "join", summary: "seat the bot at the game of an invite link", graceful: true, run: peer.Join},
	{name: "watch", summary: "print each round of the game of a watch link", run: peer.Watch},
	{name: "replay", summary: "check the games of a PGN file or a signed record", run: replay.Run},
	{name: "referee", summary: "judge games given as JSON lines", run: referee.Run},
	{name: "perft", summary: "count the move sequences from a position", run: perft.Run},
	{name: "arena", summary: "play a match between two bots", graceful: true, run: arena.Run},
	{name: "version", summary: "print this build's version", run: version.Run},
}

func main() {
	os.Exit(run(os.Args[1:], cli.Streams{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}

// run returns the exit status: 0, 1 for a failure, 2 for a wrong command line.
func run(args []string, std cli.Streams) int {
	if len(args) == 0 {
		usage(std.Err)
		return 2
	}
	if slices.Contains([]string{"help", "-h", "-help", "--help"}, args[0]) {
		usage(std.Out)
		return 0
	}
	i := slices.IndexFunc(commands, func(c command) bool { return c.name == args[0] })
	if i < 0 {
		fmt.Fprintf(std.Err, "sealedmove: unknown command %q\n\n", args[0])
		usage(std.Err)
		return 2
	}
	ctx := context.Background()
	if commands[i].graceful {
		var stop context.CancelFunc
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
		defer stop()
	}
	err := commands[i].run(ctx, args[1:], std)
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return 0
	}
	fmt.Fprintf(std.Err, "sealedmove %s: %v\n", args[0], err)
	if errors.Is(err, cli.ErrUsage) {
		return 2
	}
	return 1
}

func usage(w io.Writer) {
	fmt.Fprint(w, "Usage: sealedmove COMMAND [flags]\n\nCommands:\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  %-8s  %s\n", c.name, c.summary)
	}
	fmt.Fprint(w, "\nRun 'sealedmove COMMAND -help' for a command's flags.\n")
}
