package bot

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/engine/botmsg"
	"sealedmove/engine/internal/core"
)

// gameOfFour starts from pieces such as "rKh1", which is the red king on h1.
func gameOfFour(t *testing.T, id, pieces string) *engine.Game {
	t.Helper()
	v, err := engine.VariantByID(id)
	require.NoError(t, err)
	setup := engine.Setup{Pieces: map[engine.Square]engine.Piece{}}
	for piece := range strings.FieldsSeq(pieces) {
		seat, role := engine.Seat(strings.IndexByte("rbyg", piece[0])), core.RoleOf(piece[1])
		setup.Pieces[core.SquareNamed(piece[2:])] = engine.NewPiece(seat, role)
	}
	p, err := v.Position(setup)
	require.NoError(t, err)
	game := engine.NewGame(p)
	require.Equal(t, 4, game.Movers().Count())
	return game
}

func suggestion(t *testing.T, game *engine.Game, seat engine.Seat, seed uint64) string {
	t.Helper()
	m, err := Suggest(t.Context(), game, seat, Options{Time: 10 * time.Millisecond, Seed: seed})
	require.NoError(t, err)
	return m.String()
}

func TestMatesOneSeatAmongFour(t *testing.T) {
	for _, id := range []string{"sync-four", "tfs-four", "tfs-interception-four"} {
		game := gameOfFour(t, id, "rKh1 rRk5 rRj13 bKa7 bPb7 gKn8 gPm8 yKd14 yPg11")
		assert.Equal(t, "k5k14", suggestion(t, game, 0, 1), id)
	}
}

func TestEscapesAMateAmongFour(t *testing.T) {
	game := gameOfFour(t, "tfs-four", "rKd1 rPd2 rPe2 rPg6 rPh6 yRk10 yKg14 bKa7 bPb7 gKn8 gPm8")
	survives := func(move string) bool {
		step, err := game.Upto(0).Play(roundOf(t, move, "b7c7", "k10k1", "m8l8"))
		require.NoError(t, err)
		return step.After.Alive().Has(0)
	}
	require.False(t, survives("g6g7"))
	for seed := range uint64(3) {
		assert.True(t, survives(suggestion(t, game, 0, seed)))
	}
}

func TestTakesWhatCannotGetAwayAmongFour(t *testing.T) {
	for id, c := range map[string]struct{ pieces, want string }{
		"tfs-capture-four": {"rKh1 rNf6 bKa7 bPb7 bQg8 gKn8 gPm8 yKg14 yPg13", "f6g8"},
		// Blue's king must leave the line, and so its queen must stay.
		"tfs-xray-four": {"rKh1 rRe4 bKe7 bQe11 yKj14 yPj13 gKn8 gPm8", "e4e11"},
	} {
		assert.Equal(t, c.want, suggestion(t, gameOfFour(t, id, c.pieces), 0, 1), id)
	}
}

func TestAnalysisAmongFourCountsASeatThatResignedAsOut(t *testing.T) {
	a, err := Analyse(t.Context(), gameAt(t, "sync-four", ""), roundOf(t, "h2h3", "b7c7", "g13g12"), Options{Time: brief})
	require.NoError(t, err)
	assert.Equal(t, botmsg.Lucky, a.Verdicts[0].Grade)
	assert.Equal(t, botmsg.Ungraded, a.Verdicts[3].Grade)
}

func TestTacticsOfTheDynasty(t *testing.T) {
	for _, c := range []struct {
		name, id, position string
		seat               engine.Seat
		want               string
	}{
		{"campmate before a queen", "sync-dynasty", "8/7K/8/8/Q6r/8/1k6/8[]", 1, `^b2[bc]1$`},
		{"campmate without check", "guess-dynasty", "8/1K6/8/8/8/5k2/r7/R7[]", 0, `^b7[abc]8$`},
		{"the far rank is closed in time", "sync-dynasty", "8/8/7s/8/3R4/7K/1k6/8[] * - - 0 9 b2", 0, `^d4d1$`},
		{"a cannon's mate", "tfs-dynasty", "rneake1r/8/1c3nc1/1ss2ss1/8/8/PPPPPPPP/RNBQKBNR[ss] * KQ", 1, `^g6e6$`},
		{"a drop that mates", "tfs-dynasty", "1k6/8/6a1/6c1/6PK/6PP/P7/8[s]", 1, `^S@h5$`},
	} {
		assert.Regexp(t, c.want, suggestion(t, gameAt(t, c.id, c.position), c.seat, 1), c.name)
	}
}
