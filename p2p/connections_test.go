//go:build !js

package p2p

import (
	"context"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/functions"
	"sealedmove/functions/redistest"
	"sealedmove/p2p/internal/node"
)

// latency is that of the browsers on the fake clock, by which these tests count trips to the mailbox.
const latency = 40 * time.Millisecond

var offerOfALink = node.Signal{Attempt: 1, SDP: "v=0"}

var mailboxKinds = map[string]bool{"today": false, "first-release": true}

// inBrowser runs a test on the fake clock, once with each kind of mailbox.
func inBrowser(t *testing.T, test func(*testing.T, *calledMailbox, *browser)) {
	t.Parallel()
	for name, firstRelease := range mailboxKinds {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
				test(t, box, newBrowser(t, box, conditions{firstRelease, latency}))
				assert.Zero(t, box.refusals.Load())
			})
		})
	}
}

func (b *browser) allowedWaits() int {
	if b.firstRelease {
		return 3
	}
	return 1
}

func timeOf(do func()) time.Duration {
	began := time.Now()
	do()
	return time.Since(began)
}

func accept(t *testing.T, config Config, host *Peer) []*Peer {
	guest := opened(t)(Visit(t.Context(), config, host.View().Invite))
	require.NoError(t, guest.Join("Guest"))
	return inSeatOrder(t, []*Peer{host, guest})
}

// overSockets takes a browser's requests to a real server.
type overSockets struct {
	*http.Transport
	address string
}

func (s overSockets) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.URL.Scheme, request.URL.Host = "http", s.address
	return s.Transport.RoundTrip(request)
}

func serveOnRedis(t *testing.T, redisURL string) (address string) {
	handler, err := functions.NewServerlessHandler(functions.Config{RedisURL: redisURL})
	require.NoError(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- handler.Serve(ctx, listener, nil) }()
	t.Cleanup(func() {
		stop()
		assert.NoError(t, <-ended)
		assert.NoError(t, handler.Close())
	})
	return listener.Addr().String()
}

func TestThirtyInvitesAndALiveGameShareSixConnections(t *testing.T) {
	t.Parallel()
	for name, firstRelease := range mailboxKinds {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			redis, sockets := redistest.Start(t), &http.Transport{MaxConnsPerHost: 6, MaxIdleConnsPerHost: 6}
			b := newBrowser(t, overSockets{sockets, serveOnRedis(t, redis.URL)}, conditions{firstRelease: firstRelease})
			t.Cleanup(sockets.CloseIdleConnections)
			friend := Config{Mailbox: "http://" + serveOnRedis(t, redis.URL) + "/api/", Store: NewMemoryStore(), RelayOnly: true}
			t.Cleanup(http.DefaultClient.CloseIdleConnections)

			invites := b.invite(t, 30)
			live := seatAll(t, termsOf(t, "sync"), b.config, friend)
			for _, file := range "abcdefgh" {
				f := string(file)
				playRound(t, live, f+"2"+f+"3", f+"7"+f+"6")
			}
			playRound(t, accept(t, friend, invites[0]), "e2e4", "e7e5")
			assert.Equal(t, b.allowedWaits(), b.takeTally().mostWaits)
			for _, host := range invites {
				assert.NoError(t, host.View().Err)
			}
		})
	}
}

func TestOpenInvitesDoNotSlowALiveGame(t *testing.T) {
	inBrowser(t, func(t *testing.T, box *calledMailbox, b *browser) {
		live := seatAll(t, termsOf(t, "sync"), b.config, box.config())
		time.Sleep(time.Second)
		alone := timeOf(func() { playRound(t, live, "e2e4", "e7e5") })
		b.invite(t, 30)
		time.Sleep(time.Second)
		crowded := timeOf(func() { playRound(t, live, "d2d3", "d7d6") })
		assert.LessOrEqual(t, crowded, alone+latency/2)

		time.Sleep(2 * time.Minute)
		b.takeTally()
		time.Sleep(time.Minute)
		quiet := b.takeTally()
		t.Logf("a round takes %v alone and %v among thirty invites; a quiet minute: %+v", alone, crowded, quiet)
		assert.LessOrEqual(t, quiet.posts, 2, "the live game's heartbeats")
		assert.LessOrEqual(t, quiet.reads, map[bool]int{false: 8, true: 240}[b.firstRelease])
	})
}

