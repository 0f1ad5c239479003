package engine_test

import (
	"errors"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
)

func TestARefusalNamesItsRule(t *testing.T) {
	for _, c := range []struct {
		id, position string
		seat         engine.Seat
		move, want   string
	}{
		{"sync", "Ka1 Nd4 kh8 | * - - 0 1 d4", 0, "d4e6", "This knight moved last round"},
		{"sync", "Ka1 Nd4 kh8 | * - - 0 1 a1", 0, "a1a2", "This king moved last round, and may move again only in check or when nothing else can"},
		{"tfs", "Ka1 Qd5 kh7 ra8", 0, "d5a8", "In TFS the king itself must leave check"},
		{"tfs", "", 0, "e2e4", "In TFS a pawn never steps two squares"},
		{"sync", "Ka1 Qd5 kh7 ra8", 0, "d5d6", "Your king is in check, and that would not save it"},
		{"sync", "Ka1 Na4 kh7 ra8", 0, "a4c5", "Moving this knight would expose your king"},
		{"sync", "Ka1 kh7 rb8", 0, "a1b1", "The king may not move into check"},
		{"sync", "Ka1 Nf7 kh8", 0, "f7h8", "No move may aim at the enemy king"},
		{"sync", "", 0, "d1d2", "You cannot capture your own piece"},
		{"sync", "", 0, "d1d4", "This queen's way is blocked"},
		{"sync", "", 0, "g1g3", "This knight moves two squares one way and one across"},
		{"sync", "", 0, "e4e5", "There is no piece on e4"},
		{"sync", "", 0, "e7e5", "That pawn is not yours"},
		{"sync", "", 0, "e2e9", "That square is not on the board"},
		{"sync", "", 0, "e2d3", "A pawn moves diagonally only to capture"},
		{"sync", "", 0, "e2e5", "This pawn moves one square forward, and captures diagonally"},
		{"sync", "", 0, "e2e4q", "Only a pawn that reaches its last rank promotes"},
		{"sync", "Ka1 Pc7 kh7", 0, "c7c8", "Choose a queen, rook, bishop or knight for this pawn"},
		{"sync", "Ka1 Pc3 kh7", 0, "c3c5", "A pawn steps two squares only from its starting rank"},
		{"sync", "Ka1 Pc3 kh7 pc4", 0, "c3c4", "This pawn's way is blocked"},
		{"sync", "", 0, "e1g1", "Castling needs empty squares between the king and the rook"},
		{"sync", "Ke1 Rh1 ka8", 0, "e1g1", "The right to castle with that rook is gone"},
		{"sync", "Ke1 Rh1 ka8 re8 | * K", 0, "e1g1", "You cannot castle out of check"},
		{"sync", "Ke1 Rh1 ka8 rf8 | * K", 0, "e1g1", "You cannot castle through or into check"},
		{"tfs-xray", "Kh1 Ba1 kh7 pc3 pd4", 0, "a1f6", "An x-ray passes exactly one enemy piece, and none of your own"},
		{"chess", "", 1, "e7e5", "It is white's turn"},
		{"guess4", "rKh1 yKg14 bQd8 rPd2", 1, "d8d9", "A seat without a king is out of the game"},
		{"synochess", "Kb2 kc7", 0, "b2c2", "The kings may not face each other on an open line"},
		{"synochess", "Kb2 Bb4 kb7", 0, "b4c5", "The kings may not face each other on an open line"},
		{"synochess", "Ka1 ke8 rh8 | b", 1, "e8g8", "The Dynasty cannot castle"},
		{"synochess", "Ka1 ke8 | b", 1, "S@d5", "You have no such piece in hand"},
		{"synochess", "Ka1 ke8 [s] | b", 1, "S@d4", "A soldier drops only on an empty square of the fifth rank"},
		{"synochess", "Ka1 ke8 cd8 Pd2 | b", 1, "d8d2", "A cannon captures only by hopping exactly one piece, which must not be a cannon"},
		{"synochess", "Ka1 ke8 cd8 Pd2 | b", 1, "d8d1", "A cannon hops only to capture"},
		{"synochess-pychess", "Ka1 ke8 cd8 | b", 1, "d8d4", "A cannon moves only by hopping exactly one piece, which must not be a cannon"},
		{"synochess", "Ka1 ke8 rd8 | b", 1, "d8c7", "This chariot moves along ranks and files"},
	} {
		assert.EqualError(t, place(t, c.id, c.position).Check(c.seat, move(t, c.move)), c.want, c.move)
	}
	assert.EqualError(t, position(t, "sync", "").Check(0, engine.NoMove), "There is no passing")
}

