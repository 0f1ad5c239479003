// Package icetest stands in for Cloudflare's TURN API in tests, as developers.cloudflare.com/realtime/turn/generate-credentials describes it.
package icetest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"sync/atomic"
)

// Path is that of the one key, and Token its secret.
const (
	Path  = "/v1/turn/keys/key-id/credentials/generate-ice-servers"
	Token = "api-token"
)

const maxSeconds = 48 * 60 * 60

// API issues the usernames user-1, user-2 and so on.
type API struct {
	// Calls counts all requests, and Seconds is the lifetime that the last good one asked for.
	Calls, Seconds atomic.Int64
	// Down makes it answer 503.
	Down atomic.Bool
}

// ServeHTTP answers one request.
func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	call := a.Calls.Add(1)
	var asked struct {
		TTL int64 `json:"ttl"`
	}
	switch {
	case a.Down.Load():
		w.WriteHeader(http.StatusServiceUnavailable)
	case r.Method != http.MethodPost || r.URL.Path != Path:
		w.WriteHeader(http.StatusNotFound)
	case r.Header.Get("Authorization") != "Bearer "+Token:
		w.WriteHeader(http.StatusUnauthorized)
	case r.Header.Get("Content-Type") != "application/json" || json.NewDecoder(r.Body).Decode(&asked) != nil || asked.TTL < 1 || asked.TTL > maxSeconds:
		w.WriteHeader(http.StatusBadRequest)
	default:
		a.Seconds.Store(asked.TTL)
		w.WriteHeader(http.StatusCreated)
		fmt.Fprintf(w, `{"iceServers":[{"urls":["stun:stun.vendor.invalid:3478","stun:stun.vendor.invalid:53"]},
			{"urls":["turn:turn.vendor.invalid:3478?transport=udp","turn:turn.vendor.invalid:53?transport=udp",
			"turns:turn.vendor.invalid:5349?transport=tcp"],"username":"user-%d","credential":"password-%[1]d"}]}`, call)
	}
}
