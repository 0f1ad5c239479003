package home

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWhatIsPastedLeadsToItsScreen(t *testing.T) {
	const invite = "AAECAwQFBgcICQoLDA0ODw"
	code, reply := "AQAA"+strings.Repeat("x", 100), "AQEA"+strings.Repeat("x", 100)+"~abcd"
	for pasted, want := range map[string]string{
		"https://example.org/chess/#/join/" + invite:             "#/join/" + invite,
		"Play me (https://example.org/%23/join/" + invite + ").": "#/join/" + invite,
		" " + invite + "\n": "#/join/" + invite,
		"see https://example.org/#/analysis/link/1.abc-_, and laugh": "#/analysis/link/1.abc-_",
		"https://example.org/#/code/" + code:                         "#/code/" + code,
		"my code: " + code:                                           "#/code/" + code,
		reply:                                                        "#/reply/" + reply,
	} {
		href, err := destination(pasted)
		require.NoError(t, err, pasted)
		assert.Equal(t, want, href)
	}
}

func TestWhatIsNoLinkIsRefusedWithItsCause(t *testing.T) {
	for pasted, cause := range map[string]string{
		"": "no link or code", "hello there": "no link or code", "javascript:alert(1)": "no link or code", "https://example.org/": "no link or code",
		"https://example.org/#/join/AAEC":   "cut short",
		strings.Repeat("x", longestPaste+1): "1 MiB",
	} {
		_, err := destination(pasted)
		assert.ErrorContains(t, err, cause)
	}
}
