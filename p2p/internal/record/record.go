package record

import (
	"slices"

	"sealedmove/engine"
	"sealedmove/p2p/internal/wire"
)

// Record is a set of messages and the game that follows from it.
type Record struct {
	Setup *Setup
	// Corrected marks an imported file whose summary has a result that the first release got wrong.
	Corrected bool
	// Vouchers say whose each seat is. They have no part in the game.
	Vouchers Vouchers

	acts    map[wire.Round][]*Act
	ids     map[wire.Hash]bool
	last    wire.Round
	motions [2][engine.MaxSeats]int
	ready   engine.SeatSet
	proofs  []Proof
	cheats  engine.SeatSet

	// holder is the seat, if any, whose own open votes keep a round unresolved: see RoundState.Holds.
	holder *engine.Seat
	// asFirstReleased derives the game as the first release did, where a claim could overturn a proved
	// end and nobody could concede. It serves only to recognise the summary of a file from that release.
	asFirstReleased bool
	// rounds holds every resolved round and then the current one.
	rounds []*RoundState
	game   *engine.Game
	// settled counts the first rounds of an abridged record, which have no messages and are never read again.
	settled int
	// stale is the first round with messages that Review has not seen, or zero.
	stale wire.Round
	// snapshot is what Game last returned, and wasDisputed the standing for which it was made.
	snapshot    *engine.Game
	wasDisputed bool
}

// New returns the empty record of a game, as an onlooker derives it.
func New(setup *Setup) *Record {
	r := &Record{Setup: setup, acts: map[wire.Round][]*Act{}, ids: map[wire.Hash]bool{}, game: engine.NewGame(setup.Start)}
	first := RoundStart{Round: 1, Prev: setup.ID, Position: setup.Start, Live: setup.Start.Alive(), Movers: r.game.Movers()}
	for seat := range setup.All().All() {
		first.Left[seat] = setup.Terms.Clock.Base
	}
	r.rounds = []*RoundState{r.readRound(first)}
	return r
}

// NewFor returns the empty record as a seat derives it. It differs from an onlooker's only while
// the seat waits on a motion that it voted for.
func NewFor(setup *Setup, seat engine.Seat) *Record {
	r := New(setup)
	r.holder = &seat
	return r
}

// readRound gathers the messages that build on the start of a round, and counts its votes.
func (r *Record) readRound(start RoundStart) *RoundState {
	state := &RoundState{RoundStart: start, setup: r.Setup, asFirstReleased: r.asFirstReleased}
	for _, a := range r.acts[start.Round] {
		if a.Prev == start.Prev && start.Live.Has(a.Seat) {
			state.acts = append(state.acts, a)
		}
	}
	if start.Over {
		return state
	}
	for _, p := range state.openReveals() {
		r.convict(p)
	}
	if !r.asFirstReleased {
		state.Conceded = state.Signed(wire.Result) & state.Signed(wire.Commit) & state.Movers
	}
	state.Cheats = r.cheats
	state.draw = state.agreedDraw(r.acts[start.Round+1])
	state.countVotes()
	return state
}

// Review brings the game up to date with the messages added.
func (r *Record) Review() {
	for r.stale != 0 && r.TakesMoves() {
		from := min(int(r.stale), len(r.rounds)) - 1
		r.stale = 0
		for i := from - 1; i >= max(from-lookahead, 0); i-- {
			if r.rounds[i].contested {
				r.reviewFrom(i)
			}
		}
		r.reviewFrom(max(min(from, len(r.rounds)-1), r.settled))
	}
}

func (r *Record) reviewFrom(i int) {
	for ; i < len(r.rounds); i++ {
		now := r.readRound(r.rounds[i].RoundStart)
		if !now.Over && r.Started() {
			now.resolution, now.contested = r.resolve(now)
		}
		before := r.rounds[i].resolution
		r.rounds[i] = now
		if same(before, now.resolution) {
			continue
		}
		r.rounds, r.snapshot = r.rounds[:i+1], nil
		if before != nil {
			r.game = r.game.Upto(i)
		}
		if now.resolution == nil {
			return
		}
		next, err := now.apply(now.resolution, r.game)
		if err != nil {
			r.rounds[i].resolution = nil
			return
		}
		r.rounds = append(r.rounds, &RoundState{RoundStart: next})
	}
}

func same(a, b *resolution) bool {
	return a == b || a != nil && b != nil && a.digest == b.digest && slices.Equal(a.exits, b.exits)
}

// Started reports whether every seat is ready. No round counts and no clock runs before that.
func (r *Record) Started() bool { return r.ready == r.Setup.All() }

// TakesMoves reports whether a seat may seal its first move. Over days it need not wait for the others to be ready.
func (r *Record) TakesMoves() bool { return r.Started() || r.Setup.Terms.OverDays() }

// Tip is the current round. After the end it is the one that holds the countersignatures.
func (r *Record) Tip() *RoundState { return r.rounds[len(r.rounds)-1] }

// State returns a round from 1 up to the tip.
func (r *Record) State(round wire.Round) *RoundState { return r.rounds[round-1] }

// Finished reports whether the game has ended, with a result or in a deadlock.
func (r *Record) Finished() bool { return r.Tip().Over || r.Tip().Deadlocked }

// Game returns the game so far. It is the same value until the game changes, and never changes itself.
// A disputed or void game has no winner, so it stops before an end that is not on the board.
func (r *Record) Game() *engine.Game {
	disputed := r.Tip().Over && r.Standing() >= Disputed
	if r.snapshot == nil || disputed != r.wasDisputed {
		r.snapshot, r.wasDisputed = r.gameAsClaimed(), disputed
		if steps := r.game.Steps(); disputed && r.rounds[len(r.rounds)-2].resolution.ends {
			r.snapshot = r.game.Upto(len(steps) - 1)
		} else if disputed {
			r.snapshot = r.game.Upto(len(steps))
		}
	}
	return r.snapshot
}

// gameAsClaimed is the game if every passed motion is believed.
func (r *Record) gameAsClaimed() *engine.Game {
	game := r.game.Upto(len(r.game.Steps()))
	if r.Tip().Over {
		game.Agree() // This changes only a game that the board has not ended.
	}
	return game
}

// Acts returns the acts of a round, on whatever history they build. The caller must not change them.
func (r *Record) Acts(round wire.Round) []*Act { return r.acts[round] }

// Last is the highest round of any act.
func (r *Record) Last() wire.Round { return r.last }

// Find returns what a seat signed in a slot of a round, on whatever history, or nil.
func (r *Record) Find(seat engine.Seat, round wire.Round, slot wire.Kind) *Act {
	for _, a := range r.acts[round] {
		if a.Seat == seat && Slot(a.Kind) == slot {
			return a
		}
	}
	return nil
}
