package peer

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"time"

	"sealedmove/cmd/internal/outside"
	"sealedmove/engine"
	"sealedmove/engine/bot"
	"sealedmove/p2p"
)

// errMovedOn withdraws a question because the game no longer waits for its answer.
var errMovedOn = errors.New("the game has moved on")

// engineFailure is why an outside engine cannot play on.
type engineFailure struct{ error }

// outsideSeat is an outside engine at one game. The peer keeps the clock and signs; the engine only
// proposes moves, so nothing that it does can put a false move or time under the seat's signature.
type outsideSeat struct {
	peer    *p2p.Peer
	program *outside.Engine
	// level is zero unless the user asked for one.
	level bot.Level
	log   io.Writer
}

// checkEngine completes the options of an outside engine. It is told a level only if -bot gave one.
func (o *options) checkEngine() error {
	o.name = cmp.Or(o.name, "Engine")
	o.flags.Visit(func(given *flag.Flag) {
		if given.Name == "bot" {
			o.engineLevel = bot.Level(o.level)
		}
	})
	return o.engine.Check()
}

// autoplayEngine is Autoplay with a run of the -engine program that lasts for this game.
func (o *options) autoplayEngine(ctx context.Context, peer *p2p.Peer, log io.Writer) error {
	program, err := outside.Start(o.engine, log)
	if err != nil {
		return engineFailure{err}
	}
	defer program.Close()
	s := outsideSeat{peer, program, o.engineLevel, log}
	if err := s.awaitStart(ctx); err != nil {
		return err
	}
	for {
		if err := peer.Autoplay(ctx, s.choose); !errors.Is(err, errMovedOn) {
			return err
		}
	}
}

// awaitStart watches the program until the game begins, so that nobody sits down with one that has crashed.
func (s outsideSeat) awaitStart(ctx context.Context) error {
	for s.peer.View().Phase < p2p.Playing {
		if err := s.program.Err(); err != nil {
			return engineFailure{err}
		}
		select {
		case _, running := <-s.peer.Changes():
			if !running {
				return nil // Autoplay says why.
			}
		case <-time.After(100 * time.Millisecond):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (s outsideSeat) choose(ctx context.Context, game *engine.Game, seat engine.Seat) (engine.Move, error) {
	v, now := s.peer.View(), time.Now()
	question := outside.Question{Game: game, Seat: seat, Think: v.TimeToThink(), Level: s.level, Clock: v.Terms.Clock}
	for _, player := range v.Seats {
		question.Left = append(question.Left, player.Clock(now))
	}

	asking, withdraw := context.WithCancelCause(ctx)
	watched := make(chan p2p.SeatView)
	go func() {
		last := s.whileAwaited(asking, v, game)
		withdraw(errMovedOn)
		watched <- last
	}()
	move, err := s.program.Move(asking, question)
	withdraw(nil)
	if last := <-watched; !last.RunsFrom.IsZero() && last.Clock(time.Now()) == 0 {
		fmt.Fprintf(s.log, "The engine did not answer in round %d before its clock ran out.\n", len(game.Steps())+1)
	}

	switch {
	case ctx.Err() != nil:
		return engine.NoMove, ctx.Err()
	case !awaitsMove(s.peer.View(), game) || errors.Is(err, errMovedOn):
		return engine.NoMove, errMovedOn
	case err != nil:
		return engine.NoMove, engineFailure{fmt.Errorf("round %d: %w", len(game.Steps())+1, err)}
	}
	return move, nil
}

// whileAwaited returns when the game no longer waits for this seat's move or ctx ends, with the seat
// as it last stood before that. It may read Changes, because Autoplay does not while it waits for a move.
func (s outsideSeat) whileAwaited(ctx context.Context, v p2p.View, game *engine.Game) (last p2p.SeatView) {
	for ; awaitsMove(v, game); v = s.peer.View() {
		last = v.Seats[v.Seat]
		select {
		case _, running := <-s.peer.Changes():
			if !running {
				<-ctx.Done() // A peer that was closed keeps its last view.
				return last
			}
		case <-ctx.Done():
			return last
		}
	}
	return last
}

// awaitsMove reports whether the seat is still to move in the game as the engine was told it.
func awaitsMove(v p2p.View, game *engine.Game) bool {
	return v.Phase == p2p.Playing && !v.Seats[v.Seat].Leaving &&
		len(v.Game.Steps()) == len(game.Steps()) && v.Game.Position() == game.Position()
}
