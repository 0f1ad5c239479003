package pgn_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine/pgn"
)

func TestOtherFormatsGetOneMessage(t *testing.T) {
	picture := image.NewGray(image.Rect(0, 0, 64, 64))
	copy(picture.Pix, strings.Repeat(italian, 64))
	pack := func(file io.Writer, archive io.Closer) error {
		if _, err := io.WriteString(file, italian); err != nil {
			return err
		}
		return archive.Close()
	}
	plain := func(text string) func(io.Writer) error {
		return func(w io.Writer) error { _, err := io.WriteString(w, text); return err }
	}
	for name, write := range map[string]func(io.Writer) error{
		"PNG":  func(w io.Writer) error { return png.Encode(w, picture) },
		"JPEG": func(w io.Writer) error { return jpeg.Encode(w, picture, nil) },
		"GIF":  func(w io.Writer) error { return gif.Encode(w, picture, nil) },
		"SVG":  plain(`<svg><path d="M0 0 h4 l5 5"/></svg>`),
		"PDF":  plain("%PDF-1.4\n1 0 obj (1. e4) endobj"),
		"gzip": func(w io.Writer) error { archive := gzip.NewWriter(w); return pack(archive, archive) },
		"zip without compression": func(w io.Writer) error {
			archive := zip.NewWriter(w)
			file, err := archive.CreateHeader(&zip.FileHeader{Name: "games.pgn"})
			require.NoError(t, err)
			return pack(file, archive)
		},
		"tar": func(w io.Writer) error {
			archive := tar.NewWriter(w)
			require.NoError(t, archive.WriteHeader(&tar.Header{Name: "games.pgn", Size: int64(len(italian))}))
			return pack(archive, archive)
		},
	} {
		var file bytes.Buffer
		require.NoError(t, write(&file), name)
		assert.Equal(t, pgn.ErrNotPGN, refusal(t, file.String()), name)
	}
	assert.Equal(t, "e2e4", moves(parse(t, "1. e4 *\n\x1a\x00\x00\x00\x00")), "text padded with zeros")
}

// hugeText is a game in which one part goes on and on.
type hugeText struct{ before, repeated, after string }

var hugeTexts = map[string]hugeText{
	"comment":        {"1. e4 {", "a word ", "} e5 *"},
	"commentOfLines": {"1. e4 {", "a\n", "} e5 *"},
	"comments":       {"1. e4 ", "{" + strings.Repeat("long ", 999) + "}\n", " e5 *"},
	"windows1252":    {"1. e4 {", "\x80", "} e5 *"},
	"tag":            {`[Site "`, `a \" `, "\"]\n1. e4 e5 *"},
	"word":           {"1. e4 ", "e", " e5 *"},
	"line":           {"1. e4 ", "!?          ", " e5 *"},
	"variations":     {"1. e4 ", "(((((((((\n", " e5 *"},
}

// reader makes the text as it is read, so that it takes no memory itself.
func (h hugeText) reader(size int) io.Reader {
	block := strings.Repeat(h.repeated, 1+(64<<10)/len(h.repeated))
	parts := []io.Reader{strings.NewReader("[Event \"Huge\"]\n" + h.before)}
	for range size / len(block) {
		parts = append(parts, strings.NewReader(block))
	}
	return io.MultiReader(append(parts, strings.NewReader(h.after+"\n\n"+italian))...)
}

func TestAHugeGameIsRefusedAndTheNextLoads(t *testing.T) {
	for name, huge := range hugeTexts {
		games, faults := readAll(huge.reader(10 << 20))
		require.Len(t, faults, 1, name)
		require.ErrorContains(t, faults[0], "at most 8 MiB of text", name)
		require.Len(t, games, 1, name)
		assert.Equal(t, afterItalian, position(games[0]), name)
	}
	assert.ErrorContains(t, refusal(t, "1. e4 "+strings.Repeat("e", 201)), "a word of more than 200 characters")
}

func TestASavedGameOpensWhateverItsLength(t *testing.T) {
	comment := strings.Repeat("word ", 2<<20) + "end"
	game, err := pgn.Parse("1. e4 {" + comment + "} *")
	require.NoError(t, err)
	assert.True(t, game.Comments[1] == comment, "the comment is whole")
}

// BenchmarkHugeText reports the memory that a fresh process takes from the system for one part of
// 45 MiB: through a Reader, which refuses it, and through Parse, which also holds the text and reads it.
func BenchmarkHugeText(b *testing.B) {
	for _, way := range []string{"Reader", "Parse"} {
		for name := range hugeTexts {
			b.Run(way+"/"+name, func(b *testing.B) {
				if os.Getenv(hugeChild) != "" {
					readHuge(b, way, hugeTexts[name])
					return
				}
				for b.Loop() {
					child := exec.Command(os.Args[0], "-test.run=^$", "-test.benchtime=1x", "-test.bench=^BenchmarkHugeText$/^"+way+"$/^"+name+"$")
					child.Env = append(os.Environ(), hugeChild+"=1")
					output, err := child.Output()
					require.NoError(b, err, "%s", output)
					before, _, _ := strings.Cut(string(output), " peak-MB")
					peak, err := strconv.ParseFloat(before[strings.LastIndexAny(before, " \t")+1:], 64)
					require.NoError(b, err, "%s", output)
					b.ReportMetric(peak, "peak-MB")
				}
			})
		}
	}
}

// hugeChild marks the process that does the reading.
const hugeChild = "PGN_BENCHMARK_CHILD"

func readHuge(b *testing.B, way string, huge hugeText) {
	const size = 45 << 20
	if way == "Reader" {
		_, faults := readAll(huge.reader(size))
		require.Len(b, faults, 1)
	} else {
		var text strings.Builder
		text.Grow(size + 1<<20)
		_, err := io.Copy(&text, huge.reader(size))
		require.NoError(b, err)
		_, _ = pgn.Parse(text.String()) // read or refused: either is an answer
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys)/1e6, "peak-MB")
}
