package doctor

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/x509"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"text/template"
	"time"

	"github.com/pion/logging"
	"github.com/pion/turn/v5"
	"github.com/stretchr/testify/require"

	"sealedmove/functions"
)

const (
	assets  = "assets/1a2b/"
	program = "\x00asm and the rest of the program"
	secret  = "shared with the relay"
	// appPolicy is as the builder writes it, up to the mailbox's origin.
	appPolicy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src-attr 'unsafe-inline'; connect-src 'self' "
)

// proxy stands before the site or the mailbox. next is what it would pass the request on to.
type proxy func(w http.ResponseWriter, r *http.Request, next http.Handler)

// deployment is healthy until a test changes it: the real page under a path, the real mailbox behind a
// proxy, HTTPS, and a real STUN and TURN server.
type deployment struct {
	t      *testing.T
	config functions.Config
	files  fstest.MapFS
	proxy  proxy
	// apart puts the mailbox on an origin of its own.
	apart bool
	// refusesPeers has the relay refuse every peer, as it would one on loopback.
	refusesPeers bool
	// full has the relay refuse every allocation.
	full bool
	// path is where doctor is sent.
	path     string
	settings settings
}

func gzipped(content string) []byte {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = io.WriteString(writer, content)
	_ = writer.Close()
	return packed.Bytes()
}

func newDeployment(t *testing.T) *deployment {
	t.Helper()
	d := &deployment{
		t: t, path: "/chess/",
		config: functions.Config{TrustedProxies: 1, PushKey: functions.NewPushKey(), TURNSecret: secret},
		proxy:  func(w http.ResponseWriter, r *http.Request, next http.Handler) { next.ServeHTTP(w, r) },
		// The limits are far off, so that a busy machine fails no check. A test of silence shortens its own.
		settings: settings{wait: 200 * time.Millisecond, wake: time.Minute, ice: time.Minute, roots: x509.NewCertPool()},
		files: fstest.MapFS{
			"sw.js":                {Data: []byte(`const version = {"assets":"` + assets + `","files":["` + assets + `bot.wasm.gz"]};`)},
			"manifest.webmanifest": {Data: []byte("{}")},
			assets + "app.wasm.gz": {Data: gzipped(program)},
			assets + "bot.wasm.gz": {Data: gzipped(program)},
		},
	}
	source, err := os.ReadFile("../../../web/index.html")
	require.NoError(t, err)
	for _, rest := range strings.Split(string(source), `="{{.Assets}}`)[1:] {
		if name, _, _ := strings.Cut(rest, `"`); name != "" && d.files[assets+name] == nil {
			d.files[assets+name] = &fstest.MapFile{Data: []byte("content")}
		}
	}
	return d
}

func (d *deployment) socket() net.PacketConn {
	socket, err := net.ListenPacket("udp4", "127.0.0.1:0")
	require.NoError(d.t, err)
	d.t.Cleanup(func() { _ = socket.Close() })
	return socket
}

func (d *deployment) startRelay() {
	relays := &turn.RelayAddressGeneratorStatic{RelayAddress: net.IPv4(127, 0, 0, 1), Address: "127.0.0.1"}
	permits := func(net.Addr, net.IP) bool { return !d.refusesPeers }
	socket, quiet := d.socket(), &logging.DefaultLoggerFactory{Writer: io.Discard}
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	require.NoError(d.t, err)
	server, err := turn.NewServer(turn.ServerConfig{
		Realm: "test", LoggerFactory: quiet, AuthHandler: turn.LongTermTURNRESTAuthHandler(secret, quiet.NewLogger("")),
		QuotaHandler:      func(string, string, net.Addr) bool { return !d.full },
		PacketConnConfigs: []turn.PacketConnConfig{{PacketConn: socket, RelayAddressGenerator: relays, PermissionHandler: permits}},
		ListenerConfigs:   []turn.ListenerConfig{{Listener: listener, RelayAddressGenerator: relays, PermissionHandler: permits}},
	})
	require.NoError(d.t, err)
	d.t.Cleanup(func() { _ = server.Close() })
	if d.config.OwnICE == nil {
		d.config.OwnICE = func(string) (stun, turn []string) {
			return []string{"stun:" + socket.LocalAddr().String()},
				[]string{"turn:" + socket.LocalAddr().String(), "turn:" + listener.Addr().String() + "?transport=tcp"}
		}
	}
}

