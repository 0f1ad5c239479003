package journal

import (
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/wire"
)

// Visit is where a game over days stands with its box and its deadlines. The latest counts.
type Visit struct {
	// Cursor is how far the box has been read.
	Cursor string
	// Delivered means that the box has shown every message that the seat has signed so far.
	Delivered bool
	// Restating means that the box may lack what the seat owes it after a loss.
	Restating bool
	Calendar  match.Calendar
	// Ahead is how far each seat's wall clock is known to be ahead of this device's.
	Ahead [engine.MaxSeats]time.Duration
}

func (v *Visit) instants() []*match.Instant {
	c := &v.Calendar
	return []*match.Instant{&c.Looked, &c.OwnStart, &c.Sure, &c.Until, &c.TheirsUntil, &c.Extended[0], &c.Extended[1], &c.Extended[2], &c.Extended[3]}
}

func (v *Visit) append(w wire.Writer) wire.Writer {
	c := v.Calendar
	w = w.Text(v.Cursor).Bool(v.Delivered).Bool(v.Restating).Bool(c.Repaired).U8(uint8(c.Granted)).U8(uint8(c.Unheard)).U32(uint32(c.Reached))
	for _, at := range v.instants() {
		w = w.U64(uint64(*at))
	}
	for _, ahead := range v.Ahead {
		w = w.U64(uint64(ahead))
	}
	return w
}

func readVisit(r *wire.Reader) *Visit {
	v := &Visit{Cursor: r.Text(), Delivered: r.Bool(), Restating: r.Bool()}
	c := &v.Calendar
	c.Repaired, c.Granted, c.Unheard, c.Reached = r.Bool(), engine.SeatSet(r.U8()), engine.SeatSet(r.U8()), wire.Round(r.U32())
	for _, at := range v.instants() {
		*at = match.Instant(r.U64())
	}
	for seat := range v.Ahead {
		v.Ahead[seat] = time.Duration(r.U64())
	}
	return v
}
