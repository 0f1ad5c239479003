package peer

import (
	"context"
	"errors"
	"fmt"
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
// result. An interrupt resigns, so that the other players need not wait out a countdown.
//
// It may be called for one game after another, and keeps nothing running between them. The caller
// closes the peer. After an error this player should start no other game.
func (o *options) play(ctx context.Context, peer *p2p.Peer, std cli.Streams) error {
	err := peer.Autoplay(ctx, func(ctx context.Context, game *engine.Game, seat engine.Seat) (engine.Move, error) {
		options := bot.Options{Level: bot.Level(o.level), Time: peer.View().TimeToThink(), Seed: rand.Uint64(), Now: time.Now}
		return bot.Suggest(ctx, game, seat, options)
	})
	if errors.Is(err, context.Canceled) {
		if peer.Resign() == nil {
			awaitResignation(peer)
			return errors.New("interrupted, so the bot resigned")
		}
		leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastWords)
		defer cancel()
		_ = peer.Leave(leaving) // If the others cannot be told, the host can still remove this seat.
		return errors.New("interrupted")
	}
	if err != nil {
		return err
	}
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

func describe(v p2p.View) string {
	variant, outcome := v.Terms.Variant, v.Game.Outcome()
	result := "none"
	if outcome.Over() && v.Standing != p2p.Disputed {
		result = fmt.Sprintf("%s by %s", variant.Result(outcome), outcome.Reason)
	}
	summary := fmt.Sprintf("Result: %s (%s). The bot played %s.", result, v.Standing, variant.SeatName(v.Seat))
	return strings.Join(append([]string{summary}, v.Accounts...), "\n")
}
