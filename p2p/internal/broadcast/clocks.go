package broadcast

import (
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/wire"
)

// Clock is a seat's time: Left until RunsFrom, which may lie ahead, and is zero while the clock stands.
type Clock struct {
	Left     time.Duration
	RunsFrom time.Time
}

// Clocks are those of a round, as one seat's device sees them.
type Clocks struct {
	Round wire.Round
	Seats []Clock
	// Started are the seats whose clocks were losing time when they were looked at.
	Started engine.SeatSet
}

// Add appends the next seat's clock, as it is at now.
func (c *Clocks) Add(clock Clock, now time.Time) {
	if !clock.RunsFrom.IsZero() && !clock.RunsFrom.After(now) {
		c.Started = c.Started.With(engine.Seat(len(c.Seats)))
	}
	c.Seats = append(c.Seats, clock)
}

// Outdate reports whether the clocks tell more than those known: a later round, or a clock that has started. The record says when one stops.
func (c Clocks) Outdate(known Clocks) bool {
	return c.Seats != nil && (c.Round > known.Round || c.Round == known.Round && !known.Started.Contains(c.Started))
}

// Sign returns the clocks as they stand at now. The record has each seat's time at the start of a round, but not when that was.
func (c Clocks) Sign(signer wire.Signer, now time.Time) wire.Message {
	w := wire.Writer(nil).U64(uint64(now.UnixMilli()))
	for _, clock := range c.Seats {
		var wait time.Duration
		if !clock.RunsFrom.IsZero() {
			wait = clock.RunsFrom.Sub(now)
		}
		w = w.Millis(clock.Left + min(wait, 0)).Bool(!clock.RunsFrom.IsZero()).Millis(wait)
	}
	return signer.Sign(wire.Clocks, c.Round, w)
}

// parseClocks returns the clocks and the moment of their signing, both by the sender's wall clock.
func parseClocks(m wire.Message, seats int) (Clocks, time.Time, error) {
	const latest = 1 << 43 // In the year 2248, which a Duration can still reach.
	r := wire.NewReader(m.Body)
	millis := r.U64()
	r.Require(millis < latest)
	sent, clocks := time.UnixMilli(int64(millis%latest)), Clocks{Round: m.Round}
	for range seats {
		clock, runs, wait := Clock{Left: r.Millis()}, r.Bool(), r.Millis()
		if runs {
			clock.RunsFrom = sent.Add(wait)
		}
		clocks.Add(clock, sent)
	}
	return clocks, sent, r.Close()
}

// skew is how far a seat's wall clock is behind the watcher's. It is taken as zero until there is evidence.
type skew struct {
	behind   time.Duration
	measured bool
}

// note takes the apparent age of a message. That is the skew plus the true age, which is near zero for one that came while
// the watcher waited. A message from the future shows a skew however old it is.
func (s *skew) note(age time.Duration, awaited bool) {
	if age < s.behind || awaited && !s.measured {
		s.behind, s.measured = age, true
	}
}

// hearClocks takes a seat's clocks, unless they add nothing.
func (r *Receiver) hearClocks(m wire.Message, now time.Time) {
	clocks, sent, err := parseClocks(m, len(r.Record.Setup.Seats))
	if err != nil || !clocks.Outdate(r.clocks) || !r.Record.Setup.Authentic(r.scheme, m) {
		return
	}
	skew := &r.skews[m.Seat]
	skew.note(now.Sub(sent), r.caughtUp)
	for i, clock := range clocks.Seats {
		if !clock.RunsFrom.IsZero() {
			clocks.Seats[i].RunsFrom = now.Add(clock.RunsFrom.Add(skew.behind).Sub(now))
		}
	}
	r.clocks = clocks
}

// Clock returns a seat's clock. What the record says of it counts before what any seat's device has seen.
func (r *Receiver) Clock(seat engine.Seat) Clock {
	tip, setup := r.Record.Tip(), r.Record.Setup
	clock, action := Clock{Left: tip.Left[seat]}, tip.Action(seat)
	switch {
	case action != nil && action.Kind == wire.Flag:
		return Clock{}
	case action != nil && action.Kind == wire.Commit:
		return Clock{Left: setup.Clock().AfterLock(clock.Left, setup.Ran(action))}
	case r.clocks.Round != tip.Round:
		return clock
	}
	seen := r.clocks.Seats[seat]
	if clock.Left = min(clock.Left, seen.Left); !r.Record.Finished() && tip.Movers.Has(seat) && action == nil {
		clock.RunsFrom = seen.RunsFrom
	}
	return clock
}
