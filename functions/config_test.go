package functions

import (
	"encoding/json"
	"io"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNoICEServerIsOfferedByDefault(t *testing.T) {
	assert.JSONEq(t, `{"iceServers":[]}`, call(open(t, Config{}), "GET", "/api/ice", "").Body.String())
}

func TestICESettingsComeFromTheEnvironment(t *testing.T) {
	t.Setenv("REDIS_URL", "")
	t.Setenv("STUN_URLS", "stun:a.invalid:3478, stun:b.invalid")
	t.Setenv("TURN_URLS", "turns:c.invalid:443?transport=tcp")
	t.Setenv("TURN_SECRET", "north")
	config, err := ConfigFromEnv(io.Discard)
	require.NoError(t, err)

	var got iceSettings
	require.NoError(t, json.Unmarshal(call(open(t, config), "GET", "/api/ice", "").Body.Bytes(), &got))
	require.Len(t, got.Servers, 2)
	assert.Equal(t, iceServer{URLs: []string{"stun:a.invalid:3478", "stun:b.invalid"}}, got.Servers[0])
	turn := got.Servers[1]
	assert.Equal(t, []string{"turns:c.invalid:443?transport=tcp"}, turn.URLs)
	assert.Equal(t, turnCredential("north", turn.Username), turn.Credential)
	expiryText, _, _ := strings.Cut(turn.Username, ":")
	expiry, err := strconv.ParseInt(expiryText, 10, 64)
	require.NoError(t, err)
	assert.WithinDuration(t, time.Now().Add(4*time.Hour), time.Unix(expiry, 0), time.Minute)
}

func TestTURNCredentialIsHMACSHA1(t *testing.T) {
	// RFC 2202, test case 2.
	assert.Equal(t, "7/zfauXrL6LSdBbV8YTfnCWafHk=", turnCredential("Jefe", "what do ya want for nothing?"))
}

func TestAWrongSettingIsNamed(t *testing.T) {
	for _, bad := range []struct{ name, value, cause string }{
		{"STUN_URLS", "a.invalid:3478", "stun:HOST:PORT"},
		{"STUN_URLS", "stun://a.invalid", "stun:HOST:PORT"},
		{"TURN_URLS", "turn:a.invalid", "needs TURN_SECRET"},
		{"TURN_SECRET", "north", "names no server"},
		{"VAPID_PRIVATE_KEY", "north", "-new-push-key"},
		{"VAPID_SUBJECT", "me@mail.invalid", "mailto:"},
		{"PUSH_HOSTS", "push.invalid", "https://HOST"},
		{"PUSH_HOSTS", "https://push.invalid/path", "https://HOST"},
		{"PUSH_HOSTS", "http://push.invalid", "only for a loopback"},
		{"RATE_LIMIT", "fast", "whole number"},
		{"TRUSTED_PROXIES", "-1", "between"},
		{"LOG_LEVEL", "loud", "debug"},
	} {
		t.Run(bad.name, func(t *testing.T) {
			t.Setenv(bad.name, bad.value)
			_, err := ConfigFromEnv(io.Discard)
			assert.ErrorContains(t, err, bad.name)
			assert.ErrorContains(t, err, bad.cause)
		})
	}
}

func TestAWrongRedisURLIsRefusedWithoutItsPassword(t *testing.T) {
	for _, url := range []string{"redis://user:hunter2@127.0.0.1:port", "http://user:hunter2@127.0.0.1"} {
		_, err := NewHandler(Config{RedisURL: url})
		require.ErrorContains(t, err, "REDIS_URL")
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func TestServerlessRefusesTheMemoryStore(t *testing.T) {
	_, err := NewServerlessHandler(Config{})
	assert.ErrorContains(t, err, "REDIS_URL is not set")
}
