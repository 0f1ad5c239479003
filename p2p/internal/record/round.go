package record

import (
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/wire"
)

// RoundStart is the state from which a round starts.
type RoundStart struct {
	Round wire.Round
	// Prev is the digest of the round before, which every message of this round must repeat.
	Prev     wire.Hash
	Position engine.Position
	// Live are in the game, and Movers must act. After the end, Live are the last round's.
	Live, Movers engine.SeatSet
	Left         [engine.MaxSeats]time.Duration
	Over         bool
}

// RoundState is the start of a round, the messages that build on it, and what follows from them.
type RoundState struct {
	RoundStart
	// Cheats are the seats against which the record holds proof.
	Cheats  engine.SeatSet
	Tallies []*Tally
	// Gone are the seats that passed motions remove in this round.
	Gone engine.SeatSet
	// Deadlocked means that passed motions contradict each other, so the game stops with no result.
	Deadlocked bool
	// Conceded are the seats that gave up after they had committed.
	Conceded engine.SeatSet

	setup           *Setup
	asFirstReleased bool
	// acts are in order of their ids, so that no choice among them depends on arrival.
	acts []*Act
	// moves holds the move of each good reveal.
	moves map[*Act]engine.Move
	draw  *resolution
	// votedOut are the seats that binding motions name.
	votedOut engine.SeatSet

	// resolution is nil while the round is open. contested means that later rounds may change it.
	resolution *resolution
	contested  bool
}

// Signed returns the seats that signed a message of this kind.
func (state *RoundState) Signed(kind wire.Kind) engine.SeatSet {
	var seats engine.SeatSet
	for _, a := range state.acts {
		if a.Kind == kind {
			seats = seats.With(a.Seat)
		}
	}
	return seats
}

func (state *RoundState) signers() engine.SeatSet {
	var seats engine.SeatSet
	for _, a := range state.acts {
		seats = seats.With(a.Seat)
	}
	return seats
}

// AllOfferDraw reports whether every live seat has marked this round.
func (state *RoundState) AllOfferDraw() bool { return state.Signed(wire.Draw).Contains(state.Live) }

// actions returns what a seat chose to do in this round: one act, unless it cheats.
func (state *RoundState) actions(seat engine.Seat) []*Act {
	var acts []*Act
	for _, a := range state.acts {
		if a.Seat == seat && state.isAction(a) {
			acts = append(acts, a)
		}
	}
	return acts
}

func (state *RoundState) isAction(a *Act) bool {
	switch a.Kind {
	case wire.Resign:
		return true
	case wire.Commit:
		return state.Movers.Has(a.Seat)
	case wire.Flag:
		return state.Movers.Has(a.Seat) && state.timed()
	default:
		return false
	}
}

func (state *RoundState) timed() bool { return state.setup.Terms.Clock.Method != engine.NoClock }

// Action returns a seat's commit, resignation or flag, or nil.
func (state *RoundState) Action(seat engine.Seat) *Act {
	for _, a := range state.acts {
		if a.Seat == seat && state.isAction(a) {
			return a
		}
	}
	return nil
}

// leaves reports whether an action takes its seat out. A commit that admits to more time than was left does.
func (state *RoundState) leaves(action *Act) bool {
	return action.Kind != wire.Commit || state.timed() && state.setup.Ran(action) >= state.Left[action.Seat]
}

func (state *RoundState) exitOf(seat engine.Seat) *Act {
	for _, a := range state.acts {
		if a.Seat == seat && state.isAction(a) && state.leaves(a) {
			return a
		}
	}
	return nil
}

func (state *RoundState) exitBy(action *Act) engine.Exit {
	if action.Kind == wire.Resign || action.Kind == wire.Result {
		return engine.Exit{Seat: action.Seat, Reason: engine.Resignation}
	}
	return engine.Exit{Seat: action.Seat, Reason: engine.Timeout}
}

// Leavers are the seats that resigned or flagged in this round.
func (state *RoundState) Leavers() engine.SeatSet {
	var seats engine.SeatSet
	for seat := range state.Live.All() {
		if state.exitOf(seat) != nil {
			seats = seats.With(seat)
		}
	}
	return seats
}

