package pgn

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// endOfText is the character after the last one.
const endOfText rune = -1

// windows1252 holds the characters of bytes 0x80 to 0x9F, where that code page differs from Latin-1.
var windows1252 = []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ")

// lines turns a file's bytes into lines of valid UTF-8, whatever its encoding and line ends.
type lines struct {
	in     *bufio.Reader
	utf16  binary.ByteOrder // nil unless the file begins with a UTF-16 byte order mark
	size   int
	number int // of the line returned last
	wasCR  bool
	err    error // why the text ended; io.EOF if nothing is wrong
	buffer []byte
}

// next returns the next line without its end, or false after the last.
func (l *lines) next() (string, bool) {
	if l.size == 0 && l.err == nil {
		l.detectUTF16()
		if head, _ := l.in.Peek(headSize); l.utf16 == nil && isOtherFormat(string(head)) {
			l.err = ErrNotPGN
		}
	}
	l.buffer = l.buffer[:0]
	for {
		char := l.char()
		secondHalfOfCRLF := char == '\n' && l.wasCR
		l.wasCR = char == '\r'
		switch {
		case secondHalfOfCRLF, char == '\uFEFF': // joined files have byte order marks in the middle
		case char == endOfText && (len(l.buffer) == 0 || !errors.Is(l.err, io.EOF)):
			return "", false
		case char == '\n', char == '\r', char == endOfText:
			l.number++
			return string(l.buffer), true
		case unicode.IsControl(char):
			l.buffer = append(l.buffer, ' ')
		default:
			l.buffer = utf8.AppendRune(l.buffer, char)
		}
	}
}

func (l *lines) detectUTF16() {
	mark, err := l.in.Peek(2)
	switch {
	case string(mark) == "\xff\xfe":
		l.utf16 = binary.LittleEndian
	case string(mark) == "\xfe\xff":
		l.utf16 = binary.BigEndian
	case err != nil && !errors.Is(err, io.EOF):
		l.err = err
	}
}

func (l *lines) char() rune {
	if l.err != nil {
		return endOfText
	}
	read := l.readUTF8
	if l.utf16 != nil {
		read = l.readUTF16
	}
	char, size, err := read()
	if l.size += size; l.size > MaxSize {
		err = ErrTooLarge
	}
	if err != nil {
		l.err = err
		return endOfText
	}
	return char
}

// readUTF8 takes each byte that is not UTF-8 as Windows-1252, so one file may mix the two.
func (l *lines) readUTF8() (rune, int, error) {
	char, size, err := l.in.ReadRune()
	if err != nil || char != utf8.RuneError || size > 1 {
		return char, size, err
	}
	if err := l.in.UnreadRune(); err != nil {
		return 0, 0, err
	}
	b, err := l.in.ReadByte()
	if b >= 0x80 && b < 0xA0 {
		return windows1252[b-0x80], 1, err
	}
	return rune(b), 1, err
}

func (l *lines) readUTF16() (rune, int, error) {
	units, err := l.in.Peek(4)
	if len(units) < 2 {
		return 0, 0, err
	}
	char, size := rune(l.utf16.Uint16(units)), 2
	if utf16.IsSurrogate(char) && len(units) == 4 {
		char, size = utf16.DecodeRune(char, rune(l.utf16.Uint16(units[2:]))), 4
	}
	size, err = l.in.Discard(size)
	return char, size, err
}

// oneLine makes any text safe for a tag or a comment: valid UTF-8, with single spaces in place of
// line ends and control characters.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(char rune) bool {
		return unicode.IsSpace(char) || unicode.IsControl(char) || char == '\uFEFF'
	}), " ")
}
