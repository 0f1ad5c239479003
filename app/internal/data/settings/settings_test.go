package settings

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestVersion1Opens(t *testing.T) {
	fixture, err := os.ReadFile("testdata/v1.json")
	require.NoError(t, err)
	opened := decode(fixture)
	assert.Equal(t, Settings{
		Name: `Zoë "Z" {7}`, Theme: Dark, LockOnRelease: true, AutoQueen: true, TypedMoves: true,
		ReduceMotion: true, HideIP: true, MuteChat: true, AutoZoom: true,
	}, opened.Settings)
	assert.Equal(t, map[string]string{"clock": "increment 180+2"}, opened.Remembered)
	assert.Equal(t, opened, decode(opened.encode()))
}

func TestDamagedFieldsKeepTheirDefaults(t *testing.T) {
	defaults := decode(nil)
	assert.True(t, defaults.Sound)
	for _, damaged := range []string{"{", "null", "[]", `{"theme":"plaid","sound":3,"remembered":null}`} {
		assert.Equal(t, defaults, decode([]byte(damaged)), damaged)
	}
	assert.True(t, decode([]byte(`{"sound":3,"hideIP":true}`)).HideIP, "one bad field spoils no other")
}

func TestCleanName(t *testing.T) {
	for text, want := range map[string]string{
		"  Ada \n\t Byron ":            "Ada Byron",
		"a\x00b\u202ec":                "abc",
		"<img onerror=x>":              "<img onerror=x>",
		strings.Repeat("é", 30):        strings.Repeat("é", MaxName),
		strings.Repeat("a", 23) + " b": strings.Repeat("a", 23),
	} {
		assert.Equal(t, want, CleanName(text))
	}
}

func TestWatchersHearOfChangesUntilTheyStop(t *testing.T) {
	var heard []string
	stop := Watch(func() { heard = append(heard, Get().Name) })
	Update(func(s *Settings) { s.Name = " first " })
	stop()
	Update(func(s *Settings) { s.Name = "second" })
	assert.Equal(t, []string{"first"}, heard)
}

func TestAnOlderBackupLowersNothing(t *testing.T) {
	Update(func(s *Settings) { s.Name, s.HideIP = "Ada", true })
	PassTasks("sync", 4)
	PassTasks("guess", 1)
	backup := []byte(`{"theme":"dark","remembered":{"lesson/sync":"1","lesson/guess":"3","lesson/tfs":"x"}}`)
	MergeLessons(backup)
	Import(backup)
	assert.Equal(t, []int{4, 3, 0}, []int{TasksDone("sync"), TasksDone("guess"), TasksDone("tfs")})
	assert.Equal(t, Dark, Get().Theme)
	assert.Equal(t, "Ada", Get().Name)
	assert.True(t, Get().HideIP)
}
