package sim

import (
	"slices"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// These tricks try to undo what has happened: after the end, on old rounds, and while the victim is away.

// undoes reports whether the cheat may still act once the game is over, so that the run must wait for it.
func (c *cheat) undoes() bool {
	return c.spare > 0 && slices.Contains([]trick{soreLoser, ambush, falseClaim, babble}, c.trick)
}

// contestEnd signs claims once the cheat's own device shows the end. Its countersignature never leaves.
func (c *cheat) contestEnd(d *device) {
	w := c.world
	if !d.node.Record.Finished() || c.spare == 0 {
		return
	}
	if !c.done && w.chance(0.5) {
		c.sendVictimAway()
	}
	if c.done = true; w.chance(0.3) {
		c.claimOnAnyRound(d)
	}
}

func (c *cheat) sendVictimAway() {
	w := c.world
	victim, length := pick(w, w.seats), w.upTo(afterTheEnd/2)
	w.calm = max(w.calm, w.now+length)
	victim.lapse(length + pongLimit)
	for _, tab := range victim.devices {
		if victim.honest() {
			tab.sleep(w.now + length)
		}
	}
}

// strikeTheAbsent signs claims only while an honest seat cannot answer them.
func (c *cheat) strikeTheAbsent(d *device) {
	absent := slices.ContainsFunc(c.world.seats, func(s *seat) bool {
		return s.honest() && !slices.ContainsFunc(s.devices, (*device).awake)
	})
	if absent && c.spare > 0 {
		c.claimOnAnyRound(d)
	} else if !c.done && c.world.chance(0.1) {
		c.done = true
		c.sendVictimAway()
	}
}

// someRound is mostly one of the last three, and otherwise any.
func (c *cheat) someRound(r *record.Record) *record.RoundState {
	tip := int(r.Tip().Round)
	if c.world.chance(0.2) {
		return r.State(wire.Round(1 + c.world.IntN(tip)))
	}
	return r.State(wire.Round(max(tip-c.world.IntN(4), 1)))
}

// claimOnAnyRound claims against the other seats, and may countersign the game that this would give.
func (c *cheat) claimOnAnyRound(d *device) {
	w, own, state := c.world, c.seat.Seat, c.someRound(d.node.Record)
	motion := record.Motion{Ground: record.Ground(1 + w.IntN(4)), Missing: state.Live.Without(own)}
	if w.chance(0.3) {
		motion.Gone = motion.Missing & w.someSeats()
		motion.Missing &^= motion.Gone
	}
	messages := c.sign(wire.Drop, state.Round, record.Statement{Prev: state.Prev, Motion: motion})
	if claim, err := w.setup.Parse(messages[0]); err == nil && w.chance(0.6) {
		wished := record.New(w.setup)
		for _, a := range append(d.node.Record.Sorted(0, state.Round-1), claim) {
			wished.Add(a)
		}
		wished.Review()
		messages = append(messages, c.sign(wire.Result, wished.Tip().Round, record.Statement{Prev: wished.Tip().Prev})...)
	}
	c.publish(d, messages)
}

// concedeAndPlayOn shows a concession to some seats, while the cheat's own node goes on as if there were none.
func (c *cheat) concedeAndPlayOn(d *device) {
	if state := c.someRound(d.node.Record); !c.done && !state.Over && state.Action(c.seat.Seat) != nil {
		c.done = true
		c.publish(d, c.sign(wire.Result, state.Round, record.Statement{Prev: state.Prev}))
	}
}

// publish sends messages that the cheat's own node has not signed.
func (c *cheat) publish(d *device, messages []wire.Message) {
	w := c.world
	c.spare--
	w.seeSent(d, messages)
	for to := range w.someSeats().Without(c.seat.Seat).All() {
		d.send(to, messages)
	}
	if w.chance(0.5) {
		d.post(messages)
	}
}

// afterTheEnd is how long a run goes on at rest for a cheat that may still act. It outlasts the time in which a seat denies nothing.
const afterTheEnd = 30 * time.Second

// shownEnd is a proved end that a seat's screen has shown.
type shownEnd struct {
	outcome engine.Outcome
	round   wire.Round
	// countersigned is the digest of the end that the seat had signed by then, if any.
	countersigned wire.Hash
}

// judgeShownEnd requires that a proved end stays one, and gets no worse for the player that has seen it.
// A seat that was out by then signs nothing, and follows what the players settle on.
func (w *world) judgeShownEnd(d *device) {
	r, own := d.node.Record, d.seat.Seat
	outcome, proved := r.Game().Outcome(), r.Tip().Over && r.Standing() < record.Claimed
	if shown := w.shown[own]; shown != nil && !w.majorityVoted(own) {
		w.require(proved, final, "seat %d was shown %+v as proved in round %d, and now has %s", own, shown.outcome, shown.round, account(r))
		noWorse := !shown.outcome.Winners.Has(own) || outcome.Winners.Has(own) && outcome.Winners.Count() <= shown.outcome.Winners.Count()
		// A seat stays bound by an end that it had countersigned, even if a resignation that crossed it then showed a better one.
		countersigned := shown.countersigned == r.Tip().Prev
		w.require(noWorse || countersigned || w.askedToResign.Has(own), final, "seat %d was shown %+v as proved, and now has %s", own, shown.outcome, account(r))
	}
	if w.shown[own] = nil; proved && r.Tip().Live.Has(own) {
		w.shown[own] = &shownEnd{outcome: outcome, round: r.Tip().Round}
		if signed := r.Find(own, r.Tip().Round, wire.Result); signed != nil {
			w.shown[own].countersigned = signed.Prev
		}
	}
}

// majorityVoted reports whether a seat holds a motion that is more than a claim, and may rightly
// undo a round: one that most of the seats still playing voted for, or one on proof by an honest seat.
func (w *world) majorityVoted(holder engine.Seat) bool {
	for _, acts := range w.held[holder] {
		for _, vote := range acts {
			if vote.Kind != wire.Drop {
				continue
			}
			var voters engine.SeatSet
			for _, a := range acts {
				if a.Kind == wire.Drop && a.Motion == vote.Motion && a.Prev == vote.Prev {
					voters = voters.With(a.Seat)
				}
			}
			onProof := vote.Motion.Ground == record.Cheated && w.seats[vote.Seat].honest()
			if onProof || voters.Count() > (vote.Motion.Missing|vote.Motion.Silent).Count() {
				return true
			}
		}
	}
	return false
}

// judgeWithoutClaims requires that if the messages end the game with every vote left out, the votes do not unprove that.
func (w *world) judgeWithoutClaims(d *device) {
	r, unvoted := d.node.Record, record.New(w.setup)
	for _, a := range r.Sorted(0, r.Last()) {
		if !a.IsVote() {
			unvoted.Add(a)
		}
	}
	unvoted.Review()
	// A resignation in a round that the others had already built on comes too late, and a vote is one way to build.
	tooLate := unvoted.Game().Outcome().Reason == engine.Resignation && r.Tip().Round > unvoted.Tip().Round
	if unvoted.Tip().Over && !tooLate && !w.majorityVoted(d.seat.Seat) {
		same := r.Standing() < record.Claimed && r.Game().Outcome().Winners == unvoted.Game().Outcome().Winners
		w.require(same, final, "the moves alone give %s, but with the claims seat %d has %s", account(unvoted), d.seat.Seat, account(r))
	}
}
