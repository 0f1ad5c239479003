package outside

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
)

// What an engine writes may end up on a terminal, which must not take any of it for a command.

const (
	maxExcerpt = 200
	maxLogLine = 4 << 10
)

// excerpt quotes the start of an engine's text for an error message.
func excerpt(text string) string {
	if len(text) > maxExcerpt {
		return strconv.Quote(text[:maxExcerpt]) + "…"
	}
	return strconv.Quote(text)
}

// copyLog copies an engine's standard error until it ends, and marks each line as the engine's. A
// line that is too long is continued on the next.
func copyLog(log io.Writer, from io.Reader) {
	for lines := bufio.NewReaderSize(from, maxLogLine); ; {
		line, _, err := lines.ReadLine()
		if err != nil {
			return
		}
		fmt.Fprintf(log, "engine: %s\n", strings.Map(printable, string(line)))
	}
}

func printable(r rune) rune {
	if r == '\t' || unicode.IsGraphic(r) {
		return r
	}
	return unicode.ReplacementChar
}
