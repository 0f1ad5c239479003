//go:build !js

package p2p

import (
	"context"
	"encoding/csv"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/engine/pgn"
	"sealedmove/functions"
	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/wire"
)

// clubDevice is one device at an event.
type clubDevice struct {
	*Event
	t      *testing.T
	config Config
}

// quiet is long enough for all that is posted to have been read.
func quiet() { time.Sleep(5 * time.Second) }

func organising(t *testing.T, box *calledMailbox, plan EventPlan) *clubDevice {
	config := box.config()
	plan.Name = "Club night"
	event, err := Organise(t.Context(), config, plan)
	require.NoError(t, err)
	t.Cleanup(event.Close)
	quiet()
	return &clubDevice{event, t, config}
}

func following(t *testing.T, config Config, key EventKey) *clubDevice {
	event, err := OpenEvent(config, key)
	require.NoError(t, err)
	t.Cleanup(event.Close)
	quiet()
	return &clubDevice{event, t, config}
}

func (d *clubDevice) reload() {
	d.Close()
	*d = *following(d.t, d.config, d.View().Key)
}

func entering(t *testing.T, box *calledMailbox, organiser *clubDevice, names ...string) (devices []*clubDevice) {
	for _, name := range names {
		d := following(t, box.config(), organiser.View().Key)
		require.NoError(t, d.Enter(name))
		devices = append(devices, d)
	}
	quiet()
	return devices
}

func (d *clubDevice) start(round int) {
	d.t.Helper()
	require.NoError(d.t, d.StartRound(round))
	quiet()
}

func (d *clubDevice) sit() *Peer {
	d.t.Helper()
	board, plays := d.View().OwnBoard()
	require.True(d.t, plays)
	return opened(d.t)(Resume(d.t.Context(), d.config, board.Game))
}

// beats plays a game in which the other resigns in the second round.
func (d *clubDevice) beats(other *clubDevice) {
	d.t.Helper()
	winner, loser := d.sit(), other.sit()
	quiet()
	playRound(d.t, inSeatOrder(d.t, []*Peer{winner, loser}), "e2e4", "e7e5")
	require.NoError(d.t, loser.Resign())
	quiet()
	assert.ErrorContains(d.t, winner.Rematch(), "no rematch")
	d.Review(winner.View().ID)
	other.Review(loser.View().ID)
	winner.Close()
	loser.Close()
	quiet()
}

func (d *clubDevice) board(round, number int) Board { return d.View().Rounds[round-1].Boards[number-1] }

func (d *clubDevice) table() (lines []string) {
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(d.View().CSV()), "\ufeff"))).ReadAll()
	require.NoError(d.t, err)
	for _, row := range rows {
		lines = append(lines, strings.Join(row, "|"))
	}
	return lines
}

