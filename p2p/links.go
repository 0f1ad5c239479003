package p2p

import (
	"cmp"
	"math/rand/v2"
	"sync"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/node"
	"sealedmove/p2p/internal/rtc"
	"sealedmove/p2p/internal/wire"
)

// An offer that gives no link is made again after firstRetry, and then ever less often.
const firstRetry, lastRetry = 8 * time.Second, 2 * time.Minute

const (
	// judgeAfter is when an attempt is taken to have failed, and giveUpAfter when it is closed, which frees its place on a TURN server.
	judgeAfter, giveUpAfter = 6 * time.Second, 30 * time.Second
	// offerAwaited is how long the other side's offer may take.
	offerAwaited = 15 * time.Second
	// settledAfter is when ICE has had time to move a link to its best path.
	settledAfter = 5 * time.Second
)

// links are the direct links to one other seat. One that has stopped counting is kept until a
// newer one counts, since a frozen tab comes back on it. One with a TURN server goes once ICE gives it up.
type links struct {
	current, attempt *rtc.Link
	named            node.Attempt
	codes            exchange
	// dialing means that a description is being made. waiting is an offer that came meanwhile, or from a seat that may be long gone.
	dialing bool
	waiting *node.Signal
	counted bool

	offered   match.Instant
	retry     time.Duration
	peerEpoch wire.Round

	// failure is why the last try gave no link, if one has failed since a link last counted.
	failure Detour
	// awaited is when the seat was last linked, away or restarted, or zero.
	awaited match.Instant
	// spared means that a link without TURN has been offered in place of the current one.
	spared bool
}

type linkFrame struct {
	link *rtc.Link
	data []byte
}

func (l *links) counts() (bool, time.Duration) {
	if l.current == nil {
		return false, 0
	}
	return l.current.Counts()
}

// tend pings, lets an attempt that counts take over, and reports whether a link has just come up.
func (l *links) tend() (cameUp bool) {
	if l.attempt != nil {
		l.attempt.Ping()
		if counts, _ := l.attempt.Counts(); counts {
			retire(l.current)
			l.current, l.attempt, l.codes, l.counted, l.spared = l.attempt, nil, exchange{}, false, false
		}
	}
	if l.current != nil {
		l.current.Ping()
	}
	counts, _ := l.counts()
	cameUp, l.counted = counts && !l.counted, counts
	return cameUp
}

// straight reports whether a link counts that needs no TURN server.
func (l *links) straight() bool { return l.counted && l.current.Path() == rtc.Straight }

// newest is the link that named stands for, or nil.
func (l *links) newest() *rtc.Link { return cmp.Or(l.attempt, l.current) }

// judge notes why there is no link, and closes those of which nothing will come.
func (l *links) judge(now match.Instant) {
	switch {
	case l.counted:
		l.failure, l.awaited = NoDetour, now
	case l.dialing:
	case l.attempt != nil && l.attempt.Age() >= judgeAfter:
		servers := l.attempt.Servers()
		own, other := l.attempt.Reach()
		l.failure = try{servers != nil, rtc.ReachWith(servers), own, other}.failure()
	case l.failure == NoDetour && l.attempt == nil && now.Sub(l.awaited) >= offerAwaited:
		l.failure = OtherSilent
	}
	if l.attempt != nil && l.attempt.Age() >= giveUpAfter {
		l.setAttempt(nil, 0)
	}
	if l.current != nil && !l.counted && l.current.MayHoldTURN() && l.current.Lost() {
		retire(l.current)
		l.current = nil
	}
}

func (l *links) setAttempt(link *rtc.Link, named node.Attempt) {
	retire(l.attempt)
	l.attempt, l.named, l.codes = link, named, exchange{}
}

func retire(link *rtc.Link) {
	if link != nil {
		go link.Close()
	}
}

func (l *links) send(frames [][]byte) {
	for _, frame := range frames {
		if l.current != nil {
			l.current.Send(frame)
		}
	}
}

func (p *Peer) closeLinks() {
	var closing sync.WaitGroup
	for _, l := range append(p.links[:], p.pair) {
		for _, link := range []*rtc.Link{l.current, l.attempt} {
			if link != nil {
				closing.Go(link.Close)
			}
		}
	}
	closing.Wait()
}

func (p *Peer) receiveFrame(f linkFrame) {
	if overhear := p.config.overhear; overhear != nil {
		(*overhear)(f.data)
	}
	if p.session.node == nil {
		p.session.receive(node.Mailbox, [][]byte{f.data})
	}
	for seat, l := range p.links {
		if f.link == l.current || f.link == l.attempt {
			p.session.receive(node.Route(seat), [][]byte{f.data})
		}
	}
}

