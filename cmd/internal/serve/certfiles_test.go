package serve

import (
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/cmd/internal/cli"
)

// newPair makes a certificate that vouches for itself.
func newPair(t *testing.T, name string) (chain, key string) {
	t.Helper()
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	form := &x509.Certificate{DNSNames: []string{name}, NotAfter: time.Now().Add(time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, form, form, public, private)
	require.NoError(t, err)
	encoded, err := x509.MarshalPKCS8PrivateKey(private)
	require.NoError(t, err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})), string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encoded}))
}

// relink does as certbot does: it writes a new file elsewhere, and turns a link to it.
func relink(t *testing.T, link, content string) {
	t.Helper()
	archived := filepath.Join(t.TempDir(), "archived.pem")
	require.NoError(t, os.WriteFile(archived, []byte(content), 0o600))
	require.NoError(t, os.Symlink(archived, link+".new"))
	require.NoError(t, os.Rename(link+".new", link))
}

func linkedPair(t *testing.T, name string) (certFile, keyFile string) {
	t.Helper()
	certFile, keyFile = filepath.Join(t.TempDir(), "fullchain.pem"), filepath.Join(t.TempDir(), "privkey.pem")
	chain, key := newPair(t, name)
	relink(t, certFile, chain)
	relink(t, keyFile, key)
	return certFile, keyFile
}

func TestAPairThatIsNotWholeKeepsTheOldCertificate(t *testing.T) {
	certFile, keyFile := linkedPair(t, "old.test")
	var log strings.Builder
	files, err := openCertFiles(certFile, keyFile, slog.New(slog.NewTextHandler(&log, nil)))
	require.NoError(t, err)
	chain, key := newPair(t, "new.test")
	for _, step := range []struct{ file, content, served, logged string }{
		{certFile, chain, "old.test", "does not match"},
		{keyFile, key[:40], "old.test", "key input"},
		{certFile, chain + chain[:100], "old.test", "key input"},
		{keyFile, key, "old.test", "in the middle of a certificate"},
		{certFile, chain + "--", "old.test", "in the middle of a certificate"},
		{certFile, "", "old.test", "no such file"},
		{certFile, chain + chain + "# a comment\n", "new.test", "read again"},
	} {
		log.Reset()
		require.NoError(t, os.WriteFile(step.file, []byte(step.content), 0o600))
		if step.content == "" {
			require.NoError(t, os.Remove(step.file))
		}
		files.reload()
		files.reload()
		assert.Equal(t, []string{step.served}, files.current.Load().Leaf.DNSNames)
		assert.Contains(t, log.String(), step.logged)
		assert.Equal(t, 1, strings.Count(log.String(), "\n"), "each change is reported once")
	}
}

func TestARunningServerFollowsTurnedLinks(t *testing.T) {
	t.Setenv("REDIS_URL", "")
	certFile, keyFile := linkedPair(t, "old.test")
	ctx, interrupt := context.WithCancel(t.Context())
	printed, ended := new(transcript), make(chan error, 1)
	go func() {
		ended <- Run(ctx, []string{"-addr", "127.0.0.1:0", "-tls-cert", certFile, "-tls-key", keyFile}, cli.Streams{Out: printed, Err: printed}, builtSite)
	}()
	printed.await(t, "Sealed Move is at")

	chain, key := newPair(t, "new.test")
	relink(t, certFile, chain)
	relink(t, keyFile, key)
	printed.await(t, "read again")
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM([]byte(chain))
	address := regexp.MustCompile(`https://(.*)/`).FindStringSubmatch(printed.String())[1]
	connection, err := tls.Dial("tcp", address, &tls.Config{ServerName: "new.test", RootCAs: trusted})
	require.NoError(t, err)
	require.NoError(t, connection.Close())
	interrupt()
	assert.NoError(t, <-ended)
}
