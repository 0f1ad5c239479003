package editor

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
)

func game(t *testing.T, id string) *engine.Variant {
	t.Helper()
	variant, err := engine.VariantByID(id)
	require.NoError(t, err)
	return variant
}

func open(t *testing.T, id, text string) draft {
	t.Helper()
	position, err := game(t, id).ParsePosition(text)
	require.NoError(t, err)
	return draftOf(position)
}

func text(t *testing.T, d draft) string {
	t.Helper()
	position, err := d.position()
	require.NoError(t, err)
	return position.String()
}

func at(name string) engine.Square { return engine.SquareAt(int(name[0]-'a'), int(name[1]-'1')) }

func TestPlacingPieces(t *testing.T) {
	d := open(t, "sync", "4k3/8/8/8/8/8/8/4K3")
	d.put(at("a1"), engine.NewPiece(0, engine.King))
	d.put(at("b2"), engine.NewPiece(1, engine.Knight))
	d.put(at("c2"), engine.NewPiece(0, engine.Pawn))
	d.put(at("c2"), engine.NewPiece(0, engine.Pawn))
	d.move(engine.NewMove(at("b2"), at("h5"), engine.NoRole))
	assert.Equal(t, "4k3/8/8/7n/8/8/8/K7 * - - 0 1 -", text(t, d))
}

func TestEachSeatRestsOnePiece(t *testing.T) {
	d := open(t, "sync", "4k3/8/8/8/8/8/P7/4K3")
	for _, square := range []string{"e1", "e8", "a2", "d4"} {
		d.rest(at(square))
	}
	assert.Equal(t, "4k3/8/8/8/8/8/P7/4K3 * - - 0 1 a2e8", text(t, d))
	d.rest(at("e8"))
	d.put(at("a2"), engine.NewPiece(0, engine.Rook))
	assert.Equal(t, "4k3/8/8/8/8/8/R7/4K3 * - - 0 1 -", text(t, d))
}

func TestOnlyPossibleRightsAreOffered(t *testing.T) {
	d := open(t, "sync", "r3k3/8/8/3pP3/8/8/8/R2K3R")
	assert.Equal(t, []engine.Square{at("a8")}, d.possibleCastling())
	assert.Equal(t, []engine.Square{at("d6")}, d.possibleEnPassant())
	assert.True(t, d.hasResting())
	d = d.in(game(t, "tfs"))
	assert.Empty(t, d.possibleEnPassant())
	assert.False(t, d.hasResting())
	assert.Equal(t, "r3k3/8/8/3pP3/8/8/8/R2K3R * - - 0 1", text(t, d), "the pieces stay for a game with the same armies")
}

func TestWhyNoGameCanStart(t *testing.T) {
	d := open(t, "sync", "8/8/8/8/8/8/P7/4K3")
	require.EqualError(t, d.playable(), "black has no king")
	d = open(t, "chess", "P3k3/8/8/8/8/8/8/4K3")
	require.ErrorContains(t, d.playable(), "a8")
	d = open(t, "chess", "R3k3/8/4K3/8/8/8/8/8 b")
	require.ErrorContains(t, d.playable(), "over at once")
	d.setup.Turn = 0
	require.ErrorContains(t, d.playable(), "black is in check")
	for _, variant := range engine.Variants() {
		d = draftOf(variant.Start())
		require.NoError(t, d.playable())
	}
}

func TestFourSeatsRestOnePieceEach(t *testing.T) {
	d := draftOf(game(t, "sync-four").Start())
	require.True(t, d.hasResting())
	for _, square := range []string{"e2", "b5", "m6", "b7"} {
		d.rest(at(square))
	}
	d.rest(d.variant.Start().King(2))
	assert.True(t, strings.HasSuffix(text(t, d), " b7e2g14m6"), text(t, d))
}

func TestSwitchingGamesKeepsWhatItCan(t *testing.T) {
	d := open(t, "sync-dynasty", "r1eak3/4n3/1c6/1s6/8/8/P7/4K2R[s] * K - 0 1 a2b6")
	for id, want := range map[string]string{
		"tfs-dynasty": "r1eak3/4n3/1c6/1s6/8/8/P7/4K2R[s] * K - 0 1",
		"synochess":   "r1eak3/4n3/1c6/1s6/8/8/P7/4K2R[s] w K - 0 1",
		"sync":        "r1bqk3/4n3/8/1p6/8/8/P7/4K2R * K - 0 1 a2",
		"sync-four":   game(t, "sync-four").Start().String(),
	} {
		assert.Equal(t, want, text(t, d.in(game(t, id))))
	}
	d = open(t, "chess", "2bqk3/p7/8/8/8/8/P7/3QK3")
	assert.Equal(t, "2eak3/s7/8/8/8/8/P7/3QK3[] * - - 0 1", text(t, d.in(game(t, "guess-dynasty"))))
}

func TestOneGamesStartBecomesAnothers(t *testing.T) {
	for _, from := range engine.Variants() {
		d := draftOf(from.Start())
		for _, to := range engine.Variants() {
			assert.Equal(t, to.Start().String(), text(t, d.in(to)), from.ID)
		}
	}
}

func TestAPastedTextFindsItsGame(t *testing.T) {
	const dynasty, chess = "2eak3/8/8/8/8/8/4P3/4K3[s]", "3qk3/p7/8/8/8/8/P7/4K3"
	four := game(t, "guess4").Start().String()
	for _, c := range []struct{ present, text, want string }{
		{"tfs-xray", dynasty + " *", "tfs-xray-dynasty"},
		{"tfs-xray", dynasty + " b", "synochess"},
		{"tfs-xray", four, "tfs-xray-four"},
		{"tfs-xray-four", chess, "tfs-xray"},
		{"chess", dynasty, "synochess"},
		{"chess", dynasty + " *", "sync-dynasty"},
		{"chess", chess + " *", "sync"},
		{"chess", four, "guess4"},
		{"synochess", chess, "chess"},
		{"synochess", dynasty + " *", "sync-dynasty"},
	} {
		assert.Same(t, game(t, c.want), gameOf(c.text, game(t, c.present)), c)
	}
	for _, faulty := range []string{"", "nonsense", "r7/8/8/8/8/8/P7/4K3 w"} {
		assert.Nil(t, gameOf(faulty, game(t, "chess")), faulty)
		assert.Nil(t, gameOf(faulty, game(t, "synochess")), faulty)
	}
}
