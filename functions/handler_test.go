package functions

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/functions/datadir"
	"sealedmove/functions/redistest"
)

const (
	boxName  = "0123456789abcdef0123456789abcdef"
	boxPath  = "/api/mail/" + boxName
	patience = 30 * time.Second
)

func open(t testing.TB, config Config, adjust ...func(*limits)) *Handler {
	t.Helper()
	limits := limitsFor(config)
	for _, change := range adjust {
		change(&limits)
	}
	h, err := newHandler(config, limits)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, h.Close()) })
	return h
}

func openOnDisk(t testing.TB, adjust ...func(*limits)) *Handler {
	t.Helper()
	data, err := datadir.Open(t.TempDir())
	require.NoError(t, err)
	return open(t, Config{Data: data}, adjust...)
}

// onEveryStore runs a test on two instances of one mailbox.
func onEveryStore(t *testing.T, test func(t *testing.T, one, other *Handler), adjust ...func(*limits)) {
	t.Helper()
	t.Run("memory", func(t *testing.T) {
		h := open(t, Config{}, adjust...)
		test(t, h, h)
	})
	t.Run("bbolt", func(t *testing.T) {
		h := openOnDisk(t, adjust...)
		test(t, h, h)
	})
	t.Run("redis", func(t *testing.T) {
		config := Config{RedisURL: redistest.Start(t).URL}
		test(t, open(t, config, adjust...), open(t, config, adjust...))
	})
}

func call(h *Handler, method, target, body string) *httptest.ResponseRecorder {
	recorder := httptest.NewRecorder()
	// The wrapper hides the length, as a chunked request does.
	h.ServeHTTP(recorder, httptest.NewRequest(method, target, io.NopCloser(strings.NewReader(body))))
	return recorder
}

func pageOf(t *testing.T, answer *httptest.ResponseRecorder) page {
	t.Helper()
	require.Equal(t, http.StatusOK, answer.Code, answer.Body.String())
	var mail page
	require.NoError(t, json.Unmarshal(answer.Body.Bytes(), &mail))
	return mail
}

func assertRefused(t *testing.T, answer *httptest.ResponseRecorder, status int, cause string) {
	t.Helper()
	assert.Equal(t, status, answer.Code)
	var refusal map[string]string
	require.NoError(t, json.Unmarshal(answer.Body.Bytes(), &refusal))
	assert.Contains(t, refusal["error"], cause)
	assert.Equal(t, "*", answer.Header().Get("Access-Control-Allow-Origin"))
	assert.Equal(t, "no-store", answer.Header().Get("Cache-Control"))
	retryable := status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable
	assert.Equal(t, retryable, answer.Header().Get("Retry-After") != "")
}

func TestTheWireForm(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, other *Handler) {
		assert.JSONEq(t, `{"messages":[],"cursor":"0-0"}`, call(one, "GET", boxPath, "").Body.String())
		assert.Equal(t, http.StatusNoContent, call(one, "POST", boxPath, "\xff\x00hi").Code)
		assert.Equal(t, http.StatusNoContent, call(one, "POST", "/api/mail/"+strings.ToUpper(boxName), "two").Code)

		answer := call(other, "GET", boxPath+"?wait=25", "")
		cursor := pageOf(t, answer).Cursor
		assert.JSONEq(t, `{"messages":["/wBoaQ==","dHdv"],"cursor":"`+cursor+`"}`, answer.Body.String())
		assert.Empty(t, pageOf(t, call(one, "GET", boxPath+"?wait=0.01&after="+cursor, "")).Messages)
		assert.JSONEq(t, `{"status":"ok"}`, call(one, "GET", "/api/health", "").Body.String())
	})
}

func TestAWaitingReaderGetsAPostFromAnotherInstance(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, other *Handler) {
		answered := make(chan *httptest.ResponseRecorder)
		go func() { answered <- call(other, "GET", boxPath+"?wait=25", "") }()
		require.Eventually(t, func() bool { return other.waiting.Load() == 1 }, patience, time.Millisecond)
		assertRefused(t, call(other, "GET", boxPath+"?wait=25", ""), http.StatusServiceUnavailable, "too many readers")
		call(one, "POST", boxPath, "hello")
		assert.Equal(t, [][]byte{[]byte("hello")}, pageOf(t, <-answered).Messages)
		assert.Zero(t, other.waiting.Load())
	}, func(l *limits) { l.waiting = 1 })
}

