//go:build unix

package functions

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"sealedmove/functions/redistest"
)

// startVercel puts Vercel's two proxies before a server, and returns the address of the first. All of a
// test's connections come from loopback, so the edge takes the header Player for the address that it sees.
func startVercel(t *testing.T, server string) string {
	t.Helper()
	// internals/ipc-proxy in vercel/vercel is this same proxy of the standard library, which appends its peer.
	beside := httptest.NewServer(httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: server}))
	t.Cleanup(beside.Close)
	edge := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(&url.URL{Scheme: "http", Host: beside.Listener.Addr().String()})
		// The real edge drops a client's own entries. This one keeps them, to show that nothing rests on that.
		r.Out.Header["X-Forwarded-For"] = append(r.In.Header.Values("X-Forwarded-For"), r.In.Header.Get("Player"))
	}})
	t.Cleanup(edge.Close)
	return edge.Listener.Addr().String()
}

func testVercel(t *testing.T, program string) {
	// The mailbox only looks whether these are set.
	for _, marker := range []string{"VERCEL=1", "VERCEL_IPC_PATH=unused"} {
		redisURL := redistest.Start(t).URL
		edge := startVercel(t, startServer(t, program, "REDIS_URL="+redisURL, "RATE_LIMIT=1", marker).address)

		for _, claim := range []string{
			"Accept: */*", "X-Forwarded-For: 203.0.113.9", "X-Forwarded-For: 203.0.113.9, 127.0.0.1",
			"X-Real-Ip: 203.0.113.9", "Forwarded: for=203.0.113.9", "Connection: X-Forwarded-For",
		} {
			_, body := get(t, edge, "/api/address", "Player: 192.0.2.1", claim)()
			assert.JSONEq(t, `{"address":"192.0.2.1"}`, body, "%s, %s", marker, claim)
		}

		claims := 0
		assertLimitedApart(t, func(client string) int {
			claims++
			status, _ := get(t, edge, boxPath, "Player: "+client, "X-Forwarded-For: 203.0.113."+strconv.Itoa(claims%256))()
			return status
		})

		wait := get(t, edge, boxPath+"?wait=25", "Player: 2001:db8::1")
		call(open(t, Config{RedisURL: redisURL}), "POST", boxPath, "two")
		status, body := wait()
		assert.Equal(t, http.StatusOK, status)
		assert.Contains(t, body, `"messages":["dHdv"]`)
	}
}
