package engine_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
)

func TestEverySimultaneousGameHasAllThreeArmies(t *testing.T) {
	require.Len(t, engine.Variants(), 27)
	for _, v := range engine.Variants() {
		assert.Same(t, v, v.Plain().With(v.Armies), v.ID)
		assert.Equal(t, v.Plain().Family, v.Family, v.ID)
		assert.Equal(t, v.Simultaneous(), v.With(engine.FourArmies) != nil, v.ID)
		assert.Equal(t, v.Armies == engine.FourArmies, v.Seats() == 4, v.ID)
		assert.Equal(t, v.Armies == engine.DynastyArmies, len(v.Start().Hand(1)) == 2, v.ID)
	}
	assert.Equal(t, "guess4", variant(t, "guess-dynasty").With(engine.FourArmies).ID)
	assert.Equal(t, "Dynasty TFS X-ray", variant(t, "tfs-xray-four").With(engine.DynastyArmies).Name)
	assert.Nil(t, variant(t, "synochess").With(engine.ChessArmies))
}

func TestEveryGameForTwoHasAShuffledStartWithoutCastling(t *testing.T) {
	for _, v := range engine.Variants() {
		require.Equal(t, v.Seats() == 2, v.CanShuffle(), v.ID)
		for seed := uint64(0); v.CanShuffle() && seed < 960; seed++ {
			start := v.Shuffled(seed)
			require.Empty(t, start.Setup().Castling, start)
			require.Equal(t, start.King(0).File(), start.King(1).File(), start)
			require.False(t, engine.NewGame(start).Outcome().Over() || start.InCheck(0) || start.InCheck(1), start)
		}
	}
	assert.Equal(t, "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR * - - 0 1 -", variant(t, "sync").Shuffled(0).String())
	assert.Equal(t, "eeannrkr/8/1c4c1/1ss2ss1/8/8/PPPPPPPP/BBQNNRKR[ss] * - - 0 1", variant(t, "tfs-dynasty").Shuffled(0).String())
}

func TestADroppedSoldierIsAMover(t *testing.T) {
	tell(t,
		story{"it leaves the hand and rests", "sync-dynasty", "Ka1 kh8 Pb2 [ss]", "b2b3 S@e5", "- dropped", "Ka1 kh8 Pb3 se5 [s] | * - - 0 2 b3e5"},
		story{"it collides", "tfs-dynasty", "Ka1 kh8 Pe4 Pb2 [ss]", "e4e5 S@e5", "- dropped, e4 collided, - collided", "Ka1 kh8 Pb2 [s] | * - - 0 2"},
		story{"it obstructs", "guess-dynasty", "Ka1 kh8 Rd1 nd8 [s]", "d1d8 S@d5", "- dropped, d1 obstructed, - captured", "Ka1 kh8 Rd5 nd8 []"},
		story{"it intercepts", "tfs-interception-dynasty", "Ka1 kh8 Rd1 Pb2 nd8 [s]", "d1d8 S@d5", "- dropped, d1 crashed, - crashed", "Ka1 kh8 Pb2 nd8 []"},
		story{"a rook on the next square has passed", "tfs-interception-dynasty", "Ka1 kh8 Rd5 [s]", "d5d7 S@e5", "- dropped", "Ka1 kh8 Rd7 se5 []"},
	)
	events := play(t, place(t, "tfs-dynasty", "Ka1 kh8 Pe4 Pb2 [ss]"), "e4e5 S@e5").Steps()[0].Events
	assert.Equal(t, engine.NewPiece(1, engine.Soldier), events[2].Other)
	assert.Equal(t, engine.NoSquare, events[2].OtherFrom)
}

func TestCannonsAndTheFaceOffInSimultaneousPlay(t *testing.T) {
	offer(t,
		choice{"a cannon's check makes the king flee", "tfs-dynasty", "Ke1 kh8 ce8 se6 Ra4", "a4", ""},
		choice{"in SyncChess a second screen answers it", "sync-dynasty", "Ke1 kh8 ce8 se6 Ra4", "a4", "e4"},
		choice{"an x-ray may not make a single screen", "tfs-xray-dynasty", "Ke1 kh8 ce8 Pe2 Re4 sg4", "e4", "e3 e5 e6 e7 e8"},
		choice{"a cannon does not x-ray", "tfs-xray-dynasty", "Ka1 kh8 cd8 Pd6 Pd4", "d8", "d5 d4"},
		choice{"no drop answers a check in TFS", "tfs-dynasty", "Ka1 kh8 Rh1 [s]", "@", ""},
		choice{"no king captures by the face-off", "tfs-capture-dynasty", "Ke1 ke8 Pa2 sa7", "e1", "d1 d2 f1 f2"},
	)
	for text, want := range map[string]engine.Fault{"S@h5": engine.KingMustFlee, "a7a6": engine.KingMustFlee, "h8g8": engine.KingsFace} {
		assert.ErrorIs(t, place(t, "tfs-dynasty", "Kg1 kh8 Rh1 sa7 [s]").Check(1, move(t, text)), want, text)
	}
}

