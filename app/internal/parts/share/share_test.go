package share_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/parts/nav"
	"sealedmove/app/internal/parts/share"
	"sealedmove/engine"
	"sealedmove/engine/pgn"
)

func sample(t *testing.T) *pgn.Game {
	t.Helper()
	game, err := pgn.Parse(`[White "Jörg"] [Variant "sync"] 1. e4 e5 {Both open} 2. Nf3 Nc6 1-0`)
	require.NoError(t, err)
	return game
}

// version1 is a link as players have sent it. It must open in every release.
const version1 = "#/analysis/link/1.LI2_qsIwFMb3PMUhcMeW5t6ra6DoItihig6lQ2yPbTBNJE2LUvpavoAvJomFM3x_Dt-v2I6oHVBOS1IcpMNFbkSQnPM4nM9yM-h66c9t-N29X7bxPlWiui1djv2gHFAWJd6ehJXCM_qnrgIGhcJ6b0YEynxwRNtJLZw0Gqg2thOKloSwGPAfcAVTalwL5o56ht8YsusfZNUapuIHH9LBJbAt9rL5jpQzsCgh5BMAAP__"

func TestGameLinksOpen(t *testing.T) {
	for _, link := range []string{share.Game(sample(t)), version1, version1 + ")."} {
		game, err := share.OpenGame(nav.Parse(link).Arg(1))
		require.NoError(t, err, link)
		assert.Equal(t, sample(t).String(), game.String())
	}
}

func TestBadGameLinksSayWhy(t *testing.T) {
	data := nav.Parse(version1).Arg(1)
	for end := range len(data) - 1 {
		_, err := share.OpenGame(data[:end])
		require.ErrorContains(t, err, "cut short")
	}
	_, err := share.OpenGame("2" + data[1:])
	require.ErrorContains(t, err, "later version")

	long := sample(t)
	long.Comments[0] = strings.Repeat("a", 2<<20)
	_, err = share.OpenGame(nav.Parse(share.Game(long)).Arg(1))
	require.ErrorContains(t, err, "more than 1 MiB")
}

func TestPositionLinksOpen(t *testing.T) {
	for _, variant := range engine.Variants() {
		position, err := share.OpenPosition(nav.Parse(share.Position("editor", variant.Start())).Query)
		require.NoError(t, err)
		assert.Equal(t, variant.Start(), position)
	}
	position, err := share.OpenPosition(nav.Parse("#/editor?game=tfs&position=4k3%2Fp7%2F8%2F8%2F8%2F8%2FP7%2F4K3+%2A+-+-+0+1").Query)
	require.NoError(t, err)
	assert.Equal(t, "4k3/p7/8/8/8/8/P7/4K3 * - - 0 1", position.String())
	_, err = share.OpenPosition(url.Values{"game": {"draughts"}})
	require.EqualError(t, err, `the link names an unknown game, "draughts". It may be cut short, or need a newer version of the app`)
}
