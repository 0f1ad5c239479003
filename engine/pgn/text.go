package pgn

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// endOfText is the character after the last one.
const endOfText rune = -1

// lines turns a file's bytes into lines of valid UTF-8, whatever its encoding and line ends.
type lines struct {
	in      *bufio.Reader
	limit   int // the most bytes that are kept of a line
	started bool
	number  int  // of the line returned last
	tooLong bool // that line went on beyond the limit
	wasCR   bool
	err     error // why the text ended; io.EOF if nothing is wrong
	line    textBuilder
}

func newLines(source io.Reader, limit int) lines {
	decoded := transform.NewReader(&sizeGuard{source: source}, utf.BOMOverride(transform.Nop))
	return lines{in: bufio.NewReader(decoded), limit: limit}
}

// next returns the next line without its end, or false after the last.
func (l *lines) next() (string, bool) {
	if !l.started {
		l.started = true
		// An error of the source comes again with the next read.
		if head, _ := l.in.Peek(headSize); isOtherFormat(string(head)) {
			l.err = ErrNotPGN
		}
	}
	l.tooLong = false
	for {
		char := l.char()
		secondHalfOfCRLF := char == '\n' && l.wasCR
		l.wasCR = char == '\r'
		switch {
		case secondHalfOfCRLF, char == '\uFEFF': // joined files have byte order marks in the middle
		case char == endOfText && (l.line.size == 0 || !errors.Is(l.err, io.EOF)):
			return "", false
		case char == '\n', char == '\r', char == endOfText:
			l.number++
			return l.line.take(), true
		case l.line.size >= l.limit:
			l.tooLong = true
		case unicode.IsControl(char):
			l.line.writeRune(' ')
		default:
			l.line.writeRune(char)
		}
	}
}

// char takes each byte that is not UTF-8 as Windows-1252, which includes the PGN standard's Latin-1.
// It decides byte by byte, because databases are joined from files of both kinds.
func (l *lines) char() rune {
	if l.err != nil {
		return endOfText
	}
	char, size, err := l.in.ReadRune()
	if char == utf8.RuneError && size == 1 && l.in.UnreadRune() == nil {
		var b byte
		b, err = l.in.ReadByte()
		char = charmap.Windows1252.DecodeByte(b)
	}
	if l.err = err; err != nil {
		return endOfText
	}
	return char
}

// sizeGuard ends a source with ErrTooLarge after MaxSize bytes.
type sizeGuard struct {
	source io.Reader
	size   int
}

func (g *sizeGuard) Read(p []byte) (int, error) {
	n, err := g.source.Read(p)
	if g.size += n; g.size > MaxSize {
		return max(0, n-(g.size-MaxSize)), ErrTooLarge
	}
	return n, err
}

// oneLine makes any text safe for a tag or a comment: valid UTF-8, with single spaces in place of
// line ends and control characters.
func oneLine(text string) string {
	// A short text is always copied, so that it does not keep a long line in memory.
	if text = strings.TrimFunc(text, isBlank); len(text) > chunkSize && isOneLine(text) {
		return text
	}
	var line strings.Builder
	line.Grow(len(text))
	for word := range strings.FieldsFuncSeq(strings.ToValidUTF8(text, "\uFFFD"), isBlank) {
		if line.Len() > 0 {
			line.WriteByte(' ')
		}
		line.WriteString(word)
	}
	return line.String()
}

func isOneLine(text string) bool {
	return utf8.ValidString(text) && !strings.Contains(text, "  ") &&
		!strings.ContainsFunc(text, func(char rune) bool { return char != ' ' && isBlank(char) })
}

func isBlank(char rune) bool {
	return unicode.IsSpace(char) || unicode.IsControl(char) || char == '\uFEFF'
}