func TestEndingsAgainstTheDynasty(t *testing.T) {
	for _, c := range []struct{ id, position, moves, want string }{
		{"sync-dynasty", "Ka7 kh3", "a7a8 h3h2", "white campmate"},
		{"guess-dynasty", "Ka7 kh2", "a7a8 h2h1", "draw campmate"},
		{"tfs-dynasty", "Ka7 kh3 sd4 Pb2", "a7a8 d4d3", "white campmate"},
		{"tfs-dynasty", "Ka1 kh8 Pb2 [s]", "", " "},
		{"tfs-dynasty", "Ka1 kh8 Pb2 []", "", "white bare-king"},
		{"sync-dynasty", "Ka1 kh8", "", " "},
		{"guess-dynasty", "Ka1 kh8", strings.Repeat("a1a2 h8h7 a2a1 h7h8 ", 2), "draw repetition"},
	} {
		outcome := play(t, place(t, c.id, c.position), c.moves).Outcome()
		assert.Equal(t, c.want, variant(t, c.id).Result(outcome)+" "+string(outcome.Reason), "%s in %s", c.moves, c.position)
	}
}

func TestCheckAmongFour(t *testing.T) {
	offer(t,
		choice{"any live seat pins", "sync-four", "rKh1 rNh4 gRh9 gKn8 bKa7", "h4", ""},
		choice{"a seat that is out attacks nothing", "sync-four", "rKh1 gRg9 bKa7 yKg14", "h1", "g1 g2 h2 i1 i2"},
		choice{"taking a king leaves its rook's attack", "tfs-capture-four", "rKh1 rBh4 gKi5 gRh9 bKa7 bPb5", "h4", ""},
		choice{"no castling through an attack", "sync-four", "rKh1 rRk1 rRd1 bRi9 bKa7 | * d1k1", "h1", "f1 g1 g2 h2"},
		choice{"an x-ray passes a dead piece, but no corner", "tfs-xray-four", "rKh1 rBe5 gPd4 gPf6 gPh8 gPd6 gPc7 rPf4 bKa7 bPb5", "e5", "d4 f6 g7 h8 d6 c7"},
	)
}

func TestABeatenSeatGoesOutAndTheRestPlayOn(t *testing.T) {
	const mating = "rKh1 rRb4 rRf5 rPk2 bKa7 bPe9 yKg14 yPk13 | * - - 9"
	tell(t,
		story{"mated", "sync-four", mating, "f5a5 e9f9 k13k12", "a7 retired", "rKh1 rRb4 rRa5 rPk2 bPf9 yKg14 yPk12 | * - - 0 2 a5k12"},
		story{"bare, after its king has moved", "tfs-four", "rKh1 rRe4 bKa7 bPe9 yKg14 yPk13", "e4e9 a7a8 k13k12", "e9 captured, a7 retired", "rKh1 rRe9 yKg14 yPk12"},
	)
	game := play(t, place(t, "sync-four", mating), "f5a5 e9f9 k13k12")
	assert.Equal(t, []engine.Exit{{Seat: 1, Reason: engine.Checkmate}}, game.Steps()[0].Beaten)
	assert.Equal(t, engine.SeatsOf(0, 2), game.Movers())

	given := place(t, "tfs-four", "rKh1 rPe2 yKg14 yPe13 bKa7")
	assert.Equal(t, engine.SeatsOf(0, 2), engine.NewGame(given).Start().Alive())

	last := play(t, place(t, "tfs-four", "rKh1 rPe2 yKg14 bKa7"), "")
	assert.Equal(t, engine.Outcome{Winners: engine.SeatsOf(0), Reason: engine.BareKing}, last.Outcome())
	assert.Equal(t, engine.SeatsOf(0, 1, 2), last.Position().Alive(), "the board stays as it is")
}

func TestASeatThatLeavesGivesNoCheckInThatRound(t *testing.T) {
	game := engine.NewGame(place(t, "sync-four", "rKh1 rRf5 bKa7 bPe9 yKg14 yRb11 gKn8"))
	round := engine.Round{move(t, "f5a5"), move(t, "e9f9"), engine.NoMove, move(t, "n8n9")}
	step, err := game.Play(round, engine.Exit{Seat: 2, Reason: engine.Resignation})
	require.NoError(t, err)
	assert.Empty(t, step.Beaten, "Yellow's rook no longer guards the b-file")
	assert.Equal(t, engine.SeatsOf(0, 1, 3), game.Movers())
}
