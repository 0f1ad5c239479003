package functions

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/functions/redistest"
)

// warningsOf returns the warnings of a healthy mailbox, one to a line.
func warningsOf(t *testing.T, h *Handler) string {
	t.Helper()
	var report healthReport
	require.NoError(t, json.Unmarshal(call(h, "GET", "/api/health", "").Body.Bytes(), &report))
	require.Equal(t, "ok", report.Status)
	return strings.Join(report.Warnings, "\n")
}

// openManaged returns a mailbox, and what it logs at its start, on a small Redis that refuses CONFIG as managed ones do.
func openManaged(t *testing.T, policy string, args ...string) (h *Handler, startLog string) {
	t.Helper()
	server := redistest.Start(t, append(args, "--rename-command", "CONFIG", "", "--maxmemory", "3mb", "--maxmemory-policy", policy)...)
	var log bytes.Buffer
	h = open(t, Config{RedisURL: server.URL, Log: slog.New(slog.NewTextHandler(&log, nil))})
	h.LogWarnings(t.Context())
	return h, log.String()
}

// overfill posts 4 MiB, a message to each box. It returns the last refusal, and how many accepted messages are gone.
func overfill(t *testing.T, h *Handler) (refusal *httptest.ResponseRecorder, lost int) {
	t.Helper()
	var accepted []string
	for _, name := range boxNames(256) {
		if answer := call(h, "POST", "/api/mail/"+name, strings.Repeat("x", maxMessageBytes)); answer.Code == http.StatusNoContent {
			accepted = append(accepted, name)
		} else {
			refusal = answer
		}
	}
	require.NotEmpty(t, accepted)
	for _, name := range accepted {
		lost += 1 - len(pageOf(t, call(h, "GET", "/api/mail/"+name, "")).Messages)
	}
	return refusal, lost
}

func TestAFullRedisWithNoEvictionRefusesPostsAndLosesNone(t *testing.T) {
	h, startLog := openManaged(t, "noeviction")
	assert.Empty(t, startLog)
	assert.Equal(t, `{"status":"ok"}`+"\n", call(h, "GET", "/api/health", "").Body.String())

	refusal, lost := overfill(t, h)
	assert.Zero(t, lost)
	require.NotNil(t, refusal)
	assertRefused(t, refusal, http.StatusServiceUnavailable, "no room left")
}

func TestARedisThatEvictsLosesMailAndGetsAWarning(t *testing.T) {
	h, startLog := openManaged(t, "volatile-lru")
	assert.Regexp(t, `WARN.*volatile-lru.*Set it to noeviction`, startLog)
	assert.Regexp(t, `volatile-lru.*Set it to noeviction`, warningsOf(t, h))

	refusal, lost := overfill(t, h)
	assert.Positive(t, lost)
	assert.Nil(t, refusal)
}

func TestARedisThatHidesItsPolicyIsOnlyLogged(t *testing.T) {
	h, startLog := openManaged(t, "noeviction", "--rename-command", "INFO", "")
	assert.Contains(t, startLog, "did not tell its maxmemory-policy")
	assert.Empty(t, warningsOf(t, h))
}
