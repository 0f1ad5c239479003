package engine

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// ClockMethod says when a seat's clock runs. It always stops when the seat locks in.
type ClockMethod uint8

// The clock methods.
const (
	NoClock   ClockMethod = iota
	Standard              // runs from the start of the round
	Regular               // runs from the moment that the first other seat locks in
	Delay                 // runs once Bonus has passed since the start of the round
	Increment             // runs from the start of the round; locking in adds Bonus
)

var clockNames = [...]string{"none", "standard", "regular", "delay", "increment"}

// String returns the method's name, such as "delay".
func (m ClockMethod) String() string {
	if int(m) >= len(clockNames) {
		return "unknown"
	}
	return clockNames[m]
}

// TimeControl is the clock of a game. The zero value is no clock. It holds no running time: callers
// measure that, and ask it only for the rules.
type TimeControl struct {
	Method ClockMethod
	Base   time.Duration // each seat's time at the start
	Bonus  time.Duration // the delay or the increment
}

const (
	maxBase  = 24 * time.Hour
	maxBonus = time.Hour
)

func (t TimeControl) hasBonus() bool { return t.Method == Delay || t.Method == Increment }

// Validate says what is wrong with the time control, if anything.
func (t TimeControl) Validate() error {
	switch {
	case t.Method > Increment:
		return Refusal{Fault: UnknownClock}
	case t.Method == NoClock && t != TimeControl{}:
		return Refusal{Fault: TimeWithoutClock}
	case t.Method != NoClock && (t.Base < time.Second || t.Base > maxBase):
		return Refusal{Fault: TimeOutOfRange}
	case t.Bonus != 0 && !t.hasBonus():
		return Refusal{Fault: BonusWithoutUse, details: [2]string{t.Method.String()}}
	case t.Bonus < 0 || t.Bonus > maxBonus:
		return Refusal{Fault: BonusOutOfRange, details: [2]string{t.Method.String()}}
	case t.Base%time.Millisecond != 0 || t.Bonus%time.Millisecond != 0:
		return Refusal{Fault: BelowMilliseconds}
	}
	return nil
}

// String returns the time control in seconds: "none", "standard 300", "increment 180+2".
func (t TimeControl) String() string {
	seconds := func(d time.Duration) string { return strconv.FormatFloat(float64(d.Milliseconds())/1000, 'f', -1, 64) }
	switch {
	case t.Method == NoClock:
		return t.Method.String()
	case t.hasBonus():
		return t.Method.String() + " " + seconds(t.Base) + "+" + seconds(t.Bonus)
	}
	return t.Method.String() + " " + seconds(t.Base)
}

// ParseTimeControl reads and validates the text that String writes. A colon may stand for the
// space. Without a method, as in PGN, "300" is standard and "180+2" increment.
func ParseTimeControl(text string) (TimeControl, error) {
	if text == NoClock.String() || text == "-" {
		return TimeControl{}, nil
	}
	name, times, named := strings.Cut(strings.Replace(text, ":", " ", 1), " ")
	if !named {
		name, times = Standard.String(), text
	}
	base, bonus, hasBonus := strings.Cut(times, "+")
	if !hasBonus {
		bonus = "0"
	} else if !named {
		name = Increment.String()
	}
	method := slices.Index(clockNames[:], name)
	t := TimeControl{Method: ClockMethod(method), Base: parseSeconds(base), Bonus: parseSeconds(bonus)}
	if method < 0 || t.Base < 0 || t.Bonus < 0 {
		return TimeControl{}, Refusal{Fault: BadClockText, input: text}
	}
	if err := t.Validate(); err != nil {
		return TimeControl{}, err
	}
	return t, nil
}

// parseSeconds returns a negative duration for anything but a plain number.
func parseSeconds(text string) time.Duration {
	d, err := time.ParseDuration(text + "s")
	if err != nil || strings.Trim(text, "0123456789.") != "" {
		return -1
	}
	return d
}

// For returns the time control as it applies to a game: in turn-based games regular equals standard.
func (t TimeControl) For(v *Variant) TimeControl {
	if t.Method == Regular && !v.Simultaneous() {
		t.Method = Standard
	}
	return t
}

// StartsAt returns how long after the start of a round a seat's clock starts, and false while that
// is not yet known or there is no clock. firstOtherLock counts only if otherLocked.
func (t TimeControl) StartsAt(firstOtherLock time.Duration, otherLocked bool) (offset time.Duration, runs bool) {
	switch {
	case t.Method == NoClock, t.Method == Regular && !otherLocked:
		return 0, false
	case t.Method == Regular:
		return firstOtherLock, true
	case t.Method == Delay:
		return t.Bonus, true
	}
	return 0, true
}

// AfterLock returns a seat's time after it locks in, given its time at the start of the round and
// for how long its clock ran; a negative time counts as none. A clock that ran out stays at zero.
func (t TimeControl) AfterLock(left, ran time.Duration) time.Duration {
	if t.Method == NoClock {
		return left
	}
	left = max(0, left-max(0, ran))
	if t.Method == Increment && left > 0 {
		left += t.Bonus
	}
	return left
}
