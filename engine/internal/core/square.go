package core

import "strconv"

// Square is a square of any board. Its number means nothing outside this package: the low six
// bits index an 8×8 quadrant and the high two pick the quadrant, so that the squares of the
// classic board are bitboard indices as they stand.
type Square uint8

// NoSquare is on no board.
const NoSquare Square = 255

const maxSize = 14

// SquareAt returns the square at a file and rank counted from 0, or NoSquare beyond the largest board.
func SquareAt(file, rank int) Square {
	if uint(file) >= maxSize || uint(rank) >= maxSize {
		return NoSquare
	}
	return Square(file&7 | rank&7<<3 | file&8<<3 | rank&8<<4)
}

// File counts from 0 on the a-file.
func (s Square) File() int { return int(s&7 | s>>3&8) }

// Rank counts from 0 on the first rank.
func (s Square) Rank() int { return int(s>>3&7 | s>>4&8) }

// String returns the square's name, such as "e4", or "-" for NoSquare.
func (s Square) String() string {
	if s == NoSquare {
		return "-"
	}
	return string(rune('a'+s.File())) + strconv.Itoa(s.Rank()+1)
}

// SquareNamed reads a square's name, from "a1" to "n14", and returns NoSquare for any other text.
func SquareNamed(text string) Square {
	if s, rest := CutSquare(text); rest == "" {
		return s
	}
	return NoSquare
}

// CutSquare reads the square at the start of text and returns what follows. Without one it returns NoSquare.
func CutSquare(text string) (Square, string) {
	if len(text) < 2 || text[1] < '1' || text[1] > '9' {
		return NoSquare, text
	}
	rank, end := int(text[1]-'0'), 2
	if len(text) > 2 && text[2] >= '0' && text[2] <= '9' {
		rank, end = rank*10+int(text[2]-'0'), 3
	}
	return SquareAt(int(text[0])-'a', rank-1), text[end:]
}

// Quote quotes input for an error message, and shortens it so that the message stays readable.
func Quote(text string) string {
	const limit = 24
	if len(text) > limit {
		return strconv.Quote(text[:limit]) + "…"
	}
	return strconv.Quote(text)
}

// Distance is the number of king steps between two squares.
func Distance(a, b Square) int {
	d := direction(a, b)
	return max(d.files, -d.files, d.ranks, -d.ranks)
}

// offset is a displacement on the board.
type offset struct{ files, ranks int }

var (
	// orthogonals are also the forward directions of the four seats.
	orthogonals = [4]offset{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}
	diagonals   = [4]offset{{1, 1}, {1, -1}, {-1, -1}, {-1, 1}}
	allWays     = [8]offset{{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}}
	knightLeaps = [8]offset{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
)

func direction(from, to Square) offset {
	return offset{to.File() - from.File(), to.Rank() - from.Rank()}
}

func (o offset) from(s Square) Square { return SquareAt(s.File()+o.files, s.Rank()+o.ranks) }
func (o offset) times(n int) offset   { return offset{o.files * n, o.ranks * n} }
func (o offset) dot(p offset) int     { return o.files*p.files + o.ranks*p.ranks }

// along returns the square n steps down the straight line from one square to another.
func along(from, to Square, n int) Square {
	d := direction(from, to)
	return offset{max(-1, min(1, d.files)), max(-1, min(1, d.ranks))}.times(n).from(from)
}
