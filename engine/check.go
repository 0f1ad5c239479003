package engine

import (
	"slices"

	"sealedmove/engine/internal/core"
)

// Check returns nil if the move is legal for the seat. Otherwise the error is a Refusal, whose
// sentence names the rule for the player, such as "This knight moved last round".
func (p Position) Check(seat Seat, m Move) error {
	if p.isLegal(seat, m) {
		return nil
	}
	if why := p.refuseSeat(seat); why != nil {
		return why
	}
	switch {
	case m == NoMove:
		return Refusal{Fault: Passing}
	case !p.grid().Rules.OnBoard(m.To()):
		return Refusal{Fault: TargetOffBoard}
	case m.Drop() != NoRole:
		return p.refuseDrop(seat, m)
	}
	if why := p.refusePiece(seat, m.From()); why != nil {
		return why
	}
	return p.refuseMove(seat, m)
}

// Stuck returns nil if the seat's piece on the square has a legal move, and else a Refusal that
// says why it has none.
func (p Position) Stuck(seat Seat, s Square) error {
	leaves := func(m Move) bool { return m.From() == s }
	if slices.ContainsFunc(p.Legal(seat), leaves) {
		return nil
	}
	if why := p.refuseSeat(seat); why != nil {
		return why
	}
	if why := p.refusePiece(seat, s); why != nil {
		return why
	}
	if why := p.blameSafety(seat, s, leaves); why != nil {
		return why
	}
	return p.refuseAt(PieceStuck, s)
}

// refuseAt returns a refusal that names the piece on a square.
func (p *Position) refuseAt(fault Fault, s Square) error {
	return Refusal{Fault: fault, Piece: p.PieceAt(s), variant: p.Variant()}
}

func (p *Position) refuseSeat(seat Seat) error {
	switch {
	case !p.Alive().Has(seat):
		return Refusal{Fault: SeatIsOut}
	case !p.Movers().Has(seat):
		return Refusal{Fault: OutOfTurn, Seat: p.grid().Turn, variant: p.Variant()}
	}
	return nil
}

func (p *Position) refusePiece(seat Seat, s Square) error {
	piece := p.PieceAt(s)
	switch {
	case piece == NoPiece:
		return Refusal{Fault: EmptySquare, Square: s}
	case piece.Seat() != seat:
		return p.refuseAt(NotOwnPiece, s)
	case p.Resting(seat) != s:
		return nil
	case piece.Role() != King:
		return p.refuseAt(PieceRests, s)
	case !p.InCheck(seat) && slices.ContainsFunc(p.Legal(seat), func(m Move) bool { return m.From() != s }):
		return Refusal{Fault: KingRests}
	}
	return nil
}

func (p *Position) refuseDrop(seat Seat, m Move) error {
	switch {
	case !slices.Contains(p.Hand(seat), m.Drop()):
		return Refusal{Fault: NotInHand}
	case m.To().Rank() != 4 || p.PieceAt(m.To()) != NoPiece:
		return Refusal{Fault: BadDropSquare}
	case p.grid().Rules.KingMustFlee:
		return Refusal{Fault: KingMustFlee}
	}
	return Refusal{Fault: StillInCheck}
}

func (p *Position) refuseMove(seat Seat, m Move) error {
	g, from, to := p.grid(), m.From(), m.To()
	piece, target := g.Cells[from], g.Cells[to]
	sameSquares := func(other Move) bool { return other.From() == from && other.To() == to }
	if slices.ContainsFunc(p.Legal(seat), sameSquares) {
		if p.isLegal(seat, NewMove(from, to, NoRole)) {
			return Refusal{Fault: CannotPromote}
		}
		return Refusal{Fault: MustPromote}
	}
	if c := g.Rules.CastleOf(piece, m); c != nil {
		return p.refuseCastling(seat, c)
	}
	switch {
	case from == to:
		return Refusal{Fault: SameSquare}
	case target != NoPiece && target.Seat() == seat && !g.Rules.OwnCapture:
		return Refusal{Fault: AimsAtOwnPiece}
	case target.Role() == King && !g.Rules.AimAtKing:
		return Refusal{Fault: AimsAtKing}
	}
	if why := p.blameSafety(seat, from, sameSquares); why != nil {
		return why
	}
	return p.refuseShape(piece, from, to)
}

