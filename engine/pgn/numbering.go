package pgn

// numbering follows a game's move numbers. They never decide whose move it is, since people number
// in many ways, but they show where a new game begins and where a dash stands for a null move.
type numbering struct {
	given  bool // the text numbers its moves
	number int  // the latest
	moves  int  // under that number, with White's counted if dots stand for it
	fresh  bool // no move has followed the latest label
	back   bool // the latest label went back
	dash   bool // a lone dash, dots or $0 has followed the latest move or label
}

// movesPerNumber is White's and Black's.
const movesPerNumber = 2

// goesBack reports whether a label names a move that the game has passed.
func (n *numbering) goesBack(l label) bool {
	current := max(1, n.number)
	return l.number < current || l.number == current && n.moves >= movesPerNumber
}

// restarts reports whether a label is the "1." of another game. After White's first move alone, it
// could also number Black's reply, so there it must begin a line.
func (n *numbering) restarts(l label, beginsLine bool) bool {
	return l.given && l.number == 1 && !l.dotted && (n.goesBack(l) || beginsLine && n.moves > 0)
}

// takeLabel reports whether a turn was passed: Black's by a dash before this label, or White's by its dots.
func (n *numbering) takeLabel(l label, afterMoves bool) (passed bool) {
	passed = n.given && l.number > n.number && (n.dash && n.moves == 1 || l.dotted && n.moves == movesPerNumber)
	back := afterMoves && n.goesBack(l)
	if l.number != max(1, n.number) || back {
		n.moves = 0
	}
	if l.dotted {
		n.moves = max(1, n.moves)
	}
	n.given, n.number, n.fresh, n.back, n.dash = true, l.number, true, back, false
	return passed
}

// takeMove reports whether a dash took the place of White's move before this one.
func (n *numbering) takeMove(afterMoves bool) (whitePassed bool) {
	whitePassed = n.dash && n.fresh && n.moves == 0 && afterMoves
	if n.dash && n.fresh && n.moves == 0 {
		n.moves++
	}
	n.moves, n.fresh, n.back, n.dash = n.moves+1, false, false, false
	return whitePassed
}
