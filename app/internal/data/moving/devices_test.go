//go:build !js

package moving

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"sealedmove/app/internal/data/store"
	"sealedmove/functions"
)

// disk is all that a device stores. A process has one store, so the tests put one disk in it at a time.
type disk map[string]string

// boot loads a page on a device with a disk.
func boot(t *testing.T, device disk) {
	t.Helper()
	change := store.Change{DeletePrefix: []string{""}}
	for key, value := range device {
		change.Put = append(change.Put, store.Entry{Key: key, Value: []byte(value)})
	}
	store.Open()
	require.NoError(t, store.ApplyEvenIfClosed(change))
	store.Open()
}

// stored reloads the page, and returns its disk: all of it, or without what is about moves.
func stored(t *testing.T) (all, players disk) {
	t.Helper()
	store.Open()
	entries, err := store.List("")
	require.NoError(t, err)
	all, players = disk{}, disk{}
	for _, entry := range entries {
		all[entry.Key] = string(entry.Value)
		if canMove(entry.Key) && classOf(entry.Key) != ofSpentMove {
			players[entry.Key] = string(entry.Value)
		}
	}
	return all, players
}

func player() disk {
	return disk{
		"identity": "\xffkey", "friends/ann": "Ann", "scores/ann": "1", "added-later": "",
		"online/g/me/000000": "\x01\xfe", "online/g/me/000001": "sealed", "unfinished/g": "{}",
		"library/game/old": "1. e4", "library/order/1/old": "digest",
	}
}

// server is a real mailbox that can be emptied. before, if set, runs first and may fail a request.
type server struct {
	Mailbox
	mu      sync.Mutex
	handler http.Handler
	before  func(*http.Request) (passes bool)
}

func newServer(t *testing.T) *server {
	s := new(server)
	s.empty(t)
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		handler, before := s.handler, s.before
		s.mu.Unlock()
		if before != nil && !before(r) {
			panic(http.ErrAbortHandler)
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(listener.Close)
	s.Mailbox = Mailbox(listener.URL + "/api/")
	return s
}

func (s *server) empty(t *testing.T) {
	handler, err := functions.NewHandler(functions.Config{})
	require.NoError(t, err)
	t.Cleanup(func() { _ = handler.Close() })
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handler = handler
}

func (s *server) intercept(before func(*http.Request) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.before = before
}

func leave(t *testing.T, device disk) Code {
	t.Helper()
	boot(t, device)
	require.NoError(t, Leave())
	store.Open()
	d, err := loadDeparture()
	require.NoError(t, err)
	return d.Code
}

// offer sends a player's move, and returns it with the first device's disk.
func (s *server) offer(t *testing.T) (Move, disk) {
	t.Helper()
	code := leave(t, player())
	require.NoError(t, s.Send(t.Context()))
	move, err := s.Fetch(t.Context(), code)
	require.NoError(t, err)
	first, _ := stored(t)
	return move, first
}

func savedMove(t *testing.T) Move {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, WriteFile(&file))
	move, err := ReadFile(&file)
	require.NoError(t, err)
	return move
}
