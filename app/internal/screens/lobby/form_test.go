package lobby

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryFormIsRememberedAndAnyOtherIsTheDefault(t *testing.T) {
	for _, variant := range gamesOfTwo() {
		for _, pace := range paces() {
			assert.NoError(t, pace.clock.Validate())
			assert.Equal(t, form{variant, pace}, readForm(form{variant, pace}.values()))
		}
	}
	assert.Equal(t, "SyncChess · 10 min", describe(readForm(url.Values{"game": {"guess4"}, "time": {"99d"}}).terms()))
}

func TestAnOfferShowsAllOfItsTerms(t *testing.T) {
	terms := readForm(url.Values{"game": {"chess"}, "time": {"3d"}}).terms()
	terms.Shuffled, terms.RandomSeats = true, false
	assert.Equal(t, terms.Variant.Name+" · 3 days a round · shuffled start · you play Black", describe(terms))
}

func TestOnlyARowWhoseOfferHasChangedIsGuarded(t *testing.T) {
	var rows rowGuards
	assert.Equal(t, []string{"", ""}, rows.purposes([]string{"a", "b"}))
	assert.Equal(t, []string{"b"}, rows.purposes([]string{"b"}))
	assert.Equal(t, []string{"b", ""}, rows.purposes([]string{"b", "c"}))
}
