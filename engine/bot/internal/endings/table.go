package endings

import (
	"bytes"
	"encoding/binary"
	"errors"

	"sealedmove/engine/internal/core"
)

// A file is this line, and then a record for each place: its length in a byte, and unless that is zero
// the number of rounds left up to which the game is drawn, and each further round's change of White's
// payoff as a signed varint. It comes from the same build as its reader, so it is not a stored format.
const magic = "sealedmove ending\n"

const (
	// rounds is the quiet limit of the simultaneous games.
	rounds = 50
	// fileOne stands for a payoff of 1 in a file.
	fileOne = 2048
	// block is the number of records for which a Table keeps one offset.
	block = 16
)

// ErrDamaged is the error of a file that is not an ending of the game.
var ErrDamaged = errors.New("the file is not a whole ending of this game")

// Table is one solved ending. It stays packed, and never changes.
type Table struct {
	records []byte
	offsets []int32
}

// Decode reads a file that Solve made for these rules.
func Decode(file []byte, rules *core.Rules) (*Table, error) {
	records, found := bytes.CutPrefix(file, []byte(magic))
	t, offset := &Table{records: records, offsets: make([]int32, 0, places(rules)/block)}, 0
	for at := range places(rules) {
		if !found || offset >= len(records) {
			return nil, ErrDamaged
		}
		if at%block == 0 {
			t.offsets = append(t.offsets, int32(offset))
		}
		offset += 1 + int(records[offset])
	}
	if offset != len(records) {
		return nil, ErrDamaged
	}
	return t, nil
}

// appendRecord takes White's payoffs by the rounds left, of which the first is the draw.
func appendRecord(file []byte, payoffs *[rounds + 1]int16) []byte {
	first, last := 0, rounds
	for first < rounds && payoffs[first+1] == 0 {
		first++
	}
	for last > first && payoffs[last] == payoffs[last-1] {
		last--
	}
	if first == last {
		return append(file, 0)
	}
	record := []byte{byte(first)}
	for left := first + 1; left <= last; left++ {
		record = binary.AppendVarint(record, int64(payoffs[left]-payoffs[left-1]))
	}
	return append(append(file, byte(len(record))), record...)
}

// read returns the payoff with so many rounds left, and the sum of those with that many or fewer.
func (t *Table) read(at place, left int) (payoff, sum int64) {
	record := t.records[t.offsets[at/block]:]
	for range at % block {
		record = record[1+int(record[0]):]
	}
	if record = record[1 : 1+int(record[0])]; len(record) == 0 {
		return 0, 0
	}
	left, record = left-int(record[0]), record[1:]
	for ; left > 0; left-- {
		change, length := binary.Varint(record)
		if length <= 0 {
			return payoff, sum + payoff*int64(left)
		}
		payoff, record = payoff+change, record[length:]
		sum += payoff
	}
	return payoff, sum
}

// Shelf returns a game's table of an ending, or nil if that cannot be had.
type Shelf func(Material) *Table

// Value is what a table knows of a position.
type Value struct {
	// Payoff is White's, from -1 to 1.
	Payoff float64
	// Haste is the mean payoff over every smaller number of rounds left. Among equal payoffs it is
	// greatest where White wins soonest.
	Haste float64
}

// Lookup finds a board on which the game goes on.
func (s Shelf) Lookup(b *core.Board) (v Value, found bool) {
	if s == nil || Pieces(b) > 3 || b.Castling != 0 {
		return v, false
	}
	m, at, swapped := locate(b)
	table := s(m)
	if table == nil {
		return v, false
	}
	payoff, sum := table.read(at, rounds-int(b.Quiet))
	if swapped {
		payoff, sum = -payoff, -sum
	}
	return Value{float64(payoff) / fileOne, float64(sum) / (fileOne * rounds)}, true
}
