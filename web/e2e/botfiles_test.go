//go:build !js

package e2e

import (
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"sealedmove/web/internal/browser"
)

// botHost serves the site, notes each request for a file of the bot's, and can fail those.
type botHost struct {
	lock  sync.Mutex
	asked []string
	fault http.HandlerFunc
}

func (h *botHost) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	serve := siteFiles().ServeHTTP
	h.lock.Lock()
	if strings.Contains(r.URL.Path, "/bot/") {
		if h.asked = append(h.asked, path.Base(r.URL.Path)); h.fault != nil {
			serve = h.fault
		}
	}
	h.lock.Unlock()
	serve(w, r)
}

// failWith sets the fault, and returns the files that were asked for since its last call.
func (h *botHost) failWith(fault http.HandlerFunc) []string {
	h.lock.Lock()
	defer h.lock.Unlock()
	asked := slices.Compact(h.asked)
	h.asked, h.fault = nil, fault
	return asked
}

// deepestAdvice waits until the analysis of the shown position has ended.
func deepestAdvice(p *browser.Page) string {
	p.Wait(`/^Depth \d+$/.test(document.querySelector(".analysis-depth")?.textContent)`)
	return p.Text(".analysis-advice")
}

func TestTheBotFetchesItsFilesWhenNeededAndAnalysesTheSameOffline(t *testing.T) {
	t.Parallel()
	host := &botHost{}
	server := httptest.NewServer(host)
	defer server.Close()
	p := cachedTab(t, server.URL)
	assert.Empty(t, host.failWith(nil))

	p.Go("#/analysis?game=guess&position=8/8/8/4k3/8/8/8/1Q2K3")
	online := deepestAdvice(p)
	assert.Equal(t, []string{"guess.weights.gz", "guess.white-q.ending.gz"}, host.failWith(nil))
	assert.Contains(t, online, "Depth 1", "a solved ending needs no more")
	server.Close()
	p.Reload()
	assert.Equal(t, online, deepestAdvice(p))
}

func TestTheBotPlaysOnWhileItsWeightsFailAndKeepsOnlyTheRealOnes(t *testing.T) {
	t.Parallel()
	host := &botHost{}
	server := httptest.NewServer(host)
	defer server.Close()
	p := cachedTab(t, server.URL)
	const kept = `caches.match("/sync.weights.gz").then(Boolean)`
	stalled := make(chan struct{})
	goOn := sync.OnceFunc(func() { close(stalled) })
	defer goOn()
	faults := []http.HandlerFunc{
		func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<!doctype html>")) },
		func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("\x1f\x8b\x08 cut short")) },
		func(w http.ResponseWriter, r *http.Request) { <-stalled; siteFiles().ServeHTTP(w, r) },
	}
	host.failWith(faults[0])
	startLocal(p, newLocal("computer", "sync", ""))
	for i, file := range []string{"a", "h", "b", "g"} {
		host.failWith(faults[min(i, len(faults)-1)])
		p.Move(file+"2", file+"3")
		p.Press("Lock in")
		p.WaitFor(`.play [data-round="` + string(rune('2'+i)) + `"]`)
	}
	assert.False(t, browser.Eval[bool](p, kept))
	goOn()
	p.Until("the weights are kept", func() bool { return browser.Eval[bool](p, kept) })
}
