package core

// Perft counts the sequences of depth rounds from a position. A finished game has no successors,
// but draws by material, repetition and fifty moves are ignored.
func Perft(g *Grid, depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	if g.Rules.Wide() {
		return perftWide(*g, depth)
	}
	plies := make([]perftPly, depth)
	plies[0].board = g.Board()
	switch {
	case plies[0].board.Decided().Over():
		return 0
	case g.Rules.Simultaneous:
		return perftRounds(plies)
	}
	return perftTurns(plies)
}

// perftPly is the memory of one depth, allocated once.
type perftPly struct {
	board Board
	sets  [2]MoveSet
	lists [2][]Move
}

func perftTurns(plies []perftPly) (nodes uint64) {
	p := &plies[0]
	p.board.Generate(p.board.Turn, &p.sets[0])
	if len(plies) == 1 {
		return uint64(p.sets[0].Len())
	}
	p.lists[0] = p.sets[0].Append(p.lists[0][:0])
	next, campmate := &plies[1].board, p.board.Rules.Endings.Campmate
	for _, m := range p.lists[0] {
		*next = p.board
		next.Move(m)
		if !campmate || next.Campers() == 0 {
			nodes += perftTurns(plies[1:])
		}
	}
	return nodes
}

func perftRounds(plies []perftPly) (nodes uint64) {
	p := &plies[0]
	if p.board.Decided().Over() || p.board.Beaten(&p.sets).Over() {
		return 0
	}
	if len(plies) == 1 {
		return uint64(p.sets[White].Len() * p.sets[Black].Len())
	}
	for seat := range p.lists {
		p.lists[seat] = p.sets[seat].Append(p.lists[seat][:0])
	}
	for _, white := range p.lists[White] {
		for _, black := range p.lists[Black] {
			plies[1].board = p.board
			plies[1].board.Play(white, black)
			nodes += perftRounds(plies[1:])
		}
	}
	return nodes
}

func perftWide(g Grid, depth int) (nodes uint64) {
	// Guess Chess has no ending but a lost king, which Alive shows.
	if !g.Rules.OwnCapture || g.Rules.Endings.BareKingLoses {
		if outcome := g.Settle(0, &Defeats{}); outcome.Over() && outcome.Reason != InsufficientMaterial {
			return 0
		}
	}
	alive := g.Alive()
	if alive.Count() < 2 {
		return 0
	}
	var lists [MaxSeats][]Move
	joint := uint64(1)
	for seat := range Seat(MaxSeats) {
		lists[seat] = []Move{NoMove}
		if alive.Has(seat) {
			lists[seat] = g.AppendMoves(make([]Move, 0, 128), seat)
		}
		joint *= uint64(len(lists[seat]))
	}
	if depth == 1 {
		return joint
	}
	for index := range joint {
		var moves Round
		for seat, list := range lists {
			moves[seat], index = list[index%uint64(len(list))], index/uint64(len(list))
		}
		next := g
		next.Play(&moves, &Resolution{})
		nodes += perftWide(next, depth-1)
	}
	return nodes
}
