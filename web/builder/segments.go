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
	// longestZeros is the longest run of zeros inside a segment.
	longestZeros = 256
)

var errWASMLayout = errors.New("the compiler's WebAssembly is not laid out as expected")

// joinSegments rewrites a program's data as fewer segments, which fill memory with the same bytes but for what edit changes.
// Go's linker cuts it into as many as 100,000 to leave out short runs of zeros. But zeros compress to almost nothing
// and the segments' addresses do not, so this saves 6% of the download. Long runs stay out, since every start would copy them.
func joinSegments(program []byte, edit func(image []byte) error) ([]byte, error) {
	r := wasmReader{rest: program}
	joined := bytes.Clone(r.take(wasmHeaderSize))
	for len(r.rest) > 0 && r.err == nil {
		id := r.take(1)
		section := r.take(r.number())
		if r.err == nil && id[0] == dataSection {
			section, r.err = rewriteData(section, edit)
		}
		joined = append(binary.AppendUvarint(append(joined, id...), uint64(len(section))), section...)
	}
	return joined, r.err
}

func rewriteData(section []byte, edit func(image []byte) error) ([]byte, error) {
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
	return segments(image), r.err
}

// segments returns a data section that leaves out the long runs of zeros.
func segments(image []byte) []byte {
	var section []byte
	var count uint64
	longRun := make([]byte, longestZeros+1)
	for rest := bytes.TrimLeft(image, "\x00"); len(rest) > 0; count++ {
		data, after, _ := bytes.Cut(rest, longRun)
		section = appendAddress(append(section, segmentStart...), len(image)-len(rest))
		section = append(binary.AppendUvarint(append(section, segmentAt...), uint64(len(data))), data...)
		rest = bytes.TrimLeft(after, "\x00")
	}
	return append(binary.AppendUvarint(nil, count), section...)
}

// appendAddress writes signed LEB128, in which the last byte's highest digit would be a minus sign.
func appendAddress(to []byte, address int) []byte {
	const sign, more = 0x40, 0x80
	to = binary.AppendUvarint(to, uint64(address))
	if last := &to[len(to)-1]; *last&sign != 0 {
		*last |= more
		return append(to, 0)
	}
	return to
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
