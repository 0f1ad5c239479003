package doctor

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// startNginx runs the recipe of the manual, with the given pairs of text replaced, and returns its origin.
func startNginx(t *testing.T, d *deployment, edits ...string) string {
	t.Helper()
	manual, err := os.ReadFile("../../../docs/hosting.md")
	require.NoError(t, err)
	recipe := string(regexp.MustCompile("(?s)```nginx\n(.*?)```").FindSubmatch(manual)[1])

	backend := httptest.NewServer(d.routes())
	t.Cleanup(backend.Close)
	// This server gives nginx a certificate and a free port.
	donor := httptest.NewTLSServer(nil)
	donor.Close()
	d.settings.roots.AddCert(donor.Certificate())
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)

	folder, address := t.TempDir(), donor.Listener.Addr().String()
	recipe = strings.NewReplacer(append(edits,
		"listen 443", "listen "+address, "http://127.0.0.1:8080", backend.URL, "/etc/letsencrypt/live/chess.example.org", folder)...).Replace(recipe)
	for name, content := range map[string][]byte{
		"fullchain.pem": pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw}),
		"privkey.pem":   pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}),
		"nginx.conf": fmt.Appendf(nil, `daemon off; master_process off; pid pid; events {} http { access_log off; proxy_cache_path cache keys_zone=all:1m;
			client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t; %s }`, recipe),
	} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), content, 0o600))
	}
	nginx := exec.CommandContext(t.Context(), "nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr")
	nginx.Stderr = t.Output()
	require.NoError(t, nginx.Start())
	t.Cleanup(func() { _ = nginx.Wait() })
	require.Eventually(t, func() bool {
		connection, err := net.Dial("tcp", address)
		return err == nil && connection.Close() == nil
	}, time.Minute, 10*time.Millisecond)
	return donor.URL
}

func TestLongTheNginxRecipePassesAndItsFaultsAreFound(t *testing.T) {
	if _, err := exec.LookPath("nginx"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("NOT RUN: nginx is not on PATH")
	}
	const timeout = "proxy_read_timeout 60s;"
	for _, c := range []struct {
		name, path, old, new string
		wait                 time.Duration
		problems             []string
	}{
		{"as written", "/", timeout, timeout, longestWait, nil},
		{"under a path", "/chess/", "location /", "location /chess/", time.Second, nil},
		{"short timeout", "/", timeout, "proxy_read_timeout 3s;", longestWait, []string{"FAIL polls"}},
		{"caching", "/", timeout, "proxy_cache all; proxy_cache_valid 200 1m; proxy_ignore_headers Cache-Control;", time.Second, []string{"FAIL polls"}},
		{"no X-Forwarded-For", "/", "proxy_set_header X-Forwarded-For", "#", time.Second, []string{"FAIL address"}},
		{"small bodies", "/", timeout, "client_max_body_size 8k;", time.Second, []string{"FAIL mailbox"}},
		{"a policy of its own", "/", timeout, `add_header Content-Security-Policy "default-src 'self'";`, time.Second, []string{"FAIL headers"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			d := newDeployment(t)
			d.settings.wait = c.wait
			report, problems := diagnoseAt(t, startNginx(t, d, c.old, c.new)+c.path, d.settings)
			assert.Equal(t, c.problems, problems, report)
		})
	}
}
