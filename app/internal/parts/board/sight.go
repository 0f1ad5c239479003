package board

// sight is the part of a zoomed board that shows, in squares.
type sight struct {
	corner point // the top left one
	span   float64
}

func (s sight) holds(p point) bool {
	return p.x >= s.corner.x && p.y >= s.corner.y && p.x < s.corner.x+s.span && p.y < s.corner.y+s.span
}

// including returns the sight moved as little as it takes to show a point with a margin around it.
func (s sight) including(p point, margin float64) sight {
	s.corner.x = min(max(s.corner.x, p.x+margin-s.span), p.x-margin)
	s.corner.y = min(max(s.corner.y, p.y+margin-s.span), p.y-margin)
	return s
}

// framing returns the sight moved as little as it takes to show a piece and its targets. If they do
// not all fit, it shows the piece and its near targets, and goes as far towards the others as that allows.
func (s sight) framing(piece point, targets []point) sight {
	const margin = 0.75 // a sliver of the next square tells that the board goes on
	const near = 3
	low, high := piece, piece
	for _, p := range targets {
		low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
	}
	along := func(corner, low, high float64) float64 {
		showsLow, showsHigh := low-margin, high+margin-s.span
		return min(max(corner, min(showsLow, showsHigh)), max(showsLow, showsHigh))
	}
	s.corner = point{along(s.corner.x, low.x, high.x), along(s.corner.y, low.y, high.y)}
	for _, p := range targets {
		if p.distance(piece) < near {
			s = s.including(p, 0.5)
		}
	}
	return s.including(piece, margin)
}

// nudged returns the sight moved a little towards a carried piece that has reached its edge.
func (s sight) nudged(p point) sight {
	const margin, most = 0.4, 0.2
	goal := s.including(p, margin).corner
	s.corner = s.corner.towards(goal, min(s.corner.distance(goal), most))
	return s
}

// beyond names the edges past which a point lies, each followed by a space.
func (s sight) beyond(points []point) (edges string) {
	var left, right, top, bottom bool
	for _, p := range points {
		left, right = left || p.x < s.corner.x, right || p.x >= s.corner.x+s.span
		top, bottom = top || p.y < s.corner.y, bottom || p.y >= s.corner.y+s.span
	}
	for i, passed := range [...]bool{left, right, top, bottom} {
		if passed {
			edges += [...]string{"left ", "right ", "top ", "bottom "}[i]
		}
	}
	return edges
}
