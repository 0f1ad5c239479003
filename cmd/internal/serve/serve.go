// Package serve is the command that hosts the site and its mailbox from one process.
package serve

import (
	"context"
	"crypto/tls"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"syscall"

	"sealedmove/cmd/internal/cli"
	"sealedmove/functions"
	"sealedmove/functions/datadir"
)

// Run serves until ctx ends. embedded yields the site that is built into the binary.
func Run(ctx context.Context, args []string, std cli.Streams, embedded func() (fs.FS, error)) error {
	flags := flag.NewFlagSet("serve", flag.ContinueOnError)
	address := flags.String("addr", "127.0.0.1:8080", "listen on `HOST:PORT`; :8080 also serves the home network")
	folder := flags.String("site", "", "serve the site in `DIR` instead of the built-in one")
	data := flags.String("data", "", "keep the boxes and the server's keys in `DIR`, so that they outlast a restart")
	noLobby := flags.Bool("no-lobby", false, "switch off the open lobby, in which strangers find each other")
	newPushKey := flags.Bool("new-push-key", false, "print a new value for VAPID_PRIVATE_KEY, and do not serve")
	certFile := flags.String("tls-cert", "", "serve HTTPS with the certificate chain in this PEM `FILE`")
	keyFile := flags.String("tls-key", "", "the certificate's private key, a PEM `FILE`")
	ice := addICEFlags(flags)
	if _, err := cli.Parse(flags, args, std); err != nil {
		if errors.Is(err, flag.ErrHelp) {
			fmt.Fprint(std.Out, environmentHelp)
		}
		return err
	}
	if *newPushKey {
		fmt.Fprintln(std.Out, functions.NewPushKey())
		return nil
	}
	tlsConfig, err := loadTLS(*certFile, *keyFile)
	if err != nil {
		return err
	}
	site, err := openSite(*folder, embedded)
	if err != nil {
		return err
	}
	config, err := functions.ConfigFromEnv(std.Err)
	if err != nil {
		return err
	}
	config.NoLobby = config.NoLobby || *noLobby

	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", *address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return fmt.Errorf("%w; pick another port with -addr", err)
	}
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	bound := listener.Addr().(*net.TCPAddr).AddrPort()

	domain := ""
	stopICE, err := ice.start(ctx, bound, domain, &config, std.Err)
	if err != nil {
		return err
	}
	defer stopICE()
	mailbox, err := openMailbox(config, *data)
	if err != nil {
		return err
	}
	defer func() { _ = mailbox.Close() }()

	scheme := "http"
	if tlsConfig != nil {
		scheme, listener = "https", tls.NewListener(listener, tlsConfig)
	}
	announce(std.Out, scheme, bound, machineAddresses())
	return mailbox.Serve(ctx, listener, site)
}

// openMailbox keeps nothing on disk if dataDir is empty.
func openMailbox(config functions.Config, dataDir string) (*functions.Handler, error) {
	if dataDir != "" {
		if config.RedisURL != "" {
			return nil, fmt.Errorf("%w: -data and REDIS_URL are two stores: choose one", cli.ErrUsage)
		}
		var err error
		if config.Data, err = datadir.Open(dataDir); err != nil {
			return nil, err
		}
	}
	return functions.NewHandler(config)
}

func openSite(folder string, embedded func() (fs.FS, error)) (http.Handler, error) {
	if folder != "" {
		return loadSite(os.DirFS(folder))
	}
	files, err := embedded()
	if err != nil {
		return nil, err
	}
	return loadSite(files)
}

// loadTLS returns nil for plain HTTP.
func loadTLS(certFile, keyFile string) (*tls.Config, error) {
	if (certFile == "") != (keyFile == "") {
		return nil, fmt.Errorf("%w: -tls-cert and -tls-key go together", cli.ErrUsage)
	}
	if certFile == "" {
		return nil, nil
	}
	certificate, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return nil, fmt.Errorf("reading the TLS files: %w", err)
	}
	return &tls.Config{
		Certificates: []tls.Certificate{certificate},
		NextProtos:   []string{"h2", "http/1.1"},
		MinVersion:   tls.VersionTLS12,
	}, nil
}
