package pgn

import (
	"slices"
	"strings"
)

// headSize is how much of a file's start decides whether it is text at all.
const headSize = 1024

// textFormats begin the pictures, archives and documents that need not hold any binary data.
var textFormats = []string{"%PDF-", "%!PS", `{\rtf`, "<svg", "<?xml", "<!DOCTYPE svg", "/* XPM", "!<arch>"}

// isOtherFormat reports whether the start of a file is that of a picture, an archive or a document.
// Reading on would find a square such as "b2" in any such data, and report it as a bad game.
func isOtherFormat(head string) bool {
	head = strings.TrimLeft(head, " \t\r\n")
	if slices.ContainsFunc(textFormats, func(start string) bool { return strings.HasPrefix(head, start) }) {
		return true
	}
	if inside, ok := strings.CutPrefix(head, "["); ok {
		if name, rest := cutTagName(inside); name != "" && strings.HasPrefix(rest, `"`) {
			return false
		}
	}
	// Text may have a stray control character, and zeros that fill its last block.
	controls := 0
	for _, b := range []byte(strings.TrimRight(head, "\x00")) {
		if b < ' ' && !strings.ContainsRune("\t\n\v\f\r\x1a\x1b", rune(b)) {
			controls++
		}
	}
	return controls > 1
}
