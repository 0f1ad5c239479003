package table

import (
	"context"
	"time"

	"sealedmove/engine"
)

const (
	// longestThought is the time that the strongest level is made for.
	longestThought = time.Second
	// movesToSpare is how many more moves the bot expects its time to last for.
	movesToSpare = 40
	// replyPause lets the player see one move land before the answer comes.
	replyPause = 400 * time.Millisecond
	// watchPause paces the rounds when only bots are left.
	watchPause = 1500 * time.Millisecond
)

// askBots sets the bot thinking for each of its seats that has yet to move.
func (l *Local) askBots() {
	for seat := range (l.awaited() &^ l.lineup.Humans() &^ l.round.asked).All() {
		if !l.open || l.round.botFailure != nil {
			return
		}
		limit, pause := longestThought, time.Duration(0)
		switch {
		case l.lineup.Humans()&l.game.Position().Alive() == 0:
			pause = watchPause
		case !l.game.Position().Variant().Simultaneous():
			pause = replyPause
		}
		if l.lineup.Control.Method != engine.NoClock {
			limit = min(limit, l.round.clocks[seat].Left/movesToSpare+l.lineup.Control.Bonus/2+time.Millisecond)
			pause = min(pause, limit)
		}
		l.think(seat, l.lineup.Levels[seat], limit, pause, func(move engine.Move) error { return l.seal(seat, move) })
	}
}

func (l *Local) hint() error {
	seat := l.me
	l.think(seat, MaxLevel, longestThought, 0, func(move engine.Move) error {
		l.round.hint = move
		return nil
	})
	return nil
}

// think asks the bot for a move, and uses it no sooner than after the pause,
// unless the seat has acted or the round has gone meanwhile.
func (l *Local) think(seat engine.Seat, level Level, limit, pause time.Duration, use func(engine.Move) error) {
	if l.round.thinking == nil {
		l.round.thinking, l.round.cancel = context.WithCancel(context.Background())
	}
	l.round.asked = l.round.asked.With(seat)
	ctx, game := l.round.thinking, l.game
	paused := make(chan struct{})
	if pause > 0 {
		l.world.After(pause, func() { close(paused) })
	} else {
		close(paused)
	}
	go func() {
		move, err := l.world.Suggest(ctx, game, seat, level, limit)
		select {
		case <-paused:
		case <-ctx.Done():
			return
		}
		_ = l.change(func() error {
			if ctx.Err() != nil || !l.awaited().Has(seat) {
				return nil
			}
			l.round.asked = l.round.asked.Without(seat)
			if err == nil {
				err = use(move)
			}
			if err != nil {
				l.round.botFailure = err
				// The bot does not lose on time for a fault of the page.
				if l.lineup.Levels[seat] != Human {
					l.round.clocks[seat] = Clock{Left: l.round.clocks[seat].At(l.world.Now())}
				}
			}
			return nil
		})
	}()
}

func (l *Local) stopThinking() {
	if l.round.cancel != nil {
		l.round.cancel()
	}
	l.round.asked, l.round.thinking, l.round.cancel = 0, nil, nil
}
