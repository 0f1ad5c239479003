//go:build !js

package builder

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// The parts of the WebAssembly binary format that Go's linker writes for a program's data.
const (
	wasmHeaderSize = 8
	dataSection    = 11
	// segmentStart is "in memory 0, at the i32.const that follows", and segmentAt ends that expression.
	segmentStart, segmentAt = "\x00\x41", "\x0b"
	// maxImage is far above any program's data, and only stops a misread address.
	maxImage = 1 << 28
)

var errWASMLayout = errors.New("the compiler's WebAssembly is not laid out as expected")

// joinSegments rewrites a program's data as one segment, which fills memory with the same bytes but for what edit changes.
// Go's linker cuts it into as many as 100,000 to leave out runs of zeros. But zeros compress to
// almost nothing and the segments' addresses do not, so this saves 6% of the download.
func joinSegments(program []byte, edit func(image []byte) error) ([]byte, error) {
	r := wasmReader{rest: program}
	joined := bytes.Clone(r.take(wasmHeaderSize))
	for len(r.rest) > 0 && r.err == nil {
		id := r.take(1)
		section := r.take(r.number())
		if r.err == nil && id[0] == dataSection {
			section, r.err = oneSegment(section, edit)
		}
		joined = append(binary.AppendUvarint(append(joined, id...), uint64(len(section))), section...)
	}
	return joined, r.err
}

func oneSegment(section []byte, edit func(image []byte) error) ([]byte, error) {
	r := wasmReader{rest: section}
	var image []byte
	for count := r.number(); count > 0 && r.err == nil; count-- {
		r.expect(segmentStart)
		address := r.number()
		r.expect(segmentAt)
		data := r.take(r.number())
		image = append(image, make([]byte, max(address+len(data)-len(image), 0))...)
		copy(image[address:], data)
	}
	if len(r.rest) > 0 {
		r.err = errWASMLayout
	}
	if r.err == nil {
		r.err = edit(image)
	}
	const oneAtZero = "\x01" + segmentStart + "\x00" + segmentAt
	return append(binary.AppendUvarint([]byte(oneAtZero), uint64(len(image))), image...), r.err
}

// wasmReader keeps its first error, and gives nothing after it.
type wasmReader struct {
	rest []byte
	err  error
}

func (r *wasmReader) take(size int) (taken []byte) {
	if r.err != nil || size > len(r.rest) {
		r.err = errWASMLayout
		return nil
	}
	taken, r.rest = r.rest[:size], r.rest[size:]
	return taken
}

// number reads LEB128. An address is signed, but never negative, and so reads the same way.
func (r *wasmReader) number() int {
	value, size := binary.Uvarint(r.rest)
	if size <= 0 || value > maxImage {
		r.err = errWASMLayout
		return 0
	}
	r.take(size)
	return int(value)
}

func (r *wasmReader) expect(text string) {
	if string(r.take(len(text))) != text {
		r.err = errWASMLayout
	}
}
