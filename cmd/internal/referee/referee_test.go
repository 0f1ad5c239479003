package referee_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/cmd/internal/cli"
	"sealedmove/cmd/internal/referee"
	"sealedmove/engine"
)

type answer struct {
	referee.Reply
	Error string `json:"error"`
}

func ask(t *testing.T, input string) (answers []answer) {
	t.Helper()
	var out strings.Builder
	require.NoError(t, referee.Run(t.Context(), nil, cli.Streams{In: strings.NewReader(input), Out: &out}))
	for line := range strings.Lines(out.String()) {
		var a answer
		require.NoError(t, json.Unmarshal([]byte(line), &a))
		answers = append(answers, a)
	}
	return answers
}

func TestAReplyHasThePositionAndEachSeatsMoves(t *testing.T) {
	a := ask(t, `{"variant":"sync","rounds":[["e2e4","e7e5"]]}`)[0]
	assert.Equal(t, "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR * KQkq - 0 2 e4e5", a.Position)
	require.Len(t, a.Legal, 2)
	assert.Len(t, a.Legal[0], 29)
	assert.Contains(t, a.Legal[1], "d8h4")

	a = ask(t, `{"variant":"synochess","rounds":[["e2e4",""]]}`)[0]
	assert.Equal(t, []string{}, a.Legal[0])
	assert.Contains(t, a.Legal[1], "S@d5")
}

func TestAFinishedGameHasAResultAndNoMoves(t *testing.T) {
	assert.Equal(t, []answer{{Reply: referee.Reply{
		Position: "R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1", Legal: [][]string{{}, {}}, Result: "white", Reason: engine.Checkmate,
	}}}, ask(t, `{"variant":"chess","position":"6k1/5ppp/8/8/8/8/8/R3K3","rounds":[["a1a8",""]]}`))
}

func TestABadRequestSaysWhyAndTheNextIsServed(t *testing.T) {
	for request, want := range map[string]string{
		``:                                       "the request is not valid",
		`{"variant":`:                            "the request is not valid",
		`{"variant":"sync","rounds":"e2e4"}`:     "rounds cannot be this string",
		`[]`:                                     "must be a JSON object",
		`{"variant":"go"}`:                       "the games are sync, sync-four, sync-dynasty, guess",
		`{"variant":"sync","position":"8/8"}`:    "position: the board must have 8 ranks",
		`{"variant":"sync","rounds":[["a2a3"]]}`: "round 1: a round has one move for each of the 2 seats",
		`{"variant":"sync","rounds":[["e2e4","e7e5"],["e4e5",""]]}`:          "round 2: white cannot play e4e5: This pawn moved last round",
		`{"variant":"guess","rounds":[["d1e1","e7e5"],["a2a3","a7a6"]]}`:     "round 2: the game is over",
		`{"variant":"sync","suggest":{"seat":0,"level":0}}`:                  "suggest: the level must be from 1 to 8",
		`{"variant":"sync","suggest":{"seat":0,"level":9}}`:                  "suggest: the level must be from 1 to 8",
		`{"variant":"sync","suggest":{"seat":200}}`:                          "suggest: that seat is not to move",
		`{"variant":"sync","suggest":{"seat":-1}}`:                           "suggest.seat cannot be this number",
		`{"variant":"sync","suggest":{"seat":0,"ms":60001}}`:                 "suggest: the thinking time must be",
		`{"variant":"sync","position":"` + strings.Repeat("8", 5<<20) + `"}`: "longer than 4 MiB",
	} {
		answers := ask(t, request+"\n"+`{"variant":"tfs"}`)
		require.Len(t, answers, 2, want)
		assert.Contains(t, answers[0].Error, want)
		assert.Len(t, answers[1].Legal[0], 12, want)
	}
}

func TestRequestsMayComeAsWindowsSavesThem(t *testing.T) {
	const request = `{"variant":"tfs"}`
	assert.Equal(t, ask(t, request+"\n"+request), ask(t, "\ufeff"+request+"\r\n"+request+"\r\n"))
}

func TestEachLineIsAnsweredBeforeTheNextIsRead(t *testing.T) {
	in, requests := io.Pipe()
	replies, out := io.Pipe()
	done := make(chan error)
	go func() { done <- referee.Run(t.Context(), nil, cli.Streams{In: in, Out: out}) }()
	lines := bufio.NewReader(replies)
	for range 2 {
		_, err := fmt.Fprintln(requests, `{"variant":"guess"}`)
		require.NoError(t, err)
		line, err := lines.ReadString('\n')
		require.NoError(t, err)
		assert.Contains(t, line, `"result":""`)
	}
	require.NoError(t, requests.Close())
	assert.NoError(t, <-done)
}

func TestSuggestGivesALegalMoveInEveryGame(t *testing.T) {
	for _, v := range engine.Variants() {
		a := ask(t, fmt.Sprintf(`{"variant":%q,"suggest":{"seat":0,"level":8,"ms":5}}`, v.ID))[0]
		assert.Contains(t, a.Legal[0], a.Move, v.ID)
	}
}

func TestTheSeedDrawsTheSuggestion(t *testing.T) {
	moves := map[string]bool{}
	for seed := range 10 {
		request := fmt.Sprintf(`{"variant":"sync","suggest":{"seat":1,"level":1,"seed":%d}}`+"\n", seed)
		answers := ask(t, request+request)
		assert.Equal(t, answers[0].Move, answers[1].Move)
		moves[answers[0].Move] = true
	}
	assert.Greater(t, len(moves), 3)
}

func FuzzReferee(f *testing.F) {
	for _, v := range engine.Variants() {
		round := make([]string, v.Seats())
		for seat := range v.Start().Movers().All() {
			round[seat] = v.Start().Legal(seat)[0].String()
		}
		f.Add(fmt.Sprintf(`{"variant":%q,"position":%q,"rounds":[["%s"]],"suggest":{"seat":1,"ms":1}}`, v.ID, v.Start(), strings.Join(round, `","`)))
	}
	f.Fuzz(func(t *testing.T, request string) {
		// An ended context cuts each search short after its first pass.
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		var out strings.Builder
		require.NoError(t, referee.Run(ended, nil, cli.Streams{In: strings.NewReader(request + "\n"), Out: &out}))
		require.Equal(t, strings.Count(request, "\n")+1, strings.Count(out.String(), "\n"))
	})
}

func TestChess960RightsAreNotDroppedInSilence(t *testing.T) {
	a := ask(t, `{"variant":"chess","position":"1r3kr1/8/8/8/8/8/8/1R3KR1 w KQkq"}`)[0]
	assert.Equal(t, "1r3kr1/8/8/8/8/8/8/1R3KR1 w - - 0 1", a.Position)
	require.Len(t, a.Warnings, 1)
	assert.Contains(t, a.Warnings[0], "Chess960 castling")
}
