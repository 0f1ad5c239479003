// Package endings solves and looks up the endings of two kings and at most one more piece, in the
// simultaneous games of two seats. A value is exact under the fifty-move rule, and so depends on the
// rounds that are left. It knows nothing of repetition. The package touches only core and matrix.
package endings

import (
	"strings"

	"sealedmove/engine/internal/core"
)

// Material names an ending by its third piece. Where both armies are alike, that is White's.
type Material struct {
	Seat   core.Seat
	Role   core.Role // NoRole for two bare kings
	InHand bool
}

// FileName names the ending's file in a game, such as "guess.white-q.ending.gz".
func (m Material) FileName(game string) string {
	name := [2]string{"white-", "black-"}[m.Seat] + strings.ToLower(m.Role.Letter())
	if m.Role == core.NoRole {
		name = "kings"
	} else if m.InHand {
		name = "black-drop"
	}
	return game + "." + name + ".ending.gz"
}

// All lists a game's endings, each after those into which it can turn. Where a bare king has lost, there are none.
func All(rules *core.Rules) (all []Material) {
	if !rules.Simultaneous || rules.Wide() || rules.Endings.BareKingLoses {
		return nil
	}
	if rules.Dynasty {
		all = append(all, Material{})
		for _, role := range []core.Role{core.Soldier, core.Advisor, core.Elephant, core.Cannon, core.Knight, core.Rook} {
			all = append(all, Material{Seat: core.Black, Role: role})
		}
		all = append(all, Material{core.Black, core.Soldier, true})
	}
	for _, role := range []core.Role{core.Knight, core.Bishop, core.Rook, core.Queen, core.Pawn} {
		all = append(all, Material{Role: role})
	}
	return all
}

// Pieces counts a board's pieces, with those in hand.
func Pieces(b *core.Board) int { return b.Occupied().Count() + int(b.Soldiers) }

// place is a position's number within its ending. Mirror images share one.
type place int32

// What rests on the side of the third piece. A bare king moves whether it rests or not.
const (
	noneRests = iota
	kingRests
	pieceRests
	restings
)

// locate finds a board with both kings and at most three pieces. swapped is whether its colours were exchanged.
func locate(b *core.Board) (m Material, at place, swapped bool) {
	var piece core.Square
	third := b.Occupied() &^ b.ByRole[core.King]
	if b.Soldiers > 0 {
		m = Material{core.Black, core.Soldier, true}
	} else if third != 0 {
		piece = third.First()
		m = Material{Seat: b.Cells[piece&63].Seat(), Role: b.Cells[piece&63].Role()}
	}
	king, other, rests := b.Pieces(m.Seat, core.King).First(), b.Pieces(m.Seat^1, core.King).First(), place(noneRests)
	if resting := b.Resting[m.Seat&1]; resting == king {
		rests = kingRests
	} else if resting != core.NoSquare {
		rests = pieceRests
	}
	var mirror core.Square
	if swapped = m.Seat == core.Black && !b.Rules.Dynasty; swapped {
		m.Seat, mirror = core.White, 56
	}
	anyWayUp := !b.Rules.Dynasty && m.Role != core.Pawn
	if anyWayUp {
		mirror = king >> 5 * 56
	}
	mirror ^= king >> 2 & 1 * 7
	if king, other = king^mirror, other^mirror; third != 0 {
		piece ^= mirror
	}
	if anyWayUp && king>>3 > king&7 {
		king, other, piece = transposed(king), transposed(other), transposed(piece)
	}
	return m, rests<<17 | place(king>>3<<2|king&3)<<12 | place(other)<<6 | place(piece), swapped
}

func transposed(s core.Square) core.Square { return s>>3 | s&7<<3 }

// places is the number of places in each ending of a game. Not all of them are positions.
func places(rules *core.Rules) place {
	if rules.Resting {
		return restings << 17
	}
	return 1 << 17
}

// boardAt returns the position at a place, if there is one.
func boardAt(rules *core.Rules, m Material, at place) (b core.Board, exists bool) {
	king, other, piece := core.Square(at>>14&7<<3|at>>12&3), core.Square(at>>6&63), core.Square(at&63)
	g := core.Grid{State: core.NewState(rules)}
	g.Cells[king], g.Cells[other] = core.NewPiece(m.Seat, core.King), core.NewPiece(m.Seat^1, core.King)
	g.Resting[m.Seat] = [restings]core.Square{core.NoSquare, king, piece}[at>>17]
	switch {
	case king == other, m.Role == core.Pawn && (core.Rank1 | core.Rank8).Has(piece):
		return b, false
	case m.Role == core.NoRole || m.InHand:
		if at>>17 == pieceRests {
			return b, false
		}
		if m.InHand {
			g.Soldiers = 1
		}
	case g.Cells[piece] != core.NoPiece:
		return b, false
	default:
		g.Cells[piece] = core.NewPiece(m.Seat, m.Role)
	}
	b = g.Board()
	_, found, _ := locate(&b)
	return b, found == at
}
