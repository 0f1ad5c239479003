package engine_test

import (
	"errors"
	"fmt"

	"sealedmove/engine"
)

// A bishop aims at a knight, which swerves.
func ExampleGame_Play() {
	sync, _ := engine.VariantByID("sync")
	start, _ := sync.ParsePosition("1k6/8/8/6n1/8/8/8/1KB5")
	white, _ := start.ParseSAN(0, "Bxg5")
	black, _ := start.ParseSAN(1, "Ne6")

	game := engine.NewGame(start)
	step, _ := game.Play(engine.Round{white, black})
	for _, e := range step.Events {
		fmt.Println(sync.PieceName(e.Piece), e.Kind, e.From, e.To)
	}
	fmt.Println(game.Position())
	// Output:
	// bishop moved c1 g5
	// knight moved g5 e6
	// knight swerved g5 e6
	// 1k6/8/4n3/6B1/8/8/8/1K6 * - - 1 2 e6g5
}

func ExamplePosition_Check() {
	tfs, _ := engine.VariantByID("tfs")
	m, _ := engine.ParseMove("e2e4")
	fmt.Println(tfs.Start().Check(0, m))
	// Output: In TFS a pawn never steps two squares
}

func ExampleVariant_Position() {
	synochess, _ := engine.VariantByID("synochess")
	setup := synochess.Start().Setup()
	setup.Pieces[engine.SquareAt(3, 7)] = engine.NewPiece(1, engine.Queen)
	_, err := synochess.Position(setup)
	fmt.Println(err)
	// Output: the piece on d8 is foreign to its army in Synochess
}

func ExampleRefusal() {
	chess, _ := engine.VariantByID("chess")
	_, err := chess.Start().ParseSAN(0, "Bc4")
	fmt.Println(errors.Is(err, engine.NoSuchPiece), err)
	// Output: true No such bishop can move to c4
}
