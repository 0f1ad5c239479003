//go:build !js

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/functions"
	"sealedmove/functions/pushtest"
	"sealedmove/web/internal/browser"
)

// pushingMailbox returns a mailbox with a new key, which pushes only to the stand-in.
func pushingMailbox(t testing.TB, service *pushtest.Service) *functions.Handler {
	mailbox, err := functions.NewHandler(functions.Config{PushKey: functions.NewPushKey(), PushHosts: []string{service.Origin}})
	require.NoError(t, err)
	t.Cleanup(func() { _ = mailbox.Close() })
	return mailbox
}

// waitNotifications waits until exactly these show, in the order of their text.
func waitNotifications(p *browser.Page, want ...browser.Notification) {
	p.Until(fmt.Sprint("the notifications ", want), func() bool { return slices.Equal(p.Notifications(), want) })
}

// notifyDriver is a program that takes the app's place, and lets a test call package notify directly.
var notifyDriver = sync.OnceValues(func() ([]byte, error) {
	output := filepath.Join("..", "..", "bin", "notify-driver.wasm")
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output, "../../app/internal/data/notify/testdata/driver")
	build.Env, build.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := build.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(output)
})

// drivenSite is the real page, service worker and mailbox around notifyDriver.
type drivenSite struct {
	t       *testing.T
	url     string
	service *pushtest.Service
	mailbox atomic.Pointer[functions.Handler]
}

func newDrivenSite(t *testing.T) *drivenSite {
	driver, err := notifyDriver()
	require.NoError(t, err)
	site := &drivenSite{t: t, service: pushtest.Start(t)}
	site.mailbox.Store(pushingMailbox(t, site.service))
	site.url = serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasPrefix(r.URL.Path, "/api/"):
			site.mailbox.Load().ServeHTTP(w, r)
		case path.Base(r.URL.Path) == "app.wasm.gz":
			http.ServeContent(w, r, "app.wasm", time.Time{}, bytes.NewReader(driver))
		default:
			siteFiles().ServeHTTP(w, r)
		}
	}))
	return site
}

// driven is a tab of a drivenSite.
type driven struct {
	*browser.Page
	*browser.Subscriber
	t *testing.T
}

// device opens a new profile that has not been asked.
func (s *drivenSite) device() driven {
	subscriber := browser.NewSubscriber(s.service)
	p := browser.New(s.t, browser.Options{Screen: browser.Window, Profile: profileFolder(s.t)})
	return driven{subscriber.Attach(p).Open(s.url), subscriber, s.t}
}

// subscribed opens a new profile that has notifications on, and knows the topic "game".
func (s *drivenSite) subscribed() driven {
	d := s.device()
	d.AllowNotifications(s.url, true)
	d.do("Ask")
	d.do("Describe", "game", "Ada", "SyncChess", "#/online/1")
	return d
}

// call returns a method's result or error as text.
func (d driven) call(words ...string) string {
	list, _ := json.Marshal(words)
	return browser.Eval[string](d.Page, "notify(...%s)", list)
}

func (d driven) do(words ...string) {
	d.t.Helper()
	require.Empty(d.t, d.call(words...))
}

// nextAddress waits for an address of the topic "game" that is not the old one.
func (d driven) nextAddress(old string) (address string) {
	d.Until("a new address", func() bool {
		address = d.call("Address", "game")
		return address != "" && address != old
	})
	return address
}

func (d driven) waitPermission(want string) {
	d.Wait(`notify("Permission").then((is) => is === %q)`, want)
}

func (d driven) askedForPush() bool {
	return slices.ContainsFunc(d.Requests(), func(url string) bool { return strings.HasSuffix(url, "/api/push") })
}

const (
	kindYourMove, kindChallenge, kindDeadline, kindResult = "1", "2", "3", "4"

	addressIsDead = "the address for notifications is dead"
)

var (
	moveWithAda = browser.Notification{Title: "Your move", Body: "SyncChess with Ada"}
	generalNews = browser.Notification{Title: "Sealed Move", Body: "There may be news in your games."}
)

func TestAPushShowsInTheReceiversOwnWordsAndAPressOpensItsRoute(t *testing.T) {
	t.Parallel()
	site := newDrivenSite(t)
	ben := site.subscribed()
	ada := driven{Page: browser.New(t, browser.Options{}).Open(strings.Replace(site.url, "127.0.0.1", "home.test", 1)), t: t}
	ben.do("Describe", "friend", "Ada", "Chess", "#/friends")
	send := func(topic, kind string) {
		ada.do("Send", ben.call("Address", topic), kind)
		require.Equal(t, 1, ben.Deliver(ben.Page))
	}

	send("game", kindYourMove)
	waitNotifications(ben.Page, moveWithAda)
	send("friend", kindChallenge)
	send("game", kindResult)
	challenge := browser.Notification{Title: "Ada challenges you", Body: "Chess"}
	waitNotifications(ben.Page, challenge, browser.Notification{Title: "Game over", Body: "SyncChess with Ada"})

	ben.Run("window.unsaved = true")
	ben.PressNotification("Game over")
	ben.Wait(`location.hash === "#/online/1" && window.unsaved`)
	waitNotifications(ben.Page, challenge)

	ben.do("Forget", "friend")
	waitNotifications(ben.Page)
	for _, unreadable := range []func(){
		func() { send("friend", kindChallenge) }, func() { ben.Push("Ada resigns") }, func() { ben.Push("") },
	} {
		unreadable()
		waitNotifications(ben.Page, generalNews)
		ben.do("Dismiss", "game")
		waitNotifications(ben.Page)
	}

	// News of the screen that the player is looking at does not stay.
	browser.Call(ben.Page, page.BringToFront, cdp.Empty{})
	ben.Wait("document.hasFocus()")
	ben.do("Describe", "friend", "Ada", "Chess", "#/friends")
	send("game", kindYourMove)
	send("friend", kindChallenge)
	ben.Until("the challenge", func() bool { return slices.Contains(ben.Notifications(), challenge) })
	assert.NotContains(t, ben.Notifications(), moveWithAda)
	ben.do("Dismiss", "friend")

	// With the app closed, and only a picture of the site open.
	ada.do("Send", ben.call("Address", "game"), kindYourMove)
	ben.Load(site.url + ben.Attr("html", "data-assets") + "art/icon.svg")
	ben.Deliver(ben.Page)
	waitNotifications(ben.Page, moveWithAda)
}