func TestStuckSaysWhyAPieceHasNoMove(t *testing.T) {
	stuck := func(id, diagram, name string) error {
		square, err := engine.ParseSquare(name)
		require.NoError(t, err)
		return place(t, id, diagram).Stuck(0, square)
	}
	assert.NoError(t, stuck("sync", "", "b1"))
	assert.EqualError(t, stuck("sync", "", "a1"), "This rook is blocked")
	assert.EqualError(t, stuck("sync", "Ka1 Nd4 kh8 | * - - 0 1 d4", "d4"), "This knight moved last round")
	assert.EqualError(t, stuck("sync", "Ka1 Na4 kh7 ra8", "a4"), "Moving this knight would expose your king")
	assert.EqualError(t, stuck("tfs", "Ka1 Qd5 kh7 ra8", "d5"), "In TFS the king itself must leave check")
}

func TestKindSaysWhatAMoveSetsOutToDo(t *testing.T) {
	for _, c := range []struct {
		id, position, move string
		want               engine.MoveKind
	}{
		{"sync", "", "e2e4", engine.QuietMove},
		{"guess4", "", "d2d4", engine.QuietMove},
		{"guess", "", "d1e1", engine.OwnCaptureMove},
		{"tfs-xray", "Kh1 Ba1 kh7 pc3", "a1c3", engine.CaptureMove},
		{"tfs-xray", "Kh1 Ba1 kh7 pc3", "a1d4", engine.XRayMove},
		{"sync", "Ke1 Rh1 ka8 | * K", "e1g1", engine.CastleMove},
		{"chess", "Ka1 Pb5 ke8 pc5 | w - c6", "b5c6", engine.EnPassantMove},
		{"synochess", "", "S@d5", engine.DropMove},
	} {
		assert.Equal(t, c.want, place(t, c.id, c.position).Kind(0, move(t, c.move)), c.move)
	}
}

func TestARefusalIsAValue(t *testing.T) {
	game := play(t, position(t, "sync", ""), "g1f3 e7e5")
	_, err := game.Play(engine.Round{move(t, "f3d4"), move(t, "d7d5")})
	require.EqualError(t, err, "white cannot play f3d4: This knight moved last round")
	require.ErrorIs(t, err, engine.IllegalMove)
	require.ErrorIs(t, err, engine.PieceRests)
	require.NotErrorIs(t, err, engine.KingRests)

	var refusal engine.Refusal
	require.ErrorAs(t, errors.Unwrap(err), &refusal)
	assert.Equal(t, engine.NewPiece(0, engine.Knight), refusal.Piece)

	_, err = variant(t, "chess").ParsePosition("8/8/8/8/8/8/8/7K")
	require.ErrorAs(t, err, &refusal)
	assert.Equal(t, engine.NoKing, refusal.Fault)
	assert.Equal(t, engine.Seat(1), refusal.Seat)
}

func TestEveryFaultHasASentence(t *testing.T) {
	source, err := os.ReadFile("refusal.go")
	require.NoError(t, err)
	faults := regexp.MustCompile(`Fault = "(.*)"`).FindAllStringSubmatch(string(source), -1)
	require.NotEmpty(t, faults)
	for _, fault := range faults {
		assert.NotEmpty(t, engine.Refusal{Fault: engine.Fault(fault[1])}.Error(), fault[1])
	}
}
