package serve

import (
	"bufio"
	"context"
	"crypto/x509"
	"encoding/pem"
	"flag"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/cmd/internal/cli"
)

func builtSite() (fs.FS, error) {
	return fstest.MapFS{
		"index.html":            {Data: []byte("home")},
		"index.html.gz":         {Data: []byte("home as gzip")},
		"index.html.br":         {Data: []byte("home as brotli")},
		"assets/1a/app.wasm.gz": {Data: []byte("wasm")},
		".git/config":           {Data: []byte("private")},
		"_headers": {Data: []byte("# note: a comment\n/*\n  Content-Security-Policy: connect-src https://a.invalid\n" +
			"/assets/*\n  Cache-Control: immutable\n")},
	}, nil
}

func get(t *testing.T, target string, header ...string) *httptest.ResponseRecorder {
	t.Helper()
	site, err := openSite("", builtSite)
	require.NoError(t, err)
	request, answer := httptest.NewRequest(http.MethodGet, target, nil), httptest.NewRecorder()
	if len(header) > 0 {
		request.Header.Set(header[0], header[1])
	}
	site.ServeHTTP(answer, request)
	return answer
}

func TestTheSmallestAcceptedFormIsSent(t *testing.T) {
	for accepted, want := range map[string][2]string{
		"":                     {"", "home"},
		"gzip, deflate":        {"gzip", "home as gzip"},
		"gzip, br":             {"br", "home as brotli"},
		"br;q=0, GZIP ; q=0.5": {"gzip", "home as gzip"},
	} {
		answer := get(t, "/?from=app", "Accept-Encoding", accepted)
		assert.Equal(t, want, [2]string{answer.Header().Get("Content-Encoding"), answer.Body.String()})
		assert.Equal(t, "text/html; charset=utf-8", answer.Header().Get("Content-Type"))
		assert.Equal(t, "Accept-Encoding", answer.Header().Get("Vary"))
	}
}

func TestCacheHeaders(t *testing.T) {
	home := get(t, "/").Header()
	assert.Equal(t, "no-cache", home.Get("Cache-Control"))
	assert.Equal(t, "connect-src https://a.invalid", home.Get("Content-Security-Policy"))
	assert.Equal(t, http.StatusNotModified, get(t, "/", "If-None-Match", home.Get("ETag")).Code)
	assert.NotEqual(t, home.Get("ETag"), get(t, "/", "Accept-Encoding", "br").Header().Get("ETag"))

	wasm := get(t, "/assets/1a/app.wasm.gz", "Accept-Encoding", "gzip").Header()
	assert.Equal(t, "immutable", wasm.Get("Cache-Control"))
	assert.Empty(t, wasm.Get("Content-Encoding"), "the loader unpacks it itself")
}

func TestWhatIsNotOnTheSiteIs404AndNotCached(t *testing.T) {
	for _, target := range []string{"/assets/old/app.wasm.gz", "/assets/", "/_headers", "/.git/config", "/../index.html"} {
		answer := get(t, target)
		assert.Equal(t, http.StatusNotFound, answer.Code, target)
		assert.Equal(t, "no-cache", answer.Header().Get("Cache-Control"), target)
	}
}

func TestTheHomeNetworkIsAnnouncedOnlyBeyondLoopback(t *testing.T) {
	machine := []netip.Addr{netip.MustParseAddr("192.0.2.5")}
	var loopback, everywhere strings.Builder
	announce(&loopback, "http", netip.MustParseAddrPort("127.0.0.1:8080"), machine)
	announce(&everywhere, "http", netip.MustParseAddrPort("[::]:8080"), machine)

	assert.Equal(t, "Sealed Move is at http://127.0.0.1:8080/\n", loopback.String())
	assert.Contains(t, everywhere.String(), loopback.String())
	assert.Contains(t, everywhere.String(), "http://192.0.2.5:8080/")
	assert.Contains(t, everywhere.String(), "█")
}

func TestServesSiteAndMailboxOverTLSUntilInterrupted(t *testing.T) {
	t.Setenv("REDIS_URL", "")
	// Only started for its certificate, and a client that trusts it.
	donor := httptest.NewUnstartedServer(nil)
	donor.EnableHTTP2 = true
	donor.StartTLS()
	donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)
	certFile, keyFile := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	require.NoError(t, os.WriteFile(certFile, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw}), 0o600))
	require.NoError(t, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))

	ctx, interrupt := context.WithCancel(t.Context())
	printed, out := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		ended <- Run(ctx, []string{"-addr", "127.0.0.1:0", "-no-lobby", "-tls-cert", certFile, "-tls-key", keyFile}, cli.Streams{Out: out, Err: io.Discard}, builtSite)
		_ = out.Close()
	}()
	line, err := bufio.NewReader(printed).ReadString('\n')
	require.NoError(t, err)
	base := strings.TrimSpace(strings.TrimPrefix(line, "Sealed Move is at "))
	for target, want := range map[string]string{
		"assets/1a/app.wasm.gz": "wasm",
		"api/offers":            `{"error":"the operator has switched the lobby off"}` + "\n",
		"api/health":            `{"status":"ok"}` + "\n",
		"api/wait?wait=0.01&boxes=0123456789abcdef0123456789abcdef": `{"boxes":[{"messages":[],"cursor":"0-0"}]}` + "\n",
	} {
		answer, err := donor.Client().Get(base + target)
		require.NoError(t, err)
		body, _ := io.ReadAll(answer.Body)
		require.NoError(t, answer.Body.Close())
		assert.Equal(t, want, string(body))
		assert.Equal(t, 2, answer.ProtoMajor)
	}
	donor.Client().CloseIdleConnections()
	interrupt()
	assert.NoError(t, <-ended)
}

func TestAWrongCommandLineNamesItsCause(t *testing.T) {
	for args, cause := range map[string]string{
		"-tls-cert a.pem": "go together",
		"-addr 127.0.0.1:0 -tls-cert a.pem -tls-key b.pem": "a.pem",
		"-site nowhere": "no index.html",
		"-addr 8080":    "missing port",
	} {
		assert.ErrorContains(t, Run(t.Context(), strings.Fields(args), cli.Streams{Err: io.Discard}, builtSite), cause)
	}
	var help strings.Builder
	require.ErrorIs(t, Run(t.Context(), []string{"-help"}, cli.Streams{Out: &help}, builtSite), flag.ErrHelp)
	assert.Contains(t, help.String(), "REDIS_URL")
}
