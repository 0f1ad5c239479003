package table

import (
	"time"

	"sealedmove/engine"
)

// control is the clock as this table runs it. People who share a device choose
// one after another, so under the regular clock the first would never be timed.
func (l *Local) control() engine.TimeControl {
	control := l.lineup.Control.For(l.game.Position().Variant())
	if control.Method == engine.Regular && l.secret() {
		control.Method = engine.Standard
	}
	return control
}

// startClocks starts the clock of each seat that is due to think, and sets the
// alarm for the first flag. It is called at the instant of every change.
func (l *Local) startClocks() {
	if l.alarm != nil {
		l.alarm()
		l.alarm = nil
	}
	control, now := l.control(), l.world.Now()
	if control.Method == engine.NoClock {
		return
	}
	someLocked := l.round.moves != engine.Round{}
	for seat := range l.awaited().All() {
		clock := &l.round.clocks[seat]
		stalled := l.round.botFailure != nil && l.lineup.Levels[seat] != Human
		if !l.choosing(seat) || !clock.Since.IsZero() || stalled {
			continue
		}
		// For this seat the round begins now: it has just been handed the device,
		// or the lock that it waited for has just come.
		if offset, runs := control.StartsAt(0, someLocked); runs {
			clock.Since = now.Add(offset)
		}
	}
	if falls, seats := l.nextFlag(); seats != 0 {
		l.alarm = l.world.After(falls.Sub(now), l.Flush)
	}
}

func (l *Local) stopClock(seat engine.Seat) {
	control, clock := l.control(), l.round.clocks[seat]
	if control.Method != engine.NoClock {
		l.round.clocks[seat] = Clock{Left: control.AfterLock(clock.Left, clock.Left-clock.At(l.world.Now()))}
	}
}

// nextFlag returns when the first running clocks run out, and whose they are.
func (l *Local) nextFlag() (falls time.Time, seats engine.SeatSet) {
	for seat := range l.awaited().All() {
		clock := l.round.clocks[seat]
		if clock.Since.IsZero() {
			continue
		}
		switch end := clock.Since.Add(clock.Left); {
		case seats == 0 || end.Before(falls):
			falls, seats = end, engine.SeatsOf(seat)
		case end.Equal(falls):
			seats = seats.With(seat)
		}
	}
	return falls, seats
}

// dropFlags puts out the seats whose time has run out, in the order in which it did.
func (l *Local) dropFlags() {
	for {
		falls, seats := l.nextFlag()
		if seats == 0 || l.world.Now().Before(falls) {
			return
		}
		for seat := range seats.All() {
			l.leave(seat, engine.Timeout)
		}
		l.resolve()
	}
}

func (l *Local) bank() (bank timeBank) {
	now := l.world.Now()
	for seat, clock := range l.round.clocks {
		bank[seat] = clock.At(now)
	}
	return bank
}
