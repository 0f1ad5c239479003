//go:build !js

package builder

import (
	"bytes"
	"encoding/binary"
	"errors"
	"regexp"
	"strings"
)

// The layout of an object file of Go 1.26, from cmd/internal/goobj. Offsets count bytes.
const (
	objectMagic = "\x00go120ld"
	// The header has where the package's own symbols start and end.
	symbolsAt, symbolsEndAt = 32, 36
	// A symbol has the length and the place of its name, and its size.
	symbolSize, nameLengthAt, nameAt, sizeAt = 21, 0, 4, 13
	// emptyTask is the size of an initialiser's record before its list of functions.
	emptyTask = 8
)

var (
	errObjectLayout = errors.New("the compiler's object file is not laid out as expected")
	errLinkReport   = errors.New("the linker's report of symbols is not as expected")
)

// switchOffInitialiser cuts the list of functions from a compiled package's initialiser, and reports
// whether it had one. The linker leaves out such an initialiser, but still runs those of the
// package's imports, in the same order.
func switchOffInitialiser(archive []byte, path string) (found bool, err error) {
	start := bytes.Index(archive, []byte(objectMagic))
	if start < 0 || len(archive) < start+symbolsEndAt+4 {
		return false, errObjectLayout
	}
	object := archive[start:]
	word := func(at int) int { return int(binary.LittleEndian.Uint32(object[at:])) }
	first, end := word(symbolsAt), word(symbolsEndAt)
	if end > len(object) || (end-first)%symbolSize != 0 {
		return false, errObjectLayout
	}
	for symbol := first; symbol < end; symbol += symbolSize {
		name, length := word(symbol+nameAt), word(symbol+nameLengthAt)
		if name+length > len(object) {
			return false, errObjectLayout
		}
		if string(object[name:name+length]) == path+"..inittask" && word(symbol+sizeAt) > emptyTask {
			binary.LittleEndian.PutUint32(object[symbol+sizeAt:], emptyTask)
			return true, nil
		}
	}
	return false, nil
}

// sharedData matches what the compiler makes for a function: literals, dictionaries of generics, caches of type
// assertions and descriptions of frames. No initialiser sets them, and one package's may serve another's function.
var sharedData = regexp.MustCompile(`\.\.(stmp_|dict\.|typeAssert\.|interfaceSwitch\.)|\.(stkobj|arginfo\d|argliveinfo|opendefer|wrapinfo)$`)

// packagesInUse reads the linker's -dumpdep, which has a line "from -> to" for each symbol in the program.
func packagesInUse(report string) (map[string]bool, error) {
	used := map[string]bool{}
	for line := range strings.Lines(report) {
		_, symbol, _ := strings.Cut(strings.TrimSpace(line), " -> ")
		name, _, _ := strings.Cut(symbol, "[") // Type arguments name other packages.
		if sharedData.MatchString(name) || sharedData.MatchString(symbol[strings.LastIndex(symbol, "]")+1:]) {
			continue
		}
		// The package's path ends at one of the dots, and no harm comes of counting the others too.
		for i, letter := range name {
			if letter == '.' {
				used[name[:i]] = true
			}
		}
	}
	if !used["main"] || !used["runtime"] {
		return nil, errLinkReport
	}
	return used, nil
}
