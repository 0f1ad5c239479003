// Command server is the mailbox alone, for platforms that run an HTTP server on $PORT: Vercel,
// Cloud Run and the like. They start many instances, so it needs REDIS_URL.
package main

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"os/signal"
	"syscall"

	"sealedmove/functions"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "sealedmove mailbox:", err)
		os.Exit(1)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	config, err := functions.ConfigFromEnv(os.Stderr)
	if err != nil {
		return err
	}
	if os.Getenv("TRUSTED_PROXIES") == "" {
		config.TrustedProxies = platformProxies()
	}
	mailbox, err := functions.NewServerlessHandler(config)
	if err != nil {
		return err
	}
	defer func() { _ = mailbox.Close() }()
	address := net.JoinHostPort(os.Getenv("LISTEN_HOST"), cmp.Or(os.Getenv("PORT"), "8080"))
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return err
	}
	return mailbox.Serve(ctx, listener, nil)
}

// platformProxies counts the proxies that write X-Forwarded-For on Vercel and Cloud Run, where no request bypasses them.
func platformProxies() int {
	switch {
	// A project can switch VERCEL off. VERCEL_IPC_PATH is what Vercel's own proxy needs, and passes on.
	case os.Getenv("VERCEL") != "" || os.Getenv("VERCEL_IPC_PATH") != "":
		return 2 // The edge replaces the header with the client's address, and a proxy beside this process appends 127.0.0.1.
	case os.Getenv("K_SERVICE") != "":
		return 1
	}
	return 0
}
