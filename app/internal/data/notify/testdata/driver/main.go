//go:build js

// Command driver stands in for the app in the browser tests of notifications. It offers one Notifier as
// window.notify(method, ...texts), whose promise gives the result or the error as text.
package main

import (
	"context"
	"encoding/hex"
	"errors"
	"strconv"
	"syscall/js"

	"sealedmove/app/internal/data/notify"
)

func main() {
	notifier, changes := notify.New(), 0
	notifier.Watch(func() { changes++; js.Global().Set("changes", changes) })
	notifier.Start(context.Background())
	js.Global().Set("notify", js.FuncOf(func(_ js.Value, args []js.Value) any {
		var texts [5]string
		for i, arg := range args {
			texts[i] = arg.String()
		}
		pending := js.Global().Get("Promise").Call("withResolvers")
		go func() { pending.Call("resolve", call(notifier, texts[0], texts[1:])) }()
		return pending.Get("promise")
	}))
	js.Global().Call("dispatchEvent", js.Global().Get("Event").New("sealedmove:screen"))
	select {}
}

func call(n *notify.Notifier, method string, texts []string) string {
	ctx, topic := context.Background(), notify.Topic(texts[0])
	address, _ := hex.DecodeString(texts[0])
	number, _ := strconv.Atoi(texts[1])
	var err error
	switch method {
	case "Permission":
		return []string{"Unavailable", "Unasked", "Granted", "Denied", "Off"}[n.Permission()]
	case "Address":
		return hex.EncodeToString(n.Address(topic))
	case "Prepare":
		err = n.Prepare(ctx)
	case "Ask":
		err = n.Ask(ctx)
	case "TurnOff":
		err = n.TurnOff(ctx)
	case "Renew":
		err = n.Renew(ctx, address)
	case "Describe":
		err = n.Describe(ctx, topic, notify.Subject{Name: texts[1], Game: texts[2], Path: texts[3]})
	case "Forget":
		err = n.Forget(ctx, topic)
	case "Send":
		err = n.Send(ctx, address, notify.Kind(number))
	case "Remind":
		n.Remind(topic, notify.Kind(number))
	case "Dismiss":
		n.Dismiss(topic)
	case "Badge":
		n.Badge(number)
	default:
		err = errors.New("no such method")
	}
	if err != nil {
		return err.Error()
	}
	return ""
}
