package store

import (
	"crypto/x509"
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/functions/redistest"
)

func TestRedisServesAllWaitingReadersOverOneConnection(t *testing.T) {
	shared := openRedis(t, redistest.Start(t), testLimits)
	var stops []func()
	for i := range 500 {
		watcher, stop := shared.Watch(Box{byte(i), byte(i >> 8)})
		awaitSignal(t, watcher)
		stops = append(stops, stop)
	}
	clients, err := shared.client.ClientList(t.Context()).Result()
	require.NoError(t, err)
	assert.Equal(t, 2, strings.Count(clients, "\n"), "the subscriber, and the connection that asks")

	for _, stop := range stops {
		stop()
	}
	assert.Eventually(t, func() bool {
		channels, err := shared.client.PubSubChannels(t.Context(), "*").Result()
		return err == nil && len(channels) == 0
	}, patience, 5*time.Millisecond, "no subscription outlives its readers")
}

func TestRedisWatchersOutliveARestart(t *testing.T) {
	server := redistest.Start(t)
	reader := openRedis(t, server, testLimits)
	post(t, reader, boxA, "lost")
	_, cursor := read(t, reader, boxA, Cursor{})
	before, stopBefore := reader.Watch(boxA)
	defer stopBefore()
	awaitSignal(t, before)

	server.Stop()
	require.Error(t, tryPost(t, reader, boxA, []byte("refused")))
	during, stopDuring := reader.Watch(boxB)
	defer stopDuring()
	server.Restart()
	post(t, openRedis(t, server, testLimits), boxA, "new")

	awaitSignal(t, before)
	awaitSignal(t, during)
	got, _ := read(t, reader, boxA, cursor)
	assert.Equal(t, []string{"new"}, got)
}

func TestRedisKeysExpireAfterTheirLastWrite(t *testing.T) {
	shared := openRedis(t, redistest.Start(t), testLimits)
	post(t, shared, boxA, "a")
	require.NoError(t, shared.client.Expire(t.Context(), boxKey(boxA), time.Minute).Err())
	post(t, shared, boxA, "b")
	_, err := shared.Spend(t.Context(), "x", Budget{Name: "requests", Burst: 5, Refill: time.Hour}, 1)
	require.NoError(t, err)

	keys := shared.client.Keys(t.Context(), "*").Val()
	assert.Len(t, keys, 2)
	for _, key := range keys {
		assert.InDelta(t, 1, shared.client.TTL(t.Context(), key).Val().Hours(), 0.1, key)
	}
}

func TestRedisOutOfMemoryRefusesWritesAndStillReads(t *testing.T) {
	shared := openRedis(t, redistest.Start(t), testLimits)
	post(t, shared, boxA, "kept")
	require.NoError(t, shared.client.ConfigSet(t.Context(), "maxmemory", "1").Err())

	require.ErrorIs(t, tryPost(t, shared, boxA, []byte("a")), ErrStoreFull)
	wait, err := shared.Spend(t.Context(), "x", Budget{Name: "requests", Burst: 5, Refill: time.Hour}, 1)
	require.NoError(t, err)
	assert.Zero(t, wait)
	got, _ := read(t, shared, boxA, Cursor{})
	assert.Equal(t, []string{"kept"}, got)
}

func TestRedisOverTLS(t *testing.T) {
	// Only started for its certificate, which is valid for 127.0.0.1.
	donor := httptest.NewTLSServer(nil)
	donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)
	bundle := filepath.Join(t.TempDir(), "redis.pem")
	require.NoError(t, os.WriteFile(bundle, append(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...), 0o600))
	server := redistest.StartTLS(t, bundle, bundle)

	require.ErrorContains(t, openRedis(t, server, testLimits).Ping(t.Context()), "certificate", "an unknown authority is refused")

	options, err := redis.ParseURL(server.URL)
	require.NoError(t, err)
	options.TLSConfig.RootCAs = x509.NewCertPool()
	options.TLSConfig.RootCAs.AddCert(donor.Certificate())
	trusting := newRedis(options, testLimits)
	defer func() { _ = trusting.Close() }()
	watcher, stop := trusting.Watch(boxA)
	defer stop()
	awaitSignal(t, watcher)
	post(t, trusting, boxA, "sealed")
	got, _ := read(t, trusting, boxA, Cursor{})
	assert.Equal(t, []string{"sealed"}, got)
}
