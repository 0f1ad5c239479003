package p2p

import (
	"context"
	"fmt"
	"time"

	"sealedmove/engine"
)

// settling is how long Autoplay waits for the countersignatures of a finished game.
const settling = 3 * time.Second

// Autoplay plays this seat with the moves that choose returns, and claims against absent seats,
// until the game is over. choose sees resolved rounds only. Autoplay is the reader of Changes while it runs.
func (p *Peer) Autoplay(ctx context.Context, choose func(context.Context, *engine.Game, engine.Seat) (engine.Move, error)) error {
	return p.Accompany(ctx, choose, func() engine.SeatSet { return ^engine.SeatSet(0) })
}

// Accompany is Autoplay for a table with people at it, who decide how long to wait for an absent seat.
// It votes with them, and claims by itself only when all the others still playing are computers.
func (p *Peer) Accompany(ctx context.Context, choose func(context.Context, *engine.Game, engine.Seat) (engine.Move, error), computers func() engine.SeatSet) error {
	var over time.Time
	for {
		switch v := p.View(); {
		case v.Phase == Over && over.IsZero():
			over = time.Now()
			continue
		case v.Phase == Over && (v.Standing != Proved || time.Since(over) > settling):
			return nil
		case v.Phase != Playing:
		case v.Game.Movers().Has(v.Seat) && !v.Seats[v.Seat].Sealed && !v.Seats[v.Seat].Leaving:
			if err := p.playRound(ctx, v, choose); err != nil {
				return err
			}
		case v.Claim.Seats != 0 && !v.Claim.Pending && time.Now().After(v.Claim.At) && computers().Contains(v.othersAtTable()):
			_ = p.Claim() // It is refused if the seat came back just now.
		}
		select {
		case _, running := <-p.changes:
			if !running {
				return p.do(nil) // A stopped peer refuses every command with the reason.
			}
		case <-time.After(time.Second):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// othersAtTable are the other seats that could claim: those that play on, are not accused, and can be reached.
func (v View) othersAtTable() (seats engine.SeatSet) {
	for seat := range (v.Game.Position().Alive() &^ v.Claim.Seats).Without(v.Seat).All() {
		if player := v.Seats[seat]; !player.Leaving && player.Link != Reconnecting {
			seats = seats.With(seat)
		}
	}
	return seats
}

func (p *Peer) playRound(ctx context.Context, v View, choose func(context.Context, *engine.Game, engine.Seat) (engine.Move, error)) error {
	move, err := choose(ctx, v.Game, v.Seat)
	if err == nil {
		err = v.Game.Position().Check(v.Seat, move)
	}
	if err != nil {
		return fmt.Errorf("no move was chosen: %w", err)
	}
	// A legal move is refused only if the game has moved on or the store failed. The next view shows what to do.
	_ = p.Lock(v.Round, move)
	return nil
}

// TimeToThink is how long a program at this seat can spend on its move and still have time for
// forty more: a second at most.
func (v View) TimeToThink() time.Duration {
	const longest, movesToSpare = time.Second, 40
	if v.Terms.Clock.Method == engine.NoClock || len(v.Seats) == 0 {
		return longest
	}
	return min(longest, v.Seats[v.Seat].Clock(time.Now())/movesToSpare+v.Terms.Clock.Bonus/2+time.Millisecond)
}
