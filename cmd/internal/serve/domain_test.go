package serve

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/cmd/internal/cli"
)

const (
	longLife = 90 * 24 * time.Hour
	// shortLife is due for renewal at once, when the server looks only once an hour.
	shortLife = time.Hour
	longWait  = time.Minute
)

// transcript is all that a server has printed.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
	// hear, if not nil, gets each write before the server goes on.
	hear func(string)
}

func (p *transcript) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.hear != nil {
		p.hear(string(data))
	}
	return p.text.Write(data)
}

func (p *transcript) String() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.text.String()
}

func (p *transcript) await(t *testing.T, words string) {
	t.Helper()
	require.EventuallyWithT(t, func(c *assert.CollectT) { assert.Contains(c, p.String(), words) }, longWait, 10*time.Millisecond)
}

// domainServer is 'serve -domain' on ports of its own choice.
type domainServer struct {
	transcript
	name, site, plain string
	authority         *pebble
	stop              func()
}

// serveDomain has the given ports of the authority lead to the server, and no others.
func serveDomain(t *testing.T, authority *pebble, checkEvery time.Duration, open []*forwardedPort, flags ...string) *domainServer {
	t.Helper()
	t.Setenv("REDIS_URL", "")

	s := &domainServer{name: authority.name, authority: authority}
	authority.port443.target.Store(nil)
	authority.port80.target.Store(nil)
	s.hear = func(line string) {
		if found := regexp.MustCompile(`^Sealed Move is at .*(:\d+)/`).FindStringSubmatch(line); found != nil {
			s.site = "127.0.0.1" + found[1]
		}
		if found := regexp.MustCompile(`^Plain HTTP on port (\d+)`).FindStringSubmatch(line); found != nil {
			s.plain = "127.0.0.1:" + found[1]
		}
		for _, port := range open {
			target := map[*forwardedPort]string{authority.port443: s.site, authority.port80: s.plain}[port]
			port.target.Store(&target)
		}
	}
	args := append([]string{"-domain", strings.ToUpper(s.name) + ".", "-acme-directory", authority.directory, "-addr", "127.0.0.1:0", "-http-addr", "off"}, flags...)
	ctx, interrupt := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() {
		ended <- run(ctx, args, cli.Streams{Out: s, Err: s}, builtSite, acmeTuning{authority.directoryRoots, checkEvery})
	}()
	s.stop = sync.OnceFunc(func() {
		interrupt()
		assert.NoError(t, <-ended)
	})
	t.Cleanup(s.stop)
	s.await(t, "sealedmove doctor https://"+s.name)
	return s
}

// visit opens the site as a browser that trusts the authority.
func (s *domainServer) visit(t require.TestingT) *x509.Certificate {
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: s.authority.issuedRoots, ServerName: s.name}, ForceAttemptHTTP2: true}
	defer transport.CloseIdleConnections()
	answer, err := (&http.Client{Transport: transport}).Get("https://" + s.site + "/api/health")
	require.NoError(t, err)
	_, _ = io.Copy(io.Discard, answer.Body)
	require.NoError(t, answer.Body.Close())
	assert.Equal(t, "HTTP/2.0 200 OK", answer.Proto+" "+answer.Status)
	return answer.TLS.PeerCertificates[0]
}

func (s *domainServer) awaitAnotherCertificate(t *testing.T, old *x509.Certificate) {
	t.Helper()
	s.await(t, "the certificate is renewed")
	require.EventuallyWithT(t, func(c *assert.CollectT) { assert.NotEqual(c, old.SerialNumber, s.visit(c).SerialNumber) }, longWait, 10*time.Millisecond)
}

func TestACertificateComesUnaskedAndOutlastsARestart(t *testing.T) {
	authority, home := startPebble(t, longLife), t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, home)
	}
	first := serveDomain(t, authority, time.Hour, []*forwardedPort{authority.port443}, "-acme-email", "host@example.org")
	first.await(t, "serving with the certificate")
	assert.Contains(t, first.String(), "you accept the terms of service of the authority at "+authority.directory)
	assert.Contains(t, first.String(), "are kept in "+home)
	issued := first.visit(t)
	first.stop()

	second := serveDomain(t, authority, time.Hour, nil)
	assert.Equal(t, issued.SerialNumber, second.visit(t).SerialNumber)
	second.stop()
	assert.EqualValues(t, 1, authority.orders.Load())

	var stored []string
	require.NoError(t, filepath.WalkDir(home, func(path string, entry fs.DirEntry, err error) error {
		if info, _ := entry.Info(); strings.HasSuffix(path, ".key") {
			assert.Equal(t, fs.FileMode(0o600), info.Mode())
			stored = append(stored, entry.Name())
		}
		return err
	}))
	assert.ElementsMatch(t, []string{"host.key", first.name + ".key"}, stored)
}

func TestACertificateIsRenewedWhileTheServerRuns(t *testing.T) {
	authority := startPebble(t, 3*time.Second)
	// The next renewal may be writing here as the test ends, which t.TempDir would take for a failure.
	data, err := os.MkdirTemp("", "certificates")
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(data) })
	server := serveDomain(t, authority, 100*time.Millisecond, []*forwardedPort{authority.port443}, "-data", data)
	var first *x509.Certificate
	require.EventuallyWithT(t, func(c *assert.CollectT) { first = server.visit(c) }, longWait, 10*time.Millisecond)
	server.awaitAnotherCertificate(t, first)
	assert.EqualValues(t, 1, authority.accounts.Load())
}

