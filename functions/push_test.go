package functions

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/functions/pushtest"
	"sealedmove/functions/redistest"
)

func pushingTo(origins ...string) Config { return Config{PushKey: NewPushKey(), PushHosts: origins} }

func keyOf(t *testing.T, h *Handler) string {
	t.Helper()
	var answer struct{ Key string }
	require.NoError(t, json.Unmarshal(call(h, http.MethodGet, "/api/push", "").Body.Bytes(), &answer))
	return answer.Key
}

func pushTo(h *Handler, to pushtest.Subscription, key, message string) *httptest.ResponseRecorder {
	sent := pushRequest{Key: key, Message: []byte(message)}
	sent.Subscription.Endpoint, sent.Subscription.Keys.P256dh, sent.Subscription.Keys.Auth = to.Endpoint, to.Keys.P256dh, to.Keys.Auth
	body, _ := json.Marshal(sent)
	return call(h, http.MethodPost, "/api/push", string(body))
}

// subscriptionAt has valid keys, and an endpoint at a listener of the test's own.
func subscriptionAt(t *testing.T, origin string) pushtest.Subscription {
	to := pushtest.Start(t).Subscribe("")
	to.Endpoint = origin + "/private"
	return to
}

func TestWithNoKeyThereIsNoPush(t *testing.T) {
	h := open(t, Config{})
	assert.JSONEq(t, `{"key":""}`, call(h, http.MethodGet, "/api/push", "").Body.String())
	assertRefused(t, call(h, http.MethodPost, "/api/push", "{}"), http.StatusNotFound, "no VAPID key")
}

func TestAPushArrivesSignedAndEncrypted(t *testing.T) {
	service := pushtest.Start(t)
	for subject, want := range map[string]string{"": "https://example.com", "mailto:me@mail.invalid": "mailto:me@mail.invalid"} {
		config := pushingTo(service.Origin)
		config.PushSubject = subject
		h := open(t, config)
		to, message := service.Subscribe(keyOf(t, h)), strings.Repeat("\xff\x00", 128)
		require.Equal(t, http.StatusNoContent, pushTo(h, to, keyOf(t, h), message).Code)
		assert.Equal(t, []pushtest.Push{{Message: []byte(message), Subject: want}}, service.Take(to.Endpoint))
	}
}

func TestADeadSubscriptionOrOneOfAnotherKeyIsGone(t *testing.T) {
	service := pushtest.Start(t)
	h, otherKey := open(t, pushingTo(service.Origin)), keyOf(t, open(t, pushingTo(service.Origin)))
	dead, foreign := service.Subscribe(keyOf(t, h)), service.Subscribe(otherKey)
	service.Expire(dead.Endpoint)
	assertRefused(t, pushTo(h, dead, "", "x"), http.StatusGone, "dead")
	assertRefused(t, pushTo(h, foreign, otherKey, "x"), http.StatusGone, "another VAPID key")
	assertRefused(t, pushTo(h, foreign, "", "x"), http.StatusGone, "another VAPID key")
	assertRefused(t, pushTo(h, foreign, keyOf(t, h), "x"), http.StatusBadGateway, "status 403")
}

func TestAListenerThatIsNotOnTheListSeesNoConnection(t *testing.T) {
	var connections atomic.Int64
	unlisted := httptest.NewUnstartedServer(http.NotFoundHandler())
	unlisted.Config.ConnState = func(net.Conn, http.ConnState) { connections.Add(1) }
	unlisted.Start()
	defer unlisted.Close()
	for _, status := range []int{http.StatusFound, http.StatusTemporaryRedirect} {
		redirecting := httptest.NewServer(http.RedirectHandler(unlisted.URL, status))
		defer redirecting.Close()
		h := open(t, pushingTo(redirecting.URL))

		assertRefused(t, pushTo(h, subscriptionAt(t, redirecting.URL), "", "x"), http.StatusBadGateway, "answered with status 30")
		for _, origin := range []string{unlisted.URL, redirecting.URL + "@" + unlisted.Listener.Addr().String()} {
			assertRefused(t, pushTo(h, subscriptionAt(t, origin), "", "x"), http.StatusForbidden, "not at a push service")
		}
	}
	assertRefused(t, pushTo(open(t, pushingTo()), subscriptionAt(t, unlisted.URL), "", "x"), http.StatusForbidden, "not at a push service")
	assert.Zero(t, connections.Load())
}

func TestASilentPushServiceIsGivenUpAndTheLogHoldsNoSubscription(t *testing.T) {
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}))
	defer silent.Close()
	var log bytes.Buffer
	config := pushingTo(silent.URL)
	config.Log = slog.New(slog.NewJSONHandler(&log, nil))
	h, to := open(t, config, func(l *limits) { l.pushing = 10 * time.Millisecond }), subscriptionAt(t, silent.URL)

	assertRefused(t, pushTo(h, to, "", "x"), http.StatusBadGateway, "did not answer")
	assert.Contains(t, log.String(), "did not answer")
	for _, private := range []string{"private", to.Keys.Auth, to.Keys.P256dh} {
		assert.NotContains(t, log.String(), private)
	}
}

func TestPushesHaveARateForEachEndpointAndEachAddressAcrossInstances(t *testing.T) {
	service := pushtest.Start(t)
	config := pushingTo(service.Origin)
	config.RedisURL = redistest.Start(t).URL
	slow := func(l *limits) { l.pushes.Refill, l.endpoint.Refill, l.endpoint.Burst = time.Hour, time.Hour, 60 }
	one, other := open(t, config, slow), open(t, config, slow)
	busy, quiet := service.Subscribe(keyOf(t, one)), service.Subscribe(keyOf(t, one))
	for range 60 {
		require.Equal(t, http.StatusNoContent, pushTo(one, busy, "", "x").Code)
	}
	assertRefused(t, pushTo(other, busy, "", "x"), http.StatusTooManyRequests, "to this subscription")
	for range 3 {
		require.Equal(t, http.StatusNoContent, pushTo(other, quiet, "", "x").Code)
	}
	assertRefused(t, pushTo(one, quiet, "", "x"), http.StatusTooManyRequests, "too many pushes from this address")
}

func TestABadPushNamesItsCause(t *testing.T) {
	service := pushtest.Start(t)
	h := open(t, pushingTo(service.Origin))
	to := service.Subscribe(keyOf(t, h))
	noPoint, noAuth := to, to
	noPoint.Keys.P256dh, noAuth.Keys.Auth = "AAAA", "?"
	assertRefused(t, call(h, http.MethodPost, "/api/push", "x"), http.StatusBadRequest, "must be JSON")
	assertRefused(t, call(h, http.MethodPost, "/api/push", largest), http.StatusRequestEntityTooLarge, "4 KiB")
	assertRefused(t, call(h, http.MethodPut, "/api/push", ""), http.StatusMethodNotAllowed, "GET, POST")
	assertRefused(t, pushTo(h, noPoint, "", "x"), http.StatusBadRequest, "p256dh")
	assertRefused(t, pushTo(h, noAuth, "", "x"), http.StatusBadRequest, "auth")
	assertRefused(t, pushTo(h, to, "", ""), http.StatusBadRequest, "empty")
	assertRefused(t, pushTo(h, to, "", largest[:257]), http.StatusRequestEntityTooLarge, "256 bytes")
	assert.Empty(t, service.Take(to.Endpoint))
}
