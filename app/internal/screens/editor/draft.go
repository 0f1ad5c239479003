// Package editor is the screen that sets up a position of any game, and starts a game or an
// analysis from it. Whether a position is valid, and which rights it can have, it asks the engine.
package editor

import (
	"slices"

	"sealedmove/app/internal/parts/picker"
	"sealedmove/engine"
)

// draft is a position under construction. It need not be valid.
type draft struct {
	variant *engine.Variant
	setup   engine.Setup
}

func draftOf(position engine.Position) draft { return draft{position.Variant(), position.Setup()} }

func (d *draft) position() (engine.Position, error) { return d.variant.Position(d.setup) }

// playable returns why no game can start here, or nil.
func (d *draft) playable() error {
	position, err := d.position()
	if err != nil {
		return err
	}
	_, err = picker.Playable(position)
	return err
}

// warnings are what a player would not expect of a game that starts here.
func (d *draft) warnings() []string {
	position, err := d.position()
	if err != nil {
		return nil
	}
	return picker.Beaten(position)
}

func (d *draft) clear() {
	d.setup = engine.Setup{Pieces: map[engine.Square]engine.Piece{}, Turn: d.setup.Turn}
}

// put sets a piece on a square, or takes it off if it is there already. A king moves, since a seat
// never has two.
func (d *draft) put(square engine.Square, piece engine.Piece) {
	was := d.setup.Pieces[square]
	d.remove(square)
	if piece == was {
		return
	}
	for other, standing := range d.setup.Pieces {
		if standing == piece && piece.Role() == engine.King {
			d.remove(other)
		}
	}
	d.setup.Pieces[square] = piece
}

func (d *draft) remove(square engine.Square) {
	delete(d.setup.Pieces, square)
	d.setup.Resting = with(d.setup.Resting, square, false)
}

func (d *draft) move(move engine.Move) {
	piece := d.setup.Pieces[move.From()]
	d.remove(move.From())
	d.remove(move.To())
	d.setup.Pieces[move.To()] = piece
}

// rest makes a piece its seat's resting one, or wakes it.
func (d *draft) rest(square engine.Square) {
	piece, was := d.setup.Pieces[square], slices.Contains(d.setup.Resting, square)
	if piece == engine.NoPiece {
		return
	}
	others := slices.DeleteFunc(d.setup.Resting, func(s engine.Square) bool { return d.setup.Pieces[s].Seat() == piece.Seat() })
	d.setup.Resting = with(others, square, !was)
}

// with returns a list that has the square, or does not.
func with(squares []engine.Square, square engine.Square, present bool) []engine.Square {
	squares = slices.DeleteFunc(squares, func(s engine.Square) bool { return s == square })
	if present {
		squares = append(squares, square)
	}
	return squares
}

// granted returns what the engine keeps of a set-up. It drops impossible rights, so asking for
// rights shows which are possible.
func (d *draft) granted(setup engine.Setup) engine.Setup {
	position, err := d.variant.Position(setup)
	if err != nil {
		return engine.Setup{}
	}
	return position.Setup()
}

func (d *draft) possibleCastling() []engine.Square {
	setup := d.setup
	setup.Castling = d.variant.CastlingRooks()
	return d.granted(setup).Castling
}

func (d *draft) possibleEnPassant() []engine.Square {
	var possible []engine.Square
	setup := d.setup
	for _, square := range d.squares() {
		setup.EnPassant = []engine.Square{square}
		possible = append(possible, d.granted(setup).EnPassant...)
	}
	return possible
}

func (d *draft) hasResting() bool {
	start := d.variant.Start()
	setup := start.Setup()
	setup.Resting = []engine.Square{start.King(0)}
	return len(d.granted(setup).Resting) > 0
}

func (d *draft) squares() []engine.Square {
	var squares []engine.Square
	for file := range d.variant.Size() {
		for rank := range d.variant.Size() {
			if square := engine.SquareAt(file, rank); d.variant.OnBoard(square) {
				squares = append(squares, square)
			}
		}
	}
	return squares
}
