//go:build !js

package functions

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func readText(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(content)
}

// documented returns the first block of code under a heading of a page in docs/, so that tests run what users are told to.
func documented(t *testing.T, page, heading string) string {
	t.Helper()
	_, section, found := strings.Cut(readText(t, "../docs/"+page), "# "+heading+"\n")
	require.True(t, found, "%s has no heading %q", page, heading)
	_, block, _ := strings.Cut(strings.Split(section, "```")[1], "\n")
	return block
}
