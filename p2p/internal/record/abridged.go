package record

import (
	"errors"
	"slices"

	"sealedmove/engine"
	"sealedmove/p2p/internal/wire"
)

// Abridged is a record whose first rounds are given by their moves and times alone. Every message repeats the digest
// of all rounds before it, so one later signature of each seat proves them. It is a twentieth of the size, and
// takes a handful of signature checks in place of hundreds.
type Abridged struct {
	plain []resolution
	acts  []*Act
}

var errUnproved = errors.New("the rounds of the abridged record are not signed for by every seat")

// Abridge returns the shortest abridged form that gives the game's result. It holds no move of an open round.
func (r *Record) Abridge() []byte {
	plain := 0
	for plain < len(r.rounds)-1 && len(r.rounds[plain].resolution.exits) == 0 && !r.rounds[plain].resolution.draw {
		plain++
	}
	var builders engine.SeatSet
	for _, round := range r.rounds[plain:] {
		builders |= round.signers()
	}
	for ; plain > 0 && builders != r.Setup.All(); plain-- {
		builders |= r.rounds[plain-1].signers()
	}
	a := r.abridgedAfter(plain)
	for fewer := plain - 1; fewer >= max(plain-lookahead, 0) && !a.Record(r.Setup).SameEnd(r); fewer-- {
		a = r.abridgedAfter(fewer)
	}
	return a.encode(r.Setup)
}

func (r *Record) abridgedAfter(plain int) *Abridged {
	a := &Abridged{}
	for _, round := range r.rounds[:plain] {
		a.plain = append(a.plain, *round.resolution)
	}
	for _, act := range r.Sorted(0, r.Tip().Round+lookahead) {
		secret := act.Kind == wire.Reveal && act.Round >= r.Tip().Round && !r.Finished()
		convicts := slices.ContainsFunc(r.Proofs(), func(p Proof) bool { return p.Round == act.Round && p.Seat == act.Seat })
		if !secret && (plain == 0 || int(act.Round) > plain || convicts) {
			a.acts = append(a.acts, act)
		}
	}
	return a
}

// SameEnd reports whether two records give the same result with the same certainty. Countersignatures make no difference.
func (r *Record) SameEnd(other *Record) bool {
	return r.Finished() == other.Finished() && r.Game().Outcome() == other.Game().Outcome() &&
		max(r.Standing(), Agreed) == max(other.Standing(), Agreed)
}

func (a *Abridged) encode(setup *Setup) []byte {
	w := wire.Writer(nil).U16(uint16(len(a.plain)))
	for _, round := range a.plain {
		for seat := range setup.Seats {
			if round.moves[seat] == engine.NoMove {
				w = w.U8(0)
				continue
			}
			move := round.moves[seat].String()
			w = w.U8(uint8(len(move))).Fixed([]byte(move)).Millis(round.ran[seat])
		}
	}
	for _, act := range a.acts {
		w = act.Append(w)
	}
	return w
}

// ReadAbridged checks every signature and move of an abridged record. Empty data is a game that has not started.
func ReadAbridged(setup *Setup, scheme wire.Scheme, data []byte) (*Abridged, error) {
	a, err := DecodeAbridged(setup, data)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(a.acts, func(act *Act) bool { return !setup.Authentic(scheme, act.Message) }) {
		return nil, errUnproved
	}
	derived := a.Record(setup)
	var builders engine.SeatSet
	for _, round := range derived.rounds[derived.settled:] {
		builders |= round.signers()
	}
	if len(a.plain) > 0 && (derived.settled < len(a.plain) || builders != setup.All()) {
		return nil, errUnproved
	}
	return a, nil
}

// DecodeAbridged is for data that ReadAbridged has passed before.
func DecodeAbridged(setup *Setup, data []byte) (*Abridged, error) {
	a, r := &Abridged{}, wire.NewReader(data)
	if len(data) == 0 {
		return a, nil
	}
	for rounds := int(r.U16()); len(a.plain) < rounds; {
		if !r.More() {
			return nil, wire.ErrMalformed
		}
		a.plain = append(a.plain, readPlainRound(setup, r))
	}
	for r.More() {
		act, err := setup.Parse(r.Message())
		if err != nil || int(act.Round) > len(a.plain)+roundsAhead {
			return nil, wire.ErrMalformed
		}
		a.acts = append(a.acts, act)
	}
	return a, r.Close()
}

func readPlainRound(setup *Setup, r *wire.Reader) (round resolution) {
	for seat := range setup.Seats {
		if length := int(r.U8()); length > 0 {
			move, err := engine.ParseMove(string(r.Fixed(length)))
			r.Require(err == nil)
			round.moves[seat], round.ran[seat] = move, r.Millis()
		}
	}
	return round
}

// Record derives the game, with the help of any further acts. It stops short at a plain round that cannot be played.
func (a *Abridged) Record(setup *Setup, more ...*Act) *Record {
	r := New(setup)
	for _, way := range a.plain {
		tip := r.Tip()
		if tip.Over {
			break
		}
		way.digest = tip.digest(&way)
		next, err := tip.apply(&way, r.game)
		if err != nil {
			break
		}
		tip.resolution = &way
		r.rounds, r.settled, r.ready = append(r.rounds, r.readRound(next)), r.settled+1, setup.All()
	}
	for _, act := range slices.Concat(a.acts, more) {
		r.Add(act)
	}
	r.Review()
	return r
}

// Combine derives the game from what two seats show of it.
//
// Either may show an early round with messages added that end the game there, such as the acceptance of an old
// offer of a draw. The other's proof that both played on outranks that, unless the end is the loser's own resignation.
func Combine(setup *Setup, a, b *Abridged) *Record {
	if len(a.plain) > len(b.plain) {
		a, b = b, a
	}
	early, late := a.Record(setup, b.acts...), b.Record(setup, a.acts...)
	resigned := early.Game().Outcome().Reason == engine.Resignation && early.Standing() <= Agreed
	coversLate := len(early.rounds) > late.settled+1 && early.rounds[late.settled].Prev == late.rounds[late.settled].Prev
	if resigned || coversLate {
		return early
	}
	return late
}
