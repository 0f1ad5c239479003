package store

import (
	"context"
	"maps"
	"sync"
	"time"
)

const (
	// maxDebts bounds the table of budgets in use, however many addresses a flood comes from.
	maxDebts = 1 << 18
	// debtSweep is how often budgets that have refilled are forgotten.
	debtSweep = 10 * time.Second
)

// budgets are the token buckets of a single process. The zero value is ready for use.
type budgets struct {
	mu sync.Mutex
	// fullAt is when each budget in use will have refilled.
	fullAt  map[debtKey]time.Time
	sweptAt time.Time
}

type debtKey struct{ budget, client string }

// Spend implements Store.
func (b *budgets) Spend(_ context.Context, client string, budget Budget, units int) (time.Duration, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	if b.fullAt == nil {
		b.fullAt = map[debtKey]time.Time{}
	}
	if now.Sub(b.sweptAt) >= debtSweep {
		maps.DeleteFunc(b.fullAt, func(_ debtKey, full time.Time) bool { return !full.After(now) })
		b.sweptAt = now
	}
	key := debtKey{budget.Name, client}
	full, known := b.fullAt[key]
	if !known && len(b.fullAt) >= maxDebts {
		return debtSweep, nil
	}
	debt := max(full.Sub(now), 0) + time.Duration(units)*budget.Refill
	if excess := debt - time.Duration(budget.Burst)*budget.Refill; excess > 0 {
		return excess, nil
	}
	b.fullAt[key] = now.Add(debt)
	return 0, nil
}
