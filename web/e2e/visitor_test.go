//go:build !js

package e2e

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"sealedmove/web/internal/browser"
)

// laterClock is an Options.Script. It sets the page's clock ahead by as many hours as the profile's note says.
const laterClock = `
	try {
		const ahead = 3600e3 * Number(localStorage.getItem("hours ahead")), RealDate = Date;
		window.Date = class extends RealDate {
			constructor(...given) { given.length ? super(...given) : super(RealDate.now() + ahead) }
			static now() { return RealDate.now() + ahead }
		};
	} catch {}`

const (
	safeToClose = ".delivery.done"
	yourMoves   = `[aria-label="Your move"] a`
)

// visitor is a player whose app is open only during a visit.
type visitor struct {
	*browser.Page
	site string
	// before runs ahead of each visit.
	before func()
}

func newVisitor(t testing.TB, site string) *visitor {
	return &visitor{Page: browser.New(t, browser.Options{Still: true, Screen: browser.Phone, Script: laterClock}), site: site, before: func() {}}
}

// visit opens the home page, waits for its mail, does something, and closes the app once that is safe.
func (v *visitor) visit(do func()) {
	v.before()
	v.Open(v.site).WaitFor(safeToClose)
	do()
	v.leave()
}

func (v *visitor) leave() {
	v.WaitFor(safeToClose)
	v.Load("about:blank")
}

// move plays a round from the list Your move.
func (v *visitor) move(round int, move string) {
	v.visit(func() {
		v.PressOn(yourMoves)
		awaitRound(round, v.Page)
		lockIn(v.Page, move)
		v.WaitFor(".play-main.sealed, .play-result")
	})
}

// look opens the game that is listed, whatever it needs.
func (v *visitor) look(do func()) {
	v.visit(func() {
		v.PressOn(`.home a[href^="#/game/"]`)
		v.WaitFor(".play")
		do()
	})
}

// comeBackAfter has the visitors' clocks show so many hours more than the real one from their next visit on.
func comeBackAfter(hours int, visitors ...*visitor) {
	for _, v := range visitors {
		v.Load(v.site + "manifest.webmanifest")
		v.Run("localStorage.setItem('hours ahead', %d)", hours)
		v.Load("about:blank")
	}
}

// inviteOverDays has White offer a game of three days a round and Black join it, one after the other.
func inviteOverDays(white, black *visitor) {
	white.before()
	white.Open(white.site)
	white.Press("Play a friend")
	white.Press("White")
	white.Press("3 days")
	white.Fill("Your name", "Ada")
	white.Shots("days-form")
	white.Press("Create invite")
	link := white.Value("Invite link")
	white.leave()

	black.before()
	black.Open(black.site)
	black.Fill("Paste a link or code", "Come and play! "+link+".")
	black.Press("Open")
	black.WaitText("3 days a round")
	black.Fill("Your name", "Ben")
	black.Press("Join game")
	black.WaitText("The game starts on your friend's next visit")
	black.Shots("days-joined")
	black.leave()
}

// serveKillable serves the site before a real `sealedmove serve -data`, and returns what kills that and starts it again.
func serveKillable(t *testing.T) (site string, killAndRestart func()) {
	program, data := buildProgram(t, "cmd/sealedmove"), t.TempDir()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	address := free.Addr().String()
	require.NoError(t, free.Close())

	var process *exec.Cmd
	kill := func() {
		if process != nil {
			_ = process.Process.Kill()
			_ = process.Wait() // It says that the process was killed.
		}
	}
	t.Cleanup(kill)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address})
	proxy.Transport = &http.Transport{DisableKeepAlives: true}
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	routes := http.NewServeMux()
	routes.Handle("/", siteFiles())
	routes.Handle("/api/", proxy)
	return serve(t, routes), func() {
		kill()
		process = exec.Command(program, "serve", "-addr", address, "-data", data)
		require.NoError(t, process.Start())
		require.Eventually(t, func() bool {
			answer, err := http.Get(fmt.Sprintf("http://%s/api/health", address))
			return err == nil && answer.Body.Close() == nil && answer.StatusCode == http.StatusOK
		}, time.Minute, 20*time.Millisecond)
	}
}
