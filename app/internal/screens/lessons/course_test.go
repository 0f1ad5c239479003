package lessons

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
)

func try(t *testing.T, given task, move engine.Move) bool {
	t.Helper()
	a, err := given.begin()
	require.NoError(t, err)
	a.round[a.player] = move
	require.NoError(t, a.play())
	return a.passed()
}

func TestEveryTaskCanBePassedAndExplainsAMiss(t *testing.T) {
	for _, l := range course {
		for _, given := range l.tasks {
			t.Run(l.id+"/"+given.title, func(t *testing.T) {
				solution, err := engine.ParseMove(given.solution)
				require.NoError(t, err)
				assert.True(t, try(t, given, solution), "the hint must pass")

				a, err := given.begin()
				require.NoError(t, err)
				position, canMiss := a.game.Position(), false
				for _, move := range position.Legal(a.player) {
					canMiss = canMiss || !try(t, given, move)
				}
				assert.Equal(t, canMiss, given.nudge != "", "a task has a nudge just if it can be missed")
				assert.Equal(t, position.Variant().Simultaneous(), given.reply != "")
			})
		}
	}
}

func TestOnlyTheMoveThatIsTaughtPassesAPointedTask(t *testing.T) {
	open := map[string]bool{
		"Seal a move": true, "Swerve": true, "The king must move": true, "Intercept": true, "Drop a soldier": true, "Campmate": true,
		"Survive the first move": true, "Face off": true, "Race to the far rank": true, "Four moves at once": true, "Promote in the middle": true,
	}
	for _, l := range course {
		for _, given := range l.tasks {
			a, err := given.begin()
			require.NoError(t, err)
			position := a.game.Position()
			for _, move := range position.Legal(a.player) {
				if !open[given.title] {
					assert.Equal(t, move.String() == given.solution, try(t, given, move), "%s: %s", given.title, move)
				}
			}
		}
	}
}

func TestStoredProgressStillCountsTheSameTasks(t *testing.T) {
	released := map[string][]string{
		"sync":      {"Seal a move", "Swerve", "Collide", "Catch a resting piece", "Checkmate"},
		"guess":     {"Obstruct", "Exchange", "Capture your own piece", "Take the king"},
		"tfs":       {"The king must move", "X-ray", "Intercept", "No escape"},
		"synochess": {"Drop a soldier", "Fire the cannon", "Leap with the elephant", "Campmate"},
	}
	titles := map[string][]string{}
	for _, l := range course {
		for _, given := range l.tasks {
			titles[l.id] = append(titles[l.id], given.title)
		}
	}
	for id, want := range released {
		require.GreaterOrEqual(t, len(titles[id]), len(want), id)
		assert.Equal(t, want, titles[id][:len(want)], id)
	}
}

func TestTheTrapOfSynochessIsWhatTheEngineFinds(t *testing.T) {
	trap := course[3].tasks[4]
	first, err := trap.begin()
	require.NoError(t, err)
	start := first.game.Position()
	moves := start.Legal(first.player)
	var safe []string
	for _, move := range moves {
		a, err := trap.begin()
		require.NoError(t, err)
		a.round[a.player] = move
		require.NoError(t, a.play())
		if a.passed() {
			safe = append(safe, start.SAN(a.player, move))
			continue
		}
		require.Len(t, a.game.Steps(), 2, "a miss is punished on the board")
		answer := a.game.Steps()[1]
		assert.Regexp(t, `^C[bg]?e6#$`, answer.Before.SAN(black, answer.Moves[black]))
	}
	assert.Contains(t, trap.prompt, fmt.Sprintf("%d of your %d first moves lose at once to Ce6#", len(moves)-len(safe), len(moves)))
	named, _, _ := strings.Cut(strings.TrimPrefix(trap.moral, "The safe moves are "), ".")
	assert.ElementsMatch(t, safe, strings.Split(strings.Replace(named, " and ", ", ", 1), ", "))

	trap.game = trap.seeAlso
	for _, move := range moves {
		assert.True(t, try(t, trap, move), "%s is safe under the pychess rules", move)
	}
}
