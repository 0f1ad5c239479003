//go:build !js

package p2p

import (
	"bytes"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/functions"
	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/wire"
)

func shownBy(t testing.TB, p *Peer) WatchKey {
	t.Helper()
	require.NoError(t, p.InviteWatchers())
	require.NotEmpty(t, p.View().WatchKey)
	return p.View().WatchKey
}

func watching(t testing.TB, config Config, key WatchKey) *Watcher {
	t.Helper()
	w, err := Watch(t.Context(), config, key)
	require.NoError(t, err)
	t.Cleanup(w.Close)
	return w
}

func sees(t testing.TB, w *Watcher, what string, holds func(WatchView) bool) WatchView {
	t.Helper()
	for limit := time.After(time.Minute); !holds(w.View()); {
		select {
		case <-w.Changes():
		case <-limit:
			require.FailNow(t, "the watcher waited in vain until "+what, "%+v", w.View())
		}
	}
	return w.View()
}

func seesRound(t testing.TB, w *Watcher, round int) WatchView {
	t.Helper()
	return sees(t, w, "the round has come", func(v WatchView) bool { return v.Round == round })
}

func seesAgreed(t testing.TB, w *Watcher, want engine.Outcome) {
	t.Helper()
	require.Equal(t, want, sees(t, w, "the result is agreed", func(v WatchView) bool { return v.Standing == Agreed }).Game.Outcome())
}

// keyHolder uses a watch link with a mailbox's client, in place of a watcher.
type keyHolder struct {
	t      *testing.T
	client mail.Client
	box    wire.Box
}

func holderOf(t *testing.T, config Config, key WatchKey) keyHolder {
	decoded, err := key.decode()
	require.NoError(t, err)
	return keyHolder{t, mail.Client{URL: config.Mailbox}, decoded.Box()}
}

func (h keyHolder) readAll() (messages []wire.Message) {
	for cursor := mail.Cursor(""); ; {
		page, err := h.client.Read(h.t.Context(), h.box.Name, cursor, 0)
		require.NoError(h.t, err)
		if len(page.Frames) == 0 {
			return messages
		}
		messages, cursor = append(messages, openAll(h.box, page.Frames)...), page.Cursor
	}
}

// post has the box keep that many bytes, or all.
func (h keyHolder) post(keep int, messages ...wire.Message) {
	for _, frame := range h.box.Seal(messages) {
		require.NoError(h.t, h.client.PostWith(h.t.Context(), h.box.Name, frame, mail.PostOptions{Keep: keep}))
	}
}

func TestAWatcherJoinsLateAndSeesSealsClocksAndTheEnd(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		terms := termsOf(t, "sync")
		terms.Clock = engine.TimeControl{Method: engine.Standard, Base: 5 * time.Minute}
		peers := seatAll(t, terms, box.config(), box.config())
		playRound(t, peers, "f2f3", "e7e5")
		require.NoError(t, peers[0].Say("a private word"))
		key := shownBy(t, peers[0])
		await(t, peers[1], "the other player is told", func(v View) bool { return v.WatchKey == key })
		time.Sleep(40 * time.Second)

		w := watching(t, box.config(), key)
		v := seesRound(t, w, 2)
		assert.Equal(t, []string{"Host", "Guest"}, []string{v.Seats[0].Name, v.Seats[1].Name})
		assert.InDelta(t, peers[1].View().Seats[1].Clock(time.Now()), v.Seats[1].Clock(time.Now()), float64(50*time.Millisecond))

		lock(t, peers[0], "g2g4")
		v = sees(t, w, "white has sealed", func(v WatchView) bool { return v.Seats[0].Sealed })
		assert.Equal(t, peers[0].View().Seats[0].Left, v.Seats[0].Clock(time.Now().Add(time.Minute)))
		assert.False(t, v.Seats[1].Sealed || v.Seats[1].RunsFrom.IsZero())

		lock(t, peers[1], "d8h4")
		ended := time.Now()
		seesAgreed(t, w, win(1, engine.Checkmate))
		assert.Less(t, time.Since(ended), time.Second, "nothing waits for a heartbeat or a look at the box")
		record, err := w.Record()
		require.NoError(t, err)
		verified, err := Verify(record)
		require.NoError(t, err)
		assert.Equal(t, Agreed, verified.Standing)

		peers[0].Close()
		secret := peers[0].session.node.Secret()
		for _, m := range holderOf(t, box.config(), key).readAll() {
			assert.True(t, m.Kind.InRecord() || m.Kind == wire.Setup || m.Kind == wire.Clocks, "kind %d", m.Kind)
			assert.False(t, bytes.Contains(m.Body, secret[:]) || bytes.Contains(m.Body, []byte("private")))
		}
	})
}

