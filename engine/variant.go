package engine

import (
	"slices"
	"strings"

	"sealedmove/engine/internal/core"
)

// Variant is one game: a name for a choice of rules and of armies. Callers must not change it.
type Variant struct {
	ID      string // such as "tfs-xray"
	Name    string // such as "TFS X-ray"
	Summary string // a sentence or two for a game picker
	Family  string // the name shared by a game and its variations
	Armies  Armies

	plain *Variant
	rules core.Rules
}

// Variants returns all games, family by family, each family's default first. A game with its usual
// armies is followed by the same with the others.
func Variants() []*Variant { return slices.Clone(variants) }

// VariantByID returns the game with an id. Its error lists the ids there are.
func VariantByID(id string) (*Variant, error) {
	for _, v := range variants {
		if v.ID == id {
			return v, nil
		}
	}
	return nil, Refusal{Fault: UnknownGame, input: id}
}

// Seats is the number of players.
func (v *Variant) Seats() int { return v.rules.Seats }

// SeatName returns a seat's colour, such as "white" or "red", and "" if the game has no such seat.
func (v *Variant) SeatName(seat Seat) string {
	switch {
	case int(seat) >= v.Seats():
		return ""
	case v.Seats() == 2:
		return [...]string{"white", "black"}[seat]
	}
	return [...]string{"red", "blue", "yellow", "green"}[seat]
}

// Simultaneous reports whether the seats move at once, not in turn.
func (v *Variant) Simultaneous() bool { return v.rules.Simultaneous }

// Size is the number of files, and of ranks.
func (v *Variant) Size() int { return v.rules.Size }

// OnBoard reports whether the game's board has the square.
func (v *Variant) OnBoard(s Square) bool { return v.rules.OnBoard(s) }

// Army returns the roles that a seat may have, king first.
func (v *Variant) Army(seat Seat) []Role {
	switch {
	case int(seat) >= v.Seats():
		return nil
	case v.isDynasty(seat):
		return []Role{King, Advisor, Rook, Cannon, Elephant, Knight, Soldier}
	}
	return []Role{King, Queen, Rook, Bishop, Knight, Pawn}
}

func (v *Variant) isDynasty(seat Seat) bool { return v.rules.Dynasty && seat == core.Black }

// PieceName returns what the game calls a piece, such as "rook" or "chariot", and "" for NoPiece.
func (v *Variant) PieceName(piece Piece) string {
	switch {
	case piece.Role() >= core.Roles:
		return ""
	case piece.Role() == Rook && v.isDynasty(piece.Seat()):
		return "chariot"
	}
	return [...]string{"", "pawn", "knight", "bishop", "rook", "queen", "king", "soldier", "advisor", "elephant", "cannon"}[piece.Role()]
}

// Result names an outcome: "" while the game goes on, "draw", or the winner's colour.
func (v *Variant) Result(outcome Outcome) string {
	if outcome.Draw() {
		return "draw"
	}
	for seat := range outcome.Winners.All() {
		return v.SeatName(seat)
	}
	return ""
}

// Start returns the usual starting position.
func (v *Variant) Start() Position { return v.builtIn(starts[v.Armies]) }

// builtIn parses a position that is part of the program, so that an error is a bug.
func (v *Variant) builtIn(text string) Position {
	p, err := v.ParsePosition(text)
	if err != nil {
		panic("engine: bad start of " + v.ID + ": " + err.Error())
	}
	return p
}

// CanShuffle reports whether the game offers a shuffled start, as all on the 8×8 board do.
func (v *Variant) CanShuffle() bool { return !v.rules.Wide() }

// Shuffled returns one of the 960 starts with a shuffled back rank: bishops on both colours and
// the king between the rooks, mirrored for Black. Nobody castles. Seeds that are equal modulo
// 960 give the same start. A game that cannot shuffle gets its usual start.
func (v *Variant) Shuffled(seed uint64) Position {
	if !v.CanShuffle() {
		return v.Start()
	}
	white := shuffledBackRank(int(seed % 960))
	black := strings.ToLower(white)
	if v.rules.Dynasty {
		black = strings.NewReplacer("b", "e", "q", "a").Replace(black)
	}
	board, _, _ := strings.Cut(starts[v.Armies], " ")
	last := strings.LastIndexByte(board, '/') + 1
	return v.builtIn(black + board[len(black):last] + white + board[last+len(white):])
}

// shuffledBackRank decodes a Chess960 number in Scharnagl's scheme, where 518 is the classical array.
func shuffledBackRank(n int) string {
	rank := []byte("........")
	place := func(letter byte, skip int) {
		for file := range rank {
			if rank[file] != '.' {
				continue
			}
			if skip == 0 {
				rank[file] = letter
				return
			}
			skip--
		}
	}
	rank[n%4*2+1], rank[n/4%4*2] = 'B', 'B'
	place('Q', n/16%6)
	for _, letter := range []byte([...]string{
		"NNRKR", "NRNKR", "NRKNR", "NRKRN", "RNNKR", "RNKNR", "RNKRN", "RKNNR", "RKNRN", "RKRNN",
	}[n/96]) {
		place(letter, 0)
	}
	return string(rank)
}
