package local

import (
	"time"

	"sealedmove/app/internal/data/table"
	"sealedmove/engine"
)

// control is the clock as this table runs it. People who share a device choose
// one after another, so under the regular clock the first would never be timed.
func (l *Table) control() engine.TimeControl {
	control := l.lineup.Control.For(l.game.Position().Variant())
	if control.Method == engine.Regular && l.secret() {
		control.Method = engine.Standard
	}
	return control
}

// startClocks starts the clock of each seat that is due to think, and sets the
// alarm for the first flag. It is called at the instant of every change.
func (l *Table) startClocks() {
	l.stopTimers()
	control, now := l.control(), l.world.now()
	if control.Method == engine.NoClock {
		return
	}
	someLocked := l.round.moves != engine.Round{}
	for seat := range l.awaited().All() {
		clock := &l.round.clocks[seat]
		stalled := l.round.botFailure != nil && l.lineup.Levels[seat] != table.Human
		if !l.choosing(seat) || !clock.Since.IsZero() || stalled {
			continue
		}
		// For this seat the round begins now: it has just been handed the device,
		// or the lock that it waited for has just come.
		if offset, runs := control.StartsAt(0, someLocked); runs {
			clock.Since = now.Add(max(offset-l.round.waited[seat], 0))
		}
	}
	if falls, seats := l.nextFlag(); seats != 0 {
		l.alarm, l.beat = l.world.after(falls.Sub(now), l.Flush), l.world.after(time.Second, l.everySecond)
	}
}

func (l *Table) stopTimers() {
	if l.alarm != nil {
		l.alarm()
		l.beat()
		l.alarm, l.beat = nil, nil
	}
}

// everySecond notes the running clocks, so that a crash or another tab finds them nearly right. It
// also sets the dials and the alarm right after a sleep, in which both stood still.
func (l *Table) everySecond() {
	l.mu.Lock()
	if l.alarm == nil {
		l.mu.Unlock()
		return
	}
	l.noteClocks()
	slept := l.world.slept()
	l.beat()
	l.beat = l.world.after(time.Second, l.everySecond)
	l.mu.Unlock()
	if slept {
		l.Flush()
	}
}

// waited returns how much of its delay each seat has used in this round.
func (l *Table) waited() timeBank {
	waited, now := l.round.waited, l.world.now()
	for seat, clock := range l.round.clocks {
		if l.lineup.Control.Method == engine.Delay && !clock.Since.IsZero() {
			waited[seat] = l.lineup.Control.Bonus - max(clock.Since.Sub(now), 0)
		}
	}
	return waited
}

func (l *Table) stopClock(seat engine.Seat) {
	control, clock := l.control(), l.round.clocks[seat]
	if control.Method != engine.NoClock {
		l.round.clocks[seat] = table.Clock{Left: control.AfterLock(clock.Left, clock.Left-clock.At(l.world.now()))}
	}
}

// nextFlag returns when the first running clocks run out, and whose they are.
func (l *Table) nextFlag() (falls time.Time, seats engine.SeatSet) {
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
func (l *Table) dropFlags() {
	for {
		falls, seats := l.nextFlag()
		if seats == 0 || l.world.now().Before(falls) {
			return
		}
		for seat := range seats.All() {
			l.leave(seat, engine.Timeout)
		}
		l.resolve()
	}
}

func (l *Table) bank() (bank timeBank) {
	now := l.world.now()
	for seat, clock := range l.round.clocks {
		bank[seat] = clock.At(now)
	}
	return bank
}