func TestALiveGameGoesFirstWhenThirtyAreResumed(t *testing.T) {
	inBrowser(t, func(t *testing.T, box *calledMailbox, b *browser) {
		games := b.invite(t, 30)
		for _, host := range games[:15] {
			accept(t, box.config(), host)[1].Close()
		}
		live := seatAll(t, termsOf(t, "sync"), b.config, box.config())
		games = append(games, live[0])
		closeAll(games)
		lock(t, live[1], "e7e5")

		b.takeTally()
		live[0] = b.reopen(t, games)[30]
		took := timeOf(func() { playRound(t, live, "e2e4", "") })
		t.Logf("the first round takes %v", took)
		assert.LessOrEqual(t, took, 10*latency)
		assert.Equal(t, b.allowedWaits(), b.takeTally().mostWaits)
	})
}

func TestGamesWhoseOpponentsAreLongGoneCostLittle(t *testing.T) {
	inBrowser(t, func(t *testing.T, box *calledMailbox, b *browser) {
		games, friend := b.invite(t, 30), box.config()
		for _, host := range games[:20] {
			pair := accept(t, friend, host)
			// The box is left with an offer of a link.
			inspect(t, pair[1], func(s *session) { s.node.Signal(0, offerOfALink) })
			time.Sleep(time.Second)
			pair[1].Close()
		}
		closeAll(games)
		time.Sleep(3 * time.Hour)

		b.takeTally()
		b.config.RelayOnly = false
		games = b.reopen(t, games)
		time.Sleep(10 * time.Minute)
		first := b.takeTally()
		time.Sleep(10 * time.Minute)
		later := b.takeTally()
		t.Logf("the first ten minutes: %+v; the next: %+v", first, later)
		assert.LessOrEqual(t, first.posts, 10+20*8)
		assert.Equal(t, 20*2, later.posts)
		assert.Equal(t, 1, first.ice+later.ice)
		for _, p := range games[:20] {
			inspect(t, p, func(*session) {
				assert.Zero(t, p.links[1].offered)
				assert.Equal(t, &offerOfALink, p.links[1].waiting, "the offer was not taken up")
			})
		}
	})
}

func TestAGameLeftForLongGetsADirectLinkWhenBothAreBack(t *testing.T) {
	t.Parallel()
	box := newMailbox(t)
	configs := []Config{box.config(), box.config()}
	var id ID
	// The fake clock stands in the year 2000.
	synctest.Test(t, func(t *testing.T) {
		past := newCalledMailbox(t, functions.Config{})
		host, guest := past.config(), past.config()
		host.Store, guest.Store = configs[0].Store, configs[1].Store
		id = seatAll(t, termsOf(t, "sync"), host, guest)[0].View().ID
	})
	var peers []*Peer
	for _, config := range configs {
		p := opened(t)(Resume(t.Context(), config, id))
		if peers = append(peers, p); len(peers) == 1 {
			inspect(t, p, func(s *session) { assert.False(t, s.node.Expects(1)) })
		}
	}
	awaitLinks(t, Direct, peers...)
}

func TestASharedRequestThatHangsIsMadeAgain(t *testing.T) {
	inBrowser(t, func(t *testing.T, box *calledMailbox, b *browser) {
		b.invite(t, 30)
		live := seatAll(t, termsOf(t, "sync"), b.config, box.config())
		time.Sleep(2 * time.Second)
		b.networks.Add(1)
		assert.Less(t, timeOf(func() { playRound(t, live, "e2e4", "e7e5") }), 4*time.Second)
	})
}

func TestTurnsLeaveALowRateToTheLiveGame(t *testing.T) {
	onFakeClock(t, functions.Config{RequestsPerSecond: 3}, func(t *testing.T, box *calledMailbox) {
		b := newBrowser(t, box, conditions{firstRelease: true, latency: latency})
		live := seatAll(t, termsOf(t, "sync"), b.config, box.config())
		var invites []*Peer
		for range 30 {
			time.Sleep(time.Second)
			invites = append(invites, b.invite(t, 1)...)
			closeAll(invites)
		}
		time.Sleep(time.Minute)
		b.reopen(t, invites)
		for _, file := range "abcdefgh" {
			time.Sleep(20 * time.Second)
			f := string(file)
			assert.Less(t, timeOf(func() { playRound(t, live, f+"2"+f+"3", f+"7"+f+"6") }), 5*time.Second)
		}
		assert.Positive(t, box.refusals.Load())
	})
}

