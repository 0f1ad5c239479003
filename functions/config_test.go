package functions

import (
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAWrongSettingIsNamed(t *testing.T) {
	for _, bad := range []struct{ name, value, cause string }{
		{"STUN_URLS", "a.invalid:3478", "stun:HOST:PORT"},
		{"STUN_URLS", "stun://a.invalid", "stun:HOST:PORT"},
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
