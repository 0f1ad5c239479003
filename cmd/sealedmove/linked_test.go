//go:build !js

package main

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func packagesOf(t *testing.T, program string) string {
	t.Helper()
	listed, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "sealedmove/"+program).Output()
	require.NoError(t, err)
	require.Contains(t, string(listed), "sealedmove/functions\n")
	return string(listed)
}

func TestWhatNeedsAWholeMachineIsLinkedOnlyIntoThisCommand(t *testing.T) {
	whole, lambda, server := packagesOf(t, "cmd/sealedmove"), packagesOf(t, "functions/lambda"), packagesOf(t, "functions/server")
	for _, part := range []string{"pion/stun", "pion/turn", "certmagic", "acme", "bbolt", "internal/doctor", "internal/serve"} {
		assert.Contains(t, whole, part, "or else this test looks for the wrong name")
		assert.NotContains(t, lambda, part)
		assert.NotContains(t, server, part)
	}
	assert.NotContains(t, whole, "pebble", "the test authority is only for tests")
}
