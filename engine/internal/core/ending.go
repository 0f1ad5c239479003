package core

// Reason says why a game ended.
type Reason string

// The endings that the board decides.
const (
	KingLost             Reason = "king-lost"
	Checkmate            Reason = "checkmate"
	Stalemate            Reason = "stalemate"
	BareKing             Reason = "bare-king"
	Campmate             Reason = "campmate"
	InsufficientMaterial Reason = "insufficient-material"
	Repetition           Reason = "repetition"
	PerpetualCheck       Reason = "perpetual-check"
	FiftyMoves           Reason = "fifty-moves"
)

// Outcome is how a game ended. The zero Outcome is a game that goes on.
type Outcome struct {
	// Winners holds the winner, or the seats that share a draw.
	Winners SeatSet
	Reason  Reason
}

// Over reports whether the game has ended.
func (o Outcome) Over() bool { return o.Reason != "" }

// Draw reports whether the game has ended without a single winner.
func (o Outcome) Draw() bool { return o.Over() && o.Winners.Count() != 1 }

const bothSeats SeatSet = 3

// defeat ends a two-seat game that the losers lose. If both do, or neither, it is a draw.
func defeat(losers SeatSet, reason Reason) Outcome {
	if losers == bothSeats {
		losers = 0
	}
	return Outcome{bothSeats &^ losers, reason}
}

// Decided returns the ending that the pieces alone show, before any move is generated: a lost king
// or a campmate.
func (b *Board) Decided() Outcome {
	if alive := b.Alive(); alive != bothSeats {
		return defeat(bothSeats&^alive, KingLost)
	}
	if b.Rules.Endings.Campmate {
		switch campers := b.Campers(); {
		case campers == 0:
		case campers == bothSeats && !b.Rules.Simultaneous: // only in a composed position: the seat that moved last got there
			return defeat(SeatSet(0).With(b.Turn), Campmate)
		default:
			return Outcome{campers, Campmate}
		}
	}
	return Outcome{}
}

// verdict holds the seats that meet each of a game's own endings.
type verdict struct{ mated, stalemated, bare SeatSet }

func (v verdict) losers(endings *Endings) SeatSet {
	if endings.StalemateLoses {
		return v.mated | v.bare | v.stalemated
	}
	return v.mated | v.bare
}

// reason is the first ending that one of the seats meets, if they meet any.
func (v verdict) reason(seats SeatSet) Reason {
	switch {
	case v.mated&seats != 0:
		return Checkmate
	case v.stalemated&seats != 0:
		return Stalemate
	}
	return BareKing
}

// Beaten returns the game's own ending, if it has one: checkmate, stalemate or a bare king. It
// leaves the legal moves of each seat that is to move in sets.
func (b *Board) Beaten(sets *[2]MoveSet) Outcome {
	var v verdict
	for seat := range Seat(2) {
		if !b.Rules.Simultaneous && seat != b.Turn {
			continue
		}
		set := &sets[seat]
		b.Generate(seat, set)
		switch {
		case !set.Empty():
		case set.Check:
			v.mated = v.mated.With(seat)
		default:
			v.stalemated = v.stalemated.With(seat)
		}
		if b.Rules.Endings.BareKingLoses && b.BySeat[seat]&^b.ByRole[King] == 0 && (seat == White || b.Soldiers == 0) {
			v.bare = v.bare.With(seat)
		}
	}
	if v.mated|v.stalemated|v.bare == 0 {
		return Outcome{}
	}
	return defeat(v.losers(&b.Rules.Endings), v.reason(bothSeats))
}

// Insufficient reports whether the game is drawn for lack of material.
func (b *Board) Insufficient() bool {
	endings, men := &b.Rules.Endings, b.Occupied()&^b.ByRole[King]
	if men == 0 {
		return !endings.BareKingsPlayOn
	}
	return endings.DeadMinors && (men == b.ByRole[Knight] && men.Count() == 1 ||
		men == b.ByRole[Bishop] && (men&lightSquares == 0 || men&^lightSquares == 0))
}

// Settle returns the first ending that the position shows without its history or counters. sharers
// are the seats that had a king when the last round began. With four seats it first takes out those
// that are beaten while others play on, and notes them in defeats.
func (g *Grid) Settle(sharers SeatSet, defeats *Defeats) Outcome {
	if g.Rules.Wide() {
		return g.settleWide(sharers, defeats)
	}
	b := g.Board()
	if outcome := b.Decided(); outcome.Over() {
		return outcome
	}
	var sets [2]MoveSet
	if outcome := b.Beaten(&sets); outcome.Over() || !b.Insufficient() {
		return outcome
	}
	return Outcome{bothSeats, InsufficientMaterial}
}