func TestARefusalForTheRateCausesNoFurtherPosts(t *testing.T) {
	onFakeClock(t, functions.Config{RequestsPerSecond: 1}, func(t *testing.T, box *calledMailbox) {
		opened(t)(Host(t.Context(), box.config(), termsOf(t, "sync"), "host"))
		time.Sleep(24*time.Second + 900*time.Millisecond) // The wait is about to be renewed.
		for box.post("/api/mail/"+strings.Repeat("a", 32), 1) != http.StatusTooManyRequests {
		}
		posts, refusals := box.posts.Load(), box.refusals.Load()
		time.Sleep(time.Minute)
		assert.Greater(t, box.refusals.Load(), refusals)
		assert.Equal(t, posts, box.posts.Load())
	})
}

func TestMoreBoxesThanTheWaitingRequestsHoldAreAllRead(t *testing.T) {
	inBrowser(t, func(t *testing.T, box *calledMailbox, b *browser) {
		invites := b.invite(t, 3*64+8)
		for _, n := range []int{0, 7, 70, 140, 199} {
			playRound(t, accept(t, box.config(), invites[n]), "e2e4", "e7e5")
		}
		assert.Equal(t, 3, b.takeTally().mostWaits)
	})
}

func TestMoreLiveGamesThanWaitingRequestsAllGoOn(t *testing.T) {
	inBrowser(t, func(t *testing.T, box *calledMailbox, b *browser) {
		var tables [][]*Peer
		for _, host := range b.invite(t, 30)[:6] {
			tables = append(tables, accept(t, box.config(), host))
		}
		for _, table := range tables {
			lock(t, table[1], "e7e5")
			took := timeOf(func() { await(t, table[0], "the seal shows", func(v View) bool { return v.Seats[1].Sealed }) })
			assert.Less(t, took, time.Second)
			playRound(t, table, "e2e4", "")
		}
	})
}

func TestTheSeatsOfOneProgramShareABox(t *testing.T) {
	inBrowser(t, func(t *testing.T, box *calledMailbox, b *browser) {
		configs := []Config{b.config, b.config, b.config, box.config()}
		configs[1].Store, configs[2].Store = NewMemoryStore(), NewMemoryStore()
		peers := seatAll(t, termsOf(t, "guess4"), configs...)
		for _, p := range peers {
			v := p.View()
			require.NoError(t, p.Lock(1, v.Game.Position().Legal(v.Seat)[0]))
		}
		awaitRound(t, 2, peers...)
		time.Sleep(time.Second)
		b.takeTally()
		time.Sleep(time.Minute)
		assert.Equal(t, 1, b.takeTally().mostWaits)
	})
}

// stuckStore makes each Add wait until the channel is closed.
type stuckStore struct {
	Store
	released chan struct{}
}

func (s *stuckStore) Add(ctx context.Context, key string, value []byte) (bool, error) {
	<-s.released
	return s.Store.Add(ctx, key, value)
}

func TestAPeerThatIsStuckHoldsUpNoOther(t *testing.T) {
	inBrowser(t, func(t *testing.T, box *calledMailbox, b *browser) {
		slow, live := seatAll(t, termsOf(t, "sync"), b.config, box.config()), seatAll(t, termsOf(t, "sync"), b.config, box.config())
		store := &stuckStore{b.config.Store, make(chan struct{})}
		inspect(t, slow[0], func(*session) { slow[0].config.Store = store })
		for _, file := range "abcdefgh" {
			for range 2 {
				require.NoError(t, slow[1].Say("Are you there?"))
				time.Sleep(2 * time.Second)
			}
			f := string(file)
			assert.LessOrEqual(t, timeOf(func() { playRound(t, live, f+"2"+f+"3", f+"7"+f+"6") }), 4*latency)
		}
		close(store.released)
		await(t, slow[0], "every line has come", func(v View) bool { return len(v.Chat) == 16 })
	})
}

func TestAllPeersReportAnOutageAndRefillTheirBoxes(t *testing.T) {
	inBrowser(t, func(t *testing.T, box *calledMailbox, b *browser) {
		invites := b.invite(t, 30)
		time.Sleep(time.Minute)
		box.down.Store(true)
		time.Sleep(time.Minute)
		for _, host := range invites {
			require.ErrorIs(t, host.View().Err, ErrMailbox)
		}
		// The first new mailbox follows the outage, and the second comes with no sign but the cursors.
		for range 2 {
			box.restart(t, functions.Config{})
			box.down.Store(false)
			time.Sleep(time.Minute)
			for _, host := range invites {
				require.NoError(t, host.View().Err)
				opened(t)(Visit(t.Context(), box.config(), host.View().Invite)).Close()
			}
		}
	})
}
