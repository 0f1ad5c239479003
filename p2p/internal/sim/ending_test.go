package sim

import (
	"fmt"
	"slices"
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/match"
	"sealedmove/p2p/internal/record"
	"sealedmove/p2p/internal/wire"
)

// present returns the tab of each honest seat that has not left for good, and whether each has just one.
func (w *world) present() (tabs []*device, settled bool) {
	settled = true
	for _, s := range w.seats {
		if s.honest() && !s.vanished {
			tabs, settled = append(tabs, s.devices...), settled && len(s.devices) == 1
		}
	}
	return tabs, settled
}

// ended reports whether the tab's game is over, or only seats that are not honest or not there could end it.
func (w *world) ended(d *device) bool {
	tip := d.node.Record.Tip()
	playing := tip.Live &^ tip.Gone
	if staying := playing &^ tip.Conceded &^ tip.Leavers(); staying.Count() > 1 {
		playing = staying // Seats that have given up cannot end the game of those that have not.
	}
	return d.node.Record.Finished() || !slices.ContainsFunc(w.seats, func(s *seat) bool {
		return s.honest() && !s.vanished && playing.Has(s.Seat)
	})
}

// atRest reports whether the honest seats have ended the game and hold the same messages.
func (w *world) atRest() bool {
	tabs, settled := w.present()
	for _, d := range tabs {
		settled = settled && w.ended(d) && sameActs(d.node.Record, tabs[0].node.Record)
	}
	return settled
}

func sameActs(a, b *record.Record) bool {
	for round := range max(a.Last(), b.Last()) + 1 {
		if !slices.EqualFunc(a.Acts(round), b.Acts(round), func(x, y *record.Act) bool { return x.ID == y.ID }) {
			return false
		}
	}
	return true
}

// account is all that a record says of its game.
func account(r *record.Record) string {
	tip := r.Tip()
	text := fmt.Sprintf("round %d on %x, %+v, %s", tip.Round, tip.Prev[:4], r.Game().Outcome(), r.Standing())
	for _, p := range r.Proofs() {
		text += fmt.Sprintf(", seat %d cheated", p.Seat)
	}
	return text
}

func (w *world) judgeEnd() {
	tabs, _ := w.present()
	for _, d := range tabs {
		r := d.node.Record
		w.require(w.ended(d) || w.neverReady(r), live, "seat %d still waits in %s", d.seat.Seat, account(r))
	}
	if len(tabs) == 0 || w.broken != nil {
		return
	}
	r := tabs[0].node.Record
	for _, d := range tabs[1:] {
		w.require(account(d.node.Record) == account(r), agreed, "seat %d has %s, but seat %d has %s", d.seat.Seat, account(d.node.Record), tabs[0].seat.Seat, account(r))
	}
	for round := wire.Round(1); int(round) <= len(w.settled)+int(w.lastRound); round++ {
		// A seat that is out can be left behind for good, if all who held the later messages leave.
		if prev, settled := w.settled[round]; settled && (round <= r.Tip().Round || r.Finished() || !w.honestSeatVanished()) {
			w.require(round <= r.Tip().Round && r.State(round).Prev == prev, agreed, "round %d was undone after everyone had built on it", round-1)
		}
	}
	w.require(w.result == nil || w.result.Winners == r.Game().Outcome().Winners, agreed, "%+v was shown as agreed, and the game ends with %s", w.result, account(r))
	w.judgeWithoutClaims(tabs[0])
	if r.Finished() {
		w.judgeAnyOrder(r)
	}
	w.judgeMoves(r)
}

// neverReady reports whether a seat left before the game could start, which is then no game.
func (w *world) neverReady(r *record.Record) bool {
	return slices.ContainsFunc(w.seats, func(s *seat) bool { return s.vanished && r.Find(s.Seat, 0, wire.Ready) == nil })
}

func (w *world) honestSeatVanished() bool {
	return slices.ContainsFunc(w.seats, func(s *seat) bool { return s.honest() && s.vanished })
}