func TestTheWatchBoxGetsNoRevealUntilEveryPlayerHasIt(t *testing.T) {
	for game, moves := range map[string][]string{"chess": {"e2e4", ""}, "sync": {"e2e4", "e7e5"}, "guess4": {"h2h3", "b7c7", "g13g12", "m8l8"}} {
		t.Run(game, func(t *testing.T) {
			onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
				var configs []Config
				for range moves {
					configs = append(configs, box.config())
				}
				peers := seatAll(t, termsOf(t, game), configs...)
				key := shownBy(t, peers[0])
				w, last := watching(t, box.config(), key), len(peers)-1
				time.Sleep(time.Second)
				if moves[last] != "" {
					lock(t, peers[last], moves[last])
					time.Sleep(time.Second)
				}
				peers[last].Close()
				for seat, text := range moves[:last] {
					lock(t, peers[seat], text)
				}
				time.Sleep(time.Minute)
				assert.True(t, w.View().Seats[0].Sealed)
				for _, m := range holderOf(t, box.config(), key).readAll() {
					assert.NotEqual(t, wire.Reveal, m.Kind)
				}

				peers[last] = opened(t)(Resume(t.Context(), configs[last], peers[0].View().ID))
				awaitRound(t, 2, peers...)
				resolved := time.Now()
				assert.Equal(t, peers[0].View().Game.Position(), seesRound(t, w, 2).Game.Position())
				assert.Less(t, time.Since(resolved), 2*time.Second)
			})
		})
	}
}

func TestWatchersSeeAClaimAgainstAPlayerWhoHasLeft(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		peers := seatAll(t, termsOf(t, "chess"), box.config(), box.config())
		w := watching(t, box.config(), shownBy(t, peers[1]))
		time.Sleep(time.Second)
		peers[1].Close()
		lock(t, peers[0], "e2e4")
		time.Sleep(3 * time.Minute)
		require.NoError(t, peers[0].Claim())
		v := sees(t, w, "the game is over", func(v WatchView) bool { return v.Phase == Over })
		assert.Equal(t, Claimed, v.Standing)
		assert.Equal(t, []string{"White says that Black stopped answering."}, v.Accounts)
	})
}

func TestAJournalThatSaysWatchedShowsItsGameUnasked(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		config, secret := box.config(), randomSecret()
		peers := seatAll(t, termsOf(t, "sync"), config, box.config())
		peers[0].Close()
		s := peers[0].session
		w := watching(t, box.config(), watchKeyOf(secret, s.node.Record.Setup.ID))
		assert.Equal(t, Connecting, sees(t, w, "the empty box is read", func(v WatchView) bool { return v.Read }).Phase)

		require.NoError(t, s.save(t.Context(), config.Store, peers[0].clock, journal.Entry{Watched: &secret}))
		peers[0] = opened(t)(Resume(t.Context(), config, s.id))
		playRound(t, peers, "e2e4", "e7e5")
		seesRound(t, w, 2)
	})
}

func TestTermsWithoutWatchersAreKept(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		terms := termsOf(t, "sync")
		terms.NoWatchers = true
		for _, p := range seatAll(t, terms, box.config(), box.config()) {
			assert.ErrorContains(t, p.InviteWatchers(), "without watchers")
			assert.Empty(t, p.View().WatchKey)
		}
	})
}

func TestJunkInTheWatchBoxFoolsNobody(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		peers, others := seatAll(t, termsOf(t, "sync"), box.config(), box.config()), seatAll(t, termsOf(t, "sync"), box.config(), box.config())
		key, otherKey := shownBy(t, peers[0]), shownBy(t, others[0])
		playRound(t, others, "a2a3", "a7a6")
		playRound(t, peers, "e2e4", "e7e5")
		time.Sleep(time.Second)
		holder := holderOf(t, box.config(), key)
		genuine := holder.readAll()
		resignation := wire.Message{Kind: wire.Resign, Round: 1, Body: genuine[1].Body}

		holder.post(1, holderOf(t, box.config(), otherKey).readAll()...)
		w := watching(t, box.config(), key)
		assert.Nil(t, sees(t, w, "the box is read", func(v WatchView) bool { return v.Read }).Game, "another game does not pass for the link's")

		// What follows a forgery in its frame must not count as posted, since a watcher stops there.
		holder.post(0, append([]wire.Message{genuine[0], resignation}, genuine[1:]...)...)
		v := seesRound(t, w, 2)
		assert.Equal(t, Playing, v.Phase)
		assert.Equal(t, peers[0].View().Game.Position(), v.Game.Position())
	})
}

