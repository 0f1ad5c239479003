package notify

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/store"
)

const fixtureTopic Topic = "friend/1"

var fixtureSubscription = subscription{
	serverKey: "\x04" + strings.Repeat("k", 64), p256dh: "\x04" + strings.Repeat("p", 64),
	auth: strings.Repeat("a", 16), endpoint: "https://push.invalid/1",
}

type fixture struct {
	Stored  map[string]json.RawMessage
	Address Address
}

func readFixture(t *testing.T) (f fixture) {
	t.Helper()
	text, err := os.ReadFile("testdata/v1.json")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &f))
	t.Cleanup(func() { assert.NoError(t, store.DeletePrefix("notify/")) })
	return f
}

func TestVersion1StillReads(t *testing.T) {
	f := readFixture(t)
	require.NoError(t, store.Put(store.Entry{Key: deviceKey, Value: f.Stored[deviceKey]}))
	stored, _, err := readDevice()
	require.NoError(t, err)
	assert.Equal(t, device{1, bytes.Repeat([]byte("s"), 32), []byte(fixtureSubscription.serverKey), true, 1769860800000}, stored)

	n := &Notifier{state: state{allowed: Granted, subscription: fixtureSubscription, secret: string(stored.Secret)}}
	assert.Equal(t, f.Address, n.Address(fixtureTopic))
	to, key, err := f.Address.parse()
	require.NoError(t, err)
	assert.Equal(t, fixtureSubscription, to)
	assert.Equal(t, topicKey(string(stored.Secret), fixtureTopic), key)
	assert.NotEqual(t, f.Address, n.Address("friend/2"))

	require.NoError(t, n.Describe(t.Context(), fixtureTopic, Subject{Name: "Zoë", Game: "SyncChess", Path: "#/friends"}))
	topics, err := store.List(topicPrefix)
	require.NoError(t, err)
	require.Len(t, topics, 1)
	assert.JSONEq(t, string(f.Stored[topics[0].Key]), string(topics[0].Value))
}

func TestALaterDeviceRecordIsLeftAndADamagedOneReplaced(t *testing.T) {
	readFixture(t)
	require.NoError(t, store.Put(store.Entry{Key: deviceKey, Value: []byte(`{"version":2}`)}))
	require.ErrorContains(t, changeDevice(func(*device) {}), "later version")
	require.NoError(t, store.Put(store.Entry{Key: deviceKey, Value: []byte("{")}))
	require.NoError(t, changeDevice(func(*device) {}))
	stored, _, err := readDevice()
	require.NoError(t, err)
	assert.Len(t, stored.Secret, keyBytes)
}

func TestBadInputNamesItsCause(t *testing.T) {
	n, whole := New(), readFixture(t).Address
	for cause, addresses := range map[string][]Address{
		"damaged":       {whole[:1], whole[:endpointStart], append(Address{0}, whole[1:]...), append(whole, make([]byte, maxAddressBytes)...)},
		"later version": {{2}},
	} {
		for _, address := range addresses {
			assert.ErrorContains(t, n.Send(t.Context(), address, YourMove), cause)
			assert.ErrorContains(t, n.Renew(t.Context(), address), cause)
		}
	}
	assert.ErrorContains(t, n.Describe(t.Context(), Topic(make([]byte, 33)), Subject{Path: "#/"}), "32 bytes")
	assert.ErrorContains(t, n.Describe(t.Context(), fixtureTopic, Subject{Path: "https://other.invalid"}), "starts with #")
}

func TestSealedMessagesHaveOneLengthAndNeverRepeat(t *testing.T) {
	key, seen := topicKey("secret", fixtureTopic), map[string]bool{}
	for _, kind := range []Kind{YourMove, YourMove, Challenge, DeadlineNear, Result} {
		message := seal(key, kind)
		assert.Len(t, message, 40)
		seen[string(message)] = true
	}
	assert.Len(t, seen, 5)
}

func TestWithNoBrowserEveryMethodIsHarmless(t *testing.T) {
	n, ctx, address := New(), t.Context(), readFixture(t).Address
	n.Start(ctx)
	n.Remind(fixtureTopic, DeadlineNear)
	n.Badge(1)
	for _, err := range []error{
		n.Prepare(ctx), n.Ask(ctx), n.TurnOff(ctx), n.Renew(ctx, address), n.Forget(ctx, fixtureTopic), n.Send(ctx, nil, Result), n.Send(ctx, address, Result),
	} {
		assert.NoError(t, err)
	}
	assert.Equal(t, Unavailable, n.Permission())
	assert.Nil(t, n.Address(fixtureTopic))
}
