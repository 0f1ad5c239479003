package outside

import (
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
)

var goodAnswers = map[string]string{
	`{"move":"e2e4"}`:                               "e2e4",
	"\ufeff {\"id\":7, \"move\":\"e7e8q\"} ":        "e7e8q",
	`{"position":"…","legal":[[]],"move":"b10d10"}`: "b10d10",
	`{"move":"S@d5","error":null,"id":null}`:        "S@d5",
}

var badAnswers = map[string]string{
	``:                                `is not JSON like {"move":"e2e4"}: ""`,
	"bestmove \x1b[2Je2e4":            `is not JSON like {"move":"e2e4"}: "bestmove \x1b[2Je2e4"`,
	`{"move":5}`:                      "is not JSON like",
	`{"move":"e2e4"}{"move":"d2d4"}`:  "is not JSON like",
	`null`:                            `has no move: "null"`,
	`{"id":6,"move":"e2e4"}`:          "answered request 6, but was asked request 7",
	`{"error":"no\nway","move":"a1"}`: `answered with an error: "no\nway"`,
	`{"move":"Nf3"}`:                  `is not written like e2e4, e7e8q or S@d5: "Nf3"`,
	strings.Repeat("x", 5000):         `xxx"…`,
}

func TestAnAnswerGivesAMoveOrNamesWhatIsWrong(t *testing.T) {
	for line, want := range goodAnswers {
		move, err := parseAnswer([]byte(line), 7)
		require.NoError(t, err, line)
		assert.Equal(t, want, move.String())
	}
	for line, want := range badAnswers {
		_, err := parseAnswer([]byte(line), 7)
		assert.ErrorContains(t, err, want, line)
	}
}

func FuzzParseAnswer(f *testing.F) {
	for _, answers := range []map[string]string{goodAnswers, badAnswers} {
		for line := range answers {
			f.Add([]byte(line))
		}
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		move, err := parseAnswer(line, 7)
		if err != nil {
			assert.Equal(t, engine.NoMove, move)
			assert.Less(t, len(err.Error()), 5*maxExcerpt)
			assert.False(t, strings.ContainsFunc(err.Error(), unicode.IsControl), "%q", err)
			return
		}
		again, err := engine.ParseMove(move.String())
		require.NoError(t, err)
		assert.Equal(t, move, again)
	})
}
