package node

import (
	"encoding/binary"
	"maps"
	"slices"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

const (
	// inFlight is how long a message may be missing from a heartbeat only because the two crossed.
	inFlight = 2 * time.Second
	// repairEvery and maxRepair bound what one seat's heartbeats can make this one send.
	repairEvery = 500 * time.Millisecond
	maxRepair   = 256
	maxListed   = 255
)

// shortID is the start of a message's id.
type shortID uint64

func shorten(a *record.Act) shortID { return shortID(binary.BigEndian.Uint64(a.ID[:])) }

// holdings describe a seat's messages in a size that does not grow with the game: the last
// rounds one by one, and the earlier ones folded into sums by round number.
type holdings struct {
	from   wire.Round
	sums   [16]uint32
	listed []shortID
	chat   [engine.MaxSeats]uint16
	wishes engine.SeatSet
}

type repairState struct {
	wanted bool
	at     match.Instant
}

func (n *Node) sums(before wire.Round) (sums [16]uint32) {
	for round := range min(before, n.Record.Last()+1) {
		for _, a := range n.Record.Acts(round) {
			sums[int(round)%len(sums)] ^= binary.BigEndian.Uint32(a.ID[:])
		}
	}
	return sums
}

func (n *Node) holdings() holdings {
	h := holdings{from: n.Record.Tip().Round - 1, wishes: n.Wishes()}
	h.sums = n.sums(h.from)
	acts := n.Record.Sorted(h.from, n.Record.Last())
	for _, a := range acts[:min(len(acts), maxListed)] {
		h.listed = append(h.listed, shorten(a))
	}
	for seat, said := range n.chat.said {
		h.chat[seat] = uint16(len(said))
	}
	return h
}

func (h holdings) append(w wire.Writer, seats int) wire.Writer {
	w = w.U32(uint32(h.from))
	for _, sum := range h.sums {
		w = w.U32(sum)
	}
	w = w.U8(uint8(len(h.listed)))
	for _, id := range h.listed {
		w = w.U64(uint64(id))
	}
	for _, count := range h.chat[:seats] {
		w = w.U16(count)
	}
	return w.U8(uint8(h.wishes))
}

func readHoldings(r *wire.Reader, seats int) holdings {
	h := holdings{from: wire.Round(r.U32())}
	for i := range h.sums {
		h.sums[i] = r.U32()
	}
	for range r.U8() {
		h.listed = append(h.listed, shortID(r.U64()))
	}
	for seat := range seats {
		h.chat[seat] = r.U16()
	}
	h.wishes = engine.SeatSet(r.U8())
	return h
}

// repair answers each new heartbeat with what its sender lacks.
func (n *Node) repair() {
	maps.DeleteFunc(n.recent, func(_ wire.Hash, at match.Instant) bool { return n.now.Sub(at) > inFlight })
	for seat := range n.others().All() {
		p := &n.peers[seat]
		if !p.repair.wanted || p.repair.at != 0 && n.now.Sub(p.repair.at) < repairEvery {
			continue
		}
		p.repair = repairState{at: n.now}
		// What went over a direct link to a seat that was not listening yet is lost, however recent.
		lacking := n.lacking(p.beat.holds, !p.returned || !p.direct)
		if p.returned { // Holdings say nothing of vouchers or watchers.
			lacking = slices.Concat(lacking, present(n.Record.Vouchers, engine.SeatsOf(n.Seat)), present(n.shown, engine.SeatsOf(n.Seat)))
		}
		if p.direct {
			n.out.Send[seat] = append(n.out.Send[seat], lacking...)
		} else {
			n.out.Post = append(n.out.Post, lacking...)
		}
	}
}

// lacking returns what another seat's holdings lack. With mayCross it leaves out what is still on its way.
func (n *Node) lacking(theirs holdings, mayCross bool) []wire.Message {
	var messages []wire.Message
	crossed := func(a *record.Act) bool {
		_, recent := n.recent[a.ID]
		return recent && mayCross
	}
	for _, a := range n.Record.Sorted(theirs.from, n.Record.Last()) {
		if !slices.Contains(theirs.listed, shorten(a)) && !crossed(a) {
			messages = append(messages, a.Message)
		}
	}
	for seat := range n.Wishes().All() {
		if !theirs.wishes.Has(seat) {
			messages = append(messages, *n.wishes[seat])
		}
	}
	for seat, said := range n.chat.said {
		unread := said[min(int(theirs.chat[seat]), len(said)):]
		messages = append(messages, unread[:min(len(unread), 4*chatBurst)]...)
	}
	// A seat that is ahead differs in every sum for that reason alone, and is the one to send.
	if theirs.from <= n.Record.Tip().Round {
		ours := n.sums(theirs.from)
		for round := theirs.from; round > 0; {
			if round--; ours[int(round)%len(ours)] != theirs.sums[int(round)%len(ours)] {
				for _, a := range n.Record.Sorted(round, round) {
					messages = append(messages, a.Message)
				}
			}
		}
	}
	return messages[:min(len(messages), maxRepair)]
}
