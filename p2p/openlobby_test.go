//go:build !js

package p2p

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/functions"
	"sealedmove/functions/redistest"
	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/wire"
)

// stranger is a player who looks at the open lobby until the test ends.
type stranger struct {
	*OpenLobby
	Seeker
	t *testing.T
}

// meeting is what came of a Seek or an Accept.
type meeting struct {
	peer *Peer
	err  error
}

func newStranger(t *testing.T, config Config, name string, shunned ...Contact) *stranger {
	config.Identity = NewIdentity(wire.Sum("test identity", []byte(name)))
	s := &stranger{&OpenLobby{Shuns: func(c Contact) bool { return len(shunned) > 0 && c == shunned[0] }}, Seeker{Config: config, Name: name}, t}
	go func() { _ = s.Browse(t.Context(), config.Mailbox) }()
	return s
}

func (s *stranger) start(attempt func() (*Peer, error)) <-chan meeting {
	done := make(chan meeting, 1)
	go func() {
		peer, err := attempt()
		if peer != nil {
			context.AfterFunc(s.t.Context(), peer.Close)
		}
		done <- meeting{peer, err}
	}()
	return done
}

func (s *stranger) seek(ctx context.Context, terms Terms) <-chan meeting {
	return s.start(func() (*Peer, error) { return s.Seek(ctx, s.Seeker, terms) })
}

func (s *stranger) accept(offer Offer) <-chan meeting {
	return s.start(func() (*Peer, error) { return s.Accept(s.t.Context(), s.Seeker, offer) })
}

func (s *stranger) awaitOffers(count int) []Offer {
	s.t.Helper()
	require.Eventually(s.t, func() bool { v := s.View(); return v.Read && len(v.Offers) == count }, 2*time.Minute, 10*time.Millisecond)
	return s.View().Offers
}

func (s *stranger) stored() int {
	entries, err := s.Config.Store.List(s.t.Context(), "")
	require.NoError(s.t, err)
	return len(entries)
}

func gameOf(t *testing.T, done <-chan meeting) *Peer {
	t.Helper()
	select {
	case m := <-done:
		require.NoError(t, m.err)
		return m.peer
	case <-time.After(2 * time.Minute):
		require.FailNow(t, "no game came about")
		return nil
	}
}

func soughtTerms(t testing.TB, id string) Terms {
	terms := termsOf(t, id)
	terms.RandomSeats, terms.Strangers = true, true
	return terms
}

// listInvite puts an offer for a hosted game in the list, after an edit, and never renews it.
func listInvite(t *testing.T, mailbox string, host *Peer, edit func(*Offer)) {
	v := host.View()
	offer := Offer{Invite: v.Invite, Terms: v.Terms, Name: v.Lobby[0], host: host.hostKey()}
	edit(&offer)
	listBytes(t, mailbox, offer.encode(nil))
}

func listBytes(t *testing.T, mailbox string, offer []byte) {
	token := randomSecret()
	require.NoError(t, mail.Client{URL: mailbox}.PutOffer(t.Context(), hex.EncodeToString(token[:]), offer))
}

func TestStrangersMeetAcrossInstancesOnRedisAndMakeNoDirectLink(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	var asked sync.Map
	instance := func() Config {
		handler, err := functions.NewHandler(functions.Config{RedisURL: redis.URL})
		require.NoError(t, err)
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			asked.Store(r.URL.Path, true)
			handler.ServeHTTP(w, r)
		}))
		t.Cleanup(func() {
			_ = handler.Close()
			server.Close()
		})
		return Config{Mailbox: server.URL + "/api/", Store: NewMemoryStore(), loopback: true}
	}
	ann, ben := newStranger(t, instance(), " Ann\n"), newStranger(t, instance(), "Ben")
	sought := ann.seek(t.Context(), soughtTerms(t, "sync"))
	offer := ben.awaitOffers(1)[0]
	assert.Equal(t, "Ann", offer.Name)
	assert.Equal(t, ann.Config.Identity.Contact(), offer.Contact)
	guest := gameOf(t, ben.accept(offer))

	// The game is in the player's own store now, and stays relayed under a Config that allows direct links.
	guest.Close()
	peers := inSeatOrder(t, []*Peer{gameOf(t, sought), opened(t)(Resume(t.Context(), ben.Config, guest.View().ID))})
	playRound(t, peers, "f2f3", "e7e5")
	playRound(t, peers, "g2g4", "d8h4")
	awaitAgreed(t, win(1, engine.Checkmate), peers...)
	_, askedForICE := asked.Load("/api/ice")
	assert.False(t, askedForICE)
	newStranger(t, instance(), "Cat").awaitOffers(0)
}

