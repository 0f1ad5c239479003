package core

// State is the part of a position that is not the pieces on the board.
type State struct {
	Rules    *Rules
	Number   uint32 // the round, or the full move, from 1
	Quiet    uint16 // rounds or turns since a piece was removed or dropped, or a pawn moved
	Turn     Seat   // always White in simultaneous games
	Castling Rights
	// EnPassant holds the square that each seat's pawn has just skipped, if it is open to capture.
	EnPassant [2]Square
	Resting   [MaxSeats]Square
	Soldiers  uint8 // in the Dynasty's hand
}

var noSquares = [2]Square{NoSquare, NoSquare}

// NoneResting is State.Resting when no piece rests.
var NoneResting = [MaxSeats]Square{NoSquare, NoSquare, NoSquare, NoSquare}

// NewState returns the state of a first round without any rights.
func NewState(rules *Rules) State {
	return State{Rules: rules, Number: 1, EnPassant: noSquares, Resting: NoneResting}
}

// Reversible is how many of the last positions could recur. Whatever resets the quiet count cannot be
// undone, and the limit bounds the work in a recorded game that plays on past its draw.
func (s *State) Reversible() int { return int(min(s.Quiet, s.Rules.QuietLimit())) }

// Board is a position of an 8×8 game. Searches copy it and play on the copy.
type Board struct {
	State
	BySeat [2]Bitboard
	ByRole [Roles]Bitboard
	Cells  [64]Piece
}

// Occupied is the set of squares that hold a piece.
func (b *Board) Occupied() Bitboard { return b.BySeat[White] | b.BySeat[Black] }

// Pieces is the set of a seat's pieces of one role.
func (b *Board) Pieces(seat Seat, role Role) Bitboard { return b.BySeat[seat&1] & b.ByRole[role] }

// Alive is the set of seats that have a king.
func (b *Board) Alive() (alive SeatSet) {
	if b.Pieces(White, King) != 0 {
		alive = alive.With(White)
	}
	if b.Pieces(Black, King) != 0 {
		alive = alive.With(Black)
	}
	return alive
}

// put places a piece on an empty square.
func (b *Board) put(s Square, p Piece) {
	b.Cells[s&63] = p
	b.BySeat[p.Seat()&1] |= Bit(s)
	b.ByRole[p.Role()] |= Bit(s)
}

// lift empties a square, which ends the castling rights of a king or rook at home there.
func (b *Board) lift(s Square) {
	p := b.Cells[s&63]
	b.Cells[s&63] = NoPiece
	b.BySeat[p.Seat()&1] &^= Bit(s)
	b.ByRole[p.Role()] &^= Bit(s)
	b.Castling &^= rightsAt[s&63]
}

var rightsAt = func() (table [64]Rights) {
	for seat := range Seat(2) {
		for side, c := range Classic.Castles[seat] {
			table[c.King] |= RightOf(seat, side)
			table[c.Rook] |= RightOf(seat, side)
		}
	}
	return table
}()

// OpenEnPassant records that the seat's pawn skipped a square, unless that square is occupied, the
// pawn is gone, or no enemy pawn stands beside it.
func (b *Board) OpenEnPassant(seat Seat, skipped Square) {
	pawn := skipped + 8 - Square(seat)*16
	if reaches[skipped&63].pawn[seat&1]&b.Pieces(seat^1, Pawn) != 0 &&
		b.Cells[skipped&63] == NoPiece && b.Cells[pawn&63] == NewPiece(seat, Pawn) {
		b.EnPassant[seat&1] = skipped
	}
}

// Move plays a legal move of a turn-based game. It is the resolver's case of a single mover, which
// can only capture, written out for speed.
func (b *Board) Move(m Move) {
	seat, from, to := b.Turn, m.From(), m.To()
	skipped := b.EnPassant[seat&1^1]
	b.Pass()
	b.Number += uint32(seat)
	if from == NoSquare {
		b.put(to, NewPiece(seat, Soldier))
		b.Soldiers--
		b.Quiet = 0
		return
	}
	piece := b.Cells[from&63]
	b.lift(from)
	if b.Cells[to&63] != NoPiece {
		b.lift(to)
		b.Quiet = 0
	}
	if promotion := Role(m >> 16); promotion != NoRole {
		b.put(to, NewPiece(seat, promotion))
	} else {
		b.put(to, piece)
	}
	switch piece.Role() {
	case Pawn:
		b.Quiet = 0
		if to == skipped {
			b.lift(to ^ 8)
		} else if from^to == 16 {
			b.OpenEnPassant(seat, to^8)
		}
	case King:
		if c := Classic.CastleOf(piece, m); c != nil {
			b.lift(c.Rook)
			b.put(c.RookTo, NewPiece(seat, Rook))
		}
	default:
	}
}

// Pass hands the turn over without a move. No game allows it, but a search may ask what it would cost.
func (b *Board) Pass() {
	b.Turn ^= 1
	b.Quiet++
	b.EnPassant = noSquares
}

// Play plays a round of a simultaneous game. Each move is legal, or NoMove.
func (b *Board) Play(white, black Move) {
	var r Resolution
	r.Resolve(b.Rules, b.Cells[:], &Round{white, black})
	b.apply(&r)
}

func (b *Board) apply(r *Resolution) {
	movers := r.movers[:r.count]
	for i := range movers {
		m := &movers[i]
		if m.from == NoSquare {
			b.Soldiers--
			continue
		}
		b.lift(m.from)
		if m.takes {
			b.lift(m.end)
		}
		if m.passed != NoSquare {
			b.lift(m.passed)
		}
	}
	b.beginRound(r)
	for i := range movers {
		if m := &movers[i]; m.fate == survives {
			b.put(m.end, m.lands)
			if b.Rules.Resting && !m.escort {
				b.Resting[m.seat()&1] = m.end
			}
		}
	}
	for i := range movers {
		if m := &movers[i]; m.piece.Role() == Pawn && m.from^m.end == 16 {
			b.OpenEnPassant(m.seat(), m.end^8)
		}
	}
}

// beginRound advances the counters past a resolved round, and forgets what lasts for one round only.
func (s *State) beginRound(r *Resolution) {
	s.Number++
	s.Quiet++
	if r.resetsQuiet() {
		s.Quiet = 0
	}
	s.EnPassant, s.Resting = noSquares, NoneResting
}

// Hash identifies the position as the repetition rule sees it, up to the chance of a 64-bit clash.
func (b *Board) Hash() uint64 {
	const odd = 0x9e3779b97f4a7c15
	r := &b.ByRole
	h := uint64(b.Turn) | uint64(b.Castling)<<8 | uint64(b.Soldiers)<<16 | uint64(b.EnPassant[0])<<24 |
		uint64(b.EnPassant[1])<<32 | uint64(b.Resting[0])<<40 | uint64(b.Resting[1])<<48
	// The seat and four sets, one for each bit of a role's number, describe every piece.
	for _, set := range [...]Bitboard{
		b.BySeat[White],
		r[Pawn] | r[Bishop] | r[Queen] | r[Soldier] | r[Elephant],
		r[Knight] | r[Bishop] | r[King] | r[Soldier] | r[Cannon],
		r[Rook] | r[Queen] | r[King] | r[Soldier],
		r[Advisor] | r[Elephant] | r[Cannon],
		0,
	} {
		h *= odd
		h ^= h >> 32
		h *= odd
		h ^= h>>29 ^ uint64(set)
	}
	return h
}