// Owing returns the seats that the round still needs a message of this slot from, if it goes on
// without gone. An echo or reveal counts only if it names actions that the record holds.
func (state *RoundState) Owing(slot wire.Kind, gone engine.SeatSet) engine.SeatSet {
	owing := state.Movers &^ gone &^ state.Leavers()
	for _, a := range state.acts {
		var counts bool
		switch {
		case slot == wire.Commit:
			counts = state.isAction(a)
		case a.Kind == slot:
			counts = state.knows(a.Actions, gone) && (slot == wire.Echo || state.revealed(a) != engine.NoMove)
		}
		if counts {
			owing = owing.Without(a.Seat)
		}
	}
	return owing
}

// Awaits returns the slot that the round is waiting on, and the seats that owe it.
func (state *RoundState) Awaits() (wire.Kind, engine.SeatSet) {
	if owing := state.Owing(wire.Commit, state.Gone); owing != 0 {
		return wire.Commit, owing
	}
	if owing := state.Owing(wire.Echo, state.Gone); owing != 0 && state.NeedsEcho() {
		return wire.Echo, owing
	}
	return wire.Reveal, state.Owing(wire.Reveal, state.Gone)
}

// NeedsEcho reports whether a seat could show different commits to different seats in this round.
func (state *RoundState) NeedsEcho() bool { return state.Movers.Count() > 2 }

// AllActions returns the actions that the record holds, if every mover that stays has one.
func (state *RoundState) AllActions() (view ActionIDs, complete bool) {
	for seat := range (state.Movers &^ state.Gone).All() {
		action := state.Action(seat)
		if action == nil {
			return ActionIDs{}, false
		}
		view[seat] = action.ID
	}
	return view, true
}

// Echoed reports whether every seat that will move has echoed the given view.
func (state *RoundState) Echoed(view ActionIDs) bool {
	owing := state.Movers &^ state.Gone &^ state.Leavers()
	for _, a := range state.acts {
		if a.Kind == wire.Echo && state.agree(a.Actions, view, state.Gone) {
			owing = owing.Without(a.Seat)
		}
	}
	return owing == 0
}

// agree compares two views but for the seats that are gone, so that one echo serves however many are dropped.
func (state *RoundState) agree(a, b ActionIDs, gone engine.SeatSet) bool {
	for seat := range (state.Movers &^ gone).All() {
		if a[seat] != b[seat] {
			return false
		}
	}
	return true
}

func (state *RoundState) knows(view ActionIDs, gone engine.SeatSet) bool {
	for seat := range (state.Movers &^ gone).All() {
		if state.actionByID(seat, view[seat]) == nil {
			return false
		}
	}
	return true
}

func (state *RoundState) actionByID(seat engine.Seat, id wire.Hash) *Act {
	for _, a := range state.acts {
		if a.Seat == seat && a.ID == id && state.isAction(a) {
			return a
		}
	}
	return nil
}

// revealed returns the move of a reveal that opens its commit and is legal, else NoMove.
func (state *RoundState) revealed(reveal *Act) engine.Move { return state.moves[reveal] }

// openReveals fills in moves, and returns proof against the seats whose reveals are false or illegal.
func (state *RoundState) openReveals() []Proof {
	var proofs []Proof
	for _, a := range state.acts {
		if a.Kind != wire.Reveal {
			continue
		}
		commit := state.actionByID(a.Seat, a.Actions[a.Seat])
		if commit == nil {
			continue
		}
		move, err := engine.ParseMove(a.Move)
		switch {
		case !state.setup.opens(a, commit):
			proofs = append(proofs, Proof{a.Seat, a.Round, FalseReveal})
		case err != nil || state.Position.Check(a.Seat, move) != nil:
			proofs = append(proofs, Proof{a.Seat, a.Round, IllegalReveal})
		default:
			if state.moves == nil {
				state.moves = make(map[*Act]engine.Move)
			}
			state.moves[a] = move
		}
	}
	return proofs
}
