//go:build !js

package builder

import (
	"bytes"
	"encoding/binary"
)

// The layout of the runtime's table of functions, which its magic number fixes. Offsets count bytes.
const (
	// tableMagic is that of Go 1.20 and later, for WebAssembly.
	tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"
	// The header has the number of functions, and where the files, the runs of values and the functions start.
	countAt, filesAt, runsAt, functionsAt = 8, 40, 56, 64
	// A function has the runs of its stack's size, its files and its lines, and then further runs and their number.
	stackRunAt, fileRunAt, lineRunAt, moreRunsCountAt, unitAt, firstLineAt, moreRunsAt = 16, 20, 24, 28, 32, 36, 44
)

// dropLines blanks the file names and line numbers in a program's memory, which no linker flag leaves out.
// A panic's trace then names functions only. That saves 5% of the download.
func dropLines(image []byte) error {
	start := bytes.Index(image, []byte(tableMagic))
	if start < 0 || bytes.Count(image, []byte(tableMagic)) > 1 {
		return errWASMLayout
	}
	table := image[start:]
	header := func(at int) int { return int(binary.LittleEndian.Uint64(table[at:])) }
	word := func(in []byte, at int) int { return int(binary.LittleEndian.Uint32(in[at:])) }
	runs, functions := table[header(runsAt):header(functionsAt)], table[header(functionsAt):]
	kept := make([]byte, len(runs))
	keep := func(at int) {
		if at > 0 { // Zero stands for no run.
			copy(kept[at:], runs[at:at+runLength(runs[at:])])
		}
	}
	for i := range header(countAt) {
		function := functions[word(functions, 8*i+4):]
		keep(word(function, stackRunAt))
		for n := range word(function, moreRunsCountAt) {
			keep(word(function, moreRunsAt+4*n))
		}
		for _, at := range []int{fileRunAt, lineRunAt, unitAt, firstLineAt} {
			clear(function[at : at+4])
		}
	}
	copy(runs, kept)
	clear(table[header(filesAt):header(runsAt)])
	return nil
}

// runLength measures a run: pairs of varints, up to a zero in the place of a later pair's first.
func runLength(run []byte) (length int) {
	for length == 0 || run[length] != 0 {
		for range 2 {
			_, size := binary.Uvarint(run[length:])
			length += size
		}
	}
	return length + 1
}
