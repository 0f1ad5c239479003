//go:build !js

package moving

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/store"
)

const fixtureCode Code = "move1-AAECAwQFBgcICQoLDA0ODw"

func fixture(t testing.TB, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return string(data)
}

func fixtureMove() Move {
	return Move{fixtureCode, 1769860800000, `{"version":1,"name":"Zoë"}`, []store.Entry{
		{Key: "friends/ann", Value: []byte(`{"name":"Ann"}`)}, {Key: "identity", Value: []byte{1, 0xff, 0}},
		{Key: "moved/0123456789abcdef01234567"}, {Key: "online/0123456789abcdef/me/000000", Value: []byte{1, 0xfe}},
	}}
}

func TestAFileOfVersion1OpensHoweverItWasSaved(t *testing.T) {
	file := fixture(t, "move-v1.jsonl")
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(file)
	require.NoError(t, err)
	for _, saved := range []string{file, "\ufeff" + strings.ReplaceAll(file, "\n", "\r\n"), "\n" + file + "\n\n", strings.TrimSpace(file), wide} {
		move, err := ReadFile(strings.NewReader(saved))
		require.NoError(t, err)
		assert.Equal(t, fixtureMove(), move)
	}
}

func TestAFileThatIsNotAWholeMoveIsRefusedWithItsCause(t *testing.T) {
	file := fixture(t, "move-v1.jsonl")
	for length := 1; length < len(strings.TrimSpace(file)); length++ {
		_, err := ReadFile(strings.NewReader(file[:length]))
		require.ErrorIs(t, err, errCut, length)
	}
	var forDevice bytes.Buffer
	require.NoError(t, Move{Code: fixtureCode, entries: []store.Entry{{Key: store.EraKey}}}.write(&forDevice))
	lines := strings.SplitAfter(file, "\n")
	for text, cause := range map[string]error{
		"": errNoMove, "1. e4 e5 *": errNoMove, `[Event "?"]`: errNoMove, "{}": errNoMove,
		`{"format":"sealedmove-library","version":1,"settings":{"version":1}}`: errBackup,
		`{"format":"sealedmove-move","version":2,"code":[]}`:                   errNewer,

		strings.Replace(file, "Ann", "Bob", 1):        errDamaged,
		strings.Replace(file, "Zoë", "Zoe", 1):        errDamaged,
		strings.Replace(file, lines[2], "", 1):        errDamaged,
		strings.Replace(file, lines[2], "rubbish", 1): errDamaged,
		file + file:        errDamaged,
		forDevice.String(): errDamaged,
	} {
		_, err := ReadFile(strings.NewReader(text))
		assert.ErrorIs(t, err, cause, text)
	}
}

func FuzzReadFile(f *testing.F) {
	f.Add(fixture(f, "move-v1.jsonl"))
	f.Fuzz(func(t *testing.T, file string) {
		if move, err := ReadFile(strings.NewReader(file)); err == nil {
			_, err = move.Plan()
			assert.NoError(t, err)
		}
	})
}

func TestTheNotesOfVersion1Open(t *testing.T) {
	boot(t, disk{departureKey: fixture(t, "departure-v1.json"), arrivalKey: fixture(t, "arrival-v1.json")})
	d, err := loadDeparture()
	require.NoError(t, err)
	assert.Equal(t, Progress{Stage: Offered, Code: fixtureCode, Filed: true}, d.progress(ledger{offer: d.Offer}))

	assert.Equal(t, fixtureCode, settleIn())
	assert.Equal(t, "Zoë", settings.Get().Name)
	assert.Equal(t, 2, settings.TasksDone("first"))
	settings.Update(func(s *settings.Settings) { s.Name = "Later" })
	assert.Equal(t, fixtureCode, settleIn())
	assert.Equal(t, "Later", settings.Get().Name, "the settings are taken once")
}

func TestACodeIsFoundInWhatIsPasted(t *testing.T) {
	for _, pasted := range []string{string(fixtureCode), " https://example.org/chess/" + fixtureCode.Href() + ".\n", "<#%2Fmove%2F" + string(fixtureCode) + ">"} {
		code, err := ParseCode(pasted)
		require.NoError(t, err)
		assert.Equal(t, fixtureCode, code)
	}
	for _, pasted := range []string{"", "#/join/AAECAwQFBgcICQoLDA0ODw", string(fixtureCode[:20]), "move1-AAECAwQFBg cICQoLDA0ODw"} {
		_, err := ParseCode(pasted)
		assert.ErrorIs(t, err, ErrBadCode, pasted)
	}
}
