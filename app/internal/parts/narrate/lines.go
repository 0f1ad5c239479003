package narrate

import (
	"slices"
	"strings"

	"sealedmove/engine"
)

// Line is one seat's share of a round.
type Line struct {
	// Piece is the one that moved, or the king of a seat that made no move.
	Piece engine.Piece
	// Text follows the seat's name: "rook to d8, took Blue's pawn".
	Text string
}

// Lines tells a round seat by seat, which among four is easier to take in than one sentence.
func Lines(step engine.Step) (lines []Line) {
	t := teller{variant: step.Before.Variant(), events: step.Events}
	for seat := range step.Before.Alive().All() {
		line, parts := Line{Piece: engine.NewPiece(seat, engine.King)}, []string{}
		if move := step.Moves[seat]; move != engine.NoMove {
			line.Piece, parts = t.course(seat, move)
		}
		for _, exit := range slices.Concat(step.Exits, fallen(step)) {
			if exit.Seat == seat {
				parts = append(parts, "out ("+exits[exit.Reason].label+")")
				break
			}
		}
		if threat := threat(step, seat); threat != "" {
			parts = append(parts, threat)
		}
		if line.Text = strings.Join(parts, ", "); line.Text != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// fates word what happens to a mover, before the name of the other piece.
var fates = map[engine.EventKind]string{
	engine.Swerved: "swerved from ", engine.Evaded: "evaded ", engine.Obstructed: "obstructed by ", engine.XRayPassed: "x-rayed past ",
	engine.Captured: "taken by ", engine.Collided: "collided with ", engine.Exchanged: "exchanged with ",
	engine.Crashed: "crashed with ", engine.Caught: "caught by ",
}

// deeds word what a mover does to another piece, before that piece's name.
var deeds = map[engine.EventKind]string{
	engine.Captured: "took ", engine.CapturedEnPassant: "took ", engine.Happenstance: "took ", engine.Caught: "caught ",
	engine.Swerved: "missed ", engine.Evaded: "missed ",
}

// course returns the piece that a seat moved, where it was sent, and what came of that.
func (t *teller) course(seat engine.Seat, move engine.Move) (piece engine.Piece, parts []string) {
	parts = []string{""}
	for _, e := range t.events {
		own := e.Piece.Seat() == seat && e.Aim != engine.NoSquare
		if own && piece == engine.NoPiece {
			piece, parts[0] = e.Piece, t.variant.PieceName(e.Piece)+" to "+move.To().String()
		}
		switch {
		case own && e.Kind == engine.Castled:
			piece, parts[0] = e.Piece, "castled"
		case own && e.Kind == engine.Promoted:
			parts = append(parts, "now a "+t.variant.PieceName(e.Becomes))
		case own && e.Kind == engine.XRayStopped:
			parts = append(parts, "stopped on "+e.To.String())
		case own && fates[e.Kind] != "":
			parts = append(parts, fates[e.Kind]+t.name(e.Other))
		case deeds[e.Kind] != "" && e.Other.Seat() == seat:
			parts = append(parts, deeds[e.Kind]+t.name(e.Piece))
		}
	}
	return piece, parts
}
