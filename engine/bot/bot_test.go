package bot

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/engine/botmsg"
)

// No test gives the bot a clock, so its time is a count of work, and every run is the same.
const (
	brief = 4 * time.Millisecond
	// instant is for the tests that loop over all games.
	instant = 500 * time.Microsecond
)

func gameAt(t testing.TB, id, text string) *engine.Game {
	t.Helper()
	v, err := engine.VariantByID(id)
	require.NoError(t, err)
	if text == "" {
		return engine.NewGame(v.Start())
	}
	p, err := v.ParsePosition(text)
	require.NoError(t, err)
	return engine.NewGame(p)
}

func roundOf(t testing.TB, texts ...string) (round engine.Round) {
	t.Helper()
	for seat, text := range texts {
		if text != "" {
			var err error
			round[seat], err = engine.ParseMove(text)
			require.NoError(t, err)
		}
	}
	return round
}

// playOut lets one player fill the first seat and another the rest, for at most so many rounds.
func playOut(t testing.TB, game *engine.Game, rounds int, first, rest Options) *engine.Game {
	t.Helper()
	for ; rounds > 0 && !game.Outcome().Over(); rounds-- {
		var round engine.Round
		for seat := range game.Movers().All() {
			options := rest
			if seat == 0 {
				options = first
			}
			var err error
			round[seat], err = Suggest(t.Context(), game, seat, options)
			require.NoError(t, err)
		}
		_, err := game.Play(round)
		require.NoError(t, err)
	}
	return game
}

func randomGame(t testing.TB, v *engine.Variant, seed uint64, rounds int) *engine.Game {
	random := Options{Style: Random, Seed: seed}
	return playOut(t, engine.NewGame(v.Start()), rounds, random, random)
}

func TestEveryLevelAndStylePlaysLegallyInEveryGame(t *testing.T) {
	for _, v := range engine.Variants() {
		players := []Options{{Style: Greedy}}
		if v.Simultaneous() && v.Seats() == 2 {
			players = append(players, Options{Style: UCT, Time: instant})
		}
		for level := MinLevel; level <= MaxLevel; level++ {
			players = append(players, Options{Level: level, Time: instant})
		}
		random := randomGame(t, v, 1, 120)
		for i, options := range players {
			// Each player meets another stage of the game, and the last meets its last round.
			before := (len(random.Steps()) - 1) * (i + 1) / len(players)
			assert.Len(t, playOut(t, random.Upto(before), 1, options, options).Steps(), before+1, v.ID)
		}
	}
}

func TestTopLevelBeatsRandomMovesInEveryGame(t *testing.T) {
	for _, v := range engine.Variants() {
		game := playOut(t, engine.NewGame(v.Start()), 300, Options{Time: 2 * instant}, Options{Style: Random})
		assert.Equal(t, engine.SeatsOf(0), game.Outcome().Winners, "%s: %s", v.ID, game.Position())
	}
}

func TestFindsTheWin(t *testing.T) {
	for _, c := range []struct{ name, id, position, want string }{
		{"mate in two", "chess", "kbK5/pp6/1P6/8/8/8/8/R7 w", "a1a6"},
		{"a knight's fork", "chess", "q3k3/p7/8/3N4/8/8/PP5P/4K3 w", "d5c7"},
		{"campmate", "synochess", "8/1K6/8/8/8/5k2/r7/R7[] w", "8"},
		{"a resting queen", "sync", "7k/6pp/8/3q4/8/2N5/PP6/K7 * - - 0 1 d5", "c3d5"},
		{"a king that cannot get away", "tfs-capture", "7k/5Npp/8/3q4/8/2N5/PP6/K7", "f7h8"},
	} {
		m, err := Suggest(t.Context(), gameAt(t, c.id, c.position), 0, Options{Time: 50 * time.Millisecond})
		require.NoError(t, err)
		assert.Contains(t, m.String(), c.want, c.name)
	}
}

// fork is a pure guess: the pawn attacks two knights, and only one can get away.
const fork = "7k/6pp/8/2n1n3/3P4/8/6PP/7K"

func TestAGuessIsPlayedAsAMix(t *testing.T) {
	counts := map[string]int{}
	for seed := range uint64(60) {
		m, err := Suggest(t.Context(), gameAt(t, "tfs", fork), 0, Options{Time: brief, Seed: seed})
		require.NoError(t, err)
		counts[m.String()]++
	}
	assert.InDelta(t, 30, counts["d4c5"], 12, counts)
	assert.InDelta(t, 30, counts["d4e5"], 12, counts)
}

func TestTheMoveDependsOnResolvedRoundsAndTheSeedAlone(t *testing.T) {
	for _, v := range engine.Variants() {
		// The branch shares its memory with a game that has gone on, and the replay shares none.
		longer := playOut(t, engine.NewGame(v.Start()), 3, Options{Time: instant}, Options{Time: instant})
		request := botmsg.Request{ID: 7, Game: longer.Upto(len(longer.Steps()) - 1), Time: instant, Seed: 5}
		want, err := Suggest(t.Context(), request.Game, 0, Options{Time: instant, Seed: 5})
		require.NoError(t, err)
		reply, err := botmsg.DecodeReply(Answer(t.Context(), request.Encode(), nil))
		require.NoError(t, err)
		assert.Equal(t, botmsg.Reply{ID: 7, Move: want}, reply, v.ID)
	}
}

