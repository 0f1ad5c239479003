package moving

import (
	"bytes"
	"cmp"
	"compress/flate"
	"context"
	"crypto/sha256"
	"errors"
	"slices"

	"sealedmove/p2p"
)

// A move goes through the mailbox as its file, deflated and cut into parts. Each part starts with a
// label: eight bytes of the whole's SHA-256, the part's number from 0, and the last part's number.
type label struct {
	whole        [8]byte
	number, last byte
}

const (
	labelSize = 10
	partSize  = p2p.MaxParcel - labelSize
	// largestPacked leaves room in a box for two tabs that send at once, and most of an address's budget for its games.
	largestPacked = 3 << 20
)

// ErrTooLarge is Send's answer for a move that needs a file.
var ErrTooLarge = errors.New("a code can carry 3 MiB after compression, and you have more. Save a file instead")

func (m Mailbox) partsBox(code Code) p2p.ParcelBox {
	return p2p.NewParcelBox(string(m), code.secret(), "move parts")
}

func (m Move) packed() ([]byte, error) {
	var packed bytes.Buffer
	deflate, _ := flate.NewWriter(&cappedWriter{&packed, largestPacked, ErrTooLarge}, flate.DefaultCompression) // The level is valid.
	err := cmp.Or(m.write(deflate), deflate.Close())
	return packed.Bytes(), err
}

func (m Mailbox) readParts(ctx context.Context, code Code) (map[label][]byte, error) {
	parcels, err := m.partsBox(code).Read(ctx, atOnce)
	parts := map[label][]byte{}
	for _, parcel := range parcels {
		if len(parcel) > labelSize {
			parts[label{[8]byte(parcel), parcel[8], parcel[9]}] = parcel[labelSize:]
		}
	}
	return parts, err
}

// postParts posts those that the box lacks, so a second try goes on where the first stopped.
func (m Mailbox) postParts(ctx context.Context, move Move) error {
	packed, err := move.packed()
	if err != nil {
		return err
	}
	present, err := m.readParts(ctx, move.Code)
	sum, box := sha256.Sum256(packed), m.partsBox(move.Code)
	next := label{whole: [8]byte(sum[:]), last: byte((len(packed) - 1) / partSize)}
	for part := range slices.Chunk(packed, partSize) {
		if err == nil && present[next] == nil {
			err = box.Post(ctx, slices.Concat(next.whole[:], []byte{next.number, next.last}, part))
		}
		next.number++
	}
	return err
}

// fetchParts returns the move, or ErrNotThere unless the box has all of its parts.
func (m Mailbox) fetchParts(ctx context.Context, code Code) (Move, error) {
	parts, err := m.readParts(ctx, code)
	if err != nil {
		return Move{}, err
	}
	for first := range parts {
		if first.number != 0 {
			continue
		}
		var packed []byte
		for number := range int(first.last) + 1 {
			packed = append(packed, parts[label{first.whole, byte(number), first.last}]...)
		}
		if sum := sha256.Sum256(packed); [8]byte(sum[:]) == first.whole {
			return ReadFile(flate.NewReader(bytes.NewReader(packed)))
		}
	}
	return Move{}, ErrNotThere
}
