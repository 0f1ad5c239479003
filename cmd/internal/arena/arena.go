// Package arena is the subcommand that plays seeded, colour-swapped matches between levels of the
// bot, its sparring partners and other people's engines. It touches its streams, and the engines' processes.
package arena

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"time"

	"sealedmove/cmd/internal/cli"
	"sealedmove/engine"
	"sealedmove/engine/bot"
)

// Run plays one match and prints its result.
func Run(ctx context.Context, args []string, std cli.Streams) (err error) {
	flags := flag.NewFlagSet("arena", flag.ContinueOnError)
	id := flags.String("variant", "sync", "the `game`")
	first := flags.String("a", "8", "the `player` that is measured: a level from 1 to 8, random, greedy, uct, reader, blind, uci or engine")
	second := flags.String("b", "greedy", "the `player` in all other seats")
	games := flags.Int("games", 20, "the `number` of games; a multiple of the seats gives every colour its turn")
	ms := flags.Int("ms", 100, "thinking time for a move, in `milliseconds` of CPU time")
	counted := flags.Bool("counted", false, "let the bot count its work as time, so that a seed gives the same match on every run")
	bySeat := flags.Bool("seats", false, "also print each seat's wins, whoever sat there, and the draws")
	seed := flags.Uint64("seed", 1, "the `seed` of the openings and of every draw from a mix")
	verbose := flags.Bool("v", false, "print each game's result and last position")
	with := programs{log: std.Err}
	with.engine.Define(flags, "is the player engine")
	flags.StringVar(&with.uci.path, "uci", "fairy-stockfish", "the `program` of the player uci: Stockfish for chess, or Fairy-Stockfish")
	flags.StringVar(&with.uci.variants, "uci-variants", "", "a Fairy-Stockfish `file` that defines the game under its id")
	flags.IntVar(&with.uci.depth, "uci-depth", 6, "the `depth` to which it searches")
	flags.BoolVar(&with.uci.timed, "uci-timed", false, "let it search for -ms, and not to a depth")
	if _, err := cli.Parse(flags, args, std); err != nil {
		return err
	}
	m := match{seed: *seed}
	if m.variant, err = engine.VariantByID(*id); err != nil {
		return fmt.Errorf("%w: %w", cli.ErrUsage, err)
	}
	if *games < 1 || *ms < 1 || int64(*ms) > bot.MaxTime.Milliseconds() || with.uci.depth < 1 {
		return fmt.Errorf("%w: -games and -uci-depth must be at least 1, and -ms from 1 to %d", cli.ErrUsage, bot.MaxTime.Milliseconds())
	}
	if with.engine.Command != "" && *first != "engine" && *second != "engine" {
		return fmt.Errorf("%w: -engine needs -a engine or -b engine", cli.ErrUsage)
	}
	thinking := bot.Options{Time: time.Duration(*ms) * time.Millisecond, Now: cpuClock}
	if *counted {
		thinking.Now = nil
	}
	for i, name := range []string{*first, *second} {
		if m.players[i], err = newPlayer(ctx, name, m.variant, thinking, with); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, m.players[i].close()) }()
	}
	var total tally
	seats := balance{variant: m.variant}
	for number := range *games {
		game, seat, err := m.play(ctx, number)
		if ctx.Err() != nil {
			return fmt.Errorf("interrupted in game %d", number+1)
		}
		if err != nil {
			return fmt.Errorf("game %d: %w", number+1, err)
		}
		total.add(game.Outcome(), seat)
		seats.add(game.Outcome())
		if *verbose {
			fmt.Fprintf(std.Out, "game %d: a is %s: %s by %s after %d: %s\n", number+1, m.variant.SeatName(seat),
				m.variant.Result(game.Outcome()), game.Outcome().Reason, len(game.Steps()), game.Position())
		}
	}
	_, err = fmt.Fprintf(std.Out, "%s: %s against %s, %d ms: %s\n", m.variant.ID, m.players[0].name, m.players[1].name, *ms, total)
	if err == nil && *bySeat {
		_, err = fmt.Fprintf(std.Out, "%s: wins by seat: %s\n", m.variant.ID, seats)
	}
	return err
}
