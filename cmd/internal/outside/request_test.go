package outside

import (
	"bytes"
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/cmd/internal/cli"
	"sealedmove/cmd/internal/referee"
	"sealedmove/engine"
)

func newGame(t *testing.T, id string) *engine.Game {
	variant, err := engine.VariantByID(id)
	require.NoError(t, err)
	return engine.NewGame(variant.Start())
}

// playRound has every seat that stays play its first legal move.
func playRound(t *testing.T, game *engine.Game, exits ...engine.Exit) {
	var round engine.Round
	for seat := range game.Movers().All() {
		round[seat] = game.Position().Legal(seat)[0]
	}
	for _, exit := range exits {
		round[exit.Seat] = engine.NoMove
	}
	_, err := game.Play(round, exits...)
	require.NoError(t, err)
}

func assertTheRefereeAgrees(t *testing.T, game *engine.Game) {
	sent := Question{Game: game, Seat: 0, Level: 1}.request(1)
	var in, out bytes.Buffer
	require.NoError(t, json.NewEncoder(&in).Encode(sent))
	require.NoError(t, referee.Run(t.Context(), nil, cli.Streams{In: &in, Out: &out}))
	move, err := parseAnswer(out.Bytes(), 1)
	require.NoError(t, err)
	assert.NoError(t, game.Position().Check(0, move))

	var reply referee.Reply
	require.NoError(t, json.Unmarshal(out.Bytes(), &reply))
	reply.Move = ""
	assert.Equal(t, sent.Now, reply)
}

func TestTheRefereeReadsARequestAsTheSameGame(t *testing.T) {
	for _, variant := range engine.Variants() {
		game := engine.NewGame(variant.Start())
		playRound(t, game)
		playRound(t, game)
		assertTheRefereeAgrees(t, game)
	}
}

func TestTheHistoryBeginsAfterASeatHasLeft(t *testing.T) {
	game := newGame(t, "guess4")
	playRound(t, game)
	playRound(t, game, engine.Exit{Seat: 2, Reason: engine.Resignation})
	playRound(t, game)
	_, rounds := history(game)
	require.Len(t, rounds, 1)
	assert.Empty(t, rounds[0][2])
	assertTheRefereeAgrees(t, game)
}

func TestARequestHasTheClock(t *testing.T) {
	control, err := engine.ParseTimeControl("increment 180+2")
	require.NoError(t, err)
	question := Question{Game: newGame(t, "sync"), Seat: 1, Think: 250 * time.Millisecond,
		Clock: control, Left: []time.Duration{time.Minute, 9 * time.Second}}
	line, err := json.Marshal(question.request(3))
	require.NoError(t, err)
	assert.Contains(t, string(line), `"rounds":[],"suggest":{"seat":1,"ms":250}`)
	assert.Contains(t, string(line), `"clock":{"method":"increment","bonus_ms":2000,"left_ms":[60000,9000]}`)
	assert.Equal(t, 11*time.Second, question.timeGiven())
}