// tendLinks tells the node which links count, and offers new ones where none does.
func (p *Peer) tendLinks() {
	s, now := p.session, p.clock.now
	for seat := range s.node.Record.Setup.All().Without(s.node.Seat).All() {
		l := &p.links[seat]
		if l.tend() {
			s.node.SetDirect(seat, false) // The node then sends again what a link that was replaced may have lost.
			if s.identity.Serverless {
				p.repeatLobby()
			}
		}
		s.node.SetDirect(seat, l.counted)
		epoch := s.node.Epoch(seat)
		restarted := l.peerEpoch != 0 && epoch != l.peerEpoch
		if l.peerEpoch = epoch; l.counted || restarted {
			l.retry = 0
		}
		if restarted || l.awaited == 0 || !s.node.Present(seat) {
			l.awaited = now
		}
		if !s.identity.Serverless {
			l.judge(now)
			p.sendLateCandidates(seat)
		}
		if restarted {
			l.failure = NoDetour
		}
		if !s.node.Expects(seat) {
			continue
		}
		if l.waiting != nil && !l.dialing {
			p.dial(seat, *l.waiting)
		}
		due := l.retry == 0 || now.Sub(l.offered) >= l.retry && s.node.Present(seat)
		if !l.counted && due && !l.dialing && s.node.Offers(seat) {
			l.offered, l.retry = now, min(max(2*l.retry, firstRetry), lastRetry)
			p.dial(seat, newOffer())
		}
		// A browser frees an allocation only with its link, so one that needs none is made again without TURN.
		if l.straight() && l.current.MayHoldTURN() && l.current.Age() >= settledAfter && !l.spared && !l.dialing && s.node.Offers(seat) {
			l.spared = true
			p.dial(seat, newOffer())
		}
	}
}

func newOffer() node.Signal { return node.Signal{Attempt: node.Attempt(rand.Uint64())} }

// sendLateCandidates sends what a slow server has given since the description went, unless the link has done without it.
func (p *Peer) sendLateCandidates(seat engine.Seat) {
	l := &p.links[seat]
	link := l.newest()
	if link == nil || link == l.current && link.Path() != rtc.ThroughTURN {
		return
	}
	if sdp, grown := link.Grown(); grown {
		p.session.node.Signal(seat, node.Signal{Attempt: l.named, Answer: true, SDP: sdp})
	}
}

func (p *Peer) takeSignal(from engine.Seat, signal node.Signal) {
	switch l := &p.links[from]; {
	case !signal.Answer && signal.SDP != "":
		p.dial(from, signal)
	case signal.Answer && signal.Attempt == l.named && l.newest() != nil:
		go func(link *rtc.Link) { _ = link.Accept(signal.SDP) }(l.newest()) // A bad answer gives no link, and a new offer follows.
	}
}

// dial answers an offer, or makes one if the signal has no description yet. A seat has one dial
// at a time, and a newer offer waits for it, so that a flood of offers makes few connections.
func (p *Peer) dial(seat engine.Seat, signal node.Signal) {
	s, l := p.session, &p.links[seat]
	if p.relayOnly() || s.identity.Serverless {
		return
	}
	if l.dialing || !s.node.Expects(seat) {
		l.waiting = &signal
		return
	}
	l.dialing, l.waiting = true, nil
	// After a failure the description waits for the servers, as the first release takes no late candidates.
	// So it does where a straight link is in use meanwhile.
	straight := l.straight()
	patient := straight || l.failure != NoDetour
	go func() {
		options := p.linkOptions(p.hub.ICEServers())
		if options.Patient = patient; straight {
			options.Servers = rtc.WithoutTURN(options.Servers)
		}
		reply := node.Signal{Attempt: signal.Attempt, Answer: signal.SDP != ""}
		link, sdp, err := rtc.Dial(p.ctx, options, signal.SDP)
		reply.SDP = sdp
		handed := p.post(func() {
			if p.session != s {
				retire(link)
				return
			}
			if l.dialing = false; err == nil {
				l.setAttempt(link, reply.Attempt)
				s.node.Signal(seat, reply)
			} else {
				l.failure = WebRTCFails
			}
		})
		if !handed {
			retire(link)
		}
	}()
}

func (p *Peer) linkOptions(servers []mail.ICEServer) rtc.Options {
	return rtc.Options{Servers: servers, Loopback: p.config.loopback,
		Frame: func(link *rtc.Link, data []byte) {
			select {
			case p.frames <- linkFrame{link, data}:
			default:
			}
		},
		Wake: func() {
			select {
			case p.wakes <- struct{}{}:
			default:
			}
		},
	}
}

// prefetchICE asks for the servers while the players are still in the lobby.
func (p *Peer) prefetchICE() {
	if !p.relayOnly() && !p.session.identity.Serverless {
		go p.hub.ICEServers()
	}
}
