package serve

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/pem"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync/atomic"
	"time"
)

// certFiles is the certificate of -tls-cert and -tls-key. It goes by the files' contents, so it makes no
// difference whether a tool rewrites them, renames others over them, or turns a symbolic link.
type certFiles struct {
	certFile, keyFile string
	log               *slog.Logger
	current           atomic.Pointer[tls.Certificate]
	// last is the reading that was judged last, so that each change is reported once.
	last certReading
}

type certReading struct{ chain, key, fault string }

func openCertFiles(certFile, keyFile string, log *slog.Logger) (*certFiles, error) {
	files := &certFiles{certFile: certFile, keyFile: keyFile, log: log}
	files.last = files.read()
	certificate, err := files.last.parse()
	if err != nil {
		return nil, fmt.Errorf("reading the TLS files: %w", err)
	}
	files.current.Store(&certificate)
	return files, nil
}

func (f *certFiles) read() certReading {
	chain, chainErr := os.ReadFile(f.certFile)
	key, keyErr := os.ReadFile(f.keyFile)
	if err := errors.Join(chainErr, keyErr); err != nil {
		return certReading{fault: err.Error()}
	}
	return certReading{chain: string(chain), key: string(key)}
}

func (r certReading) parse() (tls.Certificate, error) {
	if r.fault != "" {
		return tls.Certificate{}, errors.New(r.fault)
	}
	return tls.X509KeyPair([]byte(r.chain), []byte(r.key))
}

// isCutShort reports a chain that ends inside a block. crypto/tls would serve the blocks before it, without the issuer.
func (r certReading) isCutShort() bool {
	block, rest := pem.Decode([]byte(r.chain))
	for block != nil {
		block, rest = pem.Decode(rest)
	}
	return bytes.Contains(rest, []byte("-----BEGIN")) || bytes.HasPrefix(bytes.TrimSpace(rest), []byte("-"))
}

func (f *certFiles) get(*tls.ClientHelloInfo) (*tls.Certificate, error) { return f.current.Load(), nil }

// watch reads the files every second until ctx ends.
func (f *certFiles) watch(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
			f.reload()
		}
	}
}

func (f *certFiles) reload() {
	reading := f.read()
	if reading == f.last {
		return
	}
	f.last = reading
	certificate, err := reading.parse()
	if err == nil && reading.isCutShort() {
		err = errors.New("the chain ends in the middle of a certificate")
	}
	if err != nil {
		f.log.Warn("the TLS files have changed and cannot be used, so the old certificate stays", "cause", err.Error(), "until", f.current.Load().Leaf.NotAfter)
		return
	}
	f.current.Store(&certificate)
	f.log.Info("the certificate is read again from the TLS files", "until", certificate.Leaf.NotAfter)
}
