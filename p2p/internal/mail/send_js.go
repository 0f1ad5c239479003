package mail

import (
	"context"
	"errors"
	"syscall/js"
)

// send posts body, or gets if there is none.
func send(ctx context.Context, address string, body []byte) (response, error) {
	abort := js.Global().Get("AbortController").New()
	defer context.AfterFunc(ctx, func() { abort.Call("abort") })()
	options := js.Global().Get("Object").New()
	options.Set("signal", abort.Get("signal"))
	options.Set("credentials", "omit")
	options.Set("referrerPolicy", "no-referrer")
	if body != nil {
		bytes, headers := js.Global().Get("Uint8Array").New(len(body)), js.Global().Get("Object").New()
		js.CopyBytesToJS(bytes, body)
		headers.Set("Content-Type", "application/octet-stream")
		options.Set("method", "POST")
		options.Set("headers", headers)
		options.Set("body", bytes)
		options.Set("keepalive", len(body) == 0) // The withdrawal of an offer outlives a page that is closed.
	}
	reply, ok := await(js.Global().Call("fetch", address, options))
	if !ok {
		return response{}, errNetwork
	}
	buffer, ok := await(reply.Call("arrayBuffer"))
	if !ok {
		return response{}, errNetwork
	}
	r := response{status: reply.Get("status").Int(), body: make([]byte, min(buffer.Get("byteLength").Int(), maxReply))}
	js.CopyBytesToGo(r.body, js.Global().Get("Uint8Array").New(buffer))
	if wait := reply.Get("headers").Call("get", "Retry-After"); wait.Truthy() {
		r.retryAfter = wait.String()
	}
	return r, nil
}

// errNetwork is all that a browser tells of a failed fetch.
var errNetwork = errors.New("the network does not answer")

// await returns a promise's value, and false if it is rejected.
func await(promise js.Value) (js.Value, bool) {
	settled := make(chan js.Value, 1)
	done := js.FuncOf(func(_ js.Value, args []js.Value) any {
		settled <- args[0].Index(0)
		return nil
	})
	defer done.Release()
	js.Global().Get("Promise").Call("allSettled", js.Global().Get("Array").Call("of", promise)).Call("then", done)
	outcome := <-settled
	return outcome.Get("value"), outcome.Get("status").String() == "fulfilled"
}
