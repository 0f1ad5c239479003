package newgame

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/table"
)

func read(t *testing.T, mode Mode, query string) form {
	values, err := url.ParseQuery(query)
	require.NoError(t, err)
	return readForm(mode, values)
}

func TestClocks(t *testing.T) {
	for query, want := range map[string]string{
		"":                                   "standard 600",
		"minutes=":                           "none",
		"minutes=2,5&method=4&seconds=1.5":   "increment 150+1.5",
		"minutes=60&method=3":                "delay 3600+3",
		"minutes=1&method=2&seconds=x":       "regular 60",
		"minutes=1&method=2&game=synochess":  "standard 60",
		"method=99&level=-4&seat=7&people=x": "standard 600",
	} {
		choices, err := read(t, Friend, query).choices()
		require.NoError(t, err, query)
		assert.Equal(t, want, choices.Control.String())
	}
}

func TestBadChoicesSayWhy(t *testing.T) {
	for query, want := range map[string]string{
		"minutes=soon":                 "minutes must be a number",
		"minutes=NaN":                  "minutes must be a number",
		"minutes=0":                    "from 1 second to 24 hours",
		"minutes=1e300":                "from 1 second to 24 hours",
		"method=4&seconds=-1":          "seconds must be a number",
		"position=8/8":                 "no position of SyncChess",
		"position=k7/8/8/8/8/8/8/K7":   "over in this position",
		"position=kk6/8/8/8/8/8/8/KQ6": "king",
	} {
		_, err := read(t, Friend, query).choices()
		assert.ErrorContains(t, err, want, query)
	}
}

func TestWhoFillsTheSeats(t *testing.T) {
	for _, c := range []struct {
		mode  Mode
		query string
		want  [4]table.Level
	}{
		{Computer, "level=5", [4]table.Level{0, 5}},
		{Computer, "game=guess4&seat=2", [4]table.Level{3, 3, 0, 3}},
		{Device, "people=2", [4]table.Level{}},
		{Device, "game=guess4&people=3&level=8", [4]table.Level{0, 0, 0, 8}},
	} {
		choices, err := read(t, c.mode, c.query).choices()
		require.NoError(t, err)
		assert.Equal(t, c.want, choices.lineup().Levels, c.query)
	}
}

func TestAShuffledStartHasNoCastling(t *testing.T) {
	choices, err := read(t, Device, "game=synochess&shuffled=true").choices()
	require.NoError(t, err)
	assert.Contains(t, choices.lineup().Start.String(), "[ss] w - ")
}

func TestTheRememberedFormStillOpens(t *testing.T) {
	const remembered = "game=tfs-xray&level=6&method=4&minutes=7&people=3&seat=1&seconds=2&shuffled=false"
	assert.Equal(t, remembered, read(t, Computer, remembered).values().Encode())
}
