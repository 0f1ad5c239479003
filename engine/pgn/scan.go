package pgn

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"sealedmove/engine"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	tagToken
	wordToken
	commentToken     // in braces; may hold commands
	lineCommentToken // after a semicolon; plain text
	openToken
	closeToken
	positionToken // a line that is a position, with no tag around it
	badToken
)

type token struct {
	kind       tokenKind
	name, text string // name is a tag's
	err        error  // of a badToken
	line       int
	afterBlank bool // the first token after an empty line
	beginsLine bool
	dotsFollow bool // as after the number in "1. ... e5"
}

var (
	errBadTag      = errors.New(`a tag must look like [Name "value"]`)
	errOpenComment = errors.New("the comment that starts here has no closing }")
	errLongText    = errors.New("a game, and a line, may have at most " + strconv.Itoa(maxText>>20) + " MiB of text")
)

// scanner splits lines into tokens.
type scanner struct {
	lines      lines
	rest       string // of the current line
	afterBlank bool
}

func (s *scanner) nextLine() bool {
	line, ok := s.lines.next()
	s.rest = strings.TrimSpace(line)
	if s.rest == "" {
		s.afterBlank = true
	}
	return ok
}

func (s *scanner) next() token {
	s.rest = strings.TrimLeftFunc(s.rest, unicode.IsSpace)
	beginsLine := s.rest == ""
	for s.rest == "" {
		if !s.nextLine() {
			return token{kind: endToken, line: s.lines.number}
		}
		// % is PGN's escape for a whole line; fences come along when a game is copied from Markdown.
		if strings.HasPrefix(s.rest, "%") || strings.HasPrefix(s.rest, "```") {
			s.rest = ""
		} else if s.lines.tooLong {
			return s.longLine()
		}
	}
	t := token{line: s.lines.number, afterBlank: s.afterBlank, beginsLine: beginsLine}
	s.afterBlank = false
	if beginsLine && isPosition(s.rest) {
		t.kind, t.text, s.rest = positionToken, s.rest, ""
		return t
	}
	switch s.rest[0] {
	case '[':
		s.tag(&t)
	case '{':
		s.comment(&t)
	case ';':
		t.kind, t.text, s.rest = lineCommentToken, s.rest[1:], ""
	case '(':
		t.kind, s.rest = openToken, s.rest[1:]
	case ')':
		t.kind, s.rest = closeToken, s.rest[1:]
	default:
		s.word(&t)
	}
	return t
}

// longLine refuses the current line. One that begins with a tag still counts as part of a header.
func (s *scanner) longLine() token {
	t := token{kind: badToken, err: errLongText, line: s.lines.number, afterBlank: s.afterBlank}
	if inside, ok := strings.CutPrefix(s.rest, "["); ok {
		name, _ := cutTagName(inside)
		t.kind, t.name = tagToken, clip(name)
	}
	s.rest, s.afterBlank = "", false
	return t
}

// isPosition reports whether a line begins with a board: eight or more ranks between slashes.
func isPosition(line string) bool {
	const slashes = 7
	board, _, _ := strings.Cut(line, " ")
	if strings.Count(board, "/") < slashes || strings.Contains(board, "//") {
		return false
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimPrefix(board, `"`))
	return (unicode.IsLetter(first) || unicode.IsDigit(first)) && !strings.Contains(board, ".")
}

func cutWord(text string) (word, rest string) {
	end := strings.IndexFunc(text, endsWord)
	if end < 0 {
		end = len(text)
	}
	return text[:end], text[end:]
}

func endsWord(char rune) bool { return unicode.IsSpace(char) || strings.ContainsRune("[{;()", char) }

// word also joins what people space out: "1 - 0", "O - O - O" and "1-0 (forfeit)".
func (s *scanner) word(t *token) {
	t.kind = wordToken
	t.text, s.rest = cutWord(s.rest)
	part := t.text[strings.LastIndexByte(t.text, '.')+1:]
	for range engine.MaxSeats {
		next, rest, ok := cutSpacedPart(part, s.rest)
		if !ok {
			break
		}
		t.text, part, s.rest = t.text+"-"+next, next, rest
	}
	ahead := strings.TrimLeftFunc(s.rest, unicode.IsSpace)
	t.dotsFollow = strings.HasPrefix(ahead, "..") || strings.HasPrefix(ahead, ". .") || strings.HasPrefix(ahead, "…")
	if mark, rest := cutSpacedMark(ahead); mark != "" && len(t.text) <= maxWord {
		if _, ok := parseResult(typeset.Replace(t.text) + mark); ok {
			t.text, s.rest = t.text+mark, rest
		}
	}
}

