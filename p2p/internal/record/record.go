package record

import (
	"slices"

	"sealedmove/engine"
	"sealedmove/p2p/internal/wire"
)

// Standing says how far a record can be trusted.
type Standing uint8

// Apart from Agreed, a later standing is a weaker one.
const (
	// Proved rests on the signatures of those concerned, or on a majority.
	Proved Standing = iota
	// Agreed is proved, and countersigned by the seats of the last round.
	Agreed
	// Claimed rests on a seat's word that another was absent or out of time.
	Claimed
	// Disputed is a claim that the other side denies, or two claims against each other.
	Disputed
)

func (s Standing) String() string { return [...]string{"proved", "agreed", "claimed", "disputed"}[s] }

// Record is a set of messages and the game that follows from it.
type Record struct {
	Setup *Setup

	acts    map[wire.Round][]*Act
	ids     map[wire.Hash]bool
	last    wire.Round
	motions [2][engine.MaxSeats]int
	ready   engine.SeatSet
	proofs  []Proof
	cheats  engine.SeatSet

	// holder is the seat, if any, whose own open votes keep a round unresolved: see RoundState.Holds.
	holder *engine.Seat
	// rounds holds every resolved round and then the current one.
	rounds []ruling
	game   *engine.Game
	// stale is the first round with messages that Review has not seen, or zero.
	stale    wire.Round
	snapshot *engine.Game
}

type ruling struct {
	*RoundState
	resolution *resolution
	contested  bool
}

// New returns the empty record of a game, as an onlooker derives it.
func New(setup *Setup) *Record {
	r := &Record{Setup: setup, acts: map[wire.Round][]*Act{}, ids: map[wire.Hash]bool{}, game: engine.NewGame(setup.Start)}
	first := RoundStart{Round: 1, Prev: setup.ID, Position: setup.Start, Live: setup.Start.Alive(), Movers: r.game.Movers()}
	for seat := range setup.All().All() {
		first.Left[seat] = setup.Terms.Clock.Base
	}
	r.rounds = []ruling{{RoundState: r.readRound(first)}}
	return r
}

// NewFor returns the empty record as a seat derives it. It differs from an onlooker's only while
// the seat waits on a motion that it voted for.
func NewFor(setup *Setup, seat engine.Seat) *Record {
	r := New(setup)
	r.holder = &seat
	return r
}

func (r *Record) readRound(o RoundStart) *RoundState {
	state := &RoundState{RoundStart: o, setup: r.Setup}
	for _, a := range r.acts[o.Round] {
		if a.Prev == o.Prev && o.Live.Has(a.Seat) {
			state.acts = append(state.acts, a)
		}
	}
	if !o.Over {
		for _, p := range state.openReveals() {
			r.convict(p)
		}
		state.Cheats = r.cheats
		state.draw = state.agreedDraw(r.acts[o.Round+1])
		state.countVotes()
	}
	return state
}

// Review brings the game up to date with the messages added.
func (r *Record) Review() {
	for r.stale != 0 && r.Started() {
		from := min(int(r.stale), len(r.rounds)) - 1
		r.stale = 0
		for i := from - 1; i >= max(from-lookahead, 0); i-- {
			if r.rounds[i].contested {
				r.reviewFrom(i)
			}
		}
		r.reviewFrom(min(from, len(r.rounds)-1))
	}
}

func (r *Record) reviewFrom(i int) {
	for ; i < len(r.rounds); i++ {
		now := ruling{RoundState: r.readRound(r.rounds[i].RoundStart)}
		if !now.Over {
			now.resolution, now.contested = r.rule(now.RoundState)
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
		r.rounds = append(r.rounds, ruling{RoundState: &RoundState{RoundStart: next}})
	}
}

func same(a, b *resolution) bool {
	return a == b || a != nil && b != nil && a.digest == b.digest && slices.Equal(a.exits, b.exits)
}

// Started reports whether every seat is ready. No round counts and no clock runs before that.
func (r *Record) Started() bool { return r.ready == r.Setup.All() }

// Tip is the current round. After the end it is the one that holds the countersignatures.
func (r *Record) Tip() *RoundState { return r.rounds[len(r.rounds)-1].RoundState }

// RoundState returns a round from 1 up to the tip.
func (r *Record) State(round wire.Round) *RoundState { return r.rounds[round-1].RoundState }

// Finished reports whether the game has ended, with a result or in a deadlock.
func (r *Record) Finished() bool { return r.Tip().Over || r.Tip().Deadlocked }

// Game returns the game so far. It is the same value until the game changes, and never changes itself.
func (r *Record) Game() *engine.Game {
	if r.snapshot == nil {
		r.snapshot = r.game.Upto(len(r.game.Steps()))
		if r.Tip().Over {
			r.snapshot.Agree() // This changes only a game that the board has not ended.
		}
	}
	return r.snapshot
}

// Standing says how far the game so far can be trusted.
func (r *Record) Standing() Standing {
	tip := r.Tip()
	if tip.Deadlocked {
		return Disputed
	}
	weakest := Proved
	for _, round := range r.rounds {
		if round.resolution != nil && round.resolution.gone != 0 {
			weakest = max(weakest, round.standing(round.resolution.gone))
		}
	}
	if weakest == Proved && tip.Over {
		signers := tip.Live &^ r.rounds[len(r.rounds)-2].resolution.gone
		if signers.Count() > 1 && signers&^tip.Signed(wire.Result) == 0 {
			return Agreed
		}
	}
	return weakest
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