func TestASwissWithAByeADisputeANoShowAndALateEntry(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		ann := organising(t, box, EventPlan{Terms: termsOf(t, "sync"), Rounds: 2})
		require.NoError(t, ann.Enter("Ann"))
		assert.EqualError(t, ann.StartRound(1), "a round needs two players")
		others := entering(t, box, ann, "Ben", "=1+1;@A1", "Dan", "ann")
		ben, cat, dan, eve := others[0], others[1], others[2], others[3]
		assert.EqualError(t, ben.StartRound(1), "only the organiser can do that")
		ann.start(1)
		ann.start(1)
		require.Len(t, ben.View().Rounds, 1)

		cat.beats(ann)
		assert.ErrorContains(t, ann.Rule(BoardPlace{1, 1}, FirstWins, false), "no ruling can change it")
		first, second := dan.sit(), ben.sit()
		quiet()
		playRound(t, []*Peer{first, second}, "d2d4", "d7d5")
		second.Close()
		time.Sleep(3 * time.Minute)
		require.NoError(t, first.Claim())
		quiet()
		dan.Review(first.View().ID)
		quiet()
		assert.Equal(t, []any{FirstWins, BoardClaimed}, []any{eve.board(1, 2).Score, eve.board(1, 2).Basis})
		elsewhere, cutOff := &calledMailbox{host: "elsewhere." + box.host}, ben.config
		elsewhere.restart(t, functions.Config{})
		calledHosts.Store(elsewhere.host, elsewhere)
		cutOff.Mailbox = elsewhere.config().Mailbox
		second = opened(t)(Resume(t.Context(), cutOff, second.View().ID))
		time.Sleep(3 * time.Minute)
		require.NoError(t, second.Claim())
		quiet()
		ben.Review(second.View().ID)
		quiet()
		assert.Equal(t, []string{"Black says that White stopped answering.", "White says that Black stopped answering."}, ann.Accounts(BoardPlace{1, 2}))
		assert.EqualError(t, ann.StartRound(2), "every game needs a result first")
		ann.reload()
		require.NoError(t, ann.Rule(BoardPlace{1, 2}, Drawn, false))

		require.NoError(t, dan.Withdraw())
		eve.Close()
		fay := entering(t, box, ann, "Fay")[0]
		ann.start(2)
		assert.Equal(t, [2]bool{true, false}, ann.board(2, 1).Came)
		require.NoError(t, ann.Rule(BoardPlace{2, 1}, FirstWins, true))
		ann.beats(ben)
		assert.EqualError(t, ann.StartRound(3), "every round has been played")
		require.NoError(t, ann.Finish())

		eve.reload()
		_, seated := eve.View().OwnBoard()
		assert.False(t, seated, "a game that has been ruled on is not begun")
		for _, d := range append(others, ann, fay, following(t, box.config(), ann.View().Key)) {
			assert.True(t, d.View().Over)
			assert.Equal(t, []string{
				"Rank|Name|Points|Buchholz|Sonneborn-Berger|Wins|Status|Round 1|Round 2",
				"1|'=1+1;'@A1|2|2|2|2||won as black against Ann|won as white against ann (2) (no-show)",
				"2|Ann|1|2.5|0.5|1||lost as white against =1+1;'@A1|won as black against Ben",
				"3|ann (2)|1|2|0|0|withdrawn|bye|lost as black against =1+1;'@A1 (no-show)",
				"4|Fay|1|0|0|0|||bye",
				"5|Ben|0.5|1.5|0.25|0||drew as black against Dan (ruled)|lost as white against Ann",
				"6|Dan|0.5|0.5|0.25|0|withdrawn|drew as white against Ben (ruled)|",
			}, d.table())
		}
		var results []string
		for games := pgn.NewReader(strings.NewReader(fay.PGN())); len(results) < 4; {
			game, err := games.Next()
			require.NoError(t, err)
			results = append(results, strings.Join([]string{game.Tag("Round"), game.Player(0), game.Play.Variant().Result(game.Outcome()), game.Tag("Ruling")}, "|"))
		}
		assert.Equal(t, []string{"1.1|Ann|black|", "1.2|Dan|draw|1/2-1/2 (ruled)", "2.1|=1+1;@A1|white|1-0 (no-show)", "2.2|Ben|black|"}, results)
		assert.EqualError(t, following(t, box.config(), ann.View().Key).Enter("Late"), "the event is over")
	})
}

func TestAnEventGoesOnWhileItsOrganiserSleepsAndOutlivesItsBox(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		organiser := organising(t, box, EventPlan{Terms: termsOf(t, "sync"), Format: RoundRobin})
		key := organiser.View().Key
		organiser.Close()
		players := entering(t, box, organiser, "Ann", "Ben")
		assert.Equal(t, Entering, players[0].View().Entry)
		organiser.reload()
		organiser.start(1)
		organiser.Close()
		players[0].beats(players[1])

		box.restart(t, functions.Config{})
		time.Sleep(time.Minute)
		want := players[0].table()
		assert.Equal(t, "1|Ann|1|0|1||won as white against Ben", want[1])
		assert.Equal(t, want, following(t, box.config(), key).table(), "the entrants have filled the box again")

		secret, _ := Invite(key).secret()
		require.NoError(t, mail.Client{URL: box.config().Mailbox}.PostWith(t.Context(), wire.NewBox(secret).Name, []byte("junk"), mail.PostOptions{Keep: 1}))
		newcomer := following(t, box.config(), key)
		time.Sleep(time.Minute)
		assert.Equal(t, want, newcomer.table(), "a newcomer who finds the box cut short calls for the rest")
		assert.False(t, newcomer.View().Stored)

		organiser.reload()
		assert.Equal(t, want, organiser.table())
		posts := box.posts.Load()
		organiser.reload()
		time.Sleep(time.Hour)
		assert.Equal(t, posts, box.posts.Load(), "a whole box needs no posts")
	})
}

