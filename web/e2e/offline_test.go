//go:build !js

package e2e

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/web/internal/browser"
)

func waitCached(p *browser.Page) { p.Wait("navigator.serviceWorker.controller") }

func TestAfterOneVisitAllWorksOfflineUnderASubPath(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.StripPrefix("/my games/chess", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// So that only the service worker can have kept anything.
		w.Header().Set("Cache-Control", "no-store")
		siteFiles().ServeHTTP(w, r)
	})))
	defer server.Close()
	site := server.URL + "/my%20games/chess/"
	p := browser.New(t, browser.Options{Screen: browser.Window, Still: true, Profile: profileFolder(t)}).Open(site)
	waitCached(p)
	assert.Empty(t, browser.Call(p, page.GetInstallabilityErrors, cdp.Empty{}).InstallabilityErrors)
	server.Close()

	p.Open(site + "?from=chat")
	p.Press("Quick game")
	p.WaitFor(".play")
	p.Move("e2", "e3")
	p.Press("Lock in")
	p.WaitFor(`.play [data-round="2"]`)
	assert.True(t, browser.Eval[bool](p, `fetch(document.documentElement.dataset.assets + "art/pieces.svg").then((art) => art.ok)`))

	assert.Equal(t, "application/wasm \x00asm", browser.Eval[string](p, `fetch(document.documentElement.dataset.assets + "app.wasm.gz")
		.then(async (program) => program.headers.get("Content-Type") + " " + await (await program.blob()).slice(0, 4).text())`), "it is kept unpacked")

	startLocal(p, newLocal("device", "chess", "k7/8/1K6/8/8/8/8/7R w"))
	p.Move("h1", "h8")
	p.WaitText("White wins by checkmate")
	waitStored(p, "library/", "h8")

	p.Open(site + "index.html#/library")
	p.WaitText("White wins by checkmate")

	p.Go("#/learn/sync")
	p.Move("e2", "e4")
	p.Press("Lock in")
	p.WaitText("Both moves are played at once")
}

// profileFolder is t.TempDir for a Chromium, whose helpers may still write when the test ends.
func profileFolder(t testing.TB) string {
	folder, err := os.MkdirTemp("", "sealedmove-profile-")
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	return folder
}

// deployment is a host whose site can be replaced by a next version: the same files in another folder.
type deployment struct {
	current, next string
	// Each part moves to the next version on its own, as on a host in mid-deployment.
	newWorker, newSite atomic.Bool
}

func newDeployment(t *testing.T) *deployment {
	versions, err := os.ReadDir(filepath.Join(siteFolder, "assets"))
	require.NoError(t, err)
	return &deployment{current: "assets/" + versions[0].Name() + "/", next: "assets/next/"}
}

func (d *deployment) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	name, updated := strings.TrimPrefix(r.URL.Path, "/"), d.newSite.Load()
	if name == "sw.js" {
		updated = d.newWorker.Load()
	}
	switch {
	case strings.HasPrefix(name, d.next):
		r.URL.Path = strings.Replace(r.URL.Path, d.next, d.current, 1)
		siteFiles().ServeHTTP(w, r)
	case !updated:
		siteFiles().ServeHTTP(w, r)
	case strings.HasPrefix(name, d.current):
		http.NotFound(w, r)
	default:
		file := httptest.NewRecorder()
		siteFiles().ServeHTTP(file, r)
		w.Header().Set("Content-Type", file.Header().Get("Content-Type"))
		_, _ = w.Write(bytes.ReplaceAll(file.Body.Bytes(), []byte(d.current), []byte(d.next)))
	}
}

// lookForUpdate returns the state in which installing the update ends.
func lookForUpdate(p *browser.Page) string {
	return browser.Eval[string](p, `navigator.serviceWorker.ready.then(async (registration) => {
		await registration.update();
		const worker = registration.installing ?? registration.waiting;
		while (worker?.state === "installing") await new Promise((changed) => (worker.onstatechange = changed));
		return worker?.state ?? "redundant";
	})`)
}

// cachedTab opens the site until it is cached. Its window.asked tells whether a service worker has asked it a question.
func cachedTab(t *testing.T, site string) *browser.Page {
	tab := browser.New(t, browser.Options{Screen: browser.Window, Still: true, Script: `
		navigator.serviceWorker?.addEventListener("message", (event) => (window.asked ||= !!event.data.ask));`}).Open(site)
	waitCached(tab)
	return tab
}

func TestAnUpdateWaitsUntilNoGameIsOpen(t *testing.T) {
	t.Parallel()
	host := newDeployment(t)
	site := serve(t, host)
	game := cachedTab(t, site)
	game.Run(`caches.open("another site's")`)
	startLocal(game, newLocal("computer", "sync", ""))
	waitStored(game, "unfinished/", "SyncChess")
	version := func(p *browser.Page) string { return p.Attr("html", "data-assets") }

	host.newWorker.Store(true)
	require.Equal(t, "redundant", lookForUpdate(game), "a worker must refuse another version's page")
	host.newSite.Store(true)
	require.Equal(t, "installed", lookForUpdate(game))

	// An idle tab asks for the update. The game's tab objects, and plays on even after a reload,
	// with a bot that the host no longer has.
	idle := game.NewTab().Open(site)
	game.Wait("window.asked")
	browser.Call(game, page.BringToFront, cdp.Empty{})
	game.Reload()
	game.WaitFor(".play")
	game.Move("e2", "e3")
	game.Press("Lock in")
	game.WaitFor(`.play [data-round="2"]`)
	assert.Equal(t, host.current, version(game))
	assert.Equal(t, host.current, version(idle))
	assert.NotContains(t, strings.Join(game.Requests(), " "), host.next)

	game.Press("Sealed Move")
	for _, tab := range []*browser.Page{game, idle} {
		tab.Wait(`document.documentElement.dataset.assets === %q && document.documentElement.dataset.boot === "ready"`, host.next)
		assert.False(t, browser.Eval[bool](tab, `performance.getEntriesByType("resource").some(({name}) => name.includes(%q))`, host.current))
	}
	game.WaitText("Against the computer")
	assert.True(t, browser.Eval[bool](game, `caches.has("another site's")`))
}

func TestLongAnUpdateArrivesOnceTheTabThatHeldItBackIsGone(t *testing.T) {
	t.Parallel()
	host := newDeployment(t)
	site := serve(t, host)
	game := cachedTab(t, site)
	startLocal(game, newLocal("computer", "sync", ""))
	host.newWorker.Store(true)
	host.newSite.Store(true)
	require.Equal(t, "installed", lookForUpdate(game))
	idle := game.NewTab().Open(site)
	game.Wait("window.asked")

	game.Run(`setTimeout(() => location.replace("about:blank"), 100)`)
	idle.Wait(`document.documentElement.dataset.assets === %q`, host.next)
}