func (d *deployment) newMailbox(config functions.Config) http.Handler {
	mailbox, err := functions.NewHandler(config)
	require.NoError(d.t, err)
	d.t.Cleanup(func() { _ = mailbox.Close() })
	return mailbox
}

// host serves the handler under /chess/, behind a proxy at another address that appends to X-Forwarded-For.
func (d *deployment) host(handler http.Handler) *httptest.Server {
	server := httptest.NewUnstartedServer(http.StripPrefix("/chess", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r = r.Clone(r.Context())
		r.Header.Add("X-Forwarded-For", netip.MustParseAddrPort(r.RemoteAddr).Addr().String())
		r.RemoteAddr = "10.0.0.2:1234"
		d.proxy(w, r, handler)
	})))
	server.EnableHTTP2, server.Config.ErrorLog = true, log.New(io.Discard, "", 0)
	server.StartTLS()
	d.t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	if d.settings.roots != nil {
		d.settings.roots.AddCert(server.Certificate())
	}
	return server
}

// start returns the URL for doctor.
func (d *deployment) start() string { return d.host(d.routes()).URL + d.path }

// routes are what stands behind the proxy.
func (d *deployment) routes() http.Handler {
	d.startRelay()
	routes, endpoint, policy := http.NewServeMux(), "api/", appPolicy
	if d.apart {
		origin := d.host(d.newMailbox(d.config)).URL
		endpoint, policy = origin+"/chess/api/", policy+origin
	} else {
		routes.Handle("/api/", d.newMailbox(d.config))
	}
	var home bytes.Buffer
	require.NoError(d.t, template.Must(template.ParseFiles("../../../web/index.html")).
		Execute(&home, map[string]string{"Assets": assets, "Mailbox": endpoint, "Policy": policy, "AppBytes": fmt.Sprint(len(program))}))
	d.files["index.html"] = &fstest.MapFile{Data: home.Bytes()}
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy+"; frame-ancestors 'none'")
		w.Header().Set("Cache-Control", "no-cache")
		if strings.HasPrefix(r.URL.Path, "/assets/") {
			w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		}
		http.FileServerFS(d.files).ServeHTTP(w, r)
	})
	return routes
}

// on has the proxy treat the paths with this prefix its own way.
func (d *deployment) on(prefix string, treat proxy) {
	others := d.proxy
	d.proxy = func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if strings.HasPrefix(r.URL.Path, prefix) {
			treat(w, r, next)
		} else {
			others(w, r, next)
		}
	}
}

func answering(status int, body string) proxy {
	return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.Header().Set("Cache-Control", "no-store")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func record(r *http.Request, next http.Handler) *httptest.ResponseRecorder {
	recorded := httptest.NewRecorder()
	next.ServeHTTP(recorded, r)
	return recorded
}

func replay(w http.ResponseWriter, recorded *httptest.ResponseRecorder) {
	for name, values := range recorded.Header() {
		w.Header()[name] = values
	}
	w.WriteHeader(recorded.Code)
	_, _ = w.Write(recorded.Body.Bytes())
}

// setting replaces a header of the answer.
func setting(name string, values ...string) proxy {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		recorded := record(r, next)
		recorded.Header()[name] = values
		replay(w, recorded)
	}
}

// timingOut gives up on every reader that waits for the short time of these tests.
func timingOut(w http.ResponseWriter, r *http.Request, next http.Handler) {
	if r.URL.Query().Get("wait") != "0.2" {
		next.ServeHTTP(w, r)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), 50*time.Millisecond)
	defer cancel()
	record(r.WithContext(ctx), next)
	http.Error(w, "upstream timed out", http.StatusGatewayTimeout)
}
