package iceserver

import (
	"hash/maphash"
	"time"

	"golang.org/x/time/rate"
)

// buckets limit a rate for each key. Keys share a fixed number of them, by a hash that outsiders
// cannot foresee, so that forged senders cost no memory.
type buckets[Key comparable] struct {
	seed     maphash.Seed
	limiters [4096]*rate.Limiter
}

func newBuckets[Key comparable](perSecond rate.Limit, burst int) *buckets[Key] {
	b := &buckets[Key]{seed: maphash.MakeSeed()}
	for i := range b.limiters {
		b.limiters[i] = rate.NewLimiter(perSecond, burst)
	}
	return b
}

func (b *buckets[Key]) take(key Key, amount int) bool {
	return b.limiters[maphash.Comparable(b.seed, key)%uint64(len(b.limiters))].AllowN(time.Now(), amount)
}
