package moving

import (
	"bufio"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/store"
)

const (
	fileFormat   = "sealedmove-move"
	backupFormat = "sealedmove-library"
	version      = 1
	// largestFile is what the second device can hold in memory for its one transaction.
	largestFile = 256 << 20
	// bufferSize is large, since each read or write of a file waits for the browser.
	bufferSize = 1 << 20
)

var (
	errNoMove   = errors.New("this file is not a move. On the first device, open Move to another device and save one")
	errBackup   = errors.New("this file is a backup of the library, not a move. The library's Import takes it")
	errNewer    = errors.New("a newer version of Sealed Move made this move. Update the app on this device, then try again")
	errCut      = errors.New("the file is cut short. Save it again on the first device")
	errDamaged  = errors.New("the file is damaged. Save it again on the first device")
	errFileSize = errors.New("a move can hold 256 MiB, and this is more. On the first device, take the move back, export the library and empty it, and start again")
)

// Move is all that goes from one device to another.
type Move struct {
	Code Code
	// Made is when the player left the first device, in Unix milliseconds.
	Made     int64
	settings string
	entries  []store.Entry
}

// line is one line of a file: the first has the move, each of the next an entry, and the last the checksum.
type line struct {
	Format   string `json:"format,omitempty"`
	Version  int    `json:"version,omitempty"`
	Code     Code   `json:"code,omitempty"`
	Made     int64  `json:"made,omitempty"`
	Settings string `json:"settings,omitempty"`

	Key string `json:"key,omitempty"`
	// A value is in Text if it is UTF-8, which compresses better, and else in Bytes.
	Text  string `json:"text,omitempty"`
	Bytes []byte `json:"bytes,omitempty"`

	Checksum string `json:"sha256,omitempty"`
}

// checksum covers what the lines say and not how they are spelled, so a file survives an editor's line ends.
func (m Move) checksum() string {
	sum, pace := sha256.New(), platform.Pace()
	addField(sum, []byte(m.Code))
	addField(sum, strconv.AppendInt(nil, m.Made, 10))
	addField(sum, []byte(m.settings))
	for _, entry := range m.entries {
		pace()
		addField(sum, []byte(entry.Key))
		addField(sum, entry.Value)
	}
	return hex.EncodeToString(sum.Sum(nil))
}

func addField(sum hash.Hash, field []byte) {
	sum.Write([]byte(strconv.Itoa(len(field)) + ":"))
	sum.Write(field)
}

func (m Move) write(to io.Writer) error {
	buffered, pace := bufio.NewWriterSize(&cappedWriter{to, largestFile, errFileSize}, bufferSize), platform.Pace()
	lines := json.NewEncoder(buffered)
	err := lines.Encode(line{Format: fileFormat, Version: version, Code: m.Code, Made: m.Made, Settings: m.settings})
	for _, entry := range m.entries {
		if pace(); err != nil {
			return err
		}
		if utf8.Valid(entry.Value) {
			err = lines.Encode(line{Key: entry.Key, Text: string(entry.Value)})
		} else {
			err = lines.Encode(line{Key: entry.Key, Bytes: entry.Value})
		}
	}
	return cmp.Or(err, lines.Encode(line{Checksum: m.checksum()}), buffered.Flush())
}

// cappedWriter fails with its refusal once it is given more than it has room for.
type cappedWriter struct {
	to      io.Writer
	room    int
	refusal error
}

func (w *cappedWriter) Write(data []byte) (int, error) {
	if w.room -= len(data); w.room < 0 {
		return 0, w.refusal
	}
	return w.to.Write(data)
}

// ReadFile reads a whole move, and changes nothing.
func ReadFile(file io.Reader) (Move, error) {
	text := &io.LimitedReader{R: transform.NewReader(bufio.NewReaderSize(file, bufferSize), unicode.BOMOverride(transform.Nop)), N: largestFile + bufferSize}
	lines := json.NewDecoder(text)
	move, err := readHead(lines)
	if err == nil {
		err = move.readEntries(lines)
	}
	if err != nil && move.Code != "" && text.N == 0 {
		err = errFileSize
	}
	if err != nil {
		return Move{}, err
	}
	return move, nil
}

func readHead(lines *json.Decoder) (Move, error) {
	var head line
	// Another form may have a field of another type, and the rest is read all the same.
	err := lines.Decode(&head)
	code, badCode := ParseCode(string(head.Code))
	switch {
	case head.Format == backupFormat:
		return Move{}, errBackup
	case errors.Is(err, io.ErrUnexpectedEOF):
		return Move{}, errCut
	case head.Format != fileFormat:
		return Move{}, errNoMove
	case head.Version > version:
		return Move{}, errNewer
	case err != nil, badCode != nil, head.Version < 1:
		return Move{}, errDamaged
	}
	return Move{Code: code, Made: head.Made, settings: head.Settings}, nil
}

func (m *Move) readEntries(lines *json.Decoder) error {
	for pace := platform.Pace(); ; pace() {
		var next line
		switch err := lines.Decode(&next); {
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return errCut
		case err != nil:
			return fmt.Errorf("%w (%w)", errDamaged, err)
		case next.Checksum != "" && next.Checksum == m.checksum() && !lines.More():
			return nil
		case !canMove(next.Key):
			return errDamaged
		}
		m.entries = append(m.entries, store.Entry{Key: next.Key, Value: append(next.Bytes, next.Text...)})
	}
}

// canMove reports whether a file may hold a key.
func canMove(key string) bool {
	return key != "" && classOf(key) != ofDevice && !strings.Contains(key, "\uffff")
}
