package functions

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"
)

// shutdownGrace fits within the ten seconds that Cloud Run and Docker allow after SIGTERM.
const shutdownGrace = 8 * time.Second

// Serve answers on the listener until ctx ends, then finishes the requests in flight; waiting
// readers get an empty page, and ask again elsewhere. Paths outside /api/ go to site, if not nil.
func (h *Handler) Serve(ctx context.Context, listener net.Listener, site http.Handler) error {
	lot := newParking(listener.Addr(), h.limits.transfer)
	defer func() { _ = lot.Close() }()
	server := &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if site == nil || strings.HasPrefix(r.URL.Path, "/api/") {
				h.serve(w, r, lot)
			} else {
				site.ServeHTTP(w, r)
			}
		}),
		ReadTimeout: h.limits.transfer,
		// The mailbox shortens this for itself; a poor mobile link needs it to fetch the app.
		WriteTimeout:   10 * time.Minute,
		IdleTimeout:    2 * time.Minute,
		MaxHeaderBytes: 32 << 10,
		// net/http's own complaints name client addresses, and most are about port scanners.
		ErrorLog: slog.NewLogLogger(h.config.Log.Handler(), slog.LevelDebug),
	}
	h.config.Log.InfoContext(ctx, "listening", "address", listener.Addr().String(), "shared_store", h.config.RedisURL != "",
		"data_folder", h.config.Data != nil, "push", h.sender != nil, "stun_urls", len(h.config.STUN), "turn_urls", len(h.config.TURN), "turn_api", h.turnAPI != nil,
		"own_ice", h.config.OwnICE != nil)
	var check sync.WaitGroup
	defer check.Wait()
	check.Go(func() { h.LogWarnings(ctx) })
	failed := make(chan error, 2)
	go func() { failed <- server.Serve(lot) }()
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	h.config.Log.InfoContext(ctx, "shutting down")
	h.drain()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	err := server.Shutdown(grace)
	if errors.Is(err, context.DeadlineExceeded) {
		return server.Close()
	}
	lot.parked.Wait()
	return err
}
