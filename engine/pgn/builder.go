package pgn

import (
	"strings"
	"unicode/utf8"
)

// chunkSize is how much text a textBuilder gathers before it sets it aside.
const chunkSize = 64 << 10

// textBuilder collects a text of any length in chunks, and copies it once at the end. A buffer that
// grows would leave several times the text's size behind as garbage.
type textBuilder struct {
	chunks []string
	last   []byte
	size   int
}

func (b *textBuilder) write(text string) {
	b.size += len(text)
	if len(b.last)+len(text) < chunkSize {
		b.last = append(b.last, text...)
		return
	}
	b.chunks, b.last = append(b.chunks, string(b.last), text), b.last[:0]
}

func (b *textBuilder) writeRune(char rune) {
	b.size += utf8.RuneLen(char)
	if b.last = utf8.AppendRune(b.last, char); len(b.last) >= chunkSize {
		b.chunks, b.last = append(b.chunks, string(b.last)), b.last[:0]
	}
}

// take returns the text and empties the builder.
func (b *textBuilder) take() string {
	text := string(b.last)
	if len(b.chunks) > 0 {
		text = strings.Join(append(b.chunks, text), "")
	}
	*b = textBuilder{last: b.last[:0]}
	return text
}