func TestTheWatchBoxOfALongGameHeals(t *testing.T) {
	const rounds = 70 // More than a record takes ahead of its current one.
	steps := longGame(t, rounds+2).Steps()
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		peers := seatAll(t, termsOf(t, "sync"), box.config(), box.config())
		play := func(step engine.Step) { playRound(t, peers, step.Moves[0].String(), step.Moves[1].String()) }
		for _, step := range steps[:rounds] {
			play(step)
		}
		key := shownBy(t, peers[0])
		early, holder := watching(t, box.config(), key), holderOf(t, box.config(), key)
		seesRound(t, early, rounds+1)
		time.Sleep(time.Minute)

		holder.post(1, holder.readAll()[0]) // Only the set-up is left, and no cursor shows it.
		play(steps[rounds])
		seesRound(t, watching(t, box.config(), key), rounds+2)

		box.restart(t, functions.Config{})
		play(steps[rounds+1])
		seesRound(t, watching(t, box.config(), key), rounds+3)
		seesRound(t, early, rounds+3)
	})
}

func TestAVandalCostsThePlayersLittle(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		peers := seatAll(t, termsOf(t, "sync"), box.config(), box.config())
		key := shownBy(t, peers[0])
		holder := holderOf(t, box.config(), key)
		var refills atomic.Int64
		count := func(r *http.Request) bool {
			if strings.HasSuffix(r.URL.Path, holder.box.Name) && r.URL.Query().Has("spare") {
				refills.Add(1)
			}
			return false
		}
		box.filter.Store(&count)
		const vandalFor = 4 * time.Minute
		for range vandalFor / time.Second {
			holder.post(1, wire.Message{Kind: wire.Chat})
			time.Sleep(time.Second)
		}
		assert.LessOrEqual(t, refills.Load(), int64(len(peers)*(wholeBurst+2)))
		playRound(t, peers, "e2e4", "e7e5")
		time.Sleep(2 * wholeEvery)
		seesRound(t, watching(t, box.config(), key), 2)
	})
}

func TestWatchersFollowAGameOverDaysIntoItsRematch(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		white, black := begun(t, box)
		key := white.visit(white.does((*Peer).InviteWatchers)).WatchKey
		look := func(key WatchKey) WatchView {
			time.Sleep(2 * day)
			w := watching(t, box.config(), key)
			defer w.Close()
			return sees(t, w, "the box is read", func(v WatchView) bool { return v.Read })
		}
		white.plays("f2f3")
		assert.True(t, look(key).Seats[0].Sealed)
		assert.Equal(t, key, black.plays("e7e5").WatchKey)
		assert.Equal(t, 2, white.plays("g2g4").Round)
		assert.Equal(t, 1, look(key).Round, "black has not seen the round yet")
		black.plays("d8h4")
		assert.Equal(t, 2, look(key).Round)
		white.visit(white.does((*Peer).Rematch))
		black.visit(black.does((*Peer).Rematch))
		over := look(key)
		assert.Equal(t, Agreed, over.Standing)
		assert.Equal(t, over.Rematch, white.visit().WatchKey)
		assert.Equal(t, "Guest", look(over.Rematch).Seats[0].Name)
	})
}

func TestWatchersFollowALiveRematch(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		peers := seatAll(t, termsOf(t, "sync"), box.config(), box.config())
		w := watching(t, box.config(), shownBy(t, peers[0]))
		require.NoError(t, peers[0].Resign())
		seesAgreed(t, w, win(1, engine.Resignation))
		for _, p := range peers {
			require.NoError(t, p.Rematch())
		}
		next := sees(t, w, "the rematch is named", func(v WatchView) bool { return v.Rematch != "" }).Rematch
		for _, p := range peers {
			await(t, p, "the rematch is shown", func(v View) bool { return v.WatchKey == next })
		}
		playRound(t, inSeatOrder(t, peers), "e2e4", "e7e5")
		seesRound(t, watching(t, box.config(), next), 2)
	})
}

func TestParseWatchKey(t *testing.T) {
	key := watchKeyOf(randomSecret(), randomHash())
	for _, text := range []WatchKey{key, "See https://example.org/chess/#/watch/" + key + ").", "http://10.0.0.2/#/watch/" + key + "/projector"} {
		got, err := ParseWatchKey(string(text))
		require.NoError(t, err, text)
		assert.Equal(t, key, got)
	}
	for _, text := range []WatchKey{"", "https://example.org/#/watch/", key[1:], key + "A", WatchKey(inviteOf(randomSecret()))} {
		_, err := ParseWatchKey(string(text))
		assert.ErrorIs(t, err, ErrBadWatchKey, text)
		_, err = Watch(t.Context(), Config{}, text)
		assert.ErrorIs(t, err, ErrBadWatchKey, text)
	}
}

