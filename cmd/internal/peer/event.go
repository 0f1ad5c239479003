package peer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"sealedmove/cmd/internal/cli"
	"sealedmove/p2p"
)

// enter plays every round of the event of a link, and prints each result and the final rank. It withdraws if it stops early.
func (o *options) enter(ctx context.Context, link string, std cli.Streams) error {
	key, err := p2p.ParseEventKey(link)
	if err != nil {
		return err
	}
	site, _ := webAddress(link)
	config, err := o.config(site)
	if err != nil {
		return err
	}
	config.Connections = &p2p.Connections{}
	event, err := p2p.OpenEvent(config, key)
	if err != nil {
		return err
	}
	defer event.Close()
	if err := awaitPlan(ctx, event); err != nil {
		return withHint(err, config)
	}
	if err := event.Enter(o.name); err != nil {
		return err
	}
	plan := event.View().Plan
	fmt.Fprintf(std.Err, "Entering %q, an event of %s. The bot waits for each round.\n", plan.Name, plan.Terms.Variant.Name)
	if err := o.playRounds(ctx, config, event, std); err != nil {
		_ = event.Withdraw() // Otherwise the organiser finds that the bot does not come.
		return err
	}
	standings := event.View().Standings
	for _, line := range standings {
		if line.Mine {
			fmt.Fprintf(std.Out, "Rank: %d of %d. Points: %g.\n", line.Rank, len(standings), line.Points)
		}
	}
	return nil
}

var errInterrupted = errors.New("interrupted")

// awaitPlan leaves the event's other devices the time to fill a box that has lost its start.
func awaitPlan(ctx context.Context, event *p2p.Event) error {
	const patience = 15 * time.Second
	for limit := time.After(patience); ; {
		if v := event.View(); v.Plan.Terms.Variant != nil || v.Err != nil {
			return v.Err
		}
		select {
		case <-event.Changes():
		case <-limit:
			return errors.New("the event has expired, or was never made")
		case <-ctx.Done():
			return errInterrupted
		}
	}
}

func (o *options) playRounds(ctx context.Context, config p2p.Config, event *p2p.Event, std cli.Streams) error {
	var played p2p.ID
	for {
		v := event.View()
		switch board, plays := v.OwnBoard(); {
		case plays && board.Game != played && board.Basis == p2p.BoardInPlay:
			played = board.Game
			fmt.Fprintf(std.Err, "Round %d: %q against %q.\n", board.Round, board.Names[0], board.Names[1])
			if err := o.playBoard(ctx, config, event, board, std); err != nil {
				return err
			}
			continue
		case v.Over:
			return nil
		case v.Entry == p2p.Removed || v.Entry == p2p.Withdrawn:
			return errors.New("the organiser has taken the bot out of the event")
		case errors.Is(v.Err, p2p.ErrVersion):
			return v.Err
		}
		select {
		case <-event.Changes():
		case <-ctx.Done():
			return errInterrupted
		}
	}
}

var errRuled = errors.New("the organiser has ruled on the game")

// playBoard returns once the board has a score. Until then the game stays connected, since a claim may yet be denied.
func (o *options) playBoard(ctx context.Context, config p2p.Config, event *p2p.Event, board p2p.Board, std cli.Streams) error {
	peer, err := p2p.Resume(ctx, config, board.Game)
	if err != nil {
		return err
	}
	defer peer.Close()
	scored := func() bool { return event.View().Rounds[board.Round-1].Boards[board.Board-1].Score != p2p.NoScore }
	for peer.View().Phase == p2p.Starting && err == nil {
		select {
		case <-peer.Changes():
		case <-event.Changes():
		case <-ctx.Done():
			err = errInterrupted
		}
		if scored() {
			err = cmp.Or(err, errRuled)
		}
	}
	if err != nil {
		err = giveUp(ctx, peer, err)
	} else {
		err = o.play(ctx, peer, std)
	}
	if errors.Is(err, errRuled) || errors.Is(err, p2p.ErrCancelled) {
		fmt.Fprintln(std.Out, "Result: none. The game did not begin.")
		return nil
	}
	for event.Review(board.Game); err == nil && !scored(); {
		select {
		case _, running := <-peer.Changes():
			if event.Review(board.Game); !running {
				return nil
			}
		case <-event.Changes():
		case <-ctx.Done():
			err = errInterrupted
		}
	}
	return err
}
