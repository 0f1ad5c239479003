package board

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/gametest"
	"sealedmove/engine"
)

func TestEachOfFourSeatsShowsItsRestingPiece(t *testing.T) {
	step := gametest.Play(t, "sync-four", "", "h2h3 b7c7 g13g12 m8l8").Steps()[0]
	for _, move := range step.Moves {
		assert.Equal(t, Moved|Resting, After(step).Marks[move.To()], move)
	}
}

func TestMovesThatTouchSetOutTogether(t *testing.T) {
	const next = staggerTime
	for _, c := range []struct {
		game, round string
		want        timetable
	}{
		{"sync-four", "h2h3 b7c7 g13g12 m8l8", timetable{0, next, 2 * next, 3 * next}},
		{"sync-four", "k2k4 b7c7 g13g12 m4k4", timetable{0, next, 2 * next, 0}},
		{"tfs-interception-four", "h2h3 b7c7 g13g12 m8l8", timetable{}},
	} {
		assert.Equal(t, c.want, stagger(gametest.Play(t, c.game, "", c.round).Steps()[0].Events), c)
	}
}

// TestAStaggeredRevealStaysTrue checks that no piece is struck before its striker has set out, or
// lands where another has yet to leave.
func TestAStaggeredRevealStaysTrue(t *testing.T) {
	for _, step := range gametest.RandomSteps(t) {
		view := After(step)
		view.Staggered = true
		played := direct(view)
		for _, a := range played.actors {
			for _, other := range played.actors {
				if a.from == a.to || a.origin == other.origin {
					continue
				}
				if a.to == other.from && other.from != other.to {
					require.Equal(t, a.waits, other.waits, "%s %v", step.Before, step.Moves)
				}
			}
			if a.fate != "" {
				require.GreaterOrEqual(t, a.falls, a.waits+a.travel, "%s %v", step.Before, step.Moves)
			}
		}
		require.Less(t, played.length, 4*time.Second)
	}
}

func TestANearMissSnapsToTheOnlySensibleSquare(t *testing.T) {
	start := gametest.Play(t, "sync-four", "").Position()
	view := Show(start)
	view.Offer(start, engine.SeatsOf(0))
	var s selection
	meant := func(name string, right, down float64) string {
		square, err := engine.ParseSquare(name)
		require.NoError(t, err)
		at := layoutOf(view).centre(square)
		return s.snap(view, point{at.x + right, at.y + down}, false).String()
	}
	assert.Equal(t, "h2", meant("h3", 0, 0.3))
	assert.Equal(t, "h3", meant("h3", 0, 0), "the middle of a square means that square")
	assert.Equal(t, "h3", meant("h3", 0.48, 0.4), "two pawns are as near")
	s.click(view, engine.SquareAt(7, 1))
	assert.Equal(t, "h4", meant("i4", -0.3, 0))
	assert.Equal(t, "i2", meant("i2", -0.4, -0.4), "another piece can still be picked up")
}

func TestTheZoomShowsThePieceAndAllTargetsThatFit(t *testing.T) {
	steps := gametest.RandomSteps(t)
	for i := 0; i < len(steps); i += 17 {
		view := offered(steps[i].Before)
		if view.Variant.Seats() == 2 {
			continue
		}
		for square := range view.Pieces {
			b := Board{Scene: view, selection: selection{grip: view.movable(square)}}
			piece, targets := layoutOf(view).centre(square), b.targets()
			seen := sight{point{5, 0}, 8.5}.framing(piece, targets)
			require.True(t, seen.holds(piece))
			for _, target := range targets {
				require.True(t, seen.holds(target) || target.distance(piece) >= 3 && seen.beyond(targets) != "")
			}
		}
	}
}
