package arena

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"time"

	"sealedmove/cmd/internal/cli"
	"sealedmove/cmd/internal/outside"
	"sealedmove/engine"
	"sealedmove/engine/bot"
)

type player struct {
	name  string
	move  func(ctx context.Context, game *engine.Game, seat engine.Seat, seed uint64) (engine.Move, error)
	close func() error
}

// programs are the players that run as other processes.
type programs struct {
	uci    uciOptions
	engine outside.Options
	log    io.Writer
}

// startEngine runs the -engine program for the whole match.
func startEngine(think time.Duration, with programs) (player, error) {
	program, err := outside.Start(with.engine, with.log)
	if err != nil {
		return player{}, err
	}
	move := func(ctx context.Context, game *engine.Game, seat engine.Seat, seed uint64) (engine.Move, error) {
		// A seed of 32 bits survives any JSON library, and zero would be left out.
		return program.Move(ctx, outside.Question{Game: game, Seat: seat, Think: think, Seed: max(uint32(seed), 1)})
	}
	return player{"engine", move, func() error { program.Close(); return nil }}, nil
}

// newPlayer takes the time and the clock from options.
func newPlayer(ctx context.Context, name string, variant *engine.Variant, options bot.Options, with programs) (player, error) {
	switch name {
	case "uci":
		return startUCI(ctx, variant, with.uci, options.Time)
	case "engine":
		return startEngine(options.Time, with)
	}
	style, spars := map[string]bot.Style{"random": bot.Random, "greedy": bot.Greedy, "uct": bot.UCT, "reader": bot.Reader, "blind": bot.Blind}[name]
	options.Style = style
	if !spars {
		level, err := strconv.Atoi(name)
		if options.Level = bot.Level(level); err != nil || options.Level < bot.MinLevel || options.Level > bot.MaxLevel {
			return player{}, fmt.Errorf("%w: unknown player %q; the players are 1 to 8, random, greedy, uct, reader, blind, uci and engine", cli.ErrUsage, name)
		}
		name = "level " + name
	}
	move := func(ctx context.Context, game *engine.Game, seat engine.Seat, seed uint64) (engine.Move, error) {
		options.Seed = seed
		return bot.Suggest(ctx, game, seat, options)
	}
	return player{name, move, func() error { return nil }}, nil
}
