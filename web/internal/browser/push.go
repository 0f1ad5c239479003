//go:build !js

package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/serviceworker"
	"github.com/chromedp/chromedp"

	"sealedmove/functions/pushtest"
)

//go:embed push.js
var pushStandIn string

const pushBinding = "askPushStandIn"

// Subscriber is the part of one profile that deals with a push service, here a stand-in. It outlasts the profile's
// tabs and its Chromium. The service worker and the notifications are Chromium's own.
type Subscriber struct {
	service *pushtest.Service

	mu   sync.Mutex
	held *heldSubscription
}

type heldSubscription struct {
	pushtest.Subscription
	Key string `json:"key"`
}

// Notification is one that the browser shows.
type Notification struct{ Title, Body string }

// NewSubscriber returns a subscriber with no subscription yet.
func NewSubscriber(service *pushtest.Service) *Subscriber { return &Subscriber{service: service} }

// Attach makes a tab subscribe through the stand-in. Call it for each tab of the profile, before the tab loads the app.
func (s *Subscriber) Attach(p *Page) *Page {
	p.t.Helper()
	s.bind(p)
	Call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: pushStandIn})
	return p
}

func (s *Subscriber) bind(p *Page) {
	p.t.Helper()
	p.must(chromedp.Listen(p.Ctx, func(event any) {
		if call, ok := event.(*runtime.EventBindingCalled); ok && call.Name == pushBinding {
			// An answer to a page that has gone meanwhile fails, and nobody waits for it.
			answer := runtime.EvaluateParams{Expression: s.answer(call.Payload), ContextID: call.ExecutionContextID}
			go func() { _, _ = chromedp.Call(p.Ctx, runtime.Evaluate, answer) }()
		}
	}))
	Call(p, runtime.AddBinding, runtime.AddBindingParams{Name: pushBinding})
}

// answer does what push.js asks, and returns the script that tells it the subscription.
func (s *Subscriber) answer(payload string) string {
	var request struct {
		ID          int
		Action, Key string
	}
	_ = json.Unmarshal([]byte(payload), &request) // push.js wrote it.
	if request.Action == "unsubscribe" {
		s.Drop()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if request.Action == "subscribe" && s.held == nil {
		s.held = &heldSubscription{s.service.Subscribe(request.Key), request.Key}
	}
	held, _ := json.Marshal(s.held)
	return fmt.Sprintf("pushStandInWaiting[%d](%s)", request.ID, held)
}

// Endpoint names the profile's subscription. It is empty if there is none.
func (s *Subscriber) Endpoint() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.held == nil {
		return ""
	}
	return s.held.Endpoint
}

// Kill ends the subscription at the push service, while the browser goes on believing in it.
func (s *Subscriber) Kill() { s.service.Expire(s.Endpoint()) }

// Drop ends the subscription in the browser too.
func (s *Subscriber) Drop() {
	s.Kill()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.held = nil
}

// Revoke drops the subscription, and tells the service worker as a browser would.
func (s *Subscriber) Revoke(p *Page) {
	p.t.Helper()
	s.Drop()
	p.inWorker(func(worker *Page) {
		s.bind(worker)
		Call(worker, runtime.Evaluate, runtime.EvaluateParams{Expression: pushStandIn})
		worker.Run(raiseInWorker, `new ExtendableEvent("pushsubscriptionchange")`)
	})
}

// Deliver waits until the push service has something for the profile, hands all of it to the service worker, and
// returns how many pushes that was. The tab may show any page of the site.
func (s *Subscriber) Deliver(p *Page) int {
	p.t.Helper()
	var pushes []pushtest.Push
	p.Until("a push", func() bool {
		pushes = s.service.Take(s.Endpoint())
		return len(pushes) > 0
	})
	for _, push := range pushes {
		p.Push(string(push.Message))
	}
	return len(pushes)
}

