package sim

import (
	"slices"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// habits are how a person plays.
type habits struct {
	thinks time.Duration
	// peaceful players offer a draw at the last round, and dawdling ones let their flag fall there.
	peaceful, dawdling bool
}

func (w *world) drawHabits() habits {
	return habits{pick(w, []time.Duration{time.Second / 10, 2 * time.Second, 5 * time.Second}), w.chance(0.5), w.chance(0.1)}
}

// player is the person at a tab.
type player struct {
	// pondering is the round on the screen, and decidesAt when the player acts in it.
	pondering wire.Hash
	decidesAt time.Duration
}

// play does what the person would. Refusals are part of the game, as when a flag has just fallen.
func (d *device) play() {
	w, n, s := d.world, d.node, d.seat
	tip := n.Record.Tip()
	if !n.Record.Started() {
		return
	}
	if d.pondering != tip.Prev {
		d.pondering, d.decidesAt = tip.Prev, w.now+w.upTo(s.thinks)
		w.after(d.decidesAt-w.now, func() { d.step(func() {}) })
	}
	if s.vanishAt != 0 && tip.Round >= s.vanishAt && !n.Record.Finished() && w.chance(0.3) {
		s.vanished = true
		s.lapse(time.Hour)
		w.trace("seat %d: vanishes", s.Seat)
		for _, tab := range s.devices {
			tab.close()
		}
	}
	if s.cheat != nil && s.cheat.play(d, tip) || n.Record.Finished() || !tip.Live.Has(s.Seat) {
		return
	}
	if c := n.Countdown(); c.Seats != 0 && !c.Pending && c.At <= d.now() && w.chance(0.4) {
		_ = n.Claim()
	}
	// With no clock nothing else ends the wait for a seat that is there and does not move.
	if w.setup.Clock().Method == engine.NoClock && w.now > max(d.decidesAt, w.calm)+w.patience && !n.Resigning() {
		_ = n.Resign()
	}
	if w.now >= d.decidesAt && n.Record.Find(s.Seat, tip.Round, wire.Commit) == nil {
		d.decide(tip)
	}
}

func (d *device) decide(tip *record.RoundState) {
	w, n, s := d.world, d.node, d.seat
	if w.chance(0.02) && len(n.Chat()) < 8 {
		_ = n.Say("good luck")
	}
	late := tip.Round >= w.lastRound
	switch {
	case late && s.dawdling && w.setup.Clock().Method != engine.NoClock && w.setup.Clock().Method != engine.Regular:
		return
	case late && s.peaceful && tip.Round <= w.lastRound+1 || w.chance(0.02):
		_ = n.OfferDraw()
	case late && !n.Resigning() && tip.Round > w.lastRound+wire.Round(w.IntN(2)):
		_ = n.Resign()
	}
	if tip.Movers.Has(s.Seat) && n.Lock(tip.Round, d.chooseMove(tip), w.hash()) == nil && w.chance(0.02) {
		_ = n.Resign()
	}
}

// chooseMove follows the game's finish if it has one, and likes to take a king, so that the board ends its share of the games.
func (d *device) chooseMove(tip *record.RoundState) engine.Move {
	legal := tip.Position.Legal(d.seat.Seat)
	if finish := d.world.finish; int(tip.Round) <= len(finish) && slices.Contains(legal, finish[tip.Round-1].Moves[d.seat.Seat]) {
		return finish[tip.Round-1].Moves[d.seat.Seat]
	}
	for _, m := range legal {
		if tip.Position.PieceAt(m.To()).Role() == engine.King && d.world.chance(0.02) {
			return m
		}
	}
	return pick(d.world, legal)
}
