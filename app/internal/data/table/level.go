package table

import (
	"strconv"
	"time"

	"sealedmove/engine"
	"sealedmove/engine/botmsg"
)

// Level is the strength of the bot in a seat, from 1 to MaxLevel.
type Level int

// Human is the Level of a seat that a person fills.
const (
	Human        Level = 0
	DefaultLevel Level = 3
	MaxLevel           = Level(botmsg.MaxLevel)
)

// Name returns what the bot is called at this level, or "" for a person.
func (level Level) Name() string {
	if level == Human {
		return ""
	}
	return "Computer " + strconv.Itoa(int(level))
}

// LongestThought is the time that the strongest level is made for.
const LongestThought = time.Second

// ThinkingTime is how long a bot may think with so much time left. All the bots of a table queue
// for one worker while their clocks run, so they share it.
func ThinkingTime(control engine.TimeControl, left time.Duration, bots int) time.Duration {
	const movesToSpare = 40
	if control.Method == engine.NoClock {
		return LongestThought
	}
	return min(LongestThought, (left/movesToSpare+control.Bonus/2)/time.Duration(max(bots, 1))+time.Millisecond)
}
