package mail

import (
	"context"
	"time"
)

// iceAnswer is one request for the ICE servers. Its other fields are set before done is closed.
type iceAnswer struct {
	done    chan struct{}
	servers []ICEServer
	// fetched is zero if the request failed, and servers are then those of the answer before.
	fetched time.Time
}

// stale reports whether a new request is due. Servers are kept for less time than their credentials last.
func (a *iceAnswer) stale() bool {
	select {
	case <-a.done:
		return time.Since(a.fetched.Round(0)) > 5*time.Minute
	default:
		return false
	}
}

// ICEServers returns nil if the mailbox does not answer soon: a link within one network needs none.
// A mailbox that names no server gives an empty list that is not nil.
// Those who ask at the same time share one request.
func (h *Hub) ICEServers() []ICEServer {
	h.mu.Lock()
	if h.ice == nil || h.ice.stale() {
		next := &iceAnswer{done: make(chan struct{})}
		if h.ice != nil {
			next.servers = h.ice.servers
		}
		h.ice = next
		go next.fetch(h.client)
	}
	answer := h.ice
	h.mu.Unlock()
	<-answer.done
	return answer.servers
}

func (a *iceAnswer) fetch(client Client) {
	defer close(a.done)
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	if servers, err := client.ICE(ctx); err == nil {
		a.servers, a.fetched = append([]ICEServer{}, servers...), time.Now()
	}
}
