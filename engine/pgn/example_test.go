package pgn_test

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"sealedmove/engine"
	"sealedmove/engine/pgn"
)

func ExampleParse() {
	game, err := pgn.Parse(`[White "Anna"] [Black "Ben"] 1. f3 e5 2. g4 {A blunder.} Qh4# 0-1`)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(game.Player(1), "wins by", game.Outcome().Reason)
	fmt.Println(game.Comments[3])
	// Output:
	// Ben wins by checkmate
	// A blunder.
}

// A bad game costs only itself, and a game that is cut off loads with a warning.
func ExampleReader_Next() {
	reader := pgn.NewReader(strings.NewReader(`
1. e4 e5 1/2-1/2

1. e4 e5 2. Ke3 *

[Result "*"]
1. d4 d5 2. Nf`))
	for {
		game, err := reader.Next()
		if _, bad := errors.AsType[*pgn.Error](err); bad {
			fmt.Println(err)
			continue
		}
		if err != nil {
			fmt.Println("read to the end:", errors.Is(err, io.EOF))
			return
		}
		fmt.Println(len(game.Play.Steps()), "moves", game.Warnings)
	}
	// Output:
	// 2 moves []
	// game 2, line 4, move 2. Ke3: This king moves one square
	// 2 moves [The text seems to be cut off: it ends in the middle of "Nf", which is left out.]
	// read to the end: true
}

// A round of a simultaneous game has one move for each seat.
func ExampleGame_String() {
	sync, _ := engine.VariantByID("sync")
	white, _ := engine.ParseMove("e2e4")
	black, _ := engine.ParseMove("e7e5")
	game := pgn.New(engine.NewGame(sync.Start()))
	if _, err := game.Play.Play(engine.Round{white, black}); err != nil {
		fmt.Println(err)
	}
	game.SetPlayer(0, "Anna")
	fmt.Print(game)
	// Output:
	// [Event "?"]
	// [Site "?"]
	// [Date "????.??.??"]
	// [Round "?"]
	// [White "Anna"]
	// [Black "?"]
	// [Result "*"]
	// [Variant "sync"]
	// [SealedMove "1"]
	//
	// 1. e4 e5 *
}
