package p2p

import (
	"slices"

	"sealedmove/p2p/internal/mail"
)

// need ranks this peer's box among the others that share its Connections.
func (p *Peer) need() mail.Need {
	s := p.session
	if s.node != nil {
		return mail.Need{InPlay: s.node.InPlay(), Active: p.clock.timeOf(s.node.Active())}
	}
	for _, entry := range slices.Backward(s.entries) {
		if len(entry.Messages) > 0 {
			return mail.Need{Active: p.clock.timeOf(entry.At)}
		}
	}
	return mail.Need{Active: p.clock.started} // A visitor stores nothing before it joins.
}

// resting reports whether nothing hangs on a fraction of a second: there is no link to tend, and nobody is playing.
func (p *Peer) resting() bool {
	s := p.session
	linked := slices.ContainsFunc(p.links[:], func(l links) bool { return l.current != nil || l.attempt != nil })
	return !linked && !s.identity.Serverless && (s.node == nil || !s.node.InPlay())
}
