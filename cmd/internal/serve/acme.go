package serve

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"time"

	"github.com/caddyserver/certmagic"
	"go.uber.org/zap"
)

// acmeTuning is what a test changes, to run against an authority of its own.
type acmeTuning struct {
	// roots vouch for the authority's directory. Nil means the system's.
	roots *x509.CertPool
	// checkEvery is how often to see whether the certificate is due for renewal.
	checkEvery time.Duration
}

// acmeCertificate is the certificate of -domain. CertMagic gets, stores and renews it. Unlike autocert, it
// passes on why an authority refuses, and tells of a renewal that fails.
type acmeCertificate struct {
	domain, folder string
	log            *slog.Logger
	cache          *certmagic.Cache
	config         *certmagic.Config
	issuer         *certmagic.ACMEIssuer
	// stored says that an earlier run left a certificate.
	stored bool
}

// certificateFolder makes the folder for the account and the certificates.
func certificateFolder(dataDir string) (string, error) {
	if dataDir == "" {
		settings, err := os.UserConfigDir()
		if err != nil {
			return "", fmt.Errorf("there is no folder for the certificates (%w): name one with -data", err)
		}
		dataDir = filepath.Join(settings, "sealedmove")
	}
	folder := filepath.Join(dataDir, "certificates")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", fmt.Errorf("making the folder for the certificates: %w; name another with -data", err)
	}
	return folder, nil
}

// openACME loads a stored certificate, and contacts nobody. The authority's challenges must reach the
// listener at site, or plain, which may be nil. The caller stops the cache.
func openACME(ctx context.Context, f *httpsFlags, dataDir string, site netip.AddrPort, plain net.Listener, log *slog.Logger, tuning acmeTuning) (*acmeCertificate, error) {
	folder, err := certificateFolder(dataDir)
	if err != nil {
		return nil, err
	}
	c := &acmeCertificate{domain: f.domain, folder: folder, log: log.With("domain", f.domain)}
	failures := zap.New(acmeFailures{c.log})
	c.cache = certmagic.NewCache(certmagic.CacheOptions{
		GetConfigForCert:   func(certmagic.Certificate) (*certmagic.Config, error) { return c.config, nil },
		RenewCheckInterval: tuning.checkEvery,
		Logger:             failures,
	})
	c.config = certmagic.New(c.cache, certmagic.Config{
		Storage:           &certmagic.FileStorage{Path: folder},
		DefaultServerName: f.domain,
		OCSP:              certmagic.OCSPConfig{DisableStapling: true},
		OnEvent:           c.noteRenewal,
		Logger:            failures,
	})
	issuer := certmagic.ACMEIssuer{
		CA: f.directory, Email: f.email, Agreed: true, TrustedRoots: tuning.roots, Logger: failures,
		// The library finds these ports taken, and then leaves the challenges to their listeners.
		ListenHost: site.Addr().Unmap().String(), AltTLSALPNPort: int(site.Port()), DisableHTTPChallenge: plain == nil,
	}
	if plain != nil {
		issuer.AltHTTPPort = int(addressOf(plain).Port())
	}
	c.issuer = certmagic.NewACMEIssuer(c.config, issuer)
	c.config.Issuers = []certmagic.Issuer{c.issuer}

	err = c.load(ctx)
	if c.stored = err == nil; err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.cache.Stop()
		return nil, fmt.Errorf("the certificate stored in %s cannot be used: %w; restore that folder, or delete it to get a new one", folder, err)
	}
	return c, nil
}

func (c *acmeCertificate) load(ctx context.Context) error {
	certificate, err := c.config.CacheManagedCertificate(ctx, c.domain)
	if err == nil {
		c.log.InfoContext(ctx, "serving with the certificate", "until", certificate.Leaf.NotAfter)
	}
	return err
}

// obtain gets the first certificate, trying again after each failure, or renews a stored one that is due.
// Later renewals are the cache's work.
func (c *acmeCertificate) obtain(ctx context.Context) {
	var err error
	if c.stored {
		err = c.cache.RenewManagedCertificates(ctx)
	} else {
		c.log.InfoContext(ctx, "asking for a certificate")
		if err = c.config.ObtainCertAsync(ctx, c.domain); err == nil {
			err = c.load(ctx)
		}
	}
	if err != nil && ctx.Err() == nil {
		c.log.ErrorContext(ctx, "no certificate, and no further attempt until a restart", "cause", err.Error(), "remedy", remedyForACME(err.Error()))
	}
}

func (c *acmeCertificate) noteRenewal(ctx context.Context, event string, details map[string]any) error {
	if event == "cert_obtained" && details["renewal"] == true {
		c.log.InfoContext(ctx, "the certificate is renewed")
	}
	return nil
}
