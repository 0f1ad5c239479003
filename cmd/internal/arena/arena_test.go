package arena

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/cmd/internal/cli"
	"sealedmove/engine"
	"sealedmove/engine/bot"
)

// uciRole makes the test binary act as a UCI engine for chess.
const uciRole = "ARENA_TEST_UCI"

func TestMain(m *testing.M) {
	if os.Getenv(uciRole) == "" {
		os.Exit(m.Run())
	}
	chess, _ := engine.VariantByID("chess")
	var game *engine.Game
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		switch words := strings.Fields(lines.Text()); {
		case words[0] == "position":
			game = engine.NewGame(chess.Start())
			for i, text := range words[min(3, len(words)):] {
				var round engine.Round
				round[i%2], _ = engine.ParseMove(text)
				if _, err := game.Play(round); err != nil {
					os.Exit(1)
				}
			}
		case lines.Text() == "go perft 2":
			fmt.Println("Nodes searched: 400")
		case words[0] == "go" && os.Getenv(uciRole) == "quits":
			return
		case words[0] == "go":
			fmt.Println("bestmove", words[slices.Index(words, "searchmoves")+1], "ponder a1a1")
		}
	}
}

func run(t *testing.T, args string, more ...string) (string, error) {
	var out strings.Builder
	err := Run(t.Context(), append(strings.Fields(args), more...), cli.Streams{Out: &out})
	return out.String(), err
}

func TestAMatchSwapsColoursAndFollowsItsSeed(t *testing.T) {
	const args = "-variant tfs -a 3 -b random -games 4 -ms 60000 -v -seed "
	first, err := run(t, args+"1")
	require.NoError(t, err)
	assert.Regexp(t, `^game 1: a is white.*\ngame 2: a is black.*\ngame 3: a is white.*\ngame 4: a is black.*\ntfs: level 3 against random`, first)
	again, err := run(t, args+"1")
	require.NoError(t, err)
	assert.Equal(t, first, again)
	other, err := run(t, args+"2")
	require.NoError(t, err)
	assert.NotEqual(t, first, other)
}

func TestBothColoursGetTheSameOpening(t *testing.T) {
	chess, err := engine.VariantByID("chess")
	require.NoError(t, err)
	random, err := newPlayer(t.Context(), "random", chess, bot.Options{}, programs{})
	require.NoError(t, err)
	m := match{variant: chess, players: [2]player{random, random}, seed: 1}
	var openings [3]engine.Position
	for number := range openings {
		game, _, err := m.play(t.Context(), number)
		require.NoError(t, err)
		openings[number] = game.Upto(openingTurns).Position()
	}
	assert.Equal(t, openings[0], openings[1])
	assert.NotEqual(t, openings[0], openings[2])
}

func TestTheScoreHasAWilsonInterval(t *testing.T) {
	assert.Equal(t, "+200 =0 -0, 100.0% (95%: 98.1 to 100.0)", tally{wins: 200, points: 200}.String())
	assert.Equal(t, "+40 =20 -40, 50.0% (95%: 40.4 to 59.6)", tally{40, 20, 40, 50}.String())

	var total tally
	for _, winners := range []engine.SeatSet{engine.SeatsOf(1), engine.SeatsOf(0, 1, 2, 3), engine.SeatsOf(0, 2), engine.SeatsOf(0)} {
		total.add(engine.Outcome{Winners: winners, Reason: engine.KingLost}, 1)
	}
	assert.Equal(t, tally{wins: 1, draws: 1, losses: 2, points: 1.25}, total)
}

func TestCountedWorkGivesTheSameMatchAtTheTopLevel(t *testing.T) {
	const args = "-variant tfs-dynasty -a 8 -b 8 -games 2 -ms 1 -counted -seats -v"
	first, err := run(t, args)
	require.NoError(t, err)
	assert.Regexp(t, `\ntfs-dynasty: wins by seat: white \d, black \d, draws \d\n$`, first)
	again, err := run(t, args)
	require.NoError(t, err)
	assert.Equal(t, first, again)
}

func TestTheReaderAndItsControlKnowEnoughToBeatALowLevel(t *testing.T) {
	for _, player := range []string{"reader", "blind"} {
		out, err := run(t, "-variant tfs -b 1 -games 2 -ms 1 -counted -a "+player)
		require.NoError(t, err)
		assert.Contains(t, out, player+" against level 1, 1 ms: +2 =0 -0")
	}
}

func TestTheBalanceCountsWinsBySeatAndDrawsOnce(t *testing.T) {
	four, err := engine.VariantByID("sync-four")
	require.NoError(t, err)
	seats := balance{variant: four}
	for _, winners := range []engine.SeatSet{engine.SeatsOf(1), engine.SeatsOf(0, 1, 2), engine.SeatsOf(1), engine.SeatsOf(3)} {
		seats.add(engine.Outcome{Winners: winners, Reason: engine.Checkmate})
	}
	assert.Equal(t, "red 0, blue 2, yellow 0, green 1, draws 1", seats.String())
}

func TestPlaysAUCIEngine(t *testing.T) {
	const args = "-a 6 -b uci -games 2 -ms 60000 -uci-depth 3 -variant "
	t.Setenv(uciRole, "plays")
	out, err := run(t, args+"chess", "-uci", os.Args[0])
	require.NoError(t, err)
	assert.Contains(t, out, "at depth 3, 60000 ms: +2 =0 -0")

	out, err = run(t, args+"chess", "-uci", os.Args[0], "-uci-timed")
	require.NoError(t, err)
	assert.Contains(t, out, "arena.test, 60000 ms: +2 =0 -0")

	_, err = run(t, args+"synochess-pychess", "-uci", os.Args[0])
	assert.ErrorContains(t, err, "does not play synochess-pychess: its perft 2 is 400, not 986")

	t.Setenv(uciRole, "quits")
	_, err = run(t, args+"chess", "-uci", os.Args[0])
	assert.ErrorContains(t, err, "the UCI engine stopped answering")
}

func TestABadCommandLineSaysWhy(t *testing.T) {
	for args, want := range map[string]string{
		"-variant go":                          "the games are sync",
		"-a 9":                                 `unknown player "9"`,
		"-a engine":                            "-engine must name a program",
		"-engine true":                         "-engine needs -a engine or -b engine",
		"-games 0":                             "must be at least 1",
		"-b uci":                               "plays only turn-based games",
		"-variant guess4 -b reader":            "the reader plays only simultaneous games of two seats",
		"-variant chess -b uct":                "UCT plays only simultaneous games",
		"-variant chess -b uci -uci ./missing": "starting the UCI engine",
	} {
		_, err := run(t, args+" -ms 1")
		assert.ErrorContains(t, err, want)
	}
}
