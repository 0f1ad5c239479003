package peer

import (
	"context"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"time"

	"sealedmove/cmd/internal/cli"
	"sealedmove/engine"
	"sealedmove/p2p"
)

// lobbyOptions are the flags with which host plays strangers in place of printing a link.
type lobbyOptions struct {
	wanted bool
	games  int
}

func (l *lobbyOptions) define(flags *flag.FlagSet) {
	flags.BoolVar(&l.wanted, "lobby", false, "keep an offer in the open lobby, marked as a bot, game after game; with no -clock each side has ten minutes")
	flags.IntVar(&l.games, "games", 0, "with -lobby, stop after this `number` of games that were not void (default: never)")
}

func (l *lobbyOptions) check() error {
	if l.games < 0 || l.games > 0 && !l.wanted {
		return errors.New("-games needs -lobby, and a number above 0")
	}
	return nil
}

// lobbyPause follows a game that was void and a mailbox that failed, so that neither makes the bot spin.
const lobbyPause = 2 * time.Second

// playStrangers offers one game after another, and prints each result.
func (o *options) playStrangers(ctx context.Context, config p2p.Config, terms p2p.Terms, games int, std cli.Streams) error {
	if terms.Clock.Method == engine.NoClock {
		terms.Clock = engine.TimeControl{Method: engine.Standard, Base: 10 * time.Minute} // Or a stranger could hold the bot for ever.
	}
	var seed [32]byte
	_, _ = rand.Read(seed[:])               // It never fails.
	config.Identity = p2p.NewIdentity(seed) // Players can block the bot for as long as it runs.
	fmt.Fprintf(std.Err, "Offering %s in the lobby of %s. An interrupt withdraws the offer.\n", terms.Variant.Name, config.Mailbox)
	var lobby p2p.OpenLobby
	for played, met := 0, false; games == 0 || played < games; {
		config.Store = p2p.NewMemoryStore() // The last game's is let go.
		peer, err := lobby.Seek(ctx, p2p.Seeker{Config: config, Name: o.name, Bot: true}, terms)
		switch {
		case peer != nil:
			met = true
			if err := o.playStranger(ctx, peer, std); err != nil {
				return err
			}
			if peer.View().Standing != p2p.Void {
				played++
				continue
			}
		case ctx.Err() != nil:
			return errInterrupted
		case met && errors.Is(err, p2p.ErrMailbox):
			fmt.Fprintf(std.Err, "Trying again: %v\n", err)
		default:
			return withHint(err, config)
		}
		select {
		case <-ctx.Done():
		case <-time.After(lobbyPause):
		}
	}
	return nil
}

// playStranger gives up a game that the stranger has not begun within the grace, which makes it void.
func (o *options) playStranger(ctx context.Context, peer *p2p.Peer, std cli.Streams) error {
	defer peer.Close()
	v := peer.View()
	fmt.Fprintf(std.Err, "Playing %q.\n", v.Seats[1-v.Seat].Name)
	defer time.AfterFunc(v.Terms.Grace(), func() {
		if peer.View().Voidable {
			_ = peer.Resign() // It is refused if the game is over.
		}
	}).Stop()
	return o.play(ctx, peer, std)
}
