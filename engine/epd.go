package engine

import (
	"slices"
	"strings"
	"unicode"
)

// EPD is FEN's first four fields followed by operations, such as `bm Kd2; id "one";`. Programs also
// put operations after the counters, and leave out the last semicolon.

// opcodes are the operations of the PGN standard that are known even without a semicolon.
var opcodes = []string{
	"acd", "acn", "acs", "am", "bm", "c0", "c1", "c2", "c3", "c4", "c5", "c6", "c7", "c8", "c9", "ce", "dm",
	"eco", "fmvn", "hmvc", "id", "nic", "pm", "pv", "rc", "sm",
}

// cutOperations splits a position's text into FEN's fields and EPD's operations.
func cutOperations(text string) (fields []string, operations string) {
	head, tail, closed := strings.Cut(text, ";")
	fields = strings.Fields(head)
	for at := quietAt; at < len(fields); at++ {
		word, hasOperand := fields[at], at+1 < len(fields)
		if !unicode.IsLetter(rune(word[0])) || isStandIn(word) {
			continue
		}
		_, notSquares := parseSquares("", word)
		if hasOperand && slices.Contains(opcodes, word) || closed && (hasOperand || notSquares != nil) {
			return fields[:at], strings.Join(fields[at:], " ") + ";" + tail
		}
	}
	return fields, tail
}

// operand returns the one operand of an operation, or "" if there is no such operation.
func operand(operations, opcode string) string {
	for i, part := range strings.Split(operations, `"`) {
		if quoted := i%2 == 1; quoted {
			continue
		}
		for operation := range strings.SplitSeq(part, ";") {
			if words := strings.Fields(operation); len(words) == 2 && words[0] == opcode {
				return words[1]
			}
		}
	}
	return ""
}
