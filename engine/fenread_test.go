package engine_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
)

func TestStandInsAndOperationsInPlaceOfTheCounters(t *testing.T) {
	const start = "4k3/8/8/8/8/8/4P3/4K3 w - -"
	for want, rests := range map[string][]string{
		" 0 1": {
			" - -", " ? ?", " 0 0", " x y", " NaN undefined", " – –", " -", ";", " bm Kd2;", " bm Kd2 e4", ` id "a; hmvc 7; b";`,
			` c1 "8/8/8/8/8/8/8/8";`, " noop;", " Xown 5;", " ;D1 6 ;D2 30",
		},
		" 7 30": {" hmvc 7; fmvn 30;", ` id "x"; fmvn 30; hmvc 7`, " 7 30 bm e4;", " 7 30; a comment"},
		" 0 30": {" - 30"},
	} {
		for _, rest := range rests {
			assert.Equal(t, start+want, position(t, "chess", start+rest).String(), rest)
		}
	}
	for _, copied := range []string{"\uFEFF" + start + "\r\n", `"` + start + `"`, strings.ReplaceAll(start, " ", "_")} {
		assert.Equal(t, start+" 0 1", position(t, "chess", copied).String(), copied)
	}
	assert.Equal(t, "4k3/8/8/8/8/8/4P3/4K3 * - - 0 2 e2", position(t, "sync", start+" 0 2 e2;").String())
	for rest, want := range map[string]engine.Fault{" hmvc many;": engine.BadCountText, " bm e4;\n" + start: engine.SeveralPositions} {
		_, err := variant(t, "chess").ParsePosition(start + rest)
		assert.ErrorIs(t, err, want)
	}
}

func TestCastlingRightsOfOtherPrograms(t *testing.T) {
	const usual, shuffled = "r3k2r/8/8/8/8/8/8/R3K2R w ", "r4k1r/8/8/8/8/8/8/1R2K2R w "
	chess := variant(t, "chess")
	for _, c := range []struct {
		text, rights string
		warns        bool
	}{
		{usual + "HAha", "KQkq", false}, {usual + "Ah", "Qk", false}, {usual + "KAq", "KQq", false}, {usual + "C", "-", false},
		{shuffled + "K", "K", false}, {shuffled + "KQ", "K", true}, {shuffled + "kq", "-", true},
		{"4k3/8/8/8/8/8/8/4K3 w KQkq", "-", false},
	} {
		assert.Equal(t, c.rights, strings.Fields(position(t, "chess", c.text).String())[2], c.text)
		assert.Equal(t, c.warns, strings.Contains(strings.Join(chess.PositionWarnings(c.text), " "), "Chess960 castling"), c.text)
	}
	for _, rights := range []string{"HB", "ha"} {
		_, err := chess.ParsePosition(shuffled + rights)
		require.ErrorIs(t, err, engine.Chess960Castling)
		assert.ErrorContains(t, err, "Chess960 castling")
	}
}

func TestFEN4(t *testing.T) {
	const header = "R-0,0,0,0-1,1,1,1-1,1,1,1-0,0,0,0-0-"
	guess4 := variant(t, "guess4")
	start := guess4.Start().String()
	board := strings.Fields(start)[0]
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(board) }
	for _, c := range []struct{ text, want, warning string }{
		{header + board, start, ""},
		{header + "\n" + with("/", "/\n"), start, ""},
		{header + with("x,x,x", "3"), start, ""},
		{header + "{'enPassant':('','','','')}-" + board, start, ""},
		{header + "{'enPassant':('e3:e4','','','')}-" + board, start, "en passant"},
		{"Y-0,0,0,0-1,1,0,0-0,0,1,1-9,0,20,1-7-" + with("rQ", "rD"), board + " * a4k1k14n4 - 7 1", ""},
		{header + with("bQ", "bK", "bK", "bQ"), with("bQ", "bK", "bK", "bQ") + " * d1d14k1k14n4n11 - 0 1", "castling rights"},
		{
			"R-0,1,0,0-1,1,1,1-1,1,1,1-0,0,0,0-0-" + with("bK", "dK", "bP", "dP", "bR", "dbR"),
			with("bK", "1") + " * d1d14k1k14n4n11 - 0 1", "no king",
		},
	} {
		assert.Equal(t, c.want, position(t, "guess4", c.text).String())
		warnings := strings.Join(guess4.PositionWarnings(c.text), " ")
		assert.Contains(t, warnings, c.warning)
		assert.Equal(t, c.warning == "", warnings == "", warnings)
	}
	for _, bad := range []string{"R-0,0,0,0-" + board, "R-0,0,0-1,1,1,1-1,1,1,1-0,0,0,0-0-" + board} {
		_, err := guess4.ParsePosition(bad)
		assert.ErrorIs(t, err, engine.BadFEN4Text)
	}
}

func TestGamesFitting(t *testing.T) {
	const simultaneous = "sync guess tfs tfs-xray tfs-interception tfs-xray-interception tfs-capture tfs-fighting"
	dynasties := strings.ReplaceAll(simultaneous, " ", "-dynasty ") + "-dynasty"
	fours := strings.ReplaceAll(strings.Replace(simultaneous, " guess", "", 1), " ", "-four ") + "-four"
	for text, want := range map[string]string{
		variant(t, "chess").Start().String():     simultaneous + " chess",
		variant(t, "sync").Start().String():      simultaneous,
		variant(t, "synochess").Start().String(): "synochess synochess-pychess " + dynasties,
		variant(t, "guess4").Start().String():    "guess4 " + fours,
		"1. e4 e5":                               "",
		"":                                       "",
	} {
		var ids []string
		for _, v := range engine.GamesFitting(text) {
			ids = append(ids, v.ID)
		}
		assert.Equal(t, want, strings.Join(ids, " "), text)
	}
}

func TestARestingPieceNamesSyncChess(t *testing.T) {
	for id, moves := range map[string]string{"sync-four": "h2h3 b7c7 g13g12 m8l8", "sync-dynasty": "e2e4 S@a5"} {
		assert.Equal(t, id, engine.GamesFitting(play(t, variant(t, id).Start(), moves).Position().String())[0].ID)
	}
}

func TestPawnsOnEndRanksParseButFailTheirCheck(t *testing.T) {
	for _, v := range engine.Variants() {
		require.NoError(t, v.Start().CheckPawns(), v.ID)
	}
	for _, c := range []struct{ id, pieces, want string }{
		{"chess", "Ka1 kh8 Pc8", "white cannot have a pawn on c8: a pawn starts on its second rank, and promotes on its eighth"},
		{"sync", "Ka1 kh8 Pc1", "white cannot have a pawn on c1"},
		{"guess", "Ka1 kh8 pc1", "black cannot have a pawn on c1"},
	} {
		assert.ErrorContains(t, place(t, c.id, c.pieces).CheckPawns(), c.want)
	}
	guess4 := variant(t, "guess4")
	for name, allowed := range map[string]bool{"g5": true, "d14": true, "h5": false, "a5": false, "e1": true} {
		square, err := engine.ParseSquare(name)
		require.NoError(t, err)
		blue, err := guess4.Position(engine.Setup{Pieces: map[engine.Square]engine.Piece{square: engine.NewPiece(1, engine.Pawn)}})
		require.NoError(t, err)
		assert.Equal(t, allowed, blue.CheckPawns() == nil, name)
	}
}
