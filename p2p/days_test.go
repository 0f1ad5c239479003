//go:build !js

package p2p

import (
	"math/rand/v2"
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/functions"
)

func TestOverDaysARoundTakesOneVisitFromEach(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		callers := invite(t, box, overDays(t, "sync"))
		white, black := callers[0], callers[1]
		time.Sleep(20 * day)
		assert.False(t, white.plays("f2f3").Days.Begun, "the host moves as it seats the guest")
		time.Sleep(2 * day)
		black.plays("e7e5")
		time.Sleep(2 * day)
		assert.Equal(t, 2, white.plays("g2g4").Round)
		time.Sleep(2 * day)
		black.plays("d8h4")
		time.Sleep(2 * day)
		assert.Equal(t, win(1, engine.Checkmate), white.visit().Game.Outcome())
		assert.Equal(t, Agreed, black.visit().Standing)
		white.visit(func(p *Peer) {
			record, err := p.Record()
			require.NoError(t, err)
			verified, err := Verify(record)
			require.NoError(t, err)
			assert.Equal(t, Agreed, verified.Standing)
			assert.Equal(t, Days(3), verified.Terms.Days)
			assert.Equal(t, []Contact{white.config.Identity.Contact(), black.config.Identity.Contact()}, verified.Contacts)
		})

		white.visit(white.does((*Peer).Rematch))
		time.Sleep(5 * day)
		rematch := black.visit(black.does((*Peer).Rematch), func(p *Peer) { lock(t, p, "e2e4") })
		assert.Equal(t, Days(3), rematch.Terms.Days)
		assert.True(t, white.plays("e7e5").Days.Begun)
		assert.Equal(t, 2, black.visit().Round)
	})
}

func TestATossOverDaysCostsNoVisit(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		terms := overDays(t, "sync")
		terms.RandomSeats = true
		callers := invite(t, box, terms)
		host, guest := callers[0].visit(), callers[1].visit()
		assert.Equal(t, Playing, host.Phase)
		assert.NotEqual(t, host.Seat, guest.Seat)
		assert.Equal(t, host.Game.Position(), guest.Game.Position())
	})
}

func playAnything(t *testing.T) func(*Peer) {
	return func(p *Peer) {
		if v := p.View(); v.Phase == Playing && v.Locked == engine.NoMove && v.Game.Movers().Has(v.Seat) {
			legal := v.Game.Position().Legal(v.Seat)
			require.NoError(t, p.Lock(v.Round, legal[v.Round*7%len(legal)]))
		}
	}
}

func TestEveryGameIsPlayedOverDays(t *testing.T) {
	for _, variant := range engine.Variants() {
		t.Run(variant.ID, func(t *testing.T) {
			onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
				callers := invite(t, box, overDays(t, variant.ID))
				var last View
				for range 2 * len(callers) {
					for _, c := range callers {
						last = c.visit(playAnything(t))
					}
					time.Sleep(day)
				}
				assert.GreaterOrEqual(t, last.Round, 4)
				assert.Less(t, last.Standing, Claimed)
			})
		})
	}
}

// longGame returns a game of SyncChess that goes on for more than so many rounds.
func longGame(t testing.TB, rounds int) *engine.Game {
	for random := rand.New(rand.NewPCG(1, 1)); ; {
		game := engine.NewGame(termsOf(t, "sync").Variant.Start())
		for !game.Outcome().Over() {
			var moves engine.Round
			for seat := range game.Movers().All() {
				legal := game.Position().Legal(seat)
				moves[seat] = legal[random.IntN(len(legal))]
			}
			_, err := game.Play(moves)
			require.NoError(t, err)
		}
		if len(game.Steps()) > rounds {
			return game
		}
	}
}

func TestSixtyRoundsOverDaysTakeUnder100kB(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		posted := 0
		count := func(r *http.Request) bool {
			posted += int(r.ContentLength)
			return false
		}
		box.filter.Store(&count)
		white, black := begun(t, box)
		var last View
		for _, step := range longGame(t, 60).Steps()[:60] {
			white.plays(step.Moves[0].String())
			last = black.plays(step.Moves[1].String())
		}
		require.Equal(t, 60, last.Round)
		t.Logf("%d bytes in %d posts", posted, box.posts.Load())
		assert.Less(t, posted+64*int(box.posts.Load()), 100_000, "as the mailbox weighs them")

		before := box.posts.Load()
		black.visit(func(*Peer) { time.Sleep(time.Hour) })
		assert.Equal(t, before, box.posts.Load(), "an open game sends no heartbeats")
	})
}

func TestDrawsResignationsAndChatNeedNoMeeting(t *testing.T) {
	t.Run("an offer with the second move stands in the next round", func(t *testing.T) {
		onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
			white, black := begun(t, box)
			white.plays("e2e4")
			black.visit(black.does((*Peer).OfferDraw), func(p *Peer) { lock(t, p, "e7e5") })
			assert.True(t, white.visit().Seats[1].OffersDraw)
			white.visit(white.does((*Peer).OfferDraw))
			assert.Equal(t, engine.Agreement, black.visit().Game.Outcome().Reason)
			assert.Equal(t, Agreed, white.visit().Standing)
		})
	})
	t.Run("a move declines it", func(t *testing.T) {
		onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
			white, black := begun(t, box)
			white.plays("e2e4")
			black.visit(black.does((*Peer).OfferDraw), func(p *Peer) { lock(t, p, "e7e5") })
			assert.False(t, white.plays("d2d4").Seats[1].OffersDraw)
			assert.False(t, black.visit().Seats[1].OffersDraw)
		})
	})
	t.Run("a seat resigns with its move sealed, after much talk", func(t *testing.T) {
		onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
			white, black := begun(t, box)
			white.plays("e2e4")
			for range 40 {
				white.visit(func(p *Peer) { require.NoError(t, p.Say("hello")) })
			}
			white.visit(white.does((*Peer).Resign))
			v := black.visit()
			assert.Len(t, v.Chat, 40)
			assert.Equal(t, win(1, engine.Resignation), v.Game.Outcome())
			assert.Equal(t, Agreed, v.Standing)
		})
	})
}