func TestAWaitEndsAfter25SecondsAtMost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := open(t, Config{})
		for wait, want := range map[string]time.Duration{"": 0, "3": 3 * time.Second, "9999999999999": 25 * time.Second} {
			began := time.Now()
			assert.Empty(t, pageOf(t, call(h, "GET", boxPath+"?wait="+wait, "")).Messages)
			assert.Equal(t, want, time.Since(began))
		}
	})
}

func TestBadRequestsNameTheirCause(t *testing.T) {
	h := open(t, Config{})
	for _, bad := range []struct {
		method, target, body string
		status               int
		cause                string
	}{
		{"POST", "/api/mail/abc", "x", 400, "32 hex digits"},
		{"POST", boxPath + "/", "x", 400, "32 hex digits"},
		{"GET", "/api/mail/" + strings.Repeat("g", 32), "", 400, "32 hex digits"},
		{"GET", "/api/mail/", "", 400, "32 hex digits"},
		{"GET", boxPath + "?wait=-1", "", 400, "wait"},
		{"GET", boxPath + "?wait=NaN", "", 400, "wait"},
		{"GET", boxPath + "?wait=soon", "", 400, "wait"},
		{"POST", boxPath, "", 400, "empty"},
		{"POST", boxPath, strings.Repeat("x", 16<<10+1), 413, "16 KiB"},
		{"POST", boxPath + "?days=0", "x", 400, "from 1 to 30"},
		{"POST", boxPath + "?days=31", "x", 400, "from 1 to 30"},
		{"POST", boxPath + "?days=1.5", "x", 400, "from 1 to 30"},
		{"POST", "/api/mail", "x", 400, "must be JSON"},
		{"POST", "/api/mail", `{"posts":[]}`, 400, "from 1 to 64 posts"},
		{"POST", "/api/mail", `{"posts":[{}` + strings.Repeat(",{}", 64) + `]}`, 400, "from 1 to 64 posts"},
		{"POST", "/api/mail", strings.Repeat(" ", 256<<10+1), 413, "256 KiB"},
		{"GET", "/api/mail", "", 405, "POST"},
		{"DELETE", boxPath, "", 405, "GET, POST"},
		{"GET", "/api/wait", "", 400, "boxes is missing"},
		{"GET", waitPath("0", boxName, "abc.1-1"), "", 400, "entry 2 of boxes has a wrong box name"},
		{"GET", waitPath("0", boxName, ""), "", 400, "entry 2"},
		{"GET", waitPath("0", boxNames(65)...), "", 400, "may name 64"},
		{"GET", waitPath("soon", boxName), "", 400, "wait"},
		{"POST", "/api/wait", "", 405, "GET"},
		{"POST", "/api/ice", "", 405, "GET"},
		{"GET", "/api/other", "", 404, "no such route"},
	} {
		assertRefused(t, call(h, bad.method, bad.target, bad.body), bad.status, bad.cause)
	}
	assert.Empty(t, pageOf(t, call(h, "GET", boxPath, "")).Messages)
}

func TestABoxHoldsALongRelayedGameAndThenIsFull(t *testing.T) {
	h := open(t, Config{RequestsPerSecond: 1000})
	for range 300 * 15 {
		require.Equal(t, http.StatusNoContent, call(h, "POST", boxPath, strings.Repeat("x", 1<<10)).Code)
	}
	largest := strings.Repeat("x", 16<<10)
	for range 212 {
		require.Equal(t, http.StatusNoContent, call(h, "POST", boxPath, largest).Code)
	}
	assertRefused(t, call(h, "POST", boxPath, largest), http.StatusConflict, "box is full")
}

