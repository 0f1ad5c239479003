package board

import (
	"math"

	"sealedmove/engine"
)

const (
	// snapReach, in squares, is less than one, so that a press on the middle of a square always means that square.
	snapReach = 0.92
	// snapLead is how much nearer a square must be than the next, to be the only one meant.
	snapLead = 0.15
)

// snap returns the square that a finger means: the one under it if something can be done there, or else
// the only one close by. While a piece is carried, other pieces cannot be picked up.
func (s *selection) snap(view Scene, at point, carried bool) engine.Square {
	shape := layoutOf(view)
	under := shape.under(at)
	if view.movable(under).held() || len(s.choicesTo(view, under)) > 0 {
		return under
	}
	nearest, least, next := under, math.Inf(1), math.Inf(1)
	consider := func(square engine.Square) {
		switch distance := at.distance(shape.centre(square)); {
		case square == nearest:
		case distance < least:
			nearest, least, next = square, distance, least
		default:
			next = min(next, distance)
		}
	}
	for _, choice := range view.Choices {
		held := s.grip.makes(choice)
		if held {
			consider(choice.Move.To())
		}
		if choice.Move.Drop() == engine.NoRole && (held || !carried) {
			consider(choice.Move.From())
		}
	}
	if least > snapReach || next-least < snapLead {
		return under
	}
	return nearest
}
