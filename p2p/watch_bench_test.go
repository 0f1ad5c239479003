//go:build !js

package p2p

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"sealedmove/engine"
	"sealedmove/functions"
)

// traffic is what some devices have exchanged with the mailbox.
type traffic struct{ requests, sent, received atomic.Int64 }

func (t *traffic) reset() {
	t.requests.Store(0)
	t.sent.Store(0)
	t.received.Store(0)
}

type countingWriter struct {
	http.ResponseWriter
	count *atomic.Int64
}

func (w countingWriter) Write(data []byte) (int, error) {
	w.count.Add(int64(len(data)))
	return w.ResponseWriter.Write(data)
}

// town is the real mailbox on loopback, with its usual limits. The first part of a path says which address the request counts for.
type town struct {
	url               string
	players, watchers traffic
}

const playersAddress = "192.0.2.1"

func newTown(b *testing.B, devices int) *town {
	handler, err := functions.NewHandler(functions.Config{})
	require.NoError(b, err)
	town := &town{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		address, _, _ := strings.Cut(r.URL.Path[1:], "/")
		counted := &town.watchers
		if r.RemoteAddr = address; address == playersAddress {
			counted = &town.players
		}
		counted.requests.Add(1)
		counted.sent.Add(r.ContentLength)
		http.StripPrefix("/"+address, handler).ServeHTTP(countingWriter{w, &counted.received}, r)
	}))
	// Each device would keep its connection, and these all share one pool.
	pool := http.DefaultTransport.(*http.Transport)
	total, perHost := pool.MaxIdleConns, pool.MaxIdleConnsPerHost
	pool.MaxIdleConns, pool.MaxIdleConnsPerHost = 2*devices, 2*devices
	b.Cleanup(func() {
		_ = handler.Close()
		server.CloseClientConnections()
		server.Close()
		pool.MaxIdleConns, pool.MaxIdleConnsPerHost = total, perHost
	})
	town.url = server.URL
	return town
}

func (t *town) config(address string) Config {
	return Config{Mailbox: t.url + "/" + address + "/api/", Store: NewMemoryStore(), loopback: true}
}

// BenchmarkWatchers times each round of a direct game from its second seal, which sets off the reveal, until each watcher has
// checked it. Every watcher has an address and a connection of its own.
func BenchmarkWatchers(b *testing.B) {
	const rounds, betweenSeals = 20, time.Second
	// The players' traffic is counted for a fixed time, which ends after each seat has looked at the box once more.
	const counted = 4*auditInPlay + auditInPlay/2
	steps := longGame(b, rounds).Steps()[:rounds]
	for _, audience := range []int{1, 500} {
		b.Run(fmt.Sprint(audience), func(b *testing.B) {
			town, terms := newTown(b, audience+2), termsOf(b, "sync")
			terms.Clock = engine.TimeControl{Method: engine.Standard, Base: time.Hour}
			peers := seatAll(b, terms, town.config(playersAddress), town.config(playersAddress))
			awaitLinks(b, Direct, peers...)
			town.players.reset()
			key, invited := shownBy(b, peers[0]), time.Now()

			var watching sync.WaitGroup
			seen := make([][]time.Time, audience)
			for i := range audience {
				w := watchingFrom(b, town.config(fmt.Sprintf("198.18.%d.%d", i/256, i%256)), key)
				watching.Go(func() {
					for range w.Changes() {
						for now := time.Now(); len(seen[i]) < w.View().Round-1; {
							seen[i] = append(seen[i], now)
						}
						if len(seen[i]) == rounds {
							return
						}
					}
				})
			}

			town.watchers.reset()
			var revealed []time.Time
			for _, step := range steps {
				for seat, p := range peers {
					if time.Sleep(betweenSeals); seat == 1 {
						revealed = append(revealed, time.Now())
					}
					lock(b, p, step.Moves[seat].String())
				}
				awaitRound(b, len(revealed)+1, peers...)
			}
			watching.Wait()
			time.Sleep(time.Until(invited.Add(counted)))

			var delays []time.Duration
			for _, times := range seen {
				for round, at := range times {
					delays = append(delays, at.Sub(revealed[round]))
				}
			}
			slices.Sort(delays)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "p50-ms")
			b.ReportMetric(delays[len(delays)*99/100].Seconds()*1000, "p99-ms")
			b.ReportMetric(float64(town.players.requests.Load())/rounds, "players-requests/round")
			b.ReportMetric(float64(town.players.sent.Load())/rounds, "players-sent-B/round")
			b.ReportMetric(float64(town.players.received.Load())/rounds, "players-received-B/round")
			b.ReportMetric(float64(town.watchers.requests.Load())/rounds/float64(audience), "watcher-requests/round")
		})
	}
}

// watchingFrom returns a watcher that has seen the game begin.
func watchingFrom(b *testing.B, config Config, key WatchKey) *Watcher {
	w := watching(b, config, key)
	sees(b, w, "the game has begun", func(v WatchView) bool { return v.Phase == Playing })
	return w
}