func TestRatesHoldAcrossInstances(t *testing.T) {
	onEveryStore(t, func(t *testing.T, one, other *Handler) {
		assert.Equal(t, http.StatusNoContent, call(one, "POST", boxPath, strings.Repeat("x", 600)).Code)
		assertRefused(t, call(other, "POST", boxPath, strings.Repeat("x", 600)), http.StatusTooManyRequests, "too many bytes")
		assert.Len(t, pageOf(t, call(other, "GET", boxPath, "")).Messages, 1)
		assertRefused(t, call(one, "GET", boxPath, ""), http.StatusTooManyRequests, "too many requests")
		assertRefused(t, call(other, "GET", "/api/ice", ""), http.StatusTooManyRequests, "too many requests")
	}, func(l *limits) {
		l.requests.Burst, l.requests.Refill = 3, time.Hour
		l.bytes.Burst, l.bytes.Refill = 1000, time.Hour
	})
}

func TestWithRedisDownTheAnswerIs503UntilItReturns(t *testing.T) {
	server := redistest.Start(t)
	h := open(t, Config{RedisURL: server.URL})
	server.Stop()
	assertRefused(t, call(h, "POST", boxPath, "x"), http.StatusServiceUnavailable, "cannot reach its store")
	for _, target := range []string{boxPath + "?wait=25", waitPath("25", boxNames(2)...), "/api/health"} {
		assertRefused(t, call(h, "GET", target, ""), http.StatusServiceUnavailable, "cannot reach its store")
	}
	server.Restart()
	assert.Eventually(t, func() bool { return call(h, "POST", boxPath, "x").Code == http.StatusNoContent }, patience, 10*time.Millisecond)
}

func TestAnyOriginMayCallWithoutCredentials(t *testing.T) {
	answer := call(open(t, Config{}), "OPTIONS", boxPath, "")
	assert.Equal(t, http.StatusNoContent, answer.Code)
	assert.Equal(t, "*", answer.Header().Get("Access-Control-Allow-Origin"))
	assert.Equal(t, "Content-Type", answer.Header().Get("Access-Control-Allow-Headers"))
	assert.Empty(t, answer.Header().Get("Access-Control-Allow-Credentials"))
}

func TestTheLogHoldsNoBoxBodyOrAddress(t *testing.T) {
	var log bytes.Buffer
	server := redistest.Start(t)
	h := open(t, Config{RedisURL: server.URL, Log: slog.New(slog.NewJSONHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))})
	call(h, "POST", boxPath, "secret")
	call(h, "GET", boxPath+"?wait=secret", "")
	call(h, "GET", "/api/"+boxName, "")
	call(h, "GET", waitPath("0", boxName, "secret"), "")
	server.Stop()
	call(h, "POST", boxPath, "secret")

	assert.Equal(t, 5, strings.Count(log.String(), `"msg":"request"`))
	for _, private := range []string{boxName, "secret", "192.0.2.1"} {
		assert.NotContains(t, log.String(), private)
	}
}

func TestOnlyTrustedProxiesNameTheClient(t *testing.T) {
	for _, c := range []struct {
		peer      string
		forwarded []string
		proxies   int
		want      string
	}{
		{"192.0.2.1:9", []string{"198.51.100.7"}, 0, "192.0.2.1"},
		{"192.0.2.1:9", []string{"203.0.113.9, 198.51.100.7"}, 1, "198.51.100.7"},
		{"192.0.2.1:9", []string{"203.0.113.9", "198.51.100.7:443, 192.0.2.2"}, 2, "198.51.100.7"},
		{"192.0.2.1:9", []string{"198.51.100.7"}, 2, "192.0.2.1"},
		{"192.0.2.1:9", []string{"unknown"}, 1, "192.0.2.1"},
		{"192.0.2.1", nil, 1, "192.0.2.1"},
		{"[::ffff:192.0.2.1]:9", nil, 0, "192.0.2.1"},
		{"[2001:db8:1:2:3:4:5:6]:9", nil, 0, "2001:db8:1:2::/64"},
	} {
		request := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": c.forwarded}}
		assert.Equal(t, c.want, clientOf(request, c.proxies), "%+v", c)
	}
}