// AllowNotifications gives the profile the player's answer for a site, until its Chromium ends.
func (p *Page) AllowNotifications(site string, allowed bool) *Page {
	p.t.Helper()
	setting := browser.PermissionSetting("denied")
	if allowed {
		setting = "granted"
	}
	_, err := chromedp.CallBrowser(p.Ctx, browser.SetPermission, browser.SetPermissionParams{
		Permission: &browser.PermissionDescriptor{Name: "notifications"}, Setting: setting,
		Origin: strings.TrimSuffix(site, "/"), BrowserContextID: chromedp.FromContext(p.Ctx).BrowserContextID,
	})
	p.must(err)
	return p
}

// Push hands a message to the service worker as if it had come from a push service.
func (p *Page) Push(message string) {
	p.t.Helper()
	Call(p, serviceworker.DeliverPushMessage, serviceworker.DeliverPushMessageParams{
		Origin: Eval[string](p, "location.origin"), RegistrationID: p.workerVersion(false).RegistrationID, Data: message,
	})
}

// listInWorker takes its turn with the worker's own steps, since listing can make Chromium lose a notification that is just being shown.
const listInWorker = `inTurn(() => registration.getNotifications())`

// Notifications returns those that show, sorted by their text.
func (p *Page) Notifications() (shown []Notification) {
	p.t.Helper()
	p.inWorker(func(worker *Page) {
		shown = Eval[[]Notification](worker, listInWorker+`.then((shown) => shown.map(({ title, body }) => ({ Title: title, Body: body })))`)
	})
	slices.SortFunc(shown, func(a, b Notification) int { return strings.Compare(a.Title+a.Body, b.Title+b.Body) })
	return shown
}

// PressNotification raises the event of a press on the notification with that title, once it shows. DevTools has no
// real press, so the browser lets the worker neither focus a window nor open one.
func (p *Page) PressNotification(title string) {
	p.t.Helper()
	p.Until("the notification "+title, func() bool {
		return slices.ContainsFunc(p.Notifications(), func(shown Notification) bool { return shown.Title == title })
	})
	p.inWorker(func(worker *Page) {
		worker.Run(raiseInWorker, fmt.Sprintf(
			`new NotificationEvent("notificationclick", { notification: (await %s).find(({ title }) => title === %q) })`, listInWorker, title))
	})
}

// raiseInWorker dispatches an event, and waits for what its handler waits for.
const raiseInWorker = `(async (event) => {
	let work;
	event.waitUntil = (promise) => (work = promise);
	dispatchEvent(event);
	await work;
})(%s)`

// inWorker gives use the page's service worker, in which it can run scripts.
func (p *Page) inWorker(use func(worker *Page)) {
	p.t.Helper()
	ctx, detach := chromedp.NewContext(p.Ctx, chromedp.WithTargetID(p.workerVersion(true).TargetID), chromedp.WithDetachOnCancel())
	defer detach()
	p.must(chromedp.Do(ctx))
	use(&Page{Ctx: ctx, t: p.t})
}

// workerVersion returns the site's active service worker, which it starts if it must be running.
func (p *Page) workerVersion(running bool) *serviceworker.Version {
	p.t.Helper()
	scope := Eval[string](p, "navigator.serviceWorker.ready.then(({ scope }) => scope)")
	ctx, cancel := context.WithTimeout(p.Ctx, patience)
	defer cancel()
	found := make(chan *serviceworker.Version, 1)
	p.must(chromedp.Listen(ctx, func(event any) {
		if update, ok := event.(*serviceworker.EventWorkerVersionUpdated); ok {
			for _, version := range update.Versions {
				ready := version.Status == "activated" && (!running || version.RunningStatus == "running" && version.TargetID != "")
				if ready && version.ScriptURL == scope+"sw.js" && len(found) == 0 {
					found <- version
				}
			}
		}
	}))
	// Enabling afresh makes the browser list its workers.
	Call(p, serviceworker.Disable, cdp.Empty{})
	Call(p, serviceworker.Enable, cdp.Empty{})
	if running {
		Call(p, serviceworker.StartWorker, serviceworker.StartWorkerParams{ScopeURL: scope})
	}
	select {
	case version := <-found:
		return version
	case <-ctx.Done():
		p.t.Fatalf("waited in vain for the service worker of %s", scope)
		return nil
	}
}