func TestTabsAgreeOnAnAddressAndRenewItWhenItDies(t *testing.T) {
	t.Parallel()
	site := newDrivenSite(t)
	one := site.device()
	other := driven{one.Attach(one.NewTab()).Open(site.url), one.Subscriber, t}
	address := ""
	changes := func(why string) {
		old := address
		address = one.nextAddress(old)
		other.Wait(`notify("Address", "game").then((address) => address === %q)`, address)
		require.Empty(t, other.call("Send", address, kindYourMove), why)
		if old != "" {
			require.Equal(t, addressIsDead, other.call("Send", old, kindYourMove), why)
		}
	}
	one.AllowNotifications(site.url, true)
	changes("both tabs hear of the permission at once")
	assert.Positive(t, browser.Eval[int](other.Page, "changes"))
	one.Reload()
	assert.Equal(t, address, one.nextAddress(""))

	one.Kill()
	dead := address
	one.do("Renew", dead)
	changes("another player found it dead")
	endpoint := one.Endpoint()
	other.do("Renew", dead)
	other.do("Renew", address)
	assert.Equal(t, endpoint, one.Endpoint(), "neither an old report nor a second within the hour counts")

	one.Drop()
	one.Reload()
	changes("the browser dropped it")
	one.Revoke(one.Page)
	changes("the browser told the service worker")
	site.mailbox.Store(pushingMailbox(t, site.service))
	one.Reload()
	changes("the mailbox has a new key")

	other.do("TurnOff")
	one.waitPermission("Off")
	one.Reload()
	one.waitPermission("Off")
	assert.Empty(t, one.call("Address", "game")+one.Endpoint())
	one.do("Ask")
	changes("the player turned it on again")
}

// The fixture is what version 1 stored and pushed.
func TestTheWorkerReadsVersion1(t *testing.T) {
	t.Parallel()
	fixture, err := os.ReadFile("../../app/internal/data/notify/testdata/v1.json")
	require.NoError(t, err)
	ben := newDrivenSite(t).subscribed()
	ben.Run(`new Promise((done) => (indexedDB.open("sealedmove").onsuccess = ({ target }) => {
		const writing = target.result.transaction("entries", "readwrite");
		window.fixture = %s;
		for (const [key, value] of Object.entries(fixture.stored)) writing.objectStore("entries").put(new TextEncoder().encode(JSON.stringify(value)), key);
		writing.oncomplete = done;
	}))`, fixture)
	ben.Push(browser.Eval[string](ben.Page, "fixture.challenge"))
	waitNotifications(ben.Page, browser.Notification{Title: "Zoë challenges you", Body: "SyncChess"})
}

func TestAHiddenPageRemindsAndTheBadgeIsKeptForTheWorker(t *testing.T) {
	t.Parallel()
	ben := newDrivenSite(t).subscribed()
	ben.do("Describe", "other", "", "", "#/online/2")
	waitCached(ben.Page)
	ben.do("Remind", "other", kindDeadline)
	ben.Run(`Object.defineProperty(document, "hidden", { value: true })`)
	ben.do("Remind", "game", kindDeadline)
	waitNotifications(ben.Page, browser.Notification{Title: "A deadline is near", Body: "SyncChess with Ada"})

	ben.Run(`navigator.setAppBadge = async (count) => (window.badge = count)`)
	ben.do("Badge", "", "3")
	ben.Wait("window.badge === 3")
	waitStored(ben.Page, "notify/badge", `"count":3`)
}

func TestWithNoPermissionNoKeyOrNoHTTPSNothingHappens(t *testing.T) {
	t.Parallel()
	site := newDrivenSite(t)
	ben := site.device()
	harmless := func(permission string) {
		for _, method := range []string{"Prepare", "Ask", "Remind", "Dismiss", "Badge", "Forget"} {
			ben.do(method, "game", "1")
		}
		ben.waitPermission(permission)
		assert.Empty(t, ben.call("Address", "game")+ben.Endpoint())
	}
	waitCached(ben.Page)
	ben.waitPermission("Unasked")
	ben.Open(strings.Replace(site.url, "127.0.0.1", "home.test", 1))
	harmless("Unavailable")
	ben.do("TurnOff")
	assert.False(t, ben.askedForPush())

	ben.AllowNotifications(site.url, false).Open(site.url)
	harmless("Denied")

	site.mailbox.Store(newMailbox(t).(*functions.Handler))
	ben.Reload()
	ben.AllowNotifications(site.url, true)
	harmless("Unavailable")
}
