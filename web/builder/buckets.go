//go:build !js

package builder

import (
	"bytes"
	"encoding/binary"
)

// The runtime finds a function through a table of buckets, which is half of a program's memory. In WebAssembly
// each function has sixteen, and runtime.findfunc reads only the first. A bucket is the function's number and sixteen zeros.
const bucketSize, bucketsOfFunction = 20, 16

// dropBuckets blanks the buckets that are never read.
func dropBuckets(image []byte) error {
	header := bytes.Index(image, []byte(tableMagic))
	if header < 0 {
		return errWASMLayout
	}
	// The first function's buckets are all zeros, and the last one has only the bucket that is read.
	functions := int(binary.LittleEndian.Uint64(image[header+countAt:]))
	var table []byte
	for number := 1; number < functions-1; number++ {
		bucket := binary.LittleEndian.AppendUint32(nil, uint32(number))
		table = append(table, bytes.Repeat(append(bucket, make([]byte, bucketSize-len(bucket))...), bucketsOfFunction)...)
	}
	start := bytes.Index(image, table)
	if start < 0 {
		return errWASMLayout
	}
	for at := start; at < start+len(table); at += bucketSize * bucketsOfFunction {
		clear(image[at+bucketSize : at+bucketSize*bucketsOfFunction])
	}
	return nil
}
