package notify

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"sealedmove/app/internal/data/platform"
)

// patience bounds each wait for the browser. A service worker that cannot install never becomes ready.
const patience = 30 * time.Second

func navigator() app.Value { return app.Window().Get("navigator") }

func newObject() app.Value { return app.Window().Get("Object").New() }

// await returns the value of the promise that start gives, or what start throws.
func await(ctx context.Context, start func() app.Value) (app.Value, error) {
	var promise, value app.Value
	if err := platform.Try(func() { promise = start() }); err != nil {
		return nil, err
	}
	settled := make(chan error, 1)
	go func() {
		var err error
		value, err = platform.Await(promise)
		settled <- err
	}()
	select {
	case err := <-settled:
		return value, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// browserPermission is Unavailable on plain HTTP, and on iOS outside an installed app.
func browserPermission() Permission {
	notification := app.Window().Get("Notification")
	hasWorkers := false
	_ = platform.Try(func() { hasWorkers = navigator().Get("serviceWorker").Truthy() })
	if !hasWorkers || !notification.Truthy() || !app.Window().Get("PushManager").Truthy() {
		return Unavailable
	}
	switch notification.Get("permission").String() {
	case "granted":
		return Granted
	case "denied":
		return Denied
	}
	return Unasked
}

// watchPermission has changed called when the player changes the permission in the browser's settings, where the browser tells.
func watchPermission(ctx context.Context, changed func()) {
	permissions, query := navigator().Get("permissions"), newObject()
	if !permissions.Truthy() {
		return
	}
	query.Set("name", "notifications")
	if status, err := await(ctx, func() app.Value { return permissions.Call("query", query) }); err == nil {
		context.AfterFunc(ctx, platform.Listen(status, "change", func(app.Value) { changed() }))
	}
}

func registration(ctx context.Context) (app.Value, error) {
	ready, err := await(ctx, func() app.Value { return navigator().Get("serviceWorker").Get("ready") })
	if err != nil {
		return nil, fmt.Errorf("the app's service worker is not running (%w)", err)
	}
	return ready, nil
}

// browserSubscription returns the browser's PushSubscription, which may be null.
func browserSubscription(ctx context.Context) (app.Value, error) {
	ready, err := registration(ctx)
	if err != nil {
		return nil, err
	}
	return await(ctx, func() app.Value { return ready.Get("pushManager").Call("getSubscription") })
}

func subscribe(ctx context.Context, serverKey string) error {
	ready, err := registration(ctx)
	if err != nil {
		return err
	}
	options := newObject()
	options.Set("userVisibleOnly", true)
	options.Set("applicationServerKey", platform.FromBytes([]byte(serverKey)))
	if _, err := await(ctx, func() app.Value { return ready.Get("pushManager").Call("subscribe", options) }); err != nil {
		return fmt.Errorf("the browser could not reach its push service, or has it turned off (%w)", err)
	}
	return nil
}

func unsubscribe(ctx context.Context) error {
	held, err := browserSubscription(ctx)
	if err == nil && held.Truthy() {
		_, err = await(ctx, func() app.Value { return held.Call("unsubscribe") })
	}
	return err
}

// readSubscription returns the zero value if the browser has none, or one that no address can hold.
func readSubscription(ctx context.Context) (subscription, error) {
	held, err := browserSubscription(ctx)
	if err != nil || !held.Truthy() {
		return subscription{}, err
	}
	found := subscription{
		serverKey: string(platform.Bytes(held.Get("options").Get("applicationServerKey"))),
		p256dh:    string(platform.Bytes(held.Call("getKey", "p256dh"))),
		auth:      string(platform.Bytes(held.Call("getKey", "auth"))),
		endpoint:  held.Get("endpoint").String(),
	}
	if !found.fitsAddress() {
		return subscription{}, nil
	}
	return found, nil
}

// callMailbox posts a body to the push route, or gets if there is none. As plain text it needs no preflight.
func callMailbox(ctx context.Context, body string) (answer, error) {
	if app.IsServer {
		return answer{status: statusNotFound}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	options := newObject()
	options.Set("credentials", "omit")
	if body != "" {
		options.Set("method", "POST")
		options.Set("body", body)
		options.Set("keepalive", true) // The page says that it is safe to close just as a push sets out.
	}
	var text app.Value
	reply, err := await(ctx, func() app.Value { return app.Window().Call("fetch", platform.Mailbox()+"push", options) })
	if err == nil {
		text, err = await(ctx, func() app.Value { return reply.Call("text") })
	}
	if err != nil {
		return answer{}, errors.New("the mailbox does not answer")
	}
	got := answer{status: reply.Get("status").Int()}
	_ = json.Unmarshal([]byte(text.String()), &got) // An empty body or a host's own page leaves the fields empty.
	return got, nil
}
