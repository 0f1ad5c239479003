package serve

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/mholt/acmez/v3"
)

// startDomain does all that -domain adds to a site that listens at site: the certificate, and the redirect from plain HTTP.
func startDomain(ctx context.Context, f *httpsFlags, dataDir string, site netip.AddrPort, out io.Writer, log *slog.Logger, tuning acmeTuning) (config *tls.Config, stop func(), err error) {
	plain, err := listenPlain(ctx, f.httpAddress, site, log)
	if err != nil {
		return nil, nil, err
	}
	certificate, err := openACME(ctx, f, dataDir, site, plain, log, tuning)
	if err != nil {
		if plain != nil {
			_ = plain.Close()
		}
		return nil, nil, err
	}
	origin := "https://" + strings.TrimSuffix(fmt.Sprintf("%s:%d", f.domain, site.Port()), ":443")
	announceDomain(out, origin, plain, f.directory, certificate.folder)

	redirects := &http.Server{
		Handler:     certificate.issuer.HTTPChallengeHandler(redirectTo(origin)),
		ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second, MaxHeaderBytes: 32 << 10,
		ErrorLog: slog.NewLogLogger(slog.DiscardHandler, slog.LevelDebug), // Its complaints name clients' addresses.
	}
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { certificate.obtain(ctx) })
	if plain != nil {
		running.Go(func() { _ = redirects.Serve(plain) }) // It ends only when it is closed.
	}
	return tlsConfig(certificate.config.GetCertificate, acmez.ACMETLS1Protocol), func() {
		cancel()
		_ = redirects.Close()
		running.Wait()
		certificate.cache.Stop()
	}, nil
}

// listenPlain returns nil if it is switched off, or if the default port cannot be had.
func listenPlain(ctx context.Context, address string, site netip.AddrPort, log *slog.Logger) (net.Listener, error) {
	if address == "off" {
		return nil, nil
	}
	plain, err := listen(ctx, cmp.Or(address, netip.AddrPortFrom(site.Addr().Unmap(), 80).String()), "-http-addr")
	if err != nil && address == "" {
		log.WarnContext(ctx, "plain HTTP is not redirected, and the authority must reach this server on port 443", "cause", err.Error())
		return nil, nil
	}
	return plain, err
}

// redirectTo takes only the path and the query from a request, so that it can lead nowhere else.
func redirectTo(origin string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, origin+"/"+strings.TrimPrefix(r.URL.RequestURI(), "/"), http.StatusPermanentRedirect)
	})
}
