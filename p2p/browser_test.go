//go:build !js

package p2p

import (
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// browser is one program's way to a mailbox over plain HTTP: six connections, for which requests queue in order.
type browser struct {
	// config is the same for all of the program's peers.
	config      Config
	next        http.RoundTripper
	connections chan struct{}
	conditions
	// networks counts the changes of network, each of which leaves the requests in flight hanging.
	networks atomic.Int32

	mu    sync.Mutex
	waits []*http.Request
	tally tally
}

type conditions struct {
	// firstRelease has the mailbox answer /api/wait as that release does.
	firstRelease bool
	// latency is the time that each request takes to reach the mailbox.
	latency time.Duration
}

// tally counts a browser's requests. mostWaits is how many waited at once.
type tally struct{ reads, posts, ice, mostWaits int }

func newBrowser(t *testing.T, next http.RoundTripper, c conditions) *browser {
	host := "browser." + strings.ReplaceAll(t.Name(), "/", ".")
	b := &browser{next: next, conditions: c, connections: make(chan struct{}, 6), config: Config{
		Mailbox: calledScheme + "://" + host + "/api/", Store: NewMemoryStore(), RelayOnly: true, Connections: new(Connections), loopback: true,
	}}
	calledHosts.Store(host, b)
	return b
}

func (b *browser) RoundTrip(request *http.Request) (*http.Response, error) {
	defer b.count(request)()
	select {
	case b.connections <- struct{}{}:
		defer func() { <-b.connections }()
	case <-request.Context().Done():
		return nil, request.Context().Err()
	}
	time.Sleep(b.latency)
	if b.firstRelease && request.URL.Path == "/api/wait" {
		answer := httptest.NewRecorder()
		answer.WriteHeader(http.StatusNotFound)
		_, _ = answer.WriteString(`{"error":"no such route: the mailbox has /api/mail/{box}, /api/ice and /api/health"}`)
		return answer.Result(), nil
	}
	network := b.networks.Load()
	answer, err := b.next.RoundTrip(request)
	if b.networks.Load() != network {
		<-request.Context().Done()
		return nil, request.Context().Err()
	}
	return answer, err
}

func (b *browser) count(request *http.Request) (ended func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch {
	case request.Method == http.MethodPost:
		b.tally.posts++
	case path.Base(request.URL.Path) == "ice":
		b.tally.ice++
	default:
		b.tally.reads++
	}
	if request.URL.Query().Get("wait") == "25" {
		b.waits = slices.DeleteFunc(append(b.waits, request), func(r *http.Request) bool { return r.Context().Err() != nil })
		b.tally.mostWaits = max(b.tally.mostWaits, len(b.waits))
	}
	return func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.waits = slices.DeleteFunc(b.waits, func(r *http.Request) bool { return r == request })
	}
}

// takeTally returns the counts since the last call.
func (b *browser) takeTally() (counted tally) {
	b.mu.Lock()
	defer b.mu.Unlock()
	counted, b.tally = b.tally, tally{}
	return counted
}

func (b *browser) invite(t *testing.T, count int) (hosts []*Peer) {
	for range count {
		hosts = append(hosts, opened(t)(Host(t.Context(), b.config, termsOf(t, "sync"), "Host")))
	}
	return hosts
}

// reopen resumes the games of peers that have been closed.
func (b *browser) reopen(t *testing.T, closed []*Peer) (peers []*Peer) {
	for _, p := range closed {
		peers = append(peers, opened(t)(Resume(t.Context(), b.config, p.View().ID)))
	}
	return peers
}

func closeAll(peers []*Peer) {
	for _, p := range peers {
		p.Close()
	}
}
