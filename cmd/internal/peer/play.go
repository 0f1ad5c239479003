package peer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"sealedmove/cmd/internal/cli"
	"sealedmove/engine"
	"sealedmove/engine/bot"
	"sealedmove/p2p"
)

// lastWords is how long an interrupted bot may take to tell the others.
const lastWords = 5 * time.Second

// awaitResignation gives a seat whose move is sealed the time to play that round or to concede it.
func awaitResignation(peer *p2p.Peer) {
	limit := time.After(lastWords)
	for v := peer.View(); v.Resigning && !v.Seats[v.Seat].Leaving; v = peer.View() {
		select {
		case <-peer.Changes():
		case <-limit:
			return
		}
	}
}

// play fills the seat with the player that the flags chose until the game ends, and prints the
// result. An interrupt or a failed engine resigns, so that the other players need not wait out a countdown.
//
// It may be called for one game after another, and keeps nothing running between them. The caller
// closes the peer. After an error this player should start no other game.
func (o *options) play(ctx context.Context, peer *p2p.Peer, std cli.Streams) error {
	err := o.autoplay(ctx, peer, std.Err)
	if errors.Is(err, context.Canceled) {
		return giveUp(ctx, peer, errors.New("interrupted"))
	}
	if failure, failed := errors.AsType[engineFailure](err); failed {
		if err = giveUp(ctx, peer, failure); peer.View().Phase == p2p.Over {
			_ = peer.Autoplay(ctx, nil) // With no move left to choose, it only waits for the countersignatures.
			return errors.Join(err, o.report(peer, std))
		}
	}
	if err != nil {
		return err
	}
	return o.report(peer, std)
}

func (o *options) autoplay(ctx context.Context, peer *p2p.Peer, log io.Writer) error {
	if o.engine.Command != "" {
		return o.autoplayEngine(ctx, peer, log)
	}
	return peer.Autoplay(ctx, func(ctx context.Context, game *engine.Game, seat engine.Seat) (engine.Move, error) {
		options := bot.Options{Level: bot.Level(o.level), Time: peer.View().TimeToThink(), Seed: rand.Uint64(), Now: time.Now}
		return bot.Suggest(ctx, game, seat, options)
	})
}

// giveUp resigns, or leaves a game that has not begun, and returns the cause with what was done about it.
func giveUp(ctx context.Context, peer *p2p.Peer, cause error) error {
	if peer.Resign() == nil {
		awaitResignation(peer)
		return fmt.Errorf("%w, so the bot resigned", cause)
	}
	leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastWords)
	defer cancel()
	_ = peer.Leave(leaving) // If the others cannot be told, the host can still remove this seat.
	return cause
}

// report prints the result of a finished game, and writes its record.
func (o *options) report(peer *p2p.Peer, std cli.Streams) error {
	fmt.Fprintln(std.Out, describe(peer.View()))
	if o.record == "" {
		return nil
	}
	record, err := peer.Record()
	if err != nil {
		return err
	}
	o.recorded++
	return os.WriteFile(numbered(o.record, o.recorded), record, 0o644)
}

// numbered names the record of a run's nth game: game.json, game-2.json, and so on.
func numbered(file string, n int) string {
	if n == 1 {
		return file
	}
	extension := filepath.Ext(file)
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(file, extension), n, extension)
}

func resultOf(game *engine.Game, standing p2p.Standing) string {
	result, outcome := "none", game.Outcome()
	if outcome.Over() && standing != p2p.Disputed {
		result = fmt.Sprintf("%s by %s", game.Variant().Result(outcome), outcome.Reason)
	}
	return fmt.Sprintf("Result: %s (%s).", result, standing)
}

func describe(v p2p.View) string {
	summary := fmt.Sprintf("%s The bot played %s.", resultOf(v.Game, v.Standing), v.Terms.Variant.SeatName(v.Seat))
	return strings.Join(append([]string{summary}, v.Accounts...), "\n")
}
