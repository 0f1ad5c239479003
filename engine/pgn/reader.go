package pgn

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"
)

// MaxSize is the most bytes that a Reader takes.
const MaxSize = 64 << 20

// These bound the memory of one game. The longest possible game of chess has 17,697 moves.
const (
	maxTags  = 200
	maxItems = 50_000
	maxText  = 8 << 20 // in bytes of UTF-8, for a game and for a line
	maxWord  = 200     // in bytes, outside comments and variations
)

var (
	// ErrTooLarge ends a file that is longer than MaxSize.
	ErrTooLarge = errors.New("the file is larger than 64 MiB; split it into smaller ones")
	// ErrNotPGN ends a file of another kind, such as a picture or an archive, before any game.
	ErrNotPGN = errors.New("this file is not PGN: it looks like a picture, an archive or a document. Unpack an archive first, and save a document as plain text")
	// ErrNoGame ends a file that holds no game at all.
	ErrNoGame = errors.New("there is no game in this text: PGN has tags such as [Event \"…\"], or moves such as 1. e4 e5")
)

// Error says what is wrong with one game. The games after it can still be read.
type Error struct {
	Game    int    // its place in the file, from 1
	Players string // as in "Anna – Ben"; empty if the tags name nobody
	Line    int    // in the file, from 1
	Move    string // as in "12... Nf9"; empty if the fault is not in a move
	Cause   error
}

func (e *Error) Error() string {
	text := "game " + strconv.Itoa(e.Game)
	if e.Players != "" {
		text += " (" + e.Players + ")"
	}
	text += ", line " + strconv.Itoa(e.Line)
	if e.Move != "" {
		text += ", move " + e.Move
	}
	return text + ": " + e.Cause.Error()
}

func (e *Error) Unwrap() error { return e.Cause }

// Reader reads the games of a file one at a time, and holds only the current one in memory.
type Reader struct {
	scanner scanner
	ahead   token
	started bool
	games   int
	done    bool
}

// NewReader returns a Reader of the games in r.
func NewReader(r io.Reader) *Reader { return newReader(r, maxText) }

func newReader(r io.Reader, textLimit int) *Reader {
	return &Reader{scanner: scanner{lines: newLines(r, textLimit)}}
}

// Next returns the next game, or an *Error if that game is bad; call it again for the one after.
// Any other error (ErrNoGame, ErrNotPGN, ErrTooLarge or the source's own) ends the file and is returned once.
// From then on, and after the last game, it returns io.EOF.
func (r *Reader) Next() (*Game, error) {
	for !r.done {
		d := r.draft()
		atEnd, cause := r.ahead.kind == endToken, r.scanner.lines.err
		cutShort := atEnd && !errors.Is(cause, io.EOF) && d.closing.score == ""
		if d.seemsGame && !cutShort {
			r.games++
			game, fault := d.play()
			if fault != nil {
				fault.Game, fault.Players = r.games, d.players()
				return nil, fault
			}
			return game, nil
		}
		if atEnd {
			r.done = true
			if r.games == 0 && errors.Is(cause, io.EOF) {
				cause = ErrNoGame
			}
			return nil, cause
		}
	}
	return nil, io.EOF
}

func (r *Reader) draft() *draft {
	if !r.started {
		r.ahead, r.started = r.scanner.next(), true
	}
	d := &draft{room: r.scanner.lines.limit}
	for !d.endsBefore(r.ahead) {
		d.add(r.ahead)
		r.ahead = r.scanner.next()
	}
	d.finish()
	return d
}

// Parse reads the first game of a text. So that whatever was saved opens again, it takes a game of
// any length up to MaxSize, as long as the text is UTF-8, as all that String writes is.
func Parse(text string) (*Game, error) {
	limit := maxText
	if utf8.ValidString(text) {
		limit = MaxSize
	}
	return newReader(strings.NewReader(text), limit).Next()
}

func (d *draft) players() string {
	var names []string
	for _, seat := range []string{"White", "Black", "Red", "Blue", "Yellow", "Green"} {
		if name := tagValue(d.tags, seat); name != "" && name != unknown {
			names = append(names, clip(name))
		}
	}
	return strings.Join(names, " – ")
}

// clip shortens a file's text for an error message.
func clip(text string) string {
	const most = 40
	count := 0
	for i := range text {
		if count++; count > most {
			return text[:i] + "…"
		}
	}
	return text
}
