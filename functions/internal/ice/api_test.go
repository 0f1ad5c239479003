package ice

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/functions/internal/icetest"
)

const patience = 30 * time.Second

var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

func openAPI(t *testing.T, vendor http.Handler, limit time.Duration) (*API, *bytes.Buffer) {
	t.Helper()
	server, log := httptest.NewServer(vendor), new(bytes.Buffer)
	t.Cleanup(server.Close)
	return NewAPI(server.URL+icetest.Path, icetest.Token, limit, slog.New(slog.NewTextHandler(log, nil))), log
}

func issued(call string) []Server {
	return []Server{{URLs: []string{"stun:stun.vendor.invalid:3478"}}, {
		URLs:     []string{"turn:turn.vendor.invalid:3478?transport=udp", "turns:turn.vendor.invalid:5349?transport=tcp"},
		Username: "user-" + call, Credential: "password-" + call,
	}}
}

func TestAllCallersOfAnHourShareOneRequest(t *testing.T) {
	vendor := new(icetest.API)
	api, _ := openAPI(t, vendor, patience)
	hungUp, cancel := context.WithCancel(t.Context())
	cancel()
	var callers sync.WaitGroup
	for minute := range 60 {
		callers.Go(func() {
			servers, err := api.Servers(hungUp, noon.Add(time.Duration(minute)*time.Minute))
			assert.NoError(t, err)
			assert.Equal(t, issued("1"), servers)
		})
	}
	callers.Wait()
	assert.EqualValues(t, 5*60*60, vendor.Seconds.Load(), "the hour's last caller still gets four hours")

	servers, err := api.Servers(t.Context(), noon.Add(2*time.Hour))
	require.NoError(t, err)
	assert.Equal(t, issued("2"), servers)
}

func TestCredentialsAreOfferedThroughAnOutageWhileTheyHold(t *testing.T) {
	vendor := new(icetest.API)
	api, _ := openAPI(t, vendor, patience)
	for _, step := range []struct {
		after       time.Duration
		down, fails bool
		calls       int64
		want        []Server
	}{
		{after: 0, calls: 1, want: issued("1")},
		{after: 59 * time.Minute, down: true, calls: 1, want: issued("1")},
		{after: time.Hour, down: true, fails: true, calls: 2, want: issued("1")},
		{after: time.Hour + 29*time.Second, down: true, fails: true, calls: 2, want: issued("1")},
		{after: 289 * time.Minute, down: true, fails: true, calls: 3, want: issued("1")},
		{after: 291 * time.Minute, down: true, fails: true, calls: 4},
		{after: 291*time.Minute + 30*time.Second, calls: 5, want: issued("5")},
	} {
		vendor.Down.Store(step.down)
		servers, err := api.Servers(t.Context(), noon.Add(step.after))
		assert.Equal(t, step.want, servers, step.after)
		assert.Equal(t, step.fails, err != nil, step.after)
		assert.Equal(t, step.calls, vendor.Calls.Load(), step.after)
	}
}

func answering(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func TestAFailureIsNamedWithoutASecret(t *testing.T) {
	for _, bad := range []struct {
		vendor http.HandlerFunc
		cause  string
	}{
		{answering(401, "wrong token "+icetest.Token), "status 401"},
		{answering(307, ""), "status 307"},
		{answering(201, icetest.Token), "is not {"},
		{answering(201, `{"iceServers":{"urls":["turn:a.invalid"]}}`), "is not {"},
		{answering(201, strings.Repeat(" ", maxAnswerBytes)+"{}"), "16 KiB"},
		{answering(201, `{"iceServers":[{"urls":["stun:a.invalid","turn:a.invalid"]}]}`), "no usable TURN server"},
		{answering(201, `{"iceServers":[{"urls":["turn://a.invalid"],"username":"u","credential":"c"}]}`), "no usable TURN server"},
		{func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, "cannot be reached"},
	} {
		api, log := openAPI(t, bad.vendor, patience)
		servers, err := api.Servers(t.Context(), noon)
		assert.Empty(t, servers)
		require.ErrorContains(t, err, bad.cause)
		assert.Contains(t, log.String(), bad.cause)
		assert.NotRegexp(t, icetest.Token+"|key-id", err.Error()+log.String())
	}
}

func TestAVendorThatNeverAnswersIsGivenUp(t *testing.T) {
	api, log := openAPI(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}), 10*time.Millisecond)
	_, err := api.Servers(t.Context(), noon)
	assert.Equal(t, errUnreachable, err, "only the log has the network's own words")
	assert.Contains(t, log.String(), "deadline exceeded")
}