func (p *Position) refuseCastling(seat Seat, c *core.Castle) error {
	g := p.grid()
	switch {
	case p.Variant().isDynasty(seat):
		return Refusal{Fault: DynastyCastles}
	case !slices.Contains(castlingRooks(g.Rules.Layout, g.Castling), c.Rook):
		return Refusal{Fault: NoCastlingRight}
	case !g.Clear(c.King, c.Rook):
		return Refusal{Fault: CastlingBlocked}
	case p.InCheck(seat):
		return Refusal{Fault: CastlesInCheck}
	}
	return Refusal{Fault: CastlesIntoCheck}
}

// blameSafety lifts the rules that protect the king one by one, and names the one whose lifting
// makes a wanted move of the piece on from legal. So it can never disagree with the generator.
func (p *Position) blameSafety(seat Seat, from Square, wanted func(Move) bool) error {
	lenient, rules := *p.grid(), *p.grid().Rules
	lenient.Rules, lenient.Resting = &rules, core.NoneResting
	allowedIf := func(rule *bool, value bool) bool {
		*rule = value
		return slices.ContainsFunc(lenient.AppendMoves(nil, seat), wanted)
	}
	isKing := p.PieceAt(from).Role() == King
	mustFlee := !isKing && rules.KingMustFlee && p.InCheck(seat)
	switch {
	case rules.FaceOff && allowedIf(&rules.FaceOff, false) && !mustFlee:
		return Refusal{Fault: KingsFace}
	case !allowedIf(&rules.NoCheck, true):
		return nil
	case isKing:
		return Refusal{Fault: IntoCheck}
	case mustFlee:
		return Refusal{Fault: KingMustFlee}
	case p.InCheck(seat):
		return Refusal{Fault: StillInCheck}
	}
	return p.refuseAt(ExposesKing, from)
}

// refuseShape explains a move that the piece cannot make whatever its king's safety.
func (p *Position) refuseShape(piece Piece, from, to Square) error {
	g := p.grid()
	files, ranks := to.File()-from.File(), to.Rank()-from.Rank()
	straight, diagonal := files == 0 || ranks == 0, files == ranks || files == -ranks
	switch role := piece.Role(); {
	case role == Pawn:
		return p.refusePawn(piece.Seat(), from, to, straight)
	case role == Cannon && straight && g.Cells[to] != NoPiece:
		return Refusal{Fault: CaptureNeedsHop}
	case role == Cannon && straight && g.Rules.HoppingCannons:
		return Refusal{Fault: MoveNeedsHop}
	case role == Cannon && straight:
		return Refusal{Fault: HopNeedsCapture}
	case straight && (role == Rook || role == Queen), diagonal && (role == Bishop || role == Queen):
		if g.Rules.XRay && !g.Rules.CutsCorner(from, to) {
			return Refusal{Fault: BadXRay}
		}
		return p.refuseAt(WayBlocked, from)
	}
	return p.refuseAt(WrongShape, from)
}

func (p *Position) refusePawn(seat Seat, from, to Square, straight bool) error {
	rules := p.grid().Rules
	advance := rules.Advance(seat, to) - rules.Advance(seat, from)
	switch {
	case advance == 2 && straight && rules.SingleStep:
		return Refusal{Fault: NoDoubleStep}
	case advance == 2 && straight && rules.Advance(seat, from) != 1:
		return Refusal{Fault: LateDoubleStep}
	case (advance == 1 || advance == 2) && straight:
		return p.refuseAt(WayBlocked, from)
	case advance == 1 && core.Distance(from, to) == 1:
		return Refusal{Fault: NothingToCapture}
	}
	return p.refuseAt(WrongShape, from)
}
