package record

import (
	"time"

	"sealedmove/engine"
	"sealedmove/p2p/internal/wire"
)

// ActionIDs names the action that a seat holds from each seat in a round; zero stands for none.
type ActionIDs [engine.MaxSeats]wire.Hash

// Statement is what a message of the record says. Its kind picks the fields that count.
type Statement struct {
	// Prev is the digest of the round before, or the game's id. Every kind has it.
	Prev wire.Hash

	// Seal, Elapsed and Waited belong to a commit. Elapsed runs from the start of the seat's round
	// to its commit, and Waited to the first other commit that it received, or its own.
	Seal            wire.Hash
	Elapsed, Waited time.Duration

	// Actions belongs to an echo and to a reveal; Move and Salt to a reveal.
	Actions ActionIDs
	Move    string
	Salt    wire.Hash

	// Motion belongs to a vote.
	Motion Motion
}

// Act is a message of the record with its body decoded.
type Act struct {
	wire.Message
	Statement
	ID wire.Hash
}

// maxMoveText leaves room to spare; it only keeps a reveal small.
const maxMoveText = 16

// Body encodes s as the body of a message of the given kind, in a game of that many seats.
func (s Statement) Body(kind wire.Kind, seats int) []byte {
	w := wire.Writer(nil).Fixed(s.Prev[:])
	switch kind {
	case wire.Commit:
		w = w.Fixed(s.Seal[:]).Millis(s.Elapsed).Millis(s.Waited)
	case wire.Echo, wire.Reveal:
		for _, id := range s.Actions[:seats] {
			w = w.Fixed(id[:])
		}
		if kind == wire.Reveal {
			w = w.Text(s.Move).Fixed(s.Salt[:])
		}
	case wire.Drop, wire.Keep:
		m := s.Motion
		w = w.U8(uint8(m.Ground)).U8(uint8(m.Gone)).U8(uint8(m.Missing)).U8(uint8(m.Silent))
	default:
	}
	return w
}

// Parse decodes a message of the record. It does not check the signature.
func (s *Setup) Parse(m wire.Message) (*Act, error) {
	r := wire.NewReader(m.Body)
	r.Require(m.Kind.InRecord() && s.All().Has(m.Seat) && (m.Round == 0) == (m.Kind == wire.Ready))
	a := &Act{Message: m, ID: m.ID(), Statement: Statement{Prev: r.Hash()}}
	switch m.Kind {
	case wire.Ready:
		r.Require(a.Prev == s.ID)
	case wire.Commit:
		a.Seal, a.Elapsed, a.Waited = r.Hash(), r.Millis(), r.Millis()
	case wire.Echo, wire.Reveal:
		for i := range s.Seats {
			a.Actions[i] = r.Hash()
		}
		if m.Kind == wire.Reveal {
			a.Move, a.Salt = r.Text(), r.Hash()
			r.Require(len(a.Move) <= maxMoveText)
		}
	case wire.Drop, wire.Keep:
		a.Motion = Motion{Ground(r.U8()), engine.SeatSet(r.U8()), engine.SeatSet(r.U8()), engine.SeatSet(r.U8())}
		r.Require(a.Motion.wellFormed(s.All()) && (m.Kind == wire.Keep || !a.Motion.Total().Has(m.Seat)))
	default:
	}
	if err := r.Close(); err != nil {
		return nil, err
	}
	return a, nil
}

// Seal binds a seat to a move without showing it. It covers the game, round, seat and history,
// so a seal copied from anywhere else can never be opened.
func (s *Setup) Seal(round wire.Round, seat engine.Seat, prev wire.Hash, move string, salt wire.Hash) wire.Hash {
	return wire.Sum("seal", wire.Writer(nil).Fixed(s.ID[:]).U32(uint32(round)).U8(uint8(seat)).
		Fixed(prev[:]).Text(move).Fixed(salt[:]))
}

// opens reports whether reveal shows what commit sealed.
func (s *Setup) opens(reveal, commit *Act) bool {
	return commit.Kind == wire.Commit && commit.Seal == s.Seal(reveal.Round, reveal.Seat, reveal.Prev, reveal.Move, reveal.Salt)
}

// Ran is how long the seat's clock ran before a commit, by its own report.
func (s *Setup) Ran(commit *Act) time.Duration {
	start, runs := s.Clock().StartsAt(min(commit.Waited, IdleLimit), true)
	if !runs {
		return 0
	}
	return max(commit.Elapsed-start, 0)
}

// IdleLimit is how long the regular clock waits for a first commit before it starts all the same.
const IdleLimit = 5 * time.Minute

// Slot groups the kinds of which an honest seat signs at most one in a round: all four actions
// share the slot of the commit.
func Slot(kind wire.Kind) wire.Kind {
	if wire.Commit <= kind && kind <= wire.Agree {
		return wire.Commit
	}
	return kind
}

// IsVote reports whether the act is a vote on a motion.
func (a *Act) IsVote() bool { return a.Kind == wire.Drop || a.Kind == wire.Keep }
