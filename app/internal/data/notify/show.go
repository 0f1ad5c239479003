package notify

import (
	"context"
	"encoding/json"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/platform"
)

// Remind shows the notification that a push of this kind would, if notifications are on and the page is hidden.
func (n *Notifier) Remind(topic Topic, kind Kind) {
	if n.Permission() == Granted && platform.Hidden() {
		tellWorker("remind", topic, kind)
	}
}

// Dismiss closes a topic's notification, and the general one.
func (*Notifier) Dismiss(topic Topic) {
	if browserPermission() == Granted {
		tellWorker("dismiss", topic, 0)
	}
}

// tellWorker leaves the showing to the service worker, so that the words are in one place.
func tellWorker(action string, topic Topic, kind Kind) {
	worker := navigator().Get("serviceWorker").Get("controller")
	if !worker.Truthy() {
		return // The first visit has not installed it yet, or this page was reloaded past it.
	}
	order := newObject()
	order.Set("action", action)
	order.Set("tag", topic.tag())
	order.Set("kind", int(kind))
	_ = platform.Try(func() { worker.Call("postMessage", order) })
}

// Badge puts a count on the installed app's icon, where the browser can. Zero takes it off.
func (n *Notifier) Badge(count int) {
	if !navigator().Get("setAppBadge").Truthy() {
		return
	}
	n.mu.Lock()
	n.badge = max(count, 0)
	n.mu.Unlock()
	go n.showBadge()
}

// showBadge also stores the count, which the service worker does not go below. If either fails, the badge is merely stale.
func (n *Notifier) showBadge() {
	n.badging.Lock()
	defer n.badging.Unlock()
	n.mu.Lock()
	count := n.badge
	n.mu.Unlock()
	_, _ = await(context.Background(), func() app.Value { return navigator().Call("setAppBadge", count) })
	if n.Permission() == Granted {
		value, _ := json.Marshal(storedBadge{storedVersion, count}) // Numbers always encode.
		_ = putIfChanged(badgeKey, value)
	}
}
