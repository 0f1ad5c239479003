package home

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
)

func TestTheDemoShowsACollisionASwerveAndACapture(t *testing.T) {
	steps := demoSteps()
	require.Len(t, steps, len(script)-opening, "every round is legal")
	for i, want := range []engine.EventKind{engine.Collided, engine.Swerved, engine.Captured} {
		var kinds []engine.EventKind
		for _, event := range steps[i].Events {
			kinds = append(kinds, event.Kind)
		}
		assert.Contains(t, kinds, want)
	}
}
