package notify

import (
	"context"
	"errors"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/platform"
)

const (
	// channel is where a tab or the service worker says that it has changed the subscription.
	channel = "sealedmove.notify"
	// renewalPause keeps a false report from making this device's addresses change all the time.
	renewalPause = time.Hour
)

// Start looks after the subscription in the background until ctx ends. It renews one that the browser has
// dropped or that is for another key than the mailbox's. It makes no request unless notifications are on.
func (n *Notifier) Start(ctx context.Context) {
	allowed := browserPermission()
	if allowed == Unavailable {
		return
	}
	n.set(func(s *state) { s.allowed = allowed })
	// What fails here is tried again when the page next shows.
	check := func() { go func() { _ = n.work(ctx, n.ensure) }() }
	check()
	context.AfterFunc(ctx, platform.Hear(channel, func(string) { go func() { _ = n.work(ctx, n.refresh) }() }))
	context.AfterFunc(ctx, platform.Listen(platform.Document(), "visibilitychange", func(app.Value) {
		if !platform.Hidden() {
			check()
		}
	}))
	go watchPermission(ctx, check)
}

// Ask turns notifications on, with the browser's question if need be. Call it, in a goroutine, straight from a press.
// A refusal is no error: Permission tells of it.
func (n *Notifier) Ask(ctx context.Context) error {
	n.set(func(s *state) { s.allowed = browserPermission() })
	if err := n.Prepare(ctx); err != nil || n.Permission() == Unavailable {
		return err
	}
	if _, err := await(ctx, func() app.Value { return app.Window().Get("Notification").Call("requestPermission") }); err != nil {
		return err
	}
	return n.work(ctx, func(ctx context.Context) error {
		if err := changeDevice(func(d *device) { d.Off = false }); err != nil {
			return err
		}
		defer platform.Broadcast(channel, "")
		return n.ensure(ctx)
	})
}

// TurnOff ends the subscription, which makes every address of this device dead, until the player asks again.
func (n *Notifier) TurnOff(ctx context.Context) error {
	return n.work(ctx, func(ctx context.Context) error {
		defer platform.Broadcast(channel, "")
		// The subscription ends even if the store takes no write.
		return errors.Join(changeDevice(func(d *device) { d.Off = true }), unsubscribe(ctx), n.refresh(ctx))
	})
}

// Renew subscribes anew if an address that another player found dead is still of the current subscription.
// It does so at most once an hour, whichever tab asks.
func (n *Notifier) Renew(ctx context.Context, dead Address) error {
	reported, _, err := dead.parse()
	if err != nil {
		return err
	}
	return n.work(ctx, func(ctx context.Context) error {
		if err := n.refresh(ctx); err != nil || n.now().subscription != reported {
			return err
		}
		// The key may be what has changed. Asking first also keeps the old subscription while the device is offline.
		if err := n.learnKey(ctx); err != nil {
			return err
		}
		due := false
		err := changeDevice(func(d *device) {
			if due = time.Since(time.UnixMilli(d.Renewed)).Abs() >= renewalPause; due {
				d.Renewed = time.Now().UnixMilli()
			}
		})
		if err == nil && due {
			err = unsubscribe(ctx)
		}
		return errors.Join(err, n.ensure(ctx))
	})
}

// work runs one step at a time, and none in a browser without push.
func (n *Notifier) work(ctx context.Context, step func(context.Context) error) error {
	if browserPermission() == Unavailable {
		return nil
	}
	n.working.Lock()
	defer n.working.Unlock()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return step(ctx)
}

// refresh takes the state from the browser and the store. It changes neither, and makes no request.
func (n *Notifier) refresh(ctx context.Context) error {
	stored, _, err := readDevice()
	if err != nil {
		return err
	}
	allowed, current := browserPermission(), subscription{}
	if allowed == Granted && !stored.Off && stored.Secret != nil {
		if current, err = readSubscription(ctx); err != nil {
			return err
		}
	}
	n.set(func(s *state) {
		s.allowed, s.off, s.secret, s.subscription = allowed, stored.Off, string(stored.Secret), current
	})
	return nil
}

// ensure makes a subscription for the mailbox's key, if notifications are on and there is none.
func (n *Notifier) ensure(ctx context.Context) error {
	if err := n.refresh(ctx); err != nil || n.Permission() != Granted {
		return err
	}
	if err := n.Prepare(ctx); err != nil || n.Permission() != Granted || n.now().subscription.serverKey == n.now().serverKey {
		return err
	}
	// Another tab may have met a newer key than this one knows, and its subscription must not be undone.
	if n.now().subscription != (subscription{}) {
		if err := n.learnKey(ctx); err != nil || n.Permission() != Granted {
			return err
		}
	}
	key := n.now().serverKey
	if err := changeDevice(func(d *device) { d.ServerKey = []byte(key) }); err != nil {
		return err
	}
	// Subscribing with the same key gives every tab the same subscription. With another key, the old one must go first.
	held, err := readSubscription(ctx)
	if err == nil && held.serverKey != "" && held.serverKey != key {
		err = unsubscribe(ctx)
	}
	if err == nil {
		err = subscribe(ctx, key)
	}
	platform.Broadcast(channel, "")
	return errors.Join(err, n.refresh(ctx))
}
