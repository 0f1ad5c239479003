package newgame

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/local"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/parts/picker"
	"sealedmove/engine"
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
		"position=k7/8/8/8/8/8/8/K7":   "over at once",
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

func TestThePlayerTakesAnySeatOfAnyGameAndTheComputerTheRest(t *testing.T) {
	for _, variant := range engine.Variants() {
		for seat := range variant.Seats() {
			choices, err := read(t, Computer, "level=7&game="+variant.ID+"&seat="+strconv.Itoa(seat)).choices()
			require.NoError(t, err)
			var want [engine.MaxSeats]table.Level
			copy(want[:], slices.Repeat([]table.Level{7}, variant.Seats()))
			want[seat] = table.Human
			assert.Equal(t, local.Lineup{Start: variant.Start(), Levels: want}, choices.lineup(), variant.ID)
		}
	}
}

func TestEverySmallBoardCanBeShuffledAndThenHasNoCastling(t *testing.T) {
	for _, variant := range engine.Variants() {
		choices, err := read(t, Device, "shuffled=true&game="+variant.ID).choices()
		require.NoError(t, err)
		assert.Equal(t, variant.Size() == 8, choices.Shuffled, variant.ID)
		assert.Equal(t, choices.Shuffled, len(choices.lineup().Start.Setup().Castling) == 0, variant.ID)
	}
}

func TestAPositionCountsOnlyWhileItIsTheStart(t *testing.T) {
	f := read(t, Friend, "shuffled=true&position=4k3/p7/8/8/8/8/8/3QK3")
	choices, err := f.choices()
	require.NoError(t, err)
	assert.False(t, choices.Shuffled)
	assert.NotEmpty(t, choices.Position)

	f.game = f.game.WithStart(picker.Shuffled)
	choices, err = f.choices()
	require.NoError(t, err)
	assert.True(t, choices.Shuffled)
	assert.Empty(t, choices.Position)
}

func TestNobodyGetsASeatThatIsBeatenAtTheStart(t *testing.T) {
	variant, err := engine.VariantByID("tfs-four")
	require.NoError(t, err)
	setup := variant.Start().Setup()
	maps.DeleteFunc(setup.Pieces, func(_ engine.Square, piece engine.Piece) bool {
		return piece.Seat() == 0 && piece.Role() != engine.King
	})
	bareRed, err := variant.Position(setup)
	require.NoError(t, err)
	query := "game=tfs-four&people=2&position=" + url.QueryEscape(bareRed.String())

	_, err = read(t, Computer, query).choices()
	require.ErrorContains(t, err, "red is out of the game")
	choices, err := read(t, Device, query).choices()
	require.NoError(t, err)
	assert.Equal(t, engine.SeatsOf(1, 2), choices.lineup().Humans())
}

func TestTheRememberedFormStillOpens(t *testing.T) {
	const remembered = "game=tfs-xray&level=6&method=4&minutes=7&people=3&seat=1&seconds=2&shuffled=false"
	assert.Equal(t, remembered, read(t, Computer, remembered).values().Encode())
}
