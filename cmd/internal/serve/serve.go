// Package serve is the command that hosts the site and its mailbox from one process.
package serve

import (
	"context"
	"crypto/tls"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"time"

	"sealedmove/cmd/internal/cli"
	"sealedmove/functions"
	"sealedmove/functions/datadir"
)

// Run serves until ctx ends. embedded yields the site that is built into the binary.
func Run(ctx context.Context, args []string, std cli.Streams, embedded func() (fs.FS, error)) error {
	return run(ctx, args, std, embedded, acmeTuning{checkEvery: time.Minute})
}

func run(ctx context.Context, args []string, std cli.Streams, embedded func() (fs.FS, error), tuning acmeTuning) error {
	flags := flag.NewFlagSet("serve", flag.ContinueOnError)
	address := flags.String("addr", "127.0.0.1:8080", "listen on `HOST:PORT`, or with -domain by default on :443; :8080 also serves the home network")
	folder := flags.String("site", "", "serve the site in `DIR` instead of the built-in one")
	data := flags.String("data", "", "keep the boxes and the server's keys in `DIR`, so that they outlast a restart")
	noLobby := flags.Bool("no-lobby", false, "switch off the open lobby, in which strangers find each other")
	newPushKey := flags.Bool("new-push-key", false, "print a new value for VAPID_PRIVATE_KEY, and do not serve")
	https := addHTTPSFlags(flags)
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
	if err := https.check(flags); err != nil {
		return err
	}
	if https.domain != "" && !isGiven(flags, "addr") {
		*address = ":443"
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

	listener, err := listen(ctx, *address, "-addr")
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	bound := addressOf(listener)

	stopICE, err := ice.start(ctx, bound, https.domain, &config, std.Err)
	if err != nil {
		return err
	}
	defer stopICE()
	mailbox, err := openMailbox(config, *data)
	if err != nil {
		return err
	}
	defer func() { _ = mailbox.Close() }()

	switch {
	case https.domain != "":
		secure, stop, err := startDomain(ctx, https, *data, bound, std.Out, config.Log, tuning)
		if err != nil {
			return err
		}
		defer stop()
		listener = tls.NewListener(listener, secure)
	case https.certFile != "":
		files, err := openCertFiles(https.certFile, https.keyFile, config.Log)
		if err != nil {
			return err
		}
		watching, stop := context.WithCancel(ctx)
		defer stop()
		go files.watch(watching)
		listener = tls.NewListener(listener, tlsConfig(files.get))
		announce(std.Out, "https", bound, machineAddresses())
	default:
		announce(std.Out, "http", bound, machineAddresses())
	}
	return mailbox.Serve(ctx, listener, site)
}

func isGiven(flags *flag.FlagSet, name string) bool {
	given := false
	flags.Visit(func(set *flag.Flag) { given = given || set.Name == name })
	return given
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

func tlsConfig(certificate func(*tls.ClientHelloInfo) (*tls.Certificate, error), otherProtocols ...string) *tls.Config {
	return &tls.Config{
		GetCertificate: certificate,
		NextProtos:     append([]string{"h2", "http/1.1"}, otherProtocols...),
		MinVersion:     tls.VersionTLS12,
	}
}
