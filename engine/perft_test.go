package engine_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"sealedmove/engine"
)

const kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

func assertPerft(t *testing.T, p engine.Position, counts ...uint64) {
	t.Helper()
	for i, want := range counts {
		assert.Equal(t, want, p.Perft(i+1), "%s at depth %d in %s", p.Variant().ID, i+1, p)
	}
}

// The positions and their counts are the Chess Programming Wiki's.
func TestPerftOfTheUsualSixChessPositions(t *testing.T) {
	for text, counts := range map[string][]uint64{
		"":       {20, 400, 8902, 197281, 4865609},
		kiwipete: {48, 2039, 97862, 4085603},
		"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1":                                {14, 191, 2812, 43238, 674624, 11030083},
		"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1":         {6, 264, 9467, 422333, 15833292},
		"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8":                {44, 1486, 62379, 2103487},
		"r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10": {46, 2079, 89890, 3894594},
	} {
		assertPerft(t, position(t, "chess", text), counts...)
	}
}

// The counts of synochess-pychess are Fairy-Stockfish's, and the others a second implementation's.
func TestPerftOfEveryStart(t *testing.T) {
	counts := map[string][]uint64{
		"sync": {400, 170409}, "guess": {1600, 2773262}, "guess4": {2560000}, "chess": {20, 400},
		"synochess": {20, 1152}, "synochess-pychess": {20, 986, 21646, 1065188, 25681932},
	}
	for id := range strings.FieldsSeq("tfs tfs-xray tfs-interception tfs-xray-interception tfs-capture tfs-fighting") {
		counts[id] = []uint64{144, 31329}
	}
	for _, v := range engine.Variants() {
		if counts[v.ID] == nil {
			counts[v.ID] = modelPerft(v)
		}
		assertPerft(t, v.Start(), counts[v.ID]...)
	}
}

// modelPerft counts with the tests' own model: one round for four seats, and two for two.
func modelPerft(v *engine.Variant) []uint64 {
	joint := func(m *model) uint64 {
		if outcome, _ := m.settle(m.live); outcome.Over() {
			return 0
		}
		count := uint64(1)
		for seat := range m.live.All() {
			count *= uint64(len(m.legal(seat)))
		}
		return count
	}
	start := modelOf(v.Start())
	if v.Seats() > 2 {
		return []uint64{joint(&start)}
	}
	var deeper uint64
	for _, white := range start.legal(0) {
		for _, black := range start.legal(1) {
			next := start.play(engine.Round{white, black})
			deeper += joint(&next)
		}
	}
	return []uint64{joint(&start), deeper}
}

func TestPerftStopsAtAWinButNotAtADrawByRule(t *testing.T) {
	assertPerft(t, place(t, "synochess", "Ka8 kh2 | b"), 0)
	assertPerft(t, place(t, "tfs", "Kh1 Pb2 ka8"), 0)
	assertPerft(t, place(t, "guess4", "rKh1 bPb5"), 0)
	assertPerft(t, place(t, "sync", "Kh1 ka8"), 9)
	assertPerft(t, place(t, "sync-dynasty", "Ka8 kh2"), 0)
	assertPerft(t, place(t, "tfs-four", "rKh1 rPe2 yKg14 bKa7"), 0)
	// Blue is bare and goes out. Red and Yellow have five king's moves and one pawn's move each.
	assertPerft(t, place(t, "tfs-four", "rKh1 rPe2 yKg14 yPe13 bKa7"), 6*6)
	// Two kings on their back ranks have 5 moves each, and then 34 in all from those 5 squares.
	assertPerft(t, place(t, "guess4", "rKh1 yKg14"), 5*5, 34*34)
}
