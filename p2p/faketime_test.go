//go:build !js

package p2p

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"sealedmove/functions"
)

// A fake clock stands while any goroutine waits on a socket, so these tests reach the real handler by a call.
const calledScheme = "called"

// calledHosts holds an http.RoundTripper for each host name.
var calledHosts sync.Map

type calledTransport struct{}

func init() {
	http.DefaultTransport.(*http.Transport).RegisterProtocol(calledScheme, calledTransport{})
}

func (calledTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	host, _ := calledHosts.Load(request.URL.Host)
	return host.(http.RoundTripper).RoundTrip(request)
}

func (m *calledMailbox) RoundTrip(request *http.Request) (*http.Response, error) {
	if m.down.Load() {
		return nil, errors.New("the network is down")
	}
	answer := m.serve(request.Clone(request.Context()))
	if err := request.Context().Err(); err != nil {
		return nil, err
	}
	return answer.Result(), nil
}

// calledMailbox is the real handler, to which every request comes from one address.
type calledMailbox struct {
	host            string
	handler         atomic.Pointer[functions.Handler]
	posts, refusals atomic.Int64
	down            atomic.Bool
	// filter, if set, sees each post first, and may refuse it.
	filter atomic.Pointer[func(*http.Request) (refused bool)]
}

// onFakeClock runs a test in which time passes as fast as its goroutines let it.
func onFakeClock(t *testing.T, settings functions.Config, test func(*testing.T, *calledMailbox)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { test(t, newCalledMailbox(t, settings)) })
}

func newCalledMailbox(t *testing.T, settings functions.Config) *calledMailbox {
	t.Cleanup(func() { time.Sleep(2 * farewell) }) // The couriers of closed peers end.
	m := &calledMailbox{host: strings.ReplaceAll(t.Name(), "/", ".")}
	m.restart(t, settings)
	calledHosts.Store(m.host, m)
	return m
}

func (m *calledMailbox) restart(t *testing.T, settings functions.Config) {
	handler, err := functions.NewHandler(settings)
	require.NoError(t, err)
	t.Cleanup(func() { _ = handler.Close() })
	m.handler.Store(handler)
}

func (m *calledMailbox) serve(request *http.Request) *httptest.ResponseRecorder {
	request.RemoteAddr = "192.0.2.1:1"
	answer := httptest.NewRecorder()
	if request.Method == http.MethodPost {
		m.posts.Add(1)
		if filter := m.filter.Load(); filter != nil && (*filter)(request) {
			answer.WriteHeader(http.StatusTooManyRequests)
			_, _ = answer.WriteString(`{"error":"too many bytes from this address"}`)
			return answer
		}
	}
	if m.handler.Load().ServeHTTP(answer, request); answer.Code >= http.StatusBadRequest {
		m.refusals.Add(1)
	}
	return answer
}

// post returns the status of a post to a target such as "/api/mail/BOX".
func (m *calledMailbox) post(target string, size int) int {
	request, _ := http.NewRequest(http.MethodPost, target, strings.NewReader(filler[:size]))
	return m.serve(request).Code
}

var filler = strings.Repeat("x", 16<<10)

func (m *calledMailbox) config() Config {
	return Config{Mailbox: calledScheme + "://" + m.host + "/api/", Store: NewMemoryStore(), RelayOnly: true}
}
