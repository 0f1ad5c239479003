package lessons

import (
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
	open := map[string]bool{"Seal a move": true, "Swerve": true, "The king must move": true, "Intercept": true, "Drop a soldier": true, "Campmate": true}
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
