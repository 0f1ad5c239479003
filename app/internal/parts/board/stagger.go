package board

import (
	"time"

	"sealedmove/engine"
)

// staggerTime lies between the starts of two moves that are shown one after the other.
const staggerTime = 400 * time.Millisecond

// timetable says when each seat's move sets out. In the zero timetable all do at once.
type timetable [engine.MaxSeats]time.Duration

// of returns the start of the move that brings an event about.
func (t timetable) of(event engine.Event) time.Duration {
	if event.Aim == engine.NoSquare { // The piece stood, and another came to it.
		return t[event.Other.Seat()]
	}
	return t[event.Piece.Seat()]
}

// stagger lets the seats set out in their order, but together if their moves touch each other. Where
// movers travel step by step all set out at once, since it is their timing that lets them pass.
func stagger(events []engine.Event) (t timetable) {
	var moving engine.SeatSet
	group := [engine.MaxSeats]engine.Seat{0, 1, 2, 3} // the first seat of each one's group
	for _, a := range events {
		if a.Steps > 0 {
			return timetable{}
		}
		if a.Aim == engine.NoSquare {
			continue
		}
		moving = moving.With(a.Piece.Seat())
		for _, b := range events {
			if b.Aim == engine.NoSquare || a.OtherFrom != b.From && a.To != b.From && a.To != b.To {
				continue
			}
			one, other := group[a.Piece.Seat()], group[b.Piece.Seat()]
			for seat := range group {
				if group[seat] == max(one, other) {
					group[seat] = min(one, other)
				}
			}
		}
	}
	var next time.Duration
	for seat := range moving.All() {
		if t[seat] = t[group[seat]]; group[seat] == seat {
			t[seat], next = next, next+staggerTime
		}
	}
	return t
}
