package lobby

import (
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"

	"sealedmove/engine"
	"sealedmove/p2p"
)

func TestEveryFormIsRememberedAndAnyOtherIsTheDefault(t *testing.T) {
	for _, variant := range engine.Variants() {
		for i, pace := range paces() {
			assert.NoError(t, pace.clock.Validate())
			terms := p2p.Terms{Variant: variant, Shuffled: i%2 == 0, Clock: pace.clock, Days: pace.days, RandomSeats: true}
			values := formOf(terms).values()
			if variant.Seats() > 2 {
				terms.Variant = variant.Plain()
			}
			assert.Equal(t, terms, readForm(values).terms())
		}
	}
	assert.Equal(t, "SyncChess · 10 min", describe(readForm(url.Values{"game": {"go"}, "time": {"99d"}}).terms()))
}

func TestAnOfferShowsAllOfItsTerms(t *testing.T) {
	terms := readForm(url.Values{"game": {"sync-dynasty"}, "time": {"3d"}}).terms()
	terms.Shuffled, terms.RandomSeats = true, false
	assert.Equal(t, "Dynasty SyncChess · 3 days a round · shuffled start · you play Black (Dynasty)", describe(terms))
}

func TestOnlyARowWhoseOfferHasChangedIsGuarded(t *testing.T) {
	var rows rowGuards
	assert.Equal(t, []string{"", ""}, rows.purposes([]string{"a", "b"}))
	assert.Equal(t, []string{"b"}, rows.purposes([]string{"b"}))
	assert.Equal(t, []string{"b", ""}, rows.purposes([]string{"b", "c"}))
}
