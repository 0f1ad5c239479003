package p2p

import (
	"sync"

	"sealedmove/p2p/internal/mail"
)

// Connections lets the peers of one program share their requests to a mailbox. One request then
// waits for all of their games, and the posts of a game in play go first. A browser needs that,
// since plain HTTP gives it six connections to a host.
//
// The zero value is ready, and needs no closing. Give the same pointer to every Config.
type Connections struct {
	mu   sync.Mutex
	hubs map[string]*mail.Hub
	// catchingUp is held by the watcher that is checking a backlog.
	catchingUp sync.Mutex
}

// Together keeps games over days and penfriends from asking a mailbox until done is called. Those
// that are opened meanwhile then share their requests.
func (c *Connections) Together(mailbox string) (done func()) { return c.hub(mailbox).Hold() }

// hub returns the hub of a mailbox. A peer with no Connections gets one of its own.
func (c *Connections) hub(mailbox string) *mail.Hub {
	if c == nil {
		return mail.NewHub(mailbox)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.hubs == nil {
		c.hubs = map[string]*mail.Hub{}
	}
	if c.hubs[mailbox] == nil {
		c.hubs[mailbox] = mail.NewHub(mailbox)
	}
	return c.hubs[mailbox]
}
