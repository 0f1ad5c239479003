//go:build !js

package p2p

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/functions"
	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/wire"
)

func strangersTerms(t testing.TB, id string) Terms {
	terms := termsOf(t, id)
	terms.Strangers, terms.Clock = true, engine.TimeControl{Method: engine.Standard, Base: 10 * time.Minute}
	return terms
}

func TestAGameThatAStrangerNeverBeginsIsVoidForEveryVerifier(t *testing.T) {
	ends := map[string]func(t *testing.T, peers []*Peer){
		"claim": func(t *testing.T, peers []*Peer) {
			peers[1].Close()
			time.Sleep(3 * time.Minute)
			require.NoError(t, peers[0].Claim())
		},
		"flag":        func(*testing.T, []*Peer) { time.Sleep(11 * time.Minute) },
		"resignation": func(t *testing.T, peers []*Peer) { require.NoError(t, peers[1].Resign()) },
		"impatience":  func(t *testing.T, peers []*Peer) { require.NoError(t, peers[0].Resign()) },
	}
	for name, end := range ends {
		for _, game := range []string{"sync", "chess", "friends"} {
			t.Run(name+"."+game, func(t *testing.T) {
				onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
					terms := strangersTerms(t, strings.Replace(game, "friends", "sync", 1))
					terms.Strangers = game != "friends"
					peers := seatAll(t, terms, box.config(), box.config())
					lock(t, peers[0], "e2e4")
					time.Sleep(time.Second)
					assert.Equal(t, terms.Strangers, peers[0].View().Voidable)
					end(t, peers)
					v := awaitPhase(t, peers[0], Over)
					data, err := peers[0].Record()
					require.NoError(t, err)
					verified, err := Verify(data)
					require.NoError(t, err)
					for _, void := range []bool{v.Standing == Void, verified.Standing == Void, !v.Game.Outcome().Over(), !verified.Game.Outcome().Over(),
						strings.Contains(string(data), `"standing": "void"`), strings.Contains(string(data), `"reason": ""`)} {
						assert.Equal(t, terms.Strangers, void)
					}
				})
			})
		}
	}
}

func TestStrangersWinOnceBothHaveMovedOrByAMoveOnTheBoard(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		peers := seatAll(t, strangersTerms(t, "sync"), box.config(), box.config())
		playRound(t, peers, "e2e4", "e7e5")
		assert.False(t, peers[0].View().Voidable)
		require.NoError(t, peers[0].Resign())
		awaitAgreed(t, win(1, engine.Resignation), peers...)

		mateInOne := strangersTerms(t, "chess")
		mateInOne.Position = "k7/8/1K6/8/8/8/8/7R w - - 0 1"
		peers = seatAll(t, mateInOne, box.config(), box.config())
		lock(t, peers[0], "h1h8")
		awaitAgreed(t, win(0, engine.Checkmate), peers...)
	})
}

// forceLine posts a line of chat as a modified client would.
func forceLine(t *testing.T, p *Peer, number wire.Round, text string) {
	require.NoError(t, p.do(func() error {
		s := p.session
		line := wire.Ed25519().Signer(s.identity.Seed, s.node.Record.Setup.ID, s.node.Seat).Sign(wire.Chat, number, []byte(text))
		return mail.Client{URL: p.config.Mailbox}.Post(t.Context(), s.matchBox.Name, s.matchBox.Seal([]wire.Message{line})[0])
	}))
	time.Sleep(time.Second)
}

func TestStrangersChatOnlyOnceBothAgree(t *testing.T) {
	for _, days := range []Days{0, 3} {
		t.Run(fmt.Sprint(days, "days"), func(t *testing.T) {
			onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
				terms, config := termsOf(t, "sync"), box.config()
				terms.Strangers, terms.Days = true, days
				peers := seatAll(t, terms, box.config(), config)
				forceLine(t, peers[0], 1, "rude")
				assert.False(t, peers[1].View().Seats[0].AllowsChat)
				require.NoError(t, peers[0].AllowChat())
				require.NoError(t, peers[0].AllowChat())
				assert.ErrorContains(t, peers[0].Say("early"), "once every player has agreed")
				await(t, peers[1], "the wish arrives", func(v View) bool { return v.Seats[0].AllowsChat })
				forceLine(t, peers[0], 2, "ruder")
				assert.Empty(t, peers[1].View().Chat)

				peers[1] = opened(t)(Resume(t.Context(), config, peers[1].View().ID))
				assert.False(t, peers[1].View().ChatOpen())
				require.NoError(t, peers[1].AllowChat())
				require.NoError(t, peers[1].Say("hello"))
				heard := await(t, peers[0], "the line arrives", func(v View) bool { return len(v.Chat) > 0 })
				assert.Equal(t, []Line{{1, "hello"}}, heard.Chat)

				require.NoError(t, peers[0].Resign())
				for _, p := range peers {
					awaitPhase(t, p, Over)
					require.NoError(t, p.Rematch())
				}
				rematch := await(t, peers[0], "the chat is open in the rematch", func(v View) bool { return v.ID != heard.ID && v.ChatOpen() })
				assert.True(t, rematch.Terms.Strangers)
			})
		})
	}
}

func TestStrangersShowNoAddressByCodesOrInThePublicBox(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		terms := termsOf(t, "sync")
		terms.Strangers = true
		_, err := Host(t.Context(), Config{Store: NewMemoryStore()}, terms, "Host")
		assert.ErrorContains(t, err, "needs a mailbox")
		terms.Days = 3
		assert.Error(t, opened(t)(Host(t.Context(), box.config(), terms, "Host")).SetCard("where to notify me"))
	})
}
