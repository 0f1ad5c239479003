package engine

import (
	"slices"
	"strconv"
	"strings"

	"sealedmove/engine/internal/core"
)

// SAN returns a legal move in standard algebraic notation, and any other move in coordinates. The
// x says that the move aims at a piece. Only turn-based games mark check and mate, since only there
// does one move decide them.
func (p Position) SAN(seat Seat, m Move) string {
	legal := p.appendLegal(make([]Move, 0, usualMoves), seat)
	if !slices.Contains(legal, m) {
		return m.String()
	}
	return p.bareSAN(seat, m, legal) + p.checkMark(seat, m)
}

func (p *Position) bareSAN(seat Seat, m Move, legal []Move) string {
	g, kind := p.grid(), p.Kind(seat, m)
	role, captures := g.Cells[m.From()].Role(), kind == EnPassantMove || g.Cells[m.To()] != NoPiece
	switch {
	case kind == DropMove:
		return m.String()
	case kind == CastleMove && m.To() == g.Rules.Castles[seat][0].KingTo:
		return "O-O"
	case kind == CastleMove:
		return "O-O-O"
	}
	text := p.origin(m, legal, role == Pawn && captures)
	if role != Pawn {
		text = role.Letter() + text
	}
	if captures {
		text += "x"
	}
	text += m.To().String()
	if m.Promotion() != NoRole {
		text += "=" + m.Promotion().Letter()
	}
	return text
}

// origin returns as much of a move's starting square as tells it from its rivals.
func (p *Position) origin(m Move, legal []Move, needFile bool) string {
	from, cells := m.From(), &p.grid().Cells
	var rivals, sameFile, sameRank bool
	for _, other := range legal {
		if s := other.From(); other.To() == m.To() && s != from && cells[s] == cells[from] {
			rivals, sameFile, sameRank = true, sameFile || s.File() == from.File(), sameRank || s.Rank() == from.Rank()
		}
	}
	switch name := from.String(); {
	case !rivals && !needFile:
		return ""
	case !sameFile:
		return name[:1]
	case !sameRank && !needFile:
		return name[1:]
	default:
		return name
	}
}

func (p *Position) checkMark(seat Seat, m Move) string {
	if p.grid().Rules.Simultaneous {
		return ""
	}
	b := p.grid().Board()
	b.Move(m)
	if !b.InCheck(seat ^ 1) {
		return ""
	}
	var replies core.MoveSet
	if b.Generate(seat^1, &replies); replies.Empty() {
		return "#"
	}
	return "+"
}

// ParseSAN reads a legal move of the seat as people write it: "Nf3", "exd6 e.p.", "e8=Q+", "0-0",
// "Ng1-f3", "nf3", or coordinates. Its error says why the move is not legal, or is ambiguous.
func (p Position) ParseSAN(seat Seat, text string) (Move, error) {
	if why := p.refuseSeat(seat); why != nil {
		return NoMove, why
	}
	bare := strings.TrimRight(strings.TrimSuffix(strings.TrimRight(strings.TrimSpace(text), "+#!? "), "e.p."), "+# ")
	if m := p.spelledOut(seat, bare); m != NoMove {
		return p.checked(seat, m)
	}
	legal := p.appendLegal(make([]Move, 0, usualMoves), seat)
	patterns := readSAN(bare)
	for _, pattern := range patterns {
		var found []Move
		for _, m := range legal {
			if pattern.fits(p.grid(), m) && m.Promotion() == pattern.promotion {
				found = append(found, m)
			}
		}
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			return NoMove, Refusal{Fault: AmbiguousMove, input: text, details: [2]string{p.SAN(seat, found[0]), p.SAN(seat, found[1])}}
		}
	}
	if len(patterns) == 0 {
		return NoMove, Refusal{Fault: BadSANText, input: text}
	}
	return NoMove, p.refusePattern(seat, patterns[0])
}

func (p *Position) checked(seat Seat, m Move) (Move, error) {
	if err := p.Check(seat, m); err != nil {
		return NoMove, err
	}
	return m, nil
}

