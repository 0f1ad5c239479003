//go:build !js

package p2p

import (
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/functions"
	"sealedmove/p2p/internal/identity"
)

func TestAnIdentityVouchesInALiveGameAndItsRematch(t *testing.T) {
	t.Parallel()
	box := newMailbox(t)
	known, guest := box.config(), box.config()
	known.Identity = NewIdentity([32]byte{7})
	peers := seatAll(t, termsOf(t, "sync"), known, guest)
	first := await(t, peers[1], "the voucher is in", func(v View) bool { return v.Seats[0].Contact != "" })
	assert.Equal(t, known.Identity.Contact(), first.Seats[0].Contact)
	assert.Empty(t, peers[0].View().Seats[1].Contact)

	require.NoError(t, peers[0].Resign())
	for _, p := range peers {
		awaitPhase(t, p, Over)
		require.NoError(t, p.Rematch())
	}
	await(t, peers[1], "the rematch has its own", func(v View) bool { return v.ID != first.ID && v.Seats[1].Contact == known.Identity.Contact() })
}

func TestAGameThatWasBegunAsAGuestStaysOne(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		config := box.config()
		host := seatAll(t, termsOf(t, "sync"), config, box.config())[0]
		host.Close()
		config.Identity = NewIdentity([32]byte{7})
		again := opened(t)(Resume(t.Context(), config, host.View().ID))
		time.Sleep(time.Minute)
		assert.Empty(t, again.View().Seats[0].Contact)
	})
}

func TestAVoucherHoldsForOneSeatOfOneGame(t *testing.T) {
	read := func(name string) (fields map[string]json.RawMessage) {
		data, err := os.ReadFile("testdata/" + name)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(data, &fields))
		return fields
	}
	verify := func(fields map[string]json.RawMessage) (Verified, error) {
		data, err := json.Marshal(fields)
		require.NoError(t, err)
		return Verify(data)
	}
	vouched, other := read("record-v1-days.json"), read("record-v1.json")
	v, err := verify(vouched)
	require.NoError(t, err)
	assert.Equal(t, []Contact{NewIdentity([32]byte{}).Contact(), NewIdentity([32]byte{1}).Contact()}, v.Contacts)

	other["vouchers"] = vouched["vouchers"]
	_, err = verify(other)
	assert.ErrorContains(t, err, "voucher 1 is damaged, repeated or wrongly signed")
}

// correspondent is a Penfriend with what it has heard.
type correspondent struct {
	*Penfriend
	letters chan string
}

func writeTo(t *testing.T, box *calledMailbox, from, to *Identity) correspondent {
	config, letters := box.config(), make(chan string, 8)
	config.Identity = from
	p, err := NewPenfriend(config, to.Contact(), PenfriendHandlers{Letter: func(letter []byte) { letters <- string(letter) }})
	require.NoError(t, err)
	t.Cleanup(p.Close)
	time.Sleep(2 * time.Second)
	return correspondent{p, letters}
}

func TestTheLatestLetterWaitsForItsReaderAlone(t *testing.T) {
	onFakeClock(t, functions.Config{}, func(t *testing.T, box *calledMailbox) {
		one, two, third := NewIdentity([32]byte{1}), NewIdentity([32]byte{2}), NewIdentity([32]byte{3})
		writer := writeTo(t, box, one, two)
		require.NoError(t, writer.Write([]byte("first")))
		require.NoError(t, writer.Write([]byte("second")))
		require.ErrorContains(t, writer.Write(make([]byte, MaxLetter+1)), "larger than 8 KiB")
		writer.Close()
		time.Sleep(29 * day)

		assert.Empty(t, writeTo(t, box, third, one).letters)
		reader := writeTo(t, box, two, one)
		assert.Equal(t, "second", <-reader.letters)
		writer = writeTo(t, box, one, two)
		assert.Empty(t, writer.letters, "nobody reads their own")
		require.NoError(t, writer.Write([]byte("third")))
		assert.Equal(t, "third", <-reader.letters)
	})
}

func TestAContactThatIsNoKeyIsRefused(t *testing.T) {
	config := Config{Identity: NewIdentity([32]byte{1})}
	for _, contact := range []Contact{"", "short", contactOf(identity.Public{})} {
		_, err := NewPenfriend(config, contact, PenfriendHandlers{})
		assert.ErrorIs(t, err, errBadContact)
	}
}
