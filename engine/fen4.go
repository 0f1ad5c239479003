package engine

import (
	"slices"
	"strings"
)

// FEN4, as chess.com writes it, has these fields between hyphens: the seat to move; for each seat,
// whether it is out, may castle short, may castle long, and its points; the quiet count; options in
// braces, which may be missing; and the board. A simultaneous game has no use for the turn or points.
const (
	fen4OutAt = iota + 1
	fen4ShortAt
	fen4LongAt
	fen4PointsAt
	fen4QuietAt
	fen4RestAt
)

const (
	fen4DeadLetter = "d" // stands for the colour of a piece whose seat is out
	fen4PawnQueen  = "D" // a queen that was a pawn
)

func isFEN4(text string) bool {
	return len(text) > 1 && text[1] == '-' && strings.ContainsRune("RBYGrbyg", rune(text[0])) && strings.Contains(text, ",")
}

func (v *Variant) readFEN4(text string) (s Setup, warnings []string, err error) {
	if hasSecondBoard(text) {
		return s, nil, Refusal{Fault: SeveralPositions}
	}
	fields := strings.SplitN(strings.Join(strings.Fields(text), ""), "-", fen4RestAt+1)
	if len(fields) <= fen4RestAt {
		return s, nil, Refusal{Fault: BadFEN4Text, input: text}
	}
	var flagged [fen4PointsAt]SeatSet
	for at := fen4OutAt; at < fen4PointsAt; at++ {
		if flagged[at], err = parseSeatFlags(fields[at]); err != nil {
			return s, nil, err
		}
	}
	if s.Quiet, err = parseCount(quietField, fields[fen4QuietAt]); err != nil {
		return s, nil, err
	}
	options, board, hasOptions := strings.Cut(fields[fen4RestAt], "}-")
	if !hasOptions {
		options, board = "", options
	}
	s.Pieces = map[Square]Piece{}
	out := flagged[fen4OutAt]
	if err = v.parseBoard(ownCells(board, out), &s); err != nil {
		return s, nil, err
	}
	for square, piece := range s.Pieces {
		if piece.Role() == King && out.Has(piece.Seat()) {
			delete(s.Pieces, square)
		}
	}
	if out != 0 {
		warnings = append(warnings, "A player who is out has no king in "+v.Name+", so any such king is taken off the board.")
	}
	if !v.grantFEN4Castling(&s, flagged[fen4ShortAt]&^out, flagged[fen4LongAt]&^out) {
		warnings = append(warnings, "Some castling rights are left out, because "+v.Name+
			" has no Chess960 castling: the kings castle only from h1, a7, g14 and n8, with a rook in its corner.")
	}
	if strings.Trim(strings.Replace(options, "enPassant", "", 1), `{}():,'"`) != "" {
		warnings = append(warnings, "The options in braces, such as en passant, are left out, because "+v.Name+" does not have them.")
	}
	return s, warnings, nil
}

// parseSeatFlags reads a field such as "1,0,1,1".
func parseSeatFlags(text string) (seats SeatSet, err error) {
	flags := strings.Split(text, ",")
	if len(flags) != MaxSeats || slices.ContainsFunc(flags, func(flag string) bool { return flag != "0" && flag != "1" }) {
		return 0, Refusal{Fault: BadFEN4Text, input: text}
	}
	for seat, flag := range flags {
		if flag == "1" {
			seats = seats.With(Seat(seat))
		}
	}
	return seats, nil
}

// ownCells rewrites the cells that only chess.com has. A dead piece may not say whose it was, and
// then goes to the first seat that is out: such pieces all behave alike.
func ownCells(board string, out SeatSet) string {
	var deadColour string
	for seat := range out.All() {
		deadColour = fourSeatLetters[seat : seat+1]
		break
	}
	rows := strings.Split(board, "/")
	for r, row := range rows {
		cells := strings.Split(row, ",")
		for c, cell := range cells {
			if piece, dead := strings.CutPrefix(cell, fen4DeadLetter); dead && out != 0 {
				if cell = piece; len(piece) == 1 {
					cell = deadColour + piece
				}
			}
			if colour, promoted := strings.CutSuffix(cell, fen4PawnQueen); promoted && len(colour) == 1 {
				cell = colour + Queen.Letter()
			}
			cells[c] = cell
		}
		rows[r] = strings.Join(cells, ",")
	}
	return strings.Join(rows, "/")
}

// grantFEN4Castling reports whether every right that the text gives has its king and rook at home.
func (v *Variant) grantFEN4Castling(s *Setup, short, long SeatSet) (all bool) {
	all = true
	for side, seats := range []SeatSet{short, long} {
		for seat := range seats.All() {
			c := v.rules.Castles[seat][side]
			s.Castling = append(s.Castling, c.Rook)
			all = all && s.Pieces[c.King] == NewPiece(seat, King) && s.Pieces[c.Rook] == NewPiece(seat, Rook)
		}
	}
	return all
}
