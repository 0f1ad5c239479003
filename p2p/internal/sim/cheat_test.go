package sim

import (
	"slices"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// trick is a way to cheat.
type trick string

const (
	falseReveal   trick = "false reveal"
	illegalReveal trick = "illegal reveal"
	copiedCommit  trick = "copied commit"
	// twoCommits runs a twin on a copy of the journal, and shows each to a part of the table.
	twoCommits trick = "two commits"
	withheld   trick = "withheld reveal"
	// lateReveal lets an echo or a reveal out to some seats just as the others vote.
	lateReveal    trick = "late reveal"
	replayed      trick = "replayed messages"
	underReported trick = "under-reported time"
	falseClaim    trick = "false claim"
	// babble signs well-formed statements at random.
	babble trick = "babble"
	// stall stays connected and never moves.
	stall trick = "stall"
	// soreLoser keeps its countersignature, and claims after the end.
	soreLoser trick = "claim after the end"
	// ambush claims on old rounds while its victim is away.
	ambush trick = "claim against a sleeper"
	// takeBack concedes and plays on.
	takeBack trick = "concession taken back"
)

var tricks = []trick{falseReveal, illegalReveal, copiedCommit, twoCommits, withheld, lateReveal, replayed, underReported, falseClaim, babble,
	stall, soreLoser, ambush, takeBack}

// cheat is a modified client: a real node, with the key to sign what that node never would.
type cheat struct {
	world  *world
	seat   *seat
	signer wire.Signer
	trick  trick
	// round is the first in which it cheats, and done that a trick of one round has been played.
	round wire.Round
	done  bool
	// hidden is the kind that it holds back, from all but friends, until release.
	hidden  wire.Kind
	friends engine.SeatSet
	release time.Duration
	// spare counts what a trick may still sign or send, and since is when its round began.
	spare int
	since time.Duration
	prev  wire.Hash
	// stalled is the time that it took in each round and did not report.
	stalled map[wire.Round]time.Duration
}

func (w *world) drawCheat(s *seat, id journal.Identity) *cheat {
	c := &cheat{world: w, seat: s, signer: w.scheme.Signer(id.Seed, w.setup.ID, s.Seat), trick: pick(w, tricks),
		round: w.someRound(), hidden: wire.Reveal, spare: 1 + w.IntN(8), stalled: map[wire.Round]time.Duration{}}
	if c.trick == lateReveal {
		c.hidden, c.friends = pick(w, []wire.Kind{wire.Commit, wire.Echo, wire.Reveal, wire.Reveal}), w.someSeats()
	}
	if c.trick == soreLoser || c.trick == ambush {
		c.round = 1
	}
	return c
}

// play runs in each step, and reports whether it stands in for the player.
func (c *cheat) play(d *device, tip *record.RoundState) bool {
	w := c.world
	if c.prev != tip.Prev {
		c.prev, c.since = tip.Prev, w.now
	}
	if tip.Round < c.round {
		return false
	}
	toMove := !tip.Over && tip.Movers.Has(c.seat.Seat) && d.node.Record.Find(c.seat.Seat, tip.Round, wire.Commit) == nil
	switch {
	case c.trick == copiedCommit:
		return c.copyCommit(d, tip, toMove)
	case c.trick == underReported && toMove && w.setup.Clock().Method != engine.NoClock && tip.Round < c.round+4:
		if w.now-c.since > w.setup.Terms.Clock.Base*2/3 {
			move := d.chooseMove(tip)
			c.stalled[tip.Round] = w.now - c.since
			c.commit(d, tip, move, move)
		}
		return true
	case c.trick == falseReveal && toMove && !c.done:
		legal := tip.Position.Legal(c.seat.Seat)
		c.commit(d, tip, legal[0], legal[len(legal)-1])
	case c.trick == illegalReveal && toMove && !c.done:
		crowning := engine.NewMove(tip.Position.King(c.seat.Seat), d.chooseMove(tip).To(), engine.Queen)
		c.commit(d, tip, crowning, crowning)
	case c.trick == twoCommits && !c.done:
		c.done = true
		twin, others := *d.disk, w.someSeats()
		twin.entries, d.audience = slices.Clone(twin.entries), w.setup.All()&^others
		w.after(0, func() { w.boot(c.seat, &twin, others) })
	case c.trick == stall:
		return true
	case c.trick == soreLoser:
		c.contestEnd(d)
	case c.trick == ambush:
		c.strikeTheAbsent(d)
	case c.trick == takeBack && w.chance(0.3):
		c.concedeAndPlayOn(d)
	case c.spare > 0 && w.chance(0.2):
		c.improvise(d, tip)
	}
	return false
}

func (c *cheat) sign(kind wire.Kind, round wire.Round, s record.Statement) []wire.Message {
	return []wire.Message{c.signer.Sign(kind, round, s.Body(kind, len(c.world.seats)))}
}

// commit seals one move in no time at all, and has the node reveal another.
func (c *cheat) commit(d *device, tip *record.RoundState, sealed, shown engine.Move) {
	salt := c.world.hash()
	c.commitTo(d, tip, c.world.setup.Seal(tip.Round, c.seat.Seat, tip.Prev, sealed.String(), salt), match.Sealed{Round: tip.Round, Move: shown, Salt: salt})
	c.world.seeSealed(c.seat.Seat, tip.Round, sealed)
}

func (c *cheat) commitTo(d *device, tip *record.RoundState, seal wire.Hash, opening ...match.Sealed) {
	c.done = true
	c.remember(d, opening...)
	d.node.Receive(0, c.sign(wire.Commit, tip.Round, record.Statement{Prev: tip.Prev, Seal: seal}))
}

// remember gives the node an opening to reveal, and keeps the changes of the step for it to send.
func (c *cheat) remember(d *device, opening ...match.Sealed) {
	pending := d.node.Take()
	d.node.Restore(d.now(), match.Changes{Away: pending.Away, Sealed: opening})
	for _, a := range pending.Acts {
		d.node.Match.Receive(a)
	}
}

// copyCommit signs another seat's seal as its own, and then repeats that seat's reveal.
func (c *cheat) copyCommit(d *device, tip *record.RoundState, toMove bool) bool {
	for _, a := range d.node.Record.Acts(tip.Round) {
		switch {
		case a.Seat == c.seat.Seat:
		case a.Kind == wire.Commit && toMove && !c.done:
			c.commitTo(d, tip, a.Seal)
		case a.Kind == wire.Reveal && c.done && c.spare > 0:
			c.spare = 0
			c.remember(d, match.Sealed{Round: tip.Round, Move: must(engine.ParseMove(a.Move)), Salt: a.Salt})
		}
	}
	return toMove && !c.done && tip.Movers.Count() > 1 && c.world.now-c.since < 10*time.Second
}

func (c *cheat) improvise(d *device, tip *record.RoundState) {
	w, own := c.world, c.seat.Seat
	state := c.someRound(d.node.Record)
	motion := record.Motion{Ground: record.Ground(1 + w.IntN(4)), Missing: w.someSeats() & state.Live.Without(own)}
	var messages []wire.Message
	switch c.trick {
	case falseClaim:
		messages = c.sign(wire.Drop, state.Round, record.Statement{Prev: state.Prev, Motion: motion})
	case babble:
		if len(state.Tallies) > 0 && w.chance(0.7) {
			motion = pick(w, state.Tallies).Motion
		}
		view, _ := state.AllActions()
		if w.chance(0.3) {
			view[w.IntN(len(w.seats))] = w.hash()
		}
		s := record.Statement{Prev: state.Prev, Seal: w.hash(), Actions: view, Move: "e2e4", Motion: motion}
		messages = c.sign(wire.Commit+wire.Kind(w.IntN(int(wire.Result-wire.Commit)+1)), state.Round, s)
	case replayed:
		for _, a := range d.node.Record.Sorted(0, tip.Round) {
			relabelled := a.Message
			if relabelled.Round = tip.Round; w.chance(0.5) {
				relabelled.Seat = pick(w, w.seats).Seat
			}
			messages = append(messages, a.Message, relabelled)
		}
	default:
		return
	}
	c.publish(d, messages)
}

// incoming keeps the twins from learning of each other, and a node from learning that it has conceded.
func (c *cheat) incoming(messages []wire.Message) []wire.Message {
	if c.trick != twoCommits && c.trick != takeBack || !c.done {
		return messages
	}
	return slices.DeleteFunc(slices.Clone(messages), func(m wire.Message) bool { return m.Seat == c.seat.Seat })
}

func (c *cheat) outgoing(messages []wire.Message, to engine.SeatSet) []wire.Message {
	if c.trick == soreLoser || c.trick == ambush {
		return slices.DeleteFunc(slices.Clone(messages), func(m wire.Message) bool { return m.Seat == c.seat.Seat && m.Kind == wire.Result })
	}
	if c.trick != withheld && c.trick != lateReveal {
		return messages
	}
	w := c.world
	return slices.DeleteFunc(slices.Clone(messages), func(m wire.Message) bool {
		if m.Seat != c.seat.Seat || m.Kind != c.hidden || m.Round < c.round || c.trick == lateReveal && m.Round > c.round {
			return false
		}
		if c.release == 0 {
			c.release = w.now + w.grace() - 2*time.Second + w.upTo(6*time.Second)
		}
		return c.trick == withheld || w.now < c.release || to&^c.friends != 0 && w.now < c.release+3*time.Second
	})
}