func TestOfSeveralWhoAcceptAtOnceOneGetsTheGame(t *testing.T) {
	for _, days := range []Days{0, 3} {
		t.Run(fmt.Sprint(days, "days"), func(t *testing.T) {
			onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
				terms := soughtTerms(t, "sync")
				terms.Days = days
				sought := newStranger(t, box.config(), "Host").seek(t.Context(), terms)
				var guests []*stranger
				var offer Offer
				for i := range 6 {
					guests = append(guests, newStranger(t, box.config(), fmt.Sprint("Guest ", i)))
					offer = guests[i].awaitOffers(1)[0]
				}
				var attempts []<-chan meeting
				for _, guest := range guests {
					attempts = append(attempts, guest.accept(offer))
				}
				peers := []*Peer{gameOf(t, sought)}
				for i, attempt := range attempts {
					if m := <-attempt; m.peer != nil {
						peers = append(peers, m.peer)
					} else {
						assert.ErrorIs(t, m.err, ErrTaken)
						assert.Zero(t, guests[i].stored())
					}
					assert.Empty(t, guests[i].View().Offers)
				}
				require.Len(t, peers, 2)
				playRound(t, inSeatOrder(t, peers), "e2e4", "e7e5")
			})
		})
	}
}

func TestSeekersOfTheSameTermsArePairedIntoOneGameEach(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
				random := rand.New(rand.NewPCG(seed, 13))
				terms, count := soughtTerms(t, "sync"), 2+random.IntN(8)
				terms.Days = Days(seed % 3 / 2)
				box.filter.Store(new(func(*http.Request) bool {
					time.Sleep(time.Duration(seed%4) * 100 * time.Millisecond) // Slow posts widen every race.
					return false
				}))
				var searches []<-chan meeting
				for i := range count {
					searches = append(searches, newStranger(t, box.config(), fmt.Sprint(i)).seek(t.Context(), terms))
					time.Sleep(time.Duration(random.IntN(3)*random.IntN(300)) * time.Millisecond)
				}
				time.Sleep(time.Minute)
				seats := map[ID]int{}
				for _, search := range searches {
					if len(search) > 0 {
						seats[gameOf(t, search).View().ID]++
					}
				}
				assert.Len(t, seats, count/2)
				for _, taken := range seats {
					assert.Equal(t, 2, taken)
				}
				newStranger(t, box.config(), "Onlooker").awaitOffers(count % 2)
			})
		})
	}
}

func TestNobodyIsPairedWithOtherTermsABotOrSomeoneBlocked(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		terms, timed := soughtTerms(t, "sync"), soughtTerms(t, "sync")
		timed.Clock = engine.TimeControl{Method: engine.Standard, Base: time.Minute}
		bot, pest := newStranger(t, box.config(), "Bot"), newStranger(t, box.config(), "Pest")
		bot.Bot = true
		bot.seek(t.Context(), terms)
		newStranger(t, box.config(), "Hasty").seek(t.Context(), timed)
		pest.awaitOffers(2)
		pestering, stop := context.WithCancel(t.Context())
		pested := pest.seek(pestering, terms)
		bot.awaitOffers(2)

		ann := newStranger(t, box.config(), "Ann", pest.Config.Identity.Contact())
		sought := ann.seek(t.Context(), terms)
		time.Sleep(10 * time.Minute)
		assert.Empty(t, sought)
		assert.True(t, ann.View().Listed)
		for _, offer := range ann.awaitOffers(2) {
			assert.Equal(t, offer.Name == "Bot", offer.Bot)
			assert.NotEqual(t, "Pest", offer.Name)
		}

		stop()
		assert.ErrorIs(t, (<-pested).err, context.Canceled)
		unwelcome := gameOf(t, pest.accept(pest.awaitOffers(3)[2]))
		assert.Equal(t, Void, awaitPhase(t, unwelcome, Over).Standing)
		assert.Equal(t, "Ann", pest.awaitOffers(3)[2].Name, "she is listed again")
		assert.Empty(t, sought)
		assert.Zero(t, ann.stored())
	})
}

