package picker

import (
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/parts/nav"
	"sealedmove/engine"
)

func game(t *testing.T, id string) *engine.Variant {
	t.Helper()
	variant, err := engine.VariantByID(id)
	require.NoError(t, err)
	return variant
}

// told puts a choice into a few words.
func told(c Choice) string {
	return c.Game().ID + [...]string{Usual: "", Shuffled: " shuffled", Given: " given"}[c.Start()]
}

func TestTheOptionsLeadToEveryGameOnce(t *testing.T) {
	for _, seats := range []Seats{AnySeats, TwoSeats} {
		var reached, want []*engine.Variant
		for _, family := range families() {
			for _, rules := range (Choice{rules: family}).variations() {
				for _, form := range (Choice{rules: rules}).forms(seats) {
					reached = append(reached, Choice{rules: rules}.withArmies(form.Armies).Game())
				}
			}
		}
		for _, variant := range engine.Variants() {
			if seats == AnySeats || variant.Seats() == 2 {
				want = append(want, variant)
			}
		}
		assert.Equal(t, want, reached)
	}
	assert.Len(t, families(), 5)
}

func TestChangingOneOptionKeepsTheOthers(t *testing.T) {
	c := Read(url.Values{"game": {"sync-dynasty"}, "shuffled": {"true"}}, AnySeats)
	c = c.withRules(game(t, "tfs-xray"))
	assert.Equal(t, "tfs-xray-dynasty shuffled", told(c))
	c = c.withArmies(engine.FourArmies)
	assert.Equal(t, "tfs-xray-four", told(c), "the wide board has no shuffled start")
	c = c.withRules(game(t, "chess"))
	assert.Equal(t, "chess shuffled", told(c))
	c = c.withRules(game(t, "guess"))
	assert.Equal(t, "guess4", told(c), "a game on the way that lacks an option does not lose it")

	c = c.WithGame(game(t, "synochess")).withRules(game(t, "sync"))
	assert.Equal(t, "sync shuffled", told(c), "Synochess brings its armies, and takes them along")
}

func TestALinkOpensEveryGame(t *testing.T) {
	Choice{rules: game(t, "tfs"), armies: engine.DynastyArmies, start: Shuffled}.Remember()
	for _, variant := range engine.Variants() {
		c, err := Open(nav.Parse("#/new/friend?game="+variant.ID), nil, AnySeats)
		require.NoError(t, err)
		assert.Equal(t, variant.ID, told(c))
		assert.Equal(t, c, Read(c.Values(), AnySeats))
	}
}

func TestWhatAFormOpensWith(t *testing.T) {
	own := url.Values{"game": {"synochess"}, "shuffled": {"true"}}
	for _, c := range []struct {
		last, link, place string
		seats             Seats
		want, fault       string
	}{
		{want: "synochess shuffled"},
		{last: "2?game=chess", want: "synochess shuffled"},
		{last: "1?game=gone&shuffled=false", want: "sync"},
		{last: "1?game=tfs-four&shuffled=false", want: "tfs-four"},
		{last: "1?game=guess4&shuffled=false", seats: TwoSeats, want: "guess"},
		{last: "1?game=tfs&shuffled=false", link: "shuffled=true", want: "tfs shuffled"},
		{last: "1?game=tfs&shuffled=false", link: "game=chess&shuffled=true", want: "chess shuffled"},
		{last: "1?game=tfs&shuffled=false", link: "game=chess", place: "guess", want: "guess"},
		{last: "1?game=tfs&shuffled=false", link: "game=go", want: "tfs", fault: `unknown game, "go"`},
		{link: "game=" + strings.Repeat("é", 99), want: "synochess shuffled", fault: `"` + strings.Repeat("é", 40) + `"`},
		{link: "game=sync-four", seats: TwoSeats, want: "sync", fault: "SyncChess takes the place of Four-player SyncChess"},
	} {
		settings.Remember(memory, c.last)
		route := nav.Parse("#/lobby?" + c.link)
		if c.place != "" {
			route.Place = url.Values{"game": {c.place}}
		}
		choice, err := Open(route, own, c.seats)
		if assert.Equal(t, c.want, told(choice), c); c.fault == "" {
			assert.NoError(t, err, c)
		} else {
			assert.ErrorContains(t, err, c.fault)
		}
	}
}

func TestVersion1OfTheLastChoiceOpens(t *testing.T) {
	fixture, err := os.ReadFile("testdata/choice-v1.txt")
	require.NoError(t, err)
	settings.Remember(memory, string(fixture))
	c, err := Open(nav.Route{}, nil, AnySeats)
	require.NoError(t, err)
	assert.Equal(t, "tfs-xray-dynasty shuffled", told(c))

	settings.Remember(memory, "")
	c.Remember()
	assert.Equal(t, string(fixture), settings.Recall(memory))
}

func TestSides(t *testing.T) {
	assert.Equal(t, []string{"Black", "Blue", "White (Kingdom)", "Black (Dynasty)"},
		[]string{Side(game(t, "sync"), 1), Side(game(t, "tfs-four"), 1), Side(game(t, "synochess"), 0), Side(game(t, "guess-dynasty"), 1)})
}

// bare returns the start of a game of four in which some seats have only their kings.
func bare(t *testing.T, id string, seats ...engine.Seat) engine.Position {
	t.Helper()
	setup := game(t, id).Start().Setup()
	for square, piece := range setup.Pieces {
		if engine.SeatsOf(seats...).Has(piece.Seat()) && piece.Role() != engine.King {
			delete(setup.Pieces, square)
		}
	}
	position, err := game(t, id).Position(setup)
	require.NoError(t, err)
	return position
}

func TestSeatsThatAreBeatenAtTheStart(t *testing.T) {
	assert.Empty(t, Beaten(bare(t, "sync-four", 1)))
	assert.Equal(t, []string{"Blue is already beaten in this position, so the game starts without that king."}, Beaten(bare(t, "tfs-four", 1)))
	assert.Equal(t, []string{"Red and Green are already beaten in this position, so the game starts without those kings."}, Beaten(bare(t, "tfs-four", 0, 3)))
	start, err := Playable(bare(t, "tfs-four", 0, 3))
	require.NoError(t, err)
	assert.Equal(t, engine.SeatsOf(1, 2), start.Alive())

	_, err = Playable(bare(t, "tfs-four", 0, 1, 3))
	require.ErrorContains(t, err, "the game would be over at once. Yellow wins")
	assert.Empty(t, Beaten(bare(t, "tfs-four", 0, 1, 3)))
}
