package play

import (
	"runtime"
	"runtime/debug"
	"time"

	"sealedmove/app/internal/parts/board"
	"sealedmove/app/internal/parts/dom"
	"sealedmove/app/internal/parts/narrate"
	"sealedmove/engine"
)

// prepare does, in the game's first moments, the slow work that would else fall into a drag or a reveal.
// Until end is called, the heap may grow for many rounds, so that the screen can choose when to collect.
func prepare(start engine.Position) (end func()) {
	time.AfterFunc(100*time.Millisecond, func() { rehearse(start) })
	collectAfter(200 * time.Millisecond)
	const usual, roomy = 100, 600
	debug.SetGCPercent(roomy)
	return func() { debug.SetGCPercent(usual) }
}

// rehearse goes through a reveal unseen. A browser compiles each function at its first call, which
// would otherwise make the first real one stutter.
func rehearse(position engine.Position) {
	var round engine.Round
	for seat := range position.Movers().All() {
		for _, move := range position.Legal(seat) {
			round[seat] = move
		}
	}
	game := engine.NewGame(position)
	if step, err := game.Play(round); err == nil {
		new(history).follow(game)
		narrate.Step(step)
		board.Cues(board.After(step))
	}
}

// collectAfter collects garbage, unless something moves on the board by then. In WebAssembly the
// collector holds up the page, and left to itself it starts when most is allocated: in mid-move.
func collectAfter(delay time.Duration) {
	time.AfterFunc(delay, func() {
		if !dom.Query(".board:active, .board.dragging, .board-stage").Truthy() {
			runtime.GC()
		}
	})
}