func TestAnOfferOfSomeoneWhoLeftIsPassedOverAndLapses(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		terms := soughtTerms(t, "sync")
		gone := opened(t)(Host(t.Context(), box.config(), terms, "Gone"))
		listInvite(t, box.config().Mailbox, gone, func(*Offer) {})
		gone.Close()
		left := time.Now()

		ann, onlooker := newStranger(t, box.config(), "Ann"), newStranger(t, box.config(), "Onlooker")
		assert.ErrorIs(t, (<-ann.accept(ann.awaitOffers(1)[0])).err, ErrUnanswered)
		assert.Empty(t, ann.View().Offers)
		assert.Zero(t, ann.stored())

		first, second := ann.seek(t.Context(), terms), newStranger(t, box.config(), "Ben").seek(t.Context(), terms)
		assert.Equal(t, gameOf(t, first).View().ID, gameOf(t, second).View().ID)
		onlooker.awaitOffers(0)
		assert.Less(t, time.Since(left), 2*time.Minute)
	})
}

func TestAHostOffersAgainAfterAGuestThatVanishesAndAMailboxThatRestarts(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		ann, ben := newStranger(t, box.config(), "Ann"), newStranger(t, box.config(), "Ben")
		sought := ann.seek(t.Context(), soughtTerms(t, "sync"))
		first := ben.awaitOffers(1)[0]
		ghost := opened(t)(Visit(t.Context(), box.config(), first.Invite))
		box.filter.Store(new(func(*http.Request) bool { time.Sleep(time.Second); return false }))
		require.NoError(t, ghost.Join("Ghost"))
		ghost.Close()
		time.Sleep(2 * meetingLimit)
		assert.NotEqual(t, first.Invite, ben.awaitOffers(1)[0].Invite)

		box.down.Store(true)
		time.Sleep(time.Minute)
		assert.ErrorIs(t, ann.View().SeekErr, ErrMailbox)
		assert.ErrorIs(t, ben.View().ReadErr, ErrMailbox)
		box.restart(t, functions.Config{})
		box.down.Store(false)
		time.Sleep(time.Minute)
		gameOf(t, ben.accept(ben.awaitOffers(1)[0]))
		gameOf(t, sought)
	})
}

func TestFalseOffersAreRefusedAndMalformedOnesIgnored(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		mailbox, ann := box.config().Mailbox, newStranger(t, box.config(), "Ann")
		listBytes(t, mailbox, []byte("no offer"))
		direct := termsOf(t, "sync")
		for _, lie := range []struct {
			terms Terms
			edit  func(*Offer)
		}{
			{direct, func(o *Offer) { o.Terms.Strangers = true }},
			{soughtTerms(t, "sync"), func(o *Offer) { o.Terms.Days = 3 }},
			{soughtTerms(t, "sync"), func(o *Offer) { o.Name = "Another" }},
			{soughtTerms(t, "sync"), func(o *Offer) { o.host[0] ^= 1 }},
		} {
			host := opened(t)(Host(t.Context(), box.config(), lie.terms, "Liar"))
			listInvite(t, mailbox, host, lie.edit)
			listInvite(t, mailbox, host, lie.edit)
			assert.ErrorIs(t, (<-ann.accept(ann.awaitOffers(1)[0])).err, ErrFalseOffer)
			time.Sleep(time.Second)
			assert.Empty(t, host.View().Guests)
		}
	})
}

