package mail

import (
	"errors"
	"math/rand/v2"
	"time"
)

type backoff struct{ delay time.Duration }

// next returns the pause after a request: none after a success, and after a failure from a quarter
// second up to four, or as long as the mailbox asks.
func (b *backoff) next(err error) time.Duration {
	const shortest, longest, longestAsked = 250 * time.Millisecond, 4 * time.Second, 30 * time.Second
	if err == nil {
		b.delay = 0
		return 0
	}
	b.delay = min(max(2*b.delay, shortest), longest)
	refused, _ := errors.AsType[refusal](err)
	return max(b.delay/2+rand.N(b.delay/2), min(refused.wait, longestAsked))
}
