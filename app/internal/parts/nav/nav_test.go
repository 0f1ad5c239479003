package nav

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestParse(t *testing.T) {
	route := Parse("#/new/friend/?game=sync&position=8%2F8+w")
	assert.Equal(t, "new", route.Name)
	assert.Equal(t, []string{"friend"}, route.Args)
	assert.Equal(t, "8/8 w", route.Query.Get("position"))
	assert.Empty(t, route.Arg(1))

	for _, home := range []string{"", "#", "#/"} {
		assert.Empty(t, Parse(home).Name)
	}
	assert.Equal(t, []string{"a/b", "%zz"}, Parse("#/join/a%2Fb/%zz").Args)
}

func TestALinkThatIsCutShortIsRefused(t *testing.T) {
	for _, cut := range []string{"position=4k3%2Fp6p%", "position=4k3%2Fp6p%2", "position=4k3%2Fp6p%252", "posi", "ga"} {
		assert.ErrorIs(t, Parse("#/analysis?game=sync&"+cut).Check(), ErrCut, cut)
	}
	assert.NoError(t, Parse("#/analysis?game=sync&position=8%2F8+w&seat=white").Check())
	assert.Equal(t, "8/8 w - - ;bm", Parse("#/editor?position=8/8+w+-+-+;bm").Query.Get("position"))
}