func TestAClosedOrFullLobbySaysWhy(t *testing.T) {
	onFakeClock(t, functions.Config{NoLobby: true}, func(t *testing.T, box *calledMailbox) {
		var lobby OpenLobby
		seeker := Seeker{Config: box.config()}
		assert.EqualError(t, lobby.Browse(t.Context(), seeker.Config.Mailbox), "this site has no open lobby: its operator has switched it off")
		_, err := lobby.Seek(t.Context(), seeker, soughtTerms(t, "sync"))
		assert.ErrorIs(t, err, ErrNoLobby)
		assert.ErrorContains(t, lobby.Browse(t.Context(), seeker.Config.Mailbox+"earlier/"), "of an earlier version")

		box.restart(t, functions.Config{})
		for range 10 {
			listBytes(t, seeker.Config.Mailbox, []byte("taken"))
		}
		_, err = lobby.Seek(t.Context(), seeker, soughtTerms(t, "sync"))
		assert.ErrorContains(t, err, "too many offers from this address")
		_, err = lobby.Seek(t.Context(), seeker, soughtTerms(t, "guess4"))
		assert.ErrorContains(t, err, "games of two")
	})
}

func TestAGameThatCannotBeStoredIsVoid(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		sought := newStranger(t, box.config(), "Ann").seek(t.Context(), soughtTerms(t, "sync"))
		ben, store := newStranger(t, box.config(), "Ben"), &faultyStore{Store: NewMemoryStore()}
		store.broken.Store(true)
		ben.Config.Store = store
		assert.ErrorIs(t, (<-ben.accept(ben.awaitOffers(1)[0])).err, ErrStorage)
		assert.Equal(t, Void, awaitPhase(t, gameOf(t, sought), Over).Standing)
	})
}

// offerFixture is signed by the identity whose seed is all zeros.
func offerFixture(t testing.TB) []byte {
	text, err := os.ReadFile("testdata/offer-v1.txt")
	require.NoError(t, err)
	data, err := hex.DecodeString(strings.TrimSpace(string(text)))
	require.NoError(t, err)
	return data
}

func TestTheOfferOfVersion1IsReadAndNoByteOfItCanBeChanged(t *testing.T) {
	by, terms := NewIdentity([32]byte{}), soughtTerms(t, "sync")
	terms.Clock = engine.TimeControl{Method: engine.Increment, Base: 3 * time.Minute, Bonus: 2 * time.Second}
	want := Offer{Invite: inviteOf(wire.Secret{1}), Terms: terms, Name: "Åsa", Bot: true, Contact: by.Contact(), host: wire.PublicKey{2}}
	data := offerFixture(t)
	got, err := decodeOffer(data)
	require.NoError(t, err)
	assert.Equal(t, want, got)
	for i := range data {
		data[i] ^= 1
		_, err := decodeOffer(data)
		require.Error(t, err, "byte %d", i)
		data[i] ^= 1
	}
}

func TestTheLongestOfferFitsTheMailbox(t *testing.T) {
	for _, variant := range engine.Variants() {
		offer := Offer{Invite: inviteOf(wire.Secret{}), Terms: soughtTerms(t, variant.ID), Name: strings.Repeat("𝄞", MaxName)}
		assert.LessOrEqual(t, len(offer.encode(NewIdentity([32]byte{}))), 512)
	}
}

func FuzzDecodeOffer(f *testing.F) {
	signed := offerFixture(f)
	f.Add(signed)
	f.Add(signed[:len(signed)-voucherSize])
	f.Fuzz(func(t *testing.T, data []byte) {
		offer, err := decodeOffer(data)
		if err != nil {
			return
		}
		require.NoError(t, errors.Join(checkForLobby(offer.Terms), offer.Terms.withNonce([16]byte{}).Validate()))
		again, err := decodeOffer(offer.encode(nil))
		require.NoError(t, err)
		again.Contact = offer.Contact
		assert.Equal(t, offer, again)
	})
}
