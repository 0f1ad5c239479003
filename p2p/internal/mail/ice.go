package mail

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// iceCache keeps the mailbox's ICE servers for less time than their credentials last.
type iceCache struct {
	// tries counts the requests that have ended.
	tries   atomic.Uint64
	mu      sync.Mutex
	known   []ICEServer
	fetched time.Time
}

// ICEServers returns none if the mailbox does not answer soon: a link within one network needs none.
// Those who ask at the same time share one request, even if it fails.
func (h *Hub) ICEServers() []ICEServer {
	const keep, patience = 5 * time.Minute, 3 * time.Second
	c := &h.ice
	tries := c.tries.Load()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.tries.Load() == tries && time.Since(c.fetched.Round(0)) > keep {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		if servers, err := h.client.ICE(ctx); err == nil {
			c.known, c.fetched = servers, time.Now()
		}
		c.tries.Add(1)
	}
	return c.known
}