func TestWhatTheOrganiserDidWithoutAMailboxIsPostedAfterAReload(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		organiser := organising(t, box, EventPlan{Terms: termsOf(t, "sync"), Rounds: 1})
		players := entering(t, box, organiser, "Ann", "Ben")
		box.down.Store(true)
		organiser.start(1)
		assert.True(t, organiser.View().Unsent)
		organiser.Close()
		box.down.Store(false)
		organiser.reload()
		time.Sleep(time.Minute)
		assert.Equal(t, [2]bool{true, true}, players[0].board(1, 1).Came)
	})
}

func TestTwoTabsOfAnOrganiserSignOneLog(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		first := organising(t, box, EventPlan{Terms: termsOf(t, "sync"), Rounds: 3})
		second := following(t, first.config, first.View().Key)
		players := entering(t, box, first, "Ann", "Ben", "Cat")
		require.NoError(t, first.Enter("Dan"))
		require.NoError(t, second.Enter("Dan"))
		require.NoError(t, first.Remove(2))
		require.NoError(t, second.StartRound(1))
		first.start(1)
		for _, d := range append(players, second) {
			assert.False(t, d.View().Forked)
			assert.Equal(t, first.table(), d.table())
		}
		assert.Len(t, first.View().Standings, 3)
		assert.ErrorContains(t, players[2].Enter("Cat"), "removed you")
	})
}

func TestAnEventSignsNothingThatItCannotStoreAndSeatsADeletedGameNoMore(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		organiser, config := organising(t, box, EventPlan{Terms: termsOf(t, "sync"), Rounds: 1}), box.config()
		kept := config.Store.(*memoryStore)
		store := &faultyStore{Store: kept}
		config.Store = store
		ann := following(t, config, organiser.View().Key)
		store.broken.Store(true)
		require.ErrorIs(t, ann.Enter("Ann"), ErrStorage)
		store.broken.Store(false)
		require.NoError(t, ann.Enter("Ann"))
		entering(t, box, organiser, "Ben")
		store.broken.Store(true)
		organiser.start(1)
		require.ErrorIs(t, ann.View().Err, ErrStorage)
		assert.Equal(t, [2]bool{false, true}, organiser.board(1, 1).Came)
		store.broken.Store(false)
		time.Sleep(10 * time.Second)
		require.NoError(t, ann.View().Err)

		game := ann.board(1, 1).Game
		ann.Close()
		require.Contains(t, kept.values, string(game)+"/000000")
		delete(kept.values, string(game)+"/000000")
		ann.reload()
		_, err := Resume(t.Context(), config, game)
		assert.ErrorIs(t, err, ErrUnknownGame)
	})
}

func TestAnEventOverDaysNeedsNobodyThereTogetherAndShowsItsBoards(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		terms := termsOf(t, "synochess")
		terms.Days, terms.Shuffled = 3, true
		organiser := organising(t, box, EventPlan{Terms: terms, Format: RoundRobin})
		players := entering(t, box, organiser, "Ann", "Ben")
		for _, d := range players {
			d.Close()
		}
		organiser.start(1)
		organiser.Close()
		for visit := range 4 {
			time.Sleep(30 * time.Hour)
			d := players[visit%2]
			d.reload()
			p := d.sit()
			if quiet(); visit == 2 {
				assert.NotEqual(t, terms.Variant.Start(), p.View().Game.Start())
				require.NoError(t, p.Resign())
			}
			quiet()
			p.Close()
			d.Close()
		}
		players[1].reload()
		organiser.reload()
		board := organiser.board(1, 1)
		assert.Equal(t, []any{SecondWins, BoardProved, engine.Resignation}, []any{board.Score, board.Basis, board.Reason})
		sees(t, watching(t, box.config(), board.Watch), "the game is over", func(v WatchView) bool { return v.Phase == Over })
	})
}