// judgeAnyOrder gives the messages to an onlooker in a random order, and to the reader of files.
func (w *world) judgeAnyOrder(r *record.Record) {
	acts, onlooker := r.Sorted(0, r.Last()), record.New(w.setup)
	w.Shuffle(len(acts), func(i, j int) { acts[i], acts[j] = acts[j], acts[i] })
	for _, a := range acts {
		if onlooker.Add(a); w.chance(0.3) {
			onlooker.Review()
		}
	}
	onlooker.Review()
	w.require(account(onlooker) == account(r), agreed, "in another order the messages give %s, not %s", account(onlooker), account(r))
	imported, err := record.Import(must(r.Export()), w.scheme)
	w.require(err == nil, agreed, "the exported record is refused: %v", err)
	if err == nil {
		w.require(account(imported) == account(r), agreed, "the exported record gives %s, not %s", account(imported), account(r))
	}
}

// judgeMoves requires that only sealed moves were played, and that only cheats and absent seats were put out.
func (w *world) judgeMoves(r *record.Record) {
	for i, step := range r.Game().Steps() {
		round := wire.Round(i + 1)
		for _, s := range w.seats {
			move := step.Moves[s.Seat]
			w.require(move == engine.NoMove || slices.Contains(w.sealed[place{s.Seat, round, wire.Commit}], move), binding,
				"seat %d plays %s in round %d, which it had not sealed", s.Seat, move, round)
		}
		for _, exit := range step.Exits {
			s := w.seats[exit.Seat]
			w.require(!s.honest() || exit.Reason != engine.Forfeit, fair, "seat %d forfeits in round %d", s.Seat, round)
			own := r.Find(s.Seat, round, wire.Commit)
			byItself := own != nil && (own.Kind != wire.Commit || exit.Reason == engine.Timeout && w.setup.Ran(own) >= r.State(round).Left[s.Seat])
			byItself = byItself || exit.Reason == engine.Resignation && w.askedToResign.Has(s.Seat)
			w.require(!s.honest() || byItself || w.mayBeDropped(s, true) || r.Standing() >= record.Claimed, fair,
				"seat %d is out by %s in round %d of a game shown as %s", s.Seat, exit.Reason, round, r.Standing())
		}
	}
	for _, s := range w.seats {
		if !s.honest() {
			w.judgeCheat(r, s)
		}
	}
}

// judgeCheat requires that a trick which left proof is named, and that no trick pays.
func (w *world) judgeCheat(r *record.Record, s *seat) {
	convicted := slices.ContainsFunc(r.Proofs(), func(p record.Proof) bool { return p.Seat == s.Seat })
	var stalled time.Duration
	for round := s.cheat.round; round <= r.Tip().Round; round++ {
		actions := 0
		for _, a := range r.Acts(round) {
			if a.Seat == s.Seat && record.Slot(a.Kind) == wire.Commit {
				actions++
			}
		}
		w.require(actions < 2 || convicted, binding, "seat %d signed two actions in round %d and is not convicted", s.Seat, round)
		if round < r.Tip().Round && played(r, s.Seat, round) {
			stalled += s.cheat.stalled[round]
			w.require(s.cheat.trick != withheld, live, "seat %d withheld its reveal of round %d and played on", s.Seat, round)
		}
	}
	// A seat that sleeps or restarts cannot measure, and a regular clock does not run before a first commit.
	const slack = 20 * time.Second // What refills and bonuses give back, and a player's time to claim.
	clock := w.setup.Clock()
	measured := clock.Method != engine.Regular && !slices.ContainsFunc(w.seats, func(o *seat) bool { return o.lapses > 0 })
	w.require(!measured || stalled <= clock.Base+match.LagBudget+slack, live, "seat %d took %v that it did not report", s.Seat, stalled)
}

func played(r *record.Record, seat engine.Seat, round wire.Round) bool {
	steps := r.Game().Steps()
	return int(round) <= len(steps) && steps[round-1].Moves[seat] != engine.NoMove
}

func (w *world) traceAct(d *device, a *record.Act) {
	verb := "gets "
	if a.Seat == d.seat.Seat {
		verb = "SIGNS"
	}
	if a.IsVote() {
		w.trace("seat %d: %s seat %d's %s, round %d on %x, %+v", d.seat.Seat, verb, a.Seat, a.Kind, a.Round, a.Prev[:2], a.Motion)
	} else {
		w.trace("seat %d: %s seat %d's %s %x, round %d on %x", d.seat.Seat, verb, a.Seat, a.Kind, a.ID[:2], a.Round, a.Prev[:2])
	}
}
