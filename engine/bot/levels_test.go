package bot

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"sealedmove/engine"
)

// Level 4 judges by the network but chooses more softly than level 3, so this step is the easiest to lose.
// The arena measures the whole ladder.
func TestLevel4BeatsLevel3InTurns(t *testing.T) {
	const games, longest = 100, 300
	lead := 0
	for seed := range uint64(games) {
		players := [2]Options{{Level: 3, Seed: seed}, {Level: 3, Seed: seed + games}}
		stronger := engine.Seat(seed % 2)
		players[stronger].Level = 4
		switch playOut(t, gameAt(t, "synochess", ""), longest, players[0], players[1]).Outcome().Winners {
		case engine.SeatsOf(stronger):
			lead++
		case engine.SeatsOf(1 - stronger):
			lead--
		}
	}
	assert.GreaterOrEqual(t, lead, games/5, "wins less losses, for a score of 60%")
}
