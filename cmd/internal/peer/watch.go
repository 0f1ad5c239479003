package peer

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"sealedmove/cmd/internal/cli"
	"sealedmove/cmd/internal/referee"
	"sealedmove/engine"
	"sealedmove/p2p"
)

// Watch follows the game of a watch link from its first round to its end, and prints a referee's reply after each round.
func Watch(ctx context.Context, args []string, std cli.Streams) error {
	flags := flag.NewFlagSet("watch", flag.ContinueOnError)
	mailboxText := flags.String("mailbox", "", mailboxUsage)
	operands, err := cli.Parse(flags, args, std, "LINK")
	if err != nil {
		return err
	}
	key, err := p2p.ParseWatchKey(operands[0])
	if err != nil {
		return err
	}
	site, _ := webAddress(operands[0]) // A bare key is enough with -mailbox.
	var config p2p.Config
	if config.Mailbox, err = mailboxOf(site, *mailboxText, "watch"); err != nil {
		return err
	}
	watcher, err := p2p.Watch(ctx, config, key)
	if err != nil {
		return err
	}
	defer watcher.Close()
	rounds := roundPrinter{out: json.NewEncoder(std.Out)}
	for before := (p2p.WatchView{}); before.Phase != p2p.Over; {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-watcher.Changes():
		}
		view := watcher.View()
		if view.Err != nil && !view.Read && !errors.Is(view.Err, p2p.ErrRefused) || errors.Is(view.Err, p2p.ErrVersion) {
			return withHint(view.Err, config)
		}
		if err := rounds.print(view.Game); err != nil {
			return fmt.Errorf("writing a reply: %w", err)
		}
		comment(std.Err, before, view)
		before = view
	}
	return nil
}

// roundPrinter prints each round of a game once.
type roundPrinter struct {
	out *json.Encoder
	// printed are the positions after the rounds so far, and outcome is that of the last reply.
	printed []engine.Position
	outcome engine.Outcome
}

// print goes on from the first round that differs, since a vote can overtake a round. An agreed
// draw is no round, and gets a reply of its own.
func (p *roundPrinter) print(game *engine.Game) error {
	if game == nil {
		return nil
	}
	steps, same := game.Steps(), 0
	for same < min(len(steps), len(p.printed)) && steps[same].After == p.printed[same] {
		same++
	}
	for p.printed = p.printed[:same]; len(p.printed) < len(steps); {
		p.printed = append(p.printed, steps[len(p.printed)].After)
		if err := p.reply(game.Upto(len(p.printed))); err != nil {
			return err
		}
	}
	if game.Outcome() != p.outcome {
		return p.reply(game)
	}
	return nil
}

func (p *roundPrinter) reply(game *engine.Game) error {
	p.outcome = game.Outcome()
	return p.out.Encode(referee.ReplyFor(game))
}

// comment tells a person what has changed besides the rounds.
func comment(log io.Writer, before, view p2p.WatchView) {
	switch {
	case view.Err != nil && before.Err == nil:
		fmt.Fprintf(log, "Trying again: %v.\n", view.Err)
	case view.Game == nil && view.Read && !before.Read:
		fmt.Fprintln(log, "Waiting for the game. It has not begun, or the link has expired.")
	}
	if view.Game != nil && before.Game == nil {
		var players []string
		for seat, player := range view.Seats {
			players = append(players, fmt.Sprintf("%s %q", view.Terms.Variant.SeatName(engine.Seat(seat)), player.Name))
		}
		fmt.Fprintf(log, "Watching %s: %s.\n", view.Terms.Variant.Name, strings.Join(players, ", "))
	}
	if view.Phase == p2p.Over {
		fmt.Fprintln(log, strings.Join(append([]string{resultOf(view.Game, view.Standing)}, view.Accounts...), "\n"))
	}
}
