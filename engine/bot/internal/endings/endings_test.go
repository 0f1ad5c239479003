package endings

import (
	"compress/gzip"
	"io"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/engine/bot/internal/bottest"
	"sealedmove/engine/bot/internal/matrix"
	"sealedmove/engine/internal/core"
)

func shippedFile(t *testing.T, game string, m Material) []byte {
	packed, err := os.Open("../../data/" + m.FileName(game))
	require.NoError(t, err)
	defer func() { require.NoError(t, packed.Close()) }()
	unpacked, err := gzip.NewReader(packed)
	require.NoError(t, err)
	file, err := io.ReadAll(unpacked)
	require.NoError(t, err)
	return file
}

func shippedShelf(t *testing.T, game string, rules *core.Rules) Shelf {
	tables := map[Material]*Table{}
	for _, m := range All(rules) {
		var err error
		tables[m], err = Decode(shippedFile(t, game, m), rules)
		require.NoError(t, err)
	}
	return func(m Material) *Table { return tables[m] }
}

// randomBoard sets an ending on any squares and at any quiet count, and where the armies are alike for either colour.
func randomBoard(rules *core.Rules, m Material, random *rand.Rand) core.Board {
	g, squares := core.Grid{State: core.NewState(rules)}, random.Perm(64)
	if !rules.Dynasty {
		m.Seat = core.Seat(random.IntN(2))
	}
	g.Cells[squares[0]], g.Cells[squares[1]] = core.NewPiece(m.Seat, core.King), core.NewPiece(m.Seat^1, core.King)
	restings := []core.Square{core.NoSquare, core.Square(squares[0])}
	if m.InHand {
		g.Soldiers = 1
	} else if m.Role != core.NoRole {
		if m.Role == core.Pawn && (core.Rank1 | core.Rank8).Has(core.Square(squares[2])) {
			return randomBoard(rules, m, random)
		}
		g.Cells[squares[2]], restings = core.NewPiece(m.Seat, m.Role), append(restings, core.Square(squares[2]))
	}
	if g.Quiet = uint16(random.IntN(rounds)); rules.Resting {
		g.Resting[m.Seat] = restings[random.IntN(len(restings))]
	}
	return g.Board()
}

func payoffAt(t *testing.T, shelf Shelf, b *core.Board) float64 {
	if finished := result(b); finished != 0 {
		return float64(finished-fixed(0)) / solverOne
	}
	value, found := shelf.Lookup(b)
	require.True(t, found)
	return value.Payoff
}

// With a draw at the quiet limit, this equation has one solution, so it pins every value.
func TestEachShippedValueIsThatOfItsRound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var solver matrix.Solver
	for _, v := range engine.Variants() {
		rules := bottest.At(t, v.ID, "").Rules
		shelf := shippedShelf(t, v.ID, rules)
		for _, m := range All(rules) {
			for range 300 {
				b := randomBoard(rules, m, random)
				if result(&b) != 0 {
					continue
				}
				var sets [2]core.MoveSet
				b.Beaten(&sets)
				whites, blacks := sets[core.White].Append(nil), sets[core.Black].Append(nil)
				solver.Reset(len(whites), len(blacks))
				for row, white := range whites {
					for column, black := range blacks {
						next := b
						next.Play(white, black)
						solver.Set(row, column, payoffAt(t, shelf, &next))
					}
				}
				value, _ := solver.Solve()
				require.InDelta(t, value, payoffAt(t, shelf, &b), 2.0/fileOne, "%s: %+v", m.FileName(v.ID), b)
			}
		}
	}
}

func TestTheQuietCountTakesAWinAway(t *testing.T) {
	shelf := shippedShelf(t, "sync", bottest.At(t, "sync", "").Rules)
	for quiet, want := range map[string]float64{"0": 1, "49": 0} {
		b := bottest.At(t, "sync", "8/8/8/4k3/8/8/8/1Q2K3 * - - "+quiet+" 60").Board()
		assert.InDelta(t, want, payoffAt(t, shelf, &b), 0.02, quiet)
	}
}

func TestTheSolverMakesTheShippedFileAndADamagedOneIsRefused(t *testing.T) {
	rules := bottest.At(t, "guess-dynasty", "").Rules
	file := Solve(rules, Material{}, nil)
	assert.Equal(t, shippedFile(t, "guess-dynasty", Material{}), file)
	for name, damaged := range map[string][]byte{"empty": nil, "a page": []byte("<!doctype html>"), "cut short": file[:len(file)-1], "too long": append(file, 0)} {
		_, err := Decode(damaged, rules)
		assert.ErrorIs(t, err, ErrDamaged, name)
	}
}