// cutSpacedMark reads a forfeit's mark, in parentheses or not. One letter could begin a move.
func cutSpacedMark(text string) (mark, rest string) {
	text, opened := strings.CutPrefix(text, "(")
	word, rest := cutWord(text)
	closed := false
	if opened {
		rest, closed = strings.CutPrefix(rest, ")")
	}
	word = strings.TrimSuffix(word, ".")
	isWord := func(mark string) bool { return len(mark) > 1 && strings.EqualFold(mark, word) }
	if opened != closed || !slices.ContainsFunc(forfeitMarks, isWord) {
		return "", ""
	}
	return word, rest
}

// cutSpacedPart reads the " - 0" that continues a part of a result or of castling.
func cutSpacedPart(part, text string) (next, rest string, ok bool) {
	parts := []string{"0", "1", "1/2", "½", "O", "o"}
	if !slices.Contains(parts, part) {
		return "", "", false
	}
	dash, rest := cutWord(strings.TrimLeft(text, " "))
	next, rest = cutWord(strings.TrimLeft(rest, " "))
	return next, rest, slices.Contains([]string{"-", "–", "—", "−", ":"}, dash) && slices.Contains(parts, strings.TrimRight(next, "+#!?"))
}

// comment reads up to the closing brace. A comment that was never closed gives way to the next
// game's header, so that it costs one game and not the rest of the file. Its token then has the
// comment's last word as its text.
func (s *scanner) comment(t *token) {
	var text textBuilder
	for s.rest = s.rest[1:]; ; {
		inside, after, closed := strings.Cut(s.rest, "}")
		if closed && text.size == 0 {
			t.kind, t.text, s.rest = commentToken, inside, after
			return
		}
		if text.size <= s.lines.limit { // one byte beyond the limit is enough for the game to be refused
			text.write(inside)
			text.write(" ")
		}
		if closed {
			t.kind, t.text, s.rest, s.afterBlank = commentToken, text.take(), after, false
			return
		}
		if inside != "" {
			t.text = inside[strings.LastIndexByte(inside, ' ')+1:]
		}
		s.afterBlank = s.afterBlank && s.rest == ""
		if !s.nextLine() || s.atHeader() {
			t.kind, t.err = badToken, errOpenComment
			return
		}
		if s.lines.tooLong {
			t.kind, t.err, s.rest = badToken, errLongText, ""
			return
		}
	}
}

func (s *scanner) atHeader() bool {
	if !strings.HasPrefix(s.rest, "[") || !strings.HasSuffix(s.rest, `"]`) {
		return false
	}
	name, _ := cutTagName(s.rest[1:])
	return name == "Event" || name != "" && s.afterBlank
}

func (s *scanner) tag(t *token) {
	name, rest := cutTagName(s.rest[1:])
	t.kind, t.name = tagToken, name
	var ok bool
	if t.text, s.rest, ok = cutTagValue(rest); !ok || name == "" {
		t.err = errBadTag
	}
}

func cutTagName(text string) (name, rest string) {
	text = strings.TrimLeft(text, " ")
	rest = strings.TrimLeftFunc(text, inTagName)
	return text[:len(text)-len(rest)], strings.TrimLeftFunc(rest, unicode.IsSpace)
}

func inTagName(char rune) bool {
	return char < utf8.RuneSelf && (unicode.IsLetter(char) || unicode.IsDigit(char) || strings.ContainsRune("_+#=:-", char))
}

// cutTagValue reads `"value"]`. Many programs forget to escape quotes, so only a quote before the
// bracket ends the value.
func cutTagValue(text string) (value, rest string, ok bool) {
	if strings.HasPrefix(text, `"`) {
		for i := 1; i < len(text); i++ {
			if isEscape(text, i) {
				i++
			} else if text[i] == '"' {
				if rest, ok := strings.CutPrefix(strings.TrimLeft(text[i+1:], " "), "]"); ok {
					return unescape(text[1:i]), rest, true
				}
			}
		}
	}
	// Curly quotes, no quotes, or a final backslash: the tag must then have the line to itself.
	value, ok = strings.CutSuffix(text, "]")
	return strings.Trim(value, ` "'“”„‘’`), "", ok
}

func isEscape(text string, i int) bool {
	return text[i] == '\\' && i+1 < len(text) && (text[i+1] == '"' || text[i+1] == '\\')
}

func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var plain strings.Builder
	plain.Grow(len(text))
	for i := 0; i < len(text); i++ {
		if isEscape(text, i) {
			i++
		}
		plain.WriteByte(text[i])
	}
	return plain.String()
}