func FuzzWatchKey(f *testing.F) {
	f.Add("https://example.org/#/watch/" + string(watchKeyOf(wire.Secret{1}, wire.Hash{2})))
	f.Fuzz(func(t *testing.T, text string) {
		if key, err := ParseWatchKey(text); err == nil {
			decoded, err := key.decode()
			require.NoError(t, err)
			require.Equal(t, key, encodeWatchKey(decoded))
		}
	})
}

// countingMailbox counts the reads that come to it under a host name of its own.
type countingMailbox struct {
	*calledMailbox
	reads atomic.Int64
}

func (m *countingMailbox) RoundTrip(request *http.Request) (*http.Response, error) {
	m.reads.Add(1)
	return m.calledMailbox.RoundTrip(request)
}

func TestAProjectorsBoardsShareTheirRequests(t *testing.T) {
	const boards, rounds, betweenRounds = 32, 2, 4 * time.Second
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		counted := &countingMailbox{calledMailbox: box}
		calledHosts.Store("projector."+box.host, counted)
		projector := Config{Mailbox: calledScheme + "://projector." + box.host + "/api/", Connections: &Connections{}}
		var tables [][]*Peer
		var watchers []*Watcher
		for range boards {
			peers := seatAll(t, termsOf(t, "sync"), box.config(), box.config())
			tables, watchers = append(tables, peers), append(watchers, watching(t, projector, shownBy(t, peers[0])))
		}
		time.Sleep(5 * time.Second)
		counted.reads.Store(0)
		for _, moves := range [rounds][]string{{"e2e4", "e7e5"}, {"g1f3", "b8c6"}} {
			for _, peers := range tables {
				playRound(t, peers, moves...)
				time.Sleep(betweenRounds / boards)
			}
		}
		time.Sleep(time.Second)
		for _, w := range watchers {
			assert.Equal(t, rounds+1, w.View().Round)
		}
		assert.LessOrEqual(t, counted.reads.Load(), int64(15), "for %d posts", 4*boards*rounds)
		assert.Zero(t, box.refusals.Load())
	})
}

func TestACrowdAtThePlayersAddressDoesNotHoldUpTheGame(t *testing.T) {
	steps := longGame(t, 12).Steps()[:12]
	onFakeClock(t, functions.Config{RequestsPerSecond: 20}, func(t *testing.T, box *calledMailbox) {
		peers := seatAll(t, termsOf(t, "sync"), box.config(), box.config())
		key := shownBy(t, peers[0])
		var crowd []*Watcher
		for range 60 {
			crowd = append(crowd, watching(t, box.config(), key))
		}
		for _, step := range steps {
			time.Sleep(2 * time.Second)
			began := time.Now()
			playRound(t, peers, step.Moves[0].String(), step.Moves[1].String())
			assert.Less(t, time.Since(began), 100*time.Millisecond)
		}
		assert.NotZero(t, box.refusals.Load(), "the crowd is past the address's rate")
		for _, w := range crowd {
			seesRound(t, w, len(steps)+1)
		}
	})
}

func TestAWatchersClocksFollowThePlayersUnderEveryMethod(t *testing.T) {
	for _, game := range []string{"sync", "chess"} {
		for _, clock := range []string{"standard:300", "regular:300", "delay:300+5", "increment:300+2"} {
			t.Run(game+"-"+strings.NewReplacer(":", "", "+", "").Replace(clock), func(t *testing.T) {
				onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
					terms := termsOf(t, game)
					var err error
					terms.Clock, err = engine.ParseTimeControl(clock)
					require.NoError(t, err)
					peers := seatAll(t, terms, box.config(), box.config())
					key := shownBy(t, peers[0])
					early := watching(t, box.config(), key)
					for turn, text := range []string{"e2e4", "e7e5", "g1f3", "b8c6"} {
						lock(t, peers[turn%2], text)
						late := watching(t, box.config(), key)
						time.Sleep(7 * time.Second)
						for seat, p := range peers {
							want := p.View().Seats[seat].Clock(time.Now())
							for _, w := range []*Watcher{early, late} {
								assert.InDelta(t, want, w.View().Seats[seat].Clock(time.Now()), float64(50*time.Millisecond), "turn %d, seat %d", turn, seat)
							}
						}
					}
				})
			})
		}
	}
}
