package editor

import (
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
	d.switchTo(game(t, "tfs"))
	assert.Empty(t, d.possibleEnPassant())
	assert.False(t, d.hasResting())
	assert.Equal(t, "r3k3/8/8/3pP3/8/8/8/R2K3R * - - 0 1", text(t, d), "the pieces stay for a game with the same armies")
	d.switchTo(game(t, "synochess"))
	assert.Equal(t, d.variant.Start().String(), text(t, d))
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
