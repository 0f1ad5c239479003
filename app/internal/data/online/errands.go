package online

import "sealedmove/app/internal/data/table"

// Errands are what follows each delivery in a game over days, such as notifying the others. It is not safe to close before they are done.

// linger keeps a state's delivery from looking finished while errands are due. It needs the lock.
func (s *Session) linger(state *table.State) {
	if state.Delivery >= table.Checking {
		s.lingering = state.Delivery
	}
	state.Delivery = max(state.Delivery, s.lingering)
}

// ExpectErrands says that there may be some although nothing was delivered.
func (s *Session) ExpectErrands() {
	if s.Peer.View().Terms.Days > 0 {
		s.setLingering(table.Sending)
	}
}

// RunErrands blocks while they run.
func (s *Session) RunErrands(errands func()) {
	delivered := deliveryOf(s.Peer.View()) < table.Checking
	if errands(); delivered {
		s.setLingering(table.Delivered)
	}
}

func (s *Session) setLingering(delivery table.Delivery) {
	s.mu.Lock()
	changed := s.lingering != delivery
	s.lingering = delivery
	s.mu.Unlock()
	if changed {
		s.watchers.Notify()
	}
}