// spelledOut reads the texts that name a move without a search: castling, drops and coordinates.
func (p *Position) spelledOut(seat Seat, text string) Move {
	castles := &p.grid().Rules.Castles[seat]
	if text != "" && strings.Trim(text, "Oo0-") == "" {
		if side := len(text) - strings.Count(text, "-") - 2; (side == 0 || side == 1) && p.King(seat) == castles[side].King {
			return NewMove(castles[side].King, castles[side].KingTo, NoRole)
		}
		return NoMove
	}
	if role, square, isDrop := strings.Cut(text, "@"); isDrop {
		if role == "" {
			role = Soldier.Letter()
		}
		text = strings.ToUpper(role) + "@" + square
	}
	m := core.MoveNamed(text)
	piece := p.PieceAt(m.From())
	if m == NoMove || m.Drop() == NoRole && (piece == NoPiece || piece.Seat() != seat) {
		return NoMove
	}
	for _, c := range castles {
		// Some programs write castling as the king taking its rook.
		if piece.Role() == King && m == NewMove(c.King, c.Rook, NoRole) {
			return NewMove(c.King, c.KingTo, NoRole)
		}
	}
	return m
}

// sanPattern is what a text says of a move. file and rank are those of its origin, or -1.
type sanPattern struct {
	role, promotion Role
	file, rank      int
	to              Square
}

func (s sanPattern) fits(g *core.Grid, m Move) bool {
	from := m.From()
	role := g.Cells[from].Role()
	return m.To() == s.to && (s.file < 0 || s.file == from.File()) && (s.rank < 0 || s.rank == from.Rank()) &&
		(role == s.role || s.role == NoRole)
}

// readSAN returns the readings of a text, the standard one first. A small first letter can be a
// file or a piece: "bc4".
func readSAN(text string) (patterns []sanPattern) {
	text = strings.Map(func(r rune) rune {
		if strings.ContainsRune("x:-=()/ ", r) {
			return -1
		}
		return r
	}, text)
	s := sanPattern{role: Pawn}
	if last := len(text) - 1; last > 0 && core.RoleOf(text[last]) != NoRole {
		s.promotion, text = core.RoleOf(text[last]), text[:last]
	}
	split := len(strings.TrimRight(text, "0123456789")) - 1
	if split < 0 {
		return nil
	}
	if s.to = core.SquareNamed(text[split:]); s.to == NoSquare {
		return nil
	}
	origin := text[:split]
	if s.readOrigin(origin) {
		if s.file >= 0 && s.rank >= 0 {
			s.role = NoRole // a whole square needs no piece letter
		}
		patterns = append(patterns, s)
	}
	if origin != "" && core.RoleOf(origin[0]) != NoRole && s.readOrigin(origin[1:]) {
		s.role = core.RoleOf(origin[0])
		patterns = append(patterns, s)
	}
	return patterns
}

func (s *sanPattern) readOrigin(text string) bool {
	s.file, s.rank = -1, -1
	if text != "" && text[0] >= 'a' && text[0] <= 'n' {
		s.file, text = int(text[0]-'a'), text[1:]
	}
	if text == "" {
		return true
	}
	rank, err := strconv.ParseUint(text, 10, 4)
	s.rank = int(rank) - 1
	return err == nil && rank > 0
}

// refusePattern gives the rule that stops the piece which the text most likely means.
func (p *Position) refusePattern(seat Seat, s sanPattern) error {
	g := p.grid()
	var candidates []Move
	for square, piece := range g.Cells[:] {
		m := NewMove(Square(square), s.to, s.promotion)
		if piece != NoPiece && piece.Seat() == seat && s.fits(g, m) && (s.role != Pawn || s.file >= 0 || m.From().File() == s.to.File()) {
			candidates = append(candidates, m)
		}
	}
	if len(candidates) > 1 && !g.Rules.Wide() {
		b := g.Board()
		candidates = slices.DeleteFunc(candidates, func(m Move) bool { return !b.Attacks(m.From(), b.Occupied()).Has(s.to) })
	}
	if len(candidates) > 0 && !g.Rules.Wide() || len(candidates) == 1 {
		if err := p.Check(seat, candidates[0]); err != nil {
			return err
		}
	}
	refusal := Refusal{Fault: NoSuchPiece, Square: s.to, variant: p.Variant()}
	if s.role != NoRole {
		refusal.Piece = NewPiece(seat, s.role)
	}
	return refusal
}
