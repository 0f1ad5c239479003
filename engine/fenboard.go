package engine

import (
	"strconv"
	"strings"

	"sealedmove/engine/internal/core"
)

// The board field is rows of cells: a piece, a run of empty squares, or a cut corner. FEN writes a
// cell as one character, and the four-seat FEN4 separates cells with commas.

const (
	cornerCell      = "x"
	fourSeatLetters = "rbyg"
)

func (v *Variant) cellSeparator() string {
	if v.rules.Wide() {
		return ","
	}
	return ""
}

func (v *Variant) boardText(g *core.Grid) string {
	var rows []string
	for rank := v.Size() - 1; rank >= 0; rank-- {
		var cells []string
		run := 0
		for file := range v.Size() {
			square := SquareAt(file, rank)
			if v.OnBoard(square) && g.Cells[square] == NoPiece {
				if run++; run > 1 {
					cells = cells[:len(cells)-1]
				}
				cells = append(cells, strconv.Itoa(run))
				continue
			}
			cells, run = append(cells, v.cellText(g.Cells[square])), 0
		}
		rows = append(rows, strings.Join(cells, v.cellSeparator()))
	}
	text := strings.Join(rows, "/")
	if v.rules.Dynasty {
		text += "[" + strings.Repeat("s", int(g.Soldiers)) + "]"
	}
	return text
}

func (v *Variant) cellText(piece Piece) string {
	seat, letter := piece.Seat(), piece.Role().Letter()
	switch {
	case piece == NoPiece:
		return cornerCell
	case v.rules.Wide():
		return fourSeatLetters[seat:seat+1] + letter
	case seat == core.Black:
		return strings.ToLower(letter)
	}
	return letter
}

func (v *Variant) parseBoard(text string, s *Setup) error {
	text, hand, hasHand := strings.Cut(text, "[")
	if hasHand {
		if !v.rules.Dynasty {
			return Refusal{Fault: NoHand, variant: v}
		}
		// Fairy-Stockfish writes an empty hand as [-].
		if s.Soldiers = strings.Count(hand, "s"); hand != strings.Repeat("s", s.Soldiers)+"]" && hand != "-]" {
			return Refusal{Fault: BadHandText}
		}
	}
	rows := strings.Split(text, "/")
	if len(rows) != v.Size() {
		return Refusal{Fault: WrongRankCount, variant: v, details: [2]string{strconv.Itoa(len(rows))}}
	}
	for i, row := range rows {
		if err := v.parseRow(row, v.Size()-1-i, s.Pieces); err != nil {
			return err
		}
	}
	return nil
}

func (v *Variant) parseRow(row string, rank int, pieces map[Square]Piece) error {
	file := 0
	for _, cell := range strings.Split(row, v.cellSeparator()) {
		square := SquareAt(file, rank)
		if run, err := strconv.ParseUint(cell, 10, 4); err == nil && run > 0 {
			file += int(run)
			continue
		}
		if piece := v.parsePiece(cell); piece != NoPiece {
			pieces[square] = piece
		} else if cell != cornerCell || v.OnBoard(square) {
			return Refusal{Fault: BadPieceText, input: cell, details: [2]string{strconv.Itoa(rank + 1)}}
		}
		file++
	}
	if file != v.Size() {
		return Refusal{Fault: WrongRankLength, variant: v, details: [2]string{strconv.Itoa(rank + 1), strconv.Itoa(file)}}
	}
	return nil
}

func (v *Variant) parsePiece(cell string) Piece {
	if cell == "" {
		return NoPiece
	}
	if role := core.RoleOf(cell[len(cell)-1]); role != NoRole {
		for seat := range v.rules.Everyone().All() {
			if piece := NewPiece(seat, role); v.cellText(piece) == cell {
				return piece
			}
		}
	}
	return NoPiece
}
