package p2p

import (
	"errors"
	"slices"

	"sealedmove/p2p/internal/journal"
)

// followRematch moves the peer, with its links, to the next game once every seat wants it.
func (p *Peer) followRematch() error {
	old := p.session
	first := old.node.Successor()
	if first == nil {
		return nil
	}
	next, err := p.openRematch(*first)
	if next == nil {
		return err
	}
	for seat := range p.links {
		p.links[seat].send(old.matchBox.Seal(first.Messages))
	}
	if old.courier != nil {
		old.courier.Post(first.Messages)
	}
	old.showRematch(first.Seating.Setup)
	seats, before := len(old.node.Record.Setup.Seats), p.links
	for seat := range seats {
		p.links[(seat+1)%seats] = links{current: before[seat].current}
		before[seat].setAttempt(nil, 0)
	}
	next.courier, p.session = old.courier, next
	if next.failure = p.seat(); next.failure != nil {
		return nil
	}
	if old.node.ChatOpen() {
		next.node.AllowChat() // Strangers who have agreed to chat are not asked again.
	}
	return p.flushMatch()
}

// openRematch stores the rematch, or takes it over if it is stored. It returns nil for one that was
// begun and has since been deleted: to start that again would sign its rounds a second time.
func (p *Peer) openRematch(first journal.Entry) (*session, error) {
	old := p.session
	if old.spent {
		return nil, nil
	}
	begun := slices.ContainsFunc(old.entries, func(e journal.Entry) bool { return e.Continued })
	next, err := takeOver(p.ctx, p.config.Store, idOf(first.Identity.Invite))
	if errors.Is(err, ErrUnknownGame) {
		if old.spent = begun; begun {
			return nil, nil
		}
		next = newSession(*first.Identity)
		err = p.save(next, first)
	}
	if err == nil && !begun {
		err = p.save(old, journal.Entry{Continued: true})
	}
	if err != nil {
		return nil, err
	}
	p.clock = newClock(next.entries)
	return next, nil
}
