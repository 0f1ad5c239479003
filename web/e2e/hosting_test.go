//go:build unix

package e2e

import (
	"bufio"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/functions/redistest"
	"sealedmove/web/builder"
	"sealedmove/web/internal/browser"
)

// instance is one process of the serverless mailbox.
type instance struct {
	process *exec.Cmd
	proxy   *httputil.ReverseProxy
	posts   atomic.Int64
}

func startInstance(t *testing.T, program, redisURL string) *instance {
	t.Helper()
	process := exec.CommandContext(t.Context(), program)
	process.Env = []string{"REDIS_URL=" + redisURL, "LISTEN_HOST=127.0.0.1", "PORT=0"}
	log, err := process.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, process.Start())
	t.Cleanup(func() { _ = process.Wait() })
	line, err := bufio.NewReader(log).ReadBytes('\n')
	require.NoError(t, err)
	go func() { _, _ = io.Copy(io.Discard, log) }()
	var listening struct{ Address string }
	require.NoError(t, json.Unmarshal(line, &listening))

	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: listening.Address})
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	return &instance{process: process, proxy: proxy}
}

func (i *instance) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodPost {
		i.posts.Add(1)
	}
	i.proxy.ServeHTTP(w, r)
}

func TestLongARelayedGameOutlivesOneOfTwoMailboxInstances(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	program := buildProgram(t, "functions/server")
	first, second := startInstance(t, program, redis.URL), startInstance(t, program, redis.URL)

	// The balancer, on an origin of its own, keeps each player on one instance until it fails over.
	var failedOver atomic.Bool
	balancer := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.UserAgent() == "white" && !failedOver.Load() {
			first.ServeHTTP(w, r)
		} else {
			second.ServeHTTP(w, r)
		}
	}))
	root := t.TempDir()
	require.NoError(t, builder.Build(t.Context(), builder.Options{Out: filepath.Join(root, "games", "chess"), Mailbox: balancer, Fast: true}))
	site := serve(t, http.FileServer(http.Dir(root))) + "games/chess/"

	white := browser.New(t, browser.Options{Still: true, UserAgent: "white", Script: withoutWebRTC})
	black := browser.New(t, browser.Options{Still: true, UserAgent: "black"})
	startGame(white, black, site, "minutes=")
	awaitLink("relayed", white, black)
	playRounds(white, black, 1, shortMate[0])
	awaitRound(2, white, black)
	assert.Positive(t, first.posts.Load())
	assert.Positive(t, second.posts.Load())

	// Both moves are sealed while White's instance is dead: White can neither post nor read.
	white.Expect("blocked by CORS policy") // A balancer's own error page allows no other origin.
	require.NoError(t, first.process.Process.Kill())
	before := first.posts.Load()
	playRounds(white, black, 2, shortMate[1])
	white.Until("a post to the dead instance", func() bool { return first.posts.Load() > before })
	assert.Zero(t, black.Count(".play-result"))
	failedOver.Store(true)
	assertResult(t, "white", "checkmate", white, black)
}