func TestStopsWhenItsTimeIsUp(t *testing.T) {
	for _, id := range []string{"sync", "chess", "guess4", "sync-four", "tfs-dynasty"} {
		var now time.Time
		tick := func() time.Time { now = now.Add(time.Second); return now }
		_, err := Suggest(t.Context(), gameAt(t, id, ""), 0, Options{Time: 10 * time.Second, Now: tick})
		require.NoError(t, err)
		assert.LessOrEqual(t, now.Second(), 13, id)
	}
}

func TestABadQuestionSaysWhy(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	start := gameAt(t, "chess", "")
	_, err := Suggest(ended, start, 0, Options{Time: MaxTime})
	assert.ErrorIs(t, err, context.Canceled)
	_, err = Suggest(t.Context(), gameAt(t, "sync", "k7/8/8/8/8/8/8/7K"), 0, Options{})
	assert.ErrorIs(t, err, engine.ErrGameOver)
	_, err = Suggest(t.Context(), start, 1, Options{})
	assert.EqualError(t, err, "that seat is not to move")
	for want, options := range map[string]Options{
		"the level must be from 1 to 8":                  {Level: 9},
		"the thinking time must be from 0 to 60 seconds": {Time: time.Hour},
		"unknown style": {Style: 9},
		"UCT plays only simultaneous games of two seats": {Style: UCT},
	} {
		_, err := Suggest(t.Context(), start, 0, options)
		assert.EqualError(t, err, want)
	}
	_, err = Analyse(t.Context(), start, roundOf(t, "e2e5"), Options{})
	assert.ErrorContains(t, err, "the played round is not legal")
}

func TestAnalysisTellsABadMoveFromBadLuck(t *testing.T) {
	grades := func(id, text string, moves ...string) [2]string {
		a, err := Analyse(t.Context(), gameAt(t, id, text), roundOf(t, moves...), Options{Time: 50 * time.Millisecond})
		require.NoError(t, err)
		return [2]string{a.Verdicts[0].Grade.String(), a.Verdicts[1].Grade.String()}
	}
	assert.Equal(t, [2]string{"lucky", "unlucky"}, grades("tfs", fork, "d4c5", "e5g4"))
	assert.Equal(t, [2]string{"unlucky", "lucky"}, grades("tfs", fork, "d4c5", "c5e4"))
	assert.Equal(t, [2]string{"blunder", "sound"}, grades("guess", "", "d1e1", "e7e6"))
	assert.Equal(t, [2]string{"blunder", ""}, grades("chess", "q3k3/p7/8/3N4/8/8/PP5P/4K3 w", "h2h3"))
}

func TestAnalysisIsCoherentInEveryGame(t *testing.T) {
	for _, v := range engine.Variants() {
		game := randomGame(t, v, 1, 3)
		last := len(game.Steps()) - 1
		step := game.Steps()[last]
		a, err := Analyse(t.Context(), game.Upto(last), step.Moves, Options{Time: brief})
		require.NoError(t, err)
		assert.InDelta(t, 1, float64(a.Scores[0]+a.Scores[1]+a.Scores[2]+a.Scores[3]), 1e-6, v.ID)
		for seat := range step.Before.Movers().All() {
			total, moves := 0.0, []engine.Move{}
			for _, choice := range a.Mixes[seat] {
				total, moves = total+choice.Weight, append(moves, choice.Move)
			}
			assert.InDelta(t, 1, total, 1e-4, v.ID)
			assert.Subset(t, step.Before.Legal(seat), moves, v.ID)
			assert.True(t, slices.Contains(moves, step.Moves[seat]), v.ID)
			assert.True(t, a.Verdicts[seat].Grade != botmsg.Ungraded || a.Verdicts[seat].Unsure(), v.ID)
		}
		if v.Simultaneous() && v.Seats() == 2 {
			require.Len(t, a.Table, len(a.Mixes[0]), v.ID)
			assert.Len(t, a.Table[0], len(a.Mixes[1]), v.ID)
		}
	}
}

func FuzzAnswer(f *testing.F) {
	for i, v := range engine.Variants() {
		game := randomGame(f, v, 1, 3)
		f.Add(botmsg.Request{Task: botmsg.Task(i % 2), Game: game.Upto(2), Level: 2, Time: time.Millisecond, Played: game.Steps()[0].Moves}.Encode())
		f.Add(botmsg.Request{Task: botmsg.Analyse, Game: game, Time: time.Millisecond}.Encode())
	}
	f.Fuzz(func(t *testing.T, message string) {
		var now time.Time
		hurry := func() time.Time { now = now.Add(MaxTime); return now }
		// An analysis takes no notice of the clock.
		soon, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := botmsg.DecodeReply(Answer(soon, message, hurry))
		require.NoError(t, err)
	})
}
