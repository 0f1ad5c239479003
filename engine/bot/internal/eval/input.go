package eval

import (
	"slices"

	"sealedmove/engine/bot/internal/network"
	"sealedmove/engine/internal/core"
)

// Input is a position as the network sees it, for training. A seat that is out has no features.
type Input struct {
	Features [core.MaxSeats][]network.Feature
	Heads    [core.MaxSeats]network.Head
}

// BoardInput describes a board with both kings.
func BoardInput(b *core.Board) (in Input) {
	var camps [2]camp
	describe(b, &camps)
	for seat := range core.Seat(2) {
		for pieces := b.BySeat[seat]; pieces != 0; pieces &= pieces - 1 {
			camps[seat].add(placed(b.Cells[pieces.First()], pieces.First()))
		}
		in.Features[seat], in.Heads[seat] = slices.Clone(camps[seat].all()), headOf(b, seat)
	}
	return in
}

// GridInput describes a position of the four-seat board.
func GridInput(g *core.Grid) (in Input) {
	var courts [core.MaxSeats]court
	alive := describeWide(g, &courts)
	for seat := range alive.All() {
		in.Features[seat], in.Heads[seat] = slices.Clone(courts[seat].all()), wideHead(g, alive)
	}
	return in
}

// Worth is the material that a feature stands for, by Values. Training starts from that alone.
func Worth(rules *core.Rules, f network.Feature) Centipawns {
	switch wide := rules.Wide(); {
	case wide && f < wideReachAt:
		return Values[core.Pawn]
	case wide && f < wideNearAt:
		return Values[(f-wideReachAt)/12]
	case !wide && f < mobilityAt:
		return Values[f/64]
	case !wide && f >= handAt && f < rulesAt:
		return Values[core.Soldier] * Centipawns(f-handAt)
	}
	return 0
}
