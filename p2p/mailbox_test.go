//go:build !js

package p2p

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/functions"
)

func TestAWaitingHostPostsItsInviteAgainToAMailboxThatLostIt(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		host := opened(t)(Host(t.Context(), box.config(), termsOf(t, "sync"), "Host"))
		for range 2 {
			time.Sleep(time.Minute)
			box.restart(t, functions.Config{})
			time.Sleep(time.Minute)
		}
		guest := opened(t)(Visit(t.Context(), box.config(), host.View().Invite))
		require.NoError(t, guest.Join("Guest"))
		playRound(t, inSeatOrder(t, []*Peer{host, guest}), "e2e4", "e7e5")
	})
}

func TestAStaticHostIsNoMailbox(t *testing.T) {
	t.Parallel()
	for _, status := range []int{http.StatusOK, http.StatusNotFound, http.StatusMethodNotAllowed} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(status)
			_, _ = w.Write([]byte("<!doctype html><title>Sealed Move</title>"))
		}))
		config := Config{Mailbox: server.URL + "/api/", Store: NewMemoryStore(), RelayOnly: true}
		_, err := Host(t.Context(), config, termsOf(t, "sync"), "Host")
		assert.ErrorIs(t, err, ErrNoMailbox, status)
		_, err = Visit(t.Context(), config, inviteOf(randomSecret()))
		assert.ErrorIs(t, err, ErrNoMailbox, status)
		server.Close()
	}
}

func TestAGameOutlivesABoxThatASeatHasFilled(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		config := box.config()
		peers := seatAll(t, termsOf(t, "sync"), box.config(), config)
		peers[1].Close()
		fill := func() {
			for size := len(filler); size > 0; size /= 2 {
				for box.post("/api/mail/"+peers[1].session.matchBox.Name, size) == http.StatusNoContent {
					continue
				}
			}
			require.Equal(t, http.StatusConflict, box.post("/api/mail/"+peers[1].session.matchBox.Name, 100))
		}
		fill()
		lock(t, peers[0], "e2e4")
		back := opened(t)(Resume(t.Context(), config, peers[0].View().ID))
		playRound(t, []*Peer{peers[0], back}, "", "e7e5")

		back.Close()
		time.Sleep(3 * time.Minute)
		fill()
		require.NoError(t, peers[0].Claim())
		assert.Equal(t, win(0, engine.Abandonment), awaitPhase(t, peers[0], Over).Game.Outcome())
	})
}

func TestIdleAndFinishedGamesGoQuiet(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		peers := seatAll(t, termsOf(t, "sync"), box.config(), box.config())
		postsInAnHour := func() int64 {
			time.Sleep(15 * time.Minute)
			before := box.posts.Load()
			time.Sleep(time.Hour)
			return box.posts.Load() - before
		}
		assert.LessOrEqual(t, postsInAnHour(), int64(2*12), "one heartbeat from each seat in five minutes")
		for _, p := range peers {
			assert.Zero(t, p.View().Claim)
		}
		playRound(t, peers, "e2e4", "e7e5")
		require.NoError(t, peers[0].Resign())
		assert.Zero(t, postsInAnHour())

		first := peers[0].View().ID
		require.NoError(t, peers[0].Rematch())
		await(t, peers[1], "the wish arrives", func(v View) bool { return v.Seats[0].WantsRematch })
		require.NoError(t, peers[1].Rematch())
		await(t, peers[0], "the rematch starts", func(v View) bool { return v.ID != first && v.Phase == Playing })
	})
}

func TestMovesGoWhileHeartbeatsAreRefused(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		peers := seatAll(t, termsOf(t, "sync"), box.config(), box.config())
		box.filter.Store(new(func(r *http.Request) bool { return r.URL.Query().Has("spare") }))
		time.Sleep(time.Minute)
		require.ErrorIs(t, peers[0].View().Err, ErrRefused)
		began := time.Now()
		playRound(t, peers, "e2e4", "e7e5")
		assert.Less(t, time.Since(began), time.Second)
	})
}

func TestAStoreAtItsCapIsReportedSteadily(t *testing.T) {
	onFakeClock(t, functions.Config{MemoryMiB: 1}, func(t *testing.T, box *calledMailbox) {
		peers := seatAll(t, termsOf(t, "sync"), box.config(), box.config())
		for n, size := 0, len(filler); size > 0; n++ {
			if box.post(fmt.Sprintf("/api/mail/%032x", n), size) != http.StatusNoContent {
				size /= 2
			}
		}
		lock(t, peers[0], "e2e4")
		missedFrom := await(t, peers[0], "the refusal shows", func(v View) bool { return v.Err != nil }).MissedFrom
		assert.WithinRange(t, missedFrom, time.Now().Add(time.Minute), time.Now().Add(2*time.Minute))
		for range 300 {
			time.Sleep(time.Second)
			v := peers[0].View()
			require.ErrorIs(t, v.Err, ErrRefused)
			require.Equal(t, missedFrom, v.MissedFrom)
		}
		assert.Equal(t, http.StatusServiceUnavailable, box.serve(httptest.NewRequest(http.MethodGet, "/api/health", nil)).Code)
	})
}

func TestAPlayerLongGoneIsNotShownAsRelayed(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		config := box.config()
		peers := seatAll(t, termsOf(t, "sync"), config, box.config())
		peers[0].Close()
		time.Sleep(time.Minute)
		peers[1].Close()
		time.Sleep(time.Hour)
		back := opened(t)(Resume(t.Context(), config, peers[0].View().ID))
		for range 100 {
			require.Equal(t, Reconnecting, back.View().Seats[1].Link)
			time.Sleep(time.Second / 2)
		}
	})
}

func TestComputersWaitAsLongAsThePeopleAtTheTable(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		peers := seatAll(t, termsOf(t, "guess4"), box.config(), box.config(), box.config(), box.config())
		for _, computer := range peers[2:] {
			go func() {
				_ = computer.Accompany(t.Context(), func(_ context.Context, game *engine.Game, seat engine.Seat) (engine.Move, error) {
					return game.Position().Legal(seat)[0], nil
				}, func() engine.SeatSet { return engine.SeatsOf(2, 3) })
			}()
		}
		peers[1].Close()
		lock(t, peers[0], "h2h3")
		time.Sleep(20 * time.Minute)
		v := peers[0].View()
		require.Equal(t, 1, v.Round)
		require.Equal(t, engine.SeatsOf(1), v.Claim.Seats)
		require.NoError(t, peers[0].Claim())
		awaitRound(t, 2, peers[0], peers[2], peers[3])

		// With no person left to ask, they decide for themselves.
		peers[0].Close()
		time.Sleep(10 * time.Minute)
		assert.False(t, peers[2].View().Game.Position().Alive().Has(0))
	})
}

func TestSeatsThatFallIdleAtDifferentTimesNeverMissEachOther(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		config := box.config()
		peers := seatAll(t, termsOf(t, "sync"), box.config(), config)
		time.Sleep(80 * time.Second)
		peers[1] = opened(t)(Resume(t.Context(), config, peers[1].View().ID))
		for range 30 * 60 {
			time.Sleep(time.Second)
			require.Zero(t, peers[0].View().Claim)
			require.Zero(t, peers[1].View().Claim)
		}
	})
}