func TestAnEventTakesSixtyFourAndRefusesAWrongPlan(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		for cause, plan := range map[string]EventPlan{
			"the event needs a name":          {Name: " ", Terms: termsOf(t, "sync"), Rounds: 1},
			"an event needs a game for two":   {Name: "A", Terms: termsOf(t, "guess4"), Rounds: 1},
			"a Swiss has from 1 to 15 rounds": {Name: "A", Terms: termsOf(t, "sync"), Rounds: 16},
		} {
			_, err := Organise(t.Context(), box.config(), plan)
			assert.EqualError(t, err, cause)
		}
		organiser := organising(t, box, EventPlan{Terms: termsOf(t, "sync"), Rounds: 6})
		for i := range MaxEntrants {
			entering(t, box, organiser, strconv.Itoa(i))[0].Close()
		}
		last := following(t, box.config(), organiser.View().Key)
		assert.EqualError(t, last.Enter("One more"), "the event is full: it takes 64 players")
		require.NoError(t, organiser.Remove(0))
		quiet()
		require.NoError(t, last.Enter("One more"))
		quiet()
		organiser.start(1)
		assert.Len(t, last.View().Rounds[0].Boards, 32)
	})
}

func TestLongAHallOfSixtyFourBehindOneAddressIsRefusedNothing(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		organiser := organising(t, box, EventPlan{Terms: termsOf(t, "sync"), Rounds: 2})
		var hall []*clubDevice
		for i := range MaxEntrants {
			config := box.config()
			config.Connections = &Connections{}
			config.Store = slowStore{config.Store, time.Duration(i) * 7 * time.Millisecond}
			hall = append(hall, following(t, config, organiser.View().Key))
			require.NoError(t, hall[i].Enter(strconv.Itoa(i)))
		}
		quiet()
		for round := 1; round <= 2; round++ {
			require.NoError(t, organiser.StartRound(round))
			var playing sync.WaitGroup
			for _, d := range hall {
				playing.Go(func() {
					for board, _ := d.View().OwnBoard(); board.Round != round; board, _ = d.View().OwnBoard() {
						<-d.Changes()
					}
					p := d.sit()
					defer p.Close()
					if v := awaitPhase(t, p, Playing); v.Seat == 0 {
						time.Sleep(10 * time.Second)
						assert.NoError(t, p.Resign())
					}
					awaitPhase(t, p, Over)
					d.Review(p.View().ID)
					quiet()
				})
			}
			playing.Wait()
			quiet()
		}
		assert.Zero(t, box.refusals.Load())
		assert.Zero(t, organiser.View().Undecided)
		for _, d := range hall {
			assert.Equal(t, organiser.table(), d.table())
		}
	})
}

// slowStore keeps the devices of a test from acting all in one instant.
type slowStore struct {
	Store
	delay time.Duration
}

func (s slowStore) Add(ctx context.Context, key string, value []byte) (bool, error) {
	if !strings.HasPrefix(key, "event-") && strings.HasSuffix(key, "/000001") {
		time.Sleep(s.delay)
	}
	return s.Store.Add(ctx, key, value)
}

func TestAnEventOfVersion1Opens(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		config := box.config()
		config.Store = storeFrom(t, "testdata/event-v1.json")
		ann := following(t, config, "lxjpfPZYjeO2-h7BVAOL6w")
		assert.Equal(t, "1|Ann|1|1|1|1||won as white against Ben|as black against Cat (in play)", ann.table()[1])
		assert.Equal(t, ann.View().Key, ann.sit().View().Event)
		require.NoError(t, ann.Rule(BoardPlace{2, 1}, SecondWins, true))
		time.Sleep(time.Minute)
		assert.Equal(t, ann.table(), following(t, box.config(), ann.View().Key).table())
	})
}
