package network

import (
	"bytes"
	"encoding/binary"
	"errors"
	"iter"
)

// A file is this line and then every weight as a signed varint: the outputs, and the rows. It comes
// from the same build as the program that reads it, so it is not a stored format.
const magic = "sealedmove weights\n"

// ErrDamaged is the error of a file that is not the weights of this program's features.
var ErrDamaged = errors.New("the file is not a whole set of weights for this bot")

func (w *Weights) all() iter.Seq[*int16] {
	return func(yield func(*int16) bool) {
		for i := range Heads * Hidden {
			if !yield(&w.Outputs[i/Hidden][i%Hidden]) {
				return
			}
		}
		for i := range len(w.Rows) * Width {
			if !yield(&w.Rows[i/Width][i%Width]) {
				return
			}
		}
	}
}

// Encode returns the weights as a file.
func (w *Weights) Encode() []byte {
	file := []byte(magic)
	for weight := range w.all() {
		file = binary.AppendVarint(file, int64(*weight))
	}
	return file
}

// Decode reads a file with weights for so many features.
func Decode(file []byte, features Feature) (*Network, error) {
	rest, found := bytes.CutPrefix(file, []byte(magic))
	if !found {
		return nil, ErrDamaged
	}
	w := &Weights{Rows: make([][Width]int16, features)}
	for weight := range w.all() {
		value, length := binary.Varint(rest)
		if length <= 0 {
			return nil, ErrDamaged
		}
		*weight, rest = int16(value), rest[length:]
	}
	if len(rest) > 0 {
		return nil, ErrDamaged
	}
	return New(w), nil
}
