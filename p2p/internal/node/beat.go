package node

import (
	"bytes"
	"cmp"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/wire"
)

// A heartbeat's byte of directly linked seats has room for two flags, which the first release ignores.
const (
	// asksFlag wants a heartbeat in answer, at once.
	asksFlag = 1 << 6
	// idleFlag says that nothing is happening, and that the sender can do with rare heartbeats.
	idleFlag = 1 << 7
)

// stamp orders a seat's heartbeats and signals, so that old ones in the mailbox are known as old.
type stamp struct {
	epoch wire.Round
	at    match.Instant
}

func (s stamp) after(o stamp) bool {
	return cmp.Or(cmp.Compare(s.epoch, o.epoch), cmp.Compare(s.at, o.at)) > 0
}

// beat is a heartbeat: a sign of life that also says what its sender holds.
type beat struct {
	stamp
	relayOnly, asks, idle bool
	direct                engine.SeatSet
	// answers repeat each seat's last stamp, with how long the sender had held it.
	answers [engine.MaxSeats]answer
	holds   holdings
}

type answer struct {
	to   match.Instant
	held time.Duration
}

// nextStamp never repeats, even when two steps share an instant.
func (n *Node) nextStamp() match.Instant {
	n.stamped = max(n.stamped+1, n.now)
	return n.stamped
}

func (n *Node) signBeat() wire.Message {
	var direct engine.SeatSet
	for seat := range n.others().All() {
		if n.peers[seat].direct {
			direct = direct.With(seat)
		}
	}
	linksAndFlags := uint8(direct)
	if firstSinceWaking := n.beatPosted < n.woke && n.relayedSeats() != 0; firstSinceWaking || n.check != nil {
		linksAndFlags |= asksFlag
	}
	if n.idle {
		linksAndFlags |= idleFlag
	}
	w := wire.Writer(nil).U64(uint64(n.nextStamp())).Bool(n.relayOnly).U8(linksAndFlags)
	for _, p := range n.peers[:len(n.Record.Setup.Seats)] {
		w = w.U64(uint64(p.beat.at)).Millis(n.now.Sub(p.beatAt))
	}
	return n.signer.Sign(wire.Beat, n.epoch, n.holdings().append(w, len(n.Record.Setup.Seats)))
}

func parseBeat(m wire.Message, seats int) (beat, error) {
	r := wire.NewReader(m.Body)
	b := beat{stamp: stamp{m.Round, match.Instant(r.U64())}, relayOnly: r.Bool()}
	linksAndFlags := r.U8()
	b.direct, b.asks, b.idle = engine.SeatSet(linksAndFlags&^(asksFlag|idleFlag)), linksAndFlags&asksFlag != 0, linksAndFlags&idleFlag != 0
	for seat := range seats {
		b.answers[seat] = answer{match.Instant(r.U64()), r.Millis()}
	}
	b.holds = readHoldings(r, seats)
	return b, r.Close()
}

func (n *Node) receiveBeat(from Route, m wire.Message) {
	p := &n.peers[m.Seat]
	b, err := parseBeat(m, len(n.Record.Setup.Seats))
	if err != nil || !b.after(p.beat.stamp) || !n.authentic(from, m) {
		return
	}
	if a := b.answers[n.Seat]; a.to > n.restarted && a.to <= n.stamped {
		p.answered = true
		if a.to != p.beat.answers[n.Seat].to {
			p.rtt = max(n.now.Sub(a.to)-a.held, time.Millisecond)
		}
		if n.check != nil {
			n.check.takeAnswer(m.Seat, b, a.to, n.now)
		}
	}
	p.returned = p.returned || b.epoch != p.beat.epoch || !n.Present(m.Seat)
	p.wantsAnswer = p.wantsAnswer || n.needsAnswer(p, b)
	p.beat, p.beatAt, p.repair.wanted = b, n.now, true
	p.settled = p.settled || from == Mailbox
	p.hear(n.now)
	n.Heard(m.Seat)
	n.fresh = append(n.fresh, m)
}

// needsAnswer reports whether a heartbeat is to be answered at once.
func (n *Node) needsAnswer(p *peer, b beat) bool {
	if b.asks || b.epoch != p.beat.epoch {
		return true
	}
	if !n.idle || !n.Record.Finished() {
		return p.returned
	}
	// The game has gone quiet, and speaks up only for a seat that holds other messages than this one.
	seats := len(n.Record.Setup.Seats)
	return !b.idle && !bytes.Equal(b.holds.append(nil, seats), n.holdings().append(nil, seats))
}
