package pgn_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
)

func TestAGameWithOtherArmiesIsNamedByIdOrByName(t *testing.T) {
	for _, name := range []string{"sync-dynasty", "Dynasty SyncChess"} {
		game := parse(t, `[Variant "`+name+`"] 1. e4 S@e5 2. d4 S@d5 *`)
		assert.Equal(t, "sync-dynasty", game.Play.Variant().ID)
		assert.Empty(t, game.Play.Position().Hand(1))
	}
	assert.Equal(t, "tfs-xray-four", parse(t, `[Variant "Four-player TFS X-ray"] 1. h3 c7 g12 l8 *`).Play.Variant().ID)
}

func TestASeatThatIsBeatenAtTheStartIsOutWithAWarning(t *testing.T) {
	variant, err := engine.VariantByID("tfs-four")
	require.NoError(t, err)
	blueIsBare := regexp.MustCompile(`b[PNBRQ]`).ReplaceAllString(variant.Start().String(), "1")
	game := parse(t, `[Variant "tfs-four"] [FEN "`+blueIsBare+`"] 1. h3 -- g12 l8 *`)
	assert.Equal(t, []string{"In the starting position blue is beaten already, and so is out."}, game.Warnings)
	assert.Equal(t, game.Play.Steps(), parse(t, game.String()).Play.Steps())
}