func TestAGameOverDaysThatHasNotBegunHasNoDeadline(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		callers := invite(t, box, overDays(t, "sync"))
		callers[0].plays("e2e4")
		time.Sleep(10 * day)
		p := opened(t)(Attend(t.Context(), callers[0].config, callers[0].id))
		assert.Zero(t, settle(t, p).Seats[1].Deadline)
		require.Error(t, p.Claim())
		require.NoError(t, p.Leave(t.Context()))
		guest := opened(t)(Attend(t.Context(), callers[1].config, callers[1].id))
		assert.ErrorIs(t, awaitPhase(t, guest, Failed).Err, ErrCancelled)
	})
}

func TestAStoreThatFailsOverDaysLosesNoMail(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		white, black := begun(t, box)
		white.plays("e2e4")
		black.plays("e7e5")
		store := &faultyStore{Store: white.config.Store}
		store.broken.Store(true)
		white.config.Store = store
		p := opened(t)(Attend(t.Context(), white.config, white.id))
		time.Sleep(time.Minute)
		require.ErrorIs(t, p.View().Err, ErrStorage)
		store.broken.Store(false)
		assert.Equal(t, 2, settle(t, p).Round)
	})
}

func TestALookThatFindsNothingStoresNothing(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		white, _ := begun(t, box)
		before := white.backup()
		white.visit()
		assert.Equal(t, before, white.backup())
	})
}

func TestCardsReachTheOtherSeat(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		white, black := begun(t, box)
		for _, card := range []Card{"first", "\x00second"} {
			white.visit(func(p *Peer) { require.NoError(t, p.SetCard(card)) })
			assert.Equal(t, card, black.visit().Seats[0].Card)
		}
	})
}

func TestCardsCallPlayersBackBeforeTheyAreSeated(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		host := &caller{t: t, config: box.config()}
		p := opened(t)(Host(t.Context(), host.config, overDays(t, "sync"), "Host"))
		require.NoError(t, p.SetCard("host"))
		host.id = settle(t, p).ID
		p.Close()
		guest := opened(t)(Visit(t.Context(), box.config(), p.View().Invite))
		require.Error(t, guest.SetCard("too early"))
		require.NoError(t, guest.Join("Guest"))
		require.NoError(t, guest.SetCard("guest"))
		assert.Equal(t, Card("host"), settle(t, guest).Days.HostCard)
		guest.Close()
		assert.Equal(t, Card("guest"), host.visit().Seats[1].Card)
	})
}

func TestAGlanceShowsWhatOpeningTheGameWill(t *testing.T) {
	for _, game := range []string{"sync", "guess", "tfs-xray", "chess"} {
		t.Run(game, func(t *testing.T) {
			onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
				callers := invite(t, box, overDays(t, game))
				glance := func(mark Bookmark) map[Bookmark]Glimpse {
					glimpses, err := Glance(t.Context(), box.config().Mailbox, []Bookmark{"damaged", mark})
					require.NoError(t, err)
					return glimpses
				}
				callers[0].visit(playAnything(t))
				mark := callers[1].visit(playAnything(t)).Days.Bookmark
				require.Empty(t, glance(mark), "nothing has happened")
				for turn := range 6 {
					next := callers[turn%2].visit(playAnything(t)).Days.Bookmark
					time.Sleep(day)
					glimpse, played := glance(mark)[mark]
					require.True(t, played)
					v := callers[1-turn%2].visit()
					assert.Equal(t, v.Game.Position().String(), glimpse.Position.String())
					assert.WithinDuration(t, v.Seats[v.Seat].Deadline, glimpse.Deadline, time.Second)
					mark = next
				}
				callers[0].visit(callers[0].does((*Peer).Resign))
				assert.Empty(t, glance(mark))
			})
		})
	}
}

func TestABookmarkOfVersion1Opens(t *testing.T) {
	data, err := os.ReadFile("testdata/bookmark-v1.txt")
	require.NoError(t, err)
	mark, sound := Bookmark(data).read()
	require.True(t, sound)
	assert.Equal(t, move(t, "b8a6"), mark.locked)
	assert.Equal(t, 2, mark.position.Number())
	assert.Equal(t, 3*day, mark.grace)
}

func TestAJournalOverDaysOpens(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		config, store := box.config(), storeFrom(t, "testdata/journal-v1-days.json")
		config.Store = store
		box.down.Store(true)
		time.Sleep(day)
		var id ID
		for key := range store.values {
			id = ID(key[:16])
		}
		v := opened(t)(Attend(t.Context(), config, id)).View()
		assert.Equal(t, 2, v.Round)
		assert.Equal(t, move(t, "d2d4"), v.Locked)
		assert.Equal(t, Card("card"), v.Seats[0].Card)
		assert.Equal(t, NewIdentity([32]byte{1}).Contact(), v.Seats[1].Contact)
		assert.Equal(t, "2000-01-07", v.Seats[1].Deadline.UTC().Format(time.DateOnly), "with the days that were granted")
	})
}