func TestAStoredCertificateThatIsDueIsRenewedAtTheStart(t *testing.T) {
	authority, data := startPebble(t, shortLife), t.TempDir()
	open := []*forwardedPort{authority.port443}
	first := serveDomain(t, authority, time.Hour, open, "-data", data)
	first.await(t, "serving with the certificate")
	issued := first.visit(t)
	first.stop()

	second := serveDomain(t, authority, time.Hour, open, "-data", data)
	second.awaitAnotherCertificate(t, issued)
	assert.EqualValues(t, 1, authority.accounts.Load(), "the account is kept too")
	second.stop()

	unreachable := serveDomain(t, authority, time.Hour, nil, "-data", data)
	unreachable.await(t, "the certificate is not renewed")
	assert.Contains(t, unreachable.String(), "let TCP port 443 or 80 in")
	unreachable.visit(t)
	unreachable.stop()

	keys, _ := filepath.Glob(filepath.Join(data, "certificates/certificates/*/*/*.key"))
	require.Len(t, keys, 1)
	require.NoError(t, os.WriteFile(keys[0], []byte("damaged"), 0o600))
	args := []string{"-domain", first.name, "-acme-directory", authority.directory, "-addr", "127.0.0.1:0", "-http-addr", "off", "-data", data}
	assert.ErrorContains(t, Run(t.Context(), args, cli.Streams{Out: io.Discard, Err: io.Discard}, builtSite), "or delete it to get a new one")
}

func TestPlainHTTPAnswersTheChallengeAndRedirectsAllElse(t *testing.T) {
	authority := startPebble(t, longLife)
	server := serveDomain(t, authority, time.Hour, []*forwardedPort{authority.port80}, "-data", t.TempDir(), "-http-addr", "127.0.0.1:0")
	server.await(t, "serving with the certificate")
	server.visit(t)

	request := httptest.NewRequest(http.MethodGet, "http://"+server.plain+"//other.invalid/a?b=c", nil)
	request.Host, request.RequestURI = "other.invalid", ""
	answer, err := http.DefaultTransport.RoundTrip(request)
	require.NoError(t, err)
	require.NoError(t, answer.Body.Close())
	assert.Equal(t, "https://"+strings.Replace(server.site, "127.0.0.1", server.name, 1)+"//other.invalid/a?b=c", answer.Header.Get("Location"))
}

func TestAFailureToGetACertificateHasCauseAndRemedy(t *testing.T) {
	authority := startPebble(t, longLife)
	closed := serveDomain(t, authority, time.Hour, nil, "-data", t.TempDir())
	closed.await(t, "no certificate yet")
	assert.Regexp(t, `"cause":"[^\n]*Failed to connect[^\n]*"remedy":"[^"]*let TCP port 443 or 80 in`, closed.String())
	closed.stop()

	authority.directoryRoots = x509.NewCertPool()
	untrusted := serveDomain(t, authority, time.Hour, nil, "-data", t.TempDir())
	untrusted.await(t, "SSL_CERT_FILE")
}

func TestWrongHTTPSFlagsNameTheirCause(t *testing.T) {
	for args, cause := range map[string]string{
		"-domain=":                                     "is empty",
		"-domain https://chess.example.org":            "is a URL",
		"-domain 192.0.2.1":                            "is an IP address",
		"-domain [2001:db8::1]":                        "is an IP address",
		"-domain *.example.org":                        "is a wildcard",
		"-domain example.org:8443":                     "belongs in -addr",
		"-domain a.example.org,b.example.org":          "more than one name",
		"-domain a..example.org":                       "not a valid name",
		"-domain a_b.example.org":                      "not a valid name",
		"-domain localhost":                            "has no dot",
		"-domain chess.local":                          "not a public name",
		"-domain a.test -tls-cert a -tls-key b":        "does not go with -tls-cert",
		"-domain a.test -acme-directory http://a.test": "not an https:// URL",
		"-domain a.test -acme-email nobody":            "not an address",
		"-acme-email host@example.org":                 "-acme-email needs -domain",
		"-acme-directory https://a.test":               "-acme-directory needs -domain",
		"-http-addr :80":                               "-http-addr needs -domain",
	} {
		// Should a check be lost, the missing site still ends the command before it contacts an authority.
		err := Run(t.Context(), strings.Fields(args+" -site nowhere"), cli.Streams{}, builtSite)
		assert.ErrorIs(t, err, cli.ErrUsage, args)
		assert.ErrorContains(t, err, cause, args)
	}
	name, fault := parseDomain("Échecs.Example.org.")
	assert.Equal(t, "xn--checs-9ra.example.org", name+fault)
}

func TestARefusedPortIsExplained(t *testing.T) {
	_, err := listen(t.Context(), listenOnLoopback(t).Addr().String(), "-http-addr")
	assert.ErrorContains(t, err, "pick another port with -http-addr")
	refused := &net.OpError{Op: "listen", Err: os.NewSyscallError("bind", syscall.EACCES)}
	assert.ErrorContains(t, explainListening(refused, "-addr"), "setcap cap_net_bind_service")
}
