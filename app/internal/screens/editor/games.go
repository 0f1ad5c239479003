package editor

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"sealedmove/engine"
)

// counterparts pairs each piece that only one of the two armies has with the other's. The cannon has none.
var counterparts = map[engine.Role]engine.Role{
	engine.Queen: engine.Advisor, engine.Bishop: engine.Elephant, engine.Pawn: engine.Soldier,
	engine.Advisor: engine.Queen, engine.Elephant: engine.Bishop, engine.Soldier: engine.Pawn,
}

// untouched reports whether the pieces stand as they do at the start.
func (d *draft) untouched() bool { return maps.Equal(d.setup.Pieces, d.variant.Start().Setup().Pieces) }

// in returns the draft in another game. On the same board the pieces stay, or become their counterparts
// in the other army. But one game's start becomes the other's, and so does any draft on another board.
func (d *draft) in(variant *engine.Variant) draft {
	next := draft{variant, d.setup}
	if variant.Armies != d.variant.Armies {
		if variant.Size() != d.variant.Size() || d.untouched() {
			return draftOf(variant.Start())
		}
		next.setup.Soldiers = 0
	}
	next.setup.Pieces = map[engine.Square]engine.Piece{}
	for square, piece := range d.setup.Pieces {
		if slices.Contains(variant.Army(piece.Seat()), piece.Role()) {
			next.setup.Pieces[square] = piece
		} else if role, found := counterparts[piece.Role()]; found {
			next.setup.Pieces[square] = engine.NewPiece(piece.Seat(), role)
		}
	}
	// Edits change these lists in place.
	next.setup.Castling, next.setup.EnPassant = slices.Clone(d.setup.Castling), slices.Clone(d.setup.EnPassant)
	next.setup.Resting = slices.DeleteFunc(slices.Clone(d.setup.Resting), func(s engine.Square) bool { return next.setup.Pieces[s] == engine.NoPiece })
	return next
}

// gameOf returns the game to change to for a text that is no position of the present one, or nil if the text is at fault.
func gameOf(text string, present *engine.Variant) *engine.Variant {
	fitting := engine.GamesFitting(text)
	first := func(suits func(*engine.Variant) bool) *engine.Variant {
		if i := slices.IndexFunc(fitting, suits); i >= 0 {
			return fitting[i]
		}
		return nil
	}
	side := append(strings.Fields(text), "", "")[1]
	if alike := first(func(v *engine.Variant) bool { return v.Armies == present.Armies }); alike != nil && side == "*" {
		return alike
	} else if alike != nil {
		return nil // A chess position that lacks a king is a mistake, though SyncChess would take it.
	}
	inTurn := side == "w" || side == "b" || !present.Simultaneous()
	return cmp.Or(
		first(func(v *engine.Variant) bool { return inTurn && !v.Simultaneous() }),
		first(func(v *engine.Variant) bool { return v.Plain() == present.Plain() }),
		first(func(*engine.Variant) bool { return true }))
}
