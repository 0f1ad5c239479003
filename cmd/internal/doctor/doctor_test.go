package doctor

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/cmd/internal/cli"
	"sealedmove/functions"
)

// diagnose returns the report, and its lines other than ok and skip as "FAIL site", each once.
func diagnose(t *testing.T, change func(*deployment)) (report string, problems []string) {
	t.Helper()
	d := newDeployment(t)
	change(d)
	address := d.start()
	return diagnoseAt(t, address, d.settings)
}

func diagnoseAt(t *testing.T, address string, with settings) (report string, problems []string) {
	t.Helper()
	target, err := parseTarget(address)
	require.NoError(t, err)
	var out strings.Builder
	err = printReport(&out, examine(t.Context(), target, with))
	for _, line := range regexp.MustCompile(`(?m)^(FAIL|warn)  (\w+) .*\n( +Remedy: \S)?`).FindAllStringSubmatch(out.String(), -1) {
		assert.NotEmpty(t, line[3], "%s has no remedy", line[0])
		problems = append(problems, line[1]+" "+line[2])
	}
	assert.Equal(t, strings.Contains(out.String(), "FAIL  "), err != nil, "only a failure is an error")
	return out.String(), slices.Compact(problems)
}

func TestAHealthyDeploymentPassesEveryCheck(t *testing.T) {
	for name, change := range map[string]func(*deployment){
		"together":                  func(*deployment) {},
		"mailbox on another origin": func(d *deployment) { d.apart = true },
		"opened by an invite":       func(d *deployment) { d.path += "index.html#/join/secret" },
		"WASM unpacked in transit":  func(d *deployment) { d.on("/"+assets+"app.wasm.gz", setting("Content-Encoding", "gzip")) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report, problems := diagnose(t, change)
			assert.Empty(t, problems, report)
			for _, check := range []string{"site", "https", "headers", "mailbox", "stun", "turn", "push", "polls"} {
				assert.Contains(t, report, "ok    "+check)
			}
			assert.Equal(t, 2, strings.Count(report, "carries a packet"), "over UDP and TCP")
		})
	}
}

func caching() proxy {
	var cache sync.Map
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		kept, found := cache.Load(r.Method + r.URL.String())
		if !found || r.Method != http.MethodGet {
			kept = record(r, next)
			cache.Store(r.Method+r.URL.String(), kept)
		}
		replay(w, kept.(*httptest.ResponseRecorder))
	}
}

// buffering keeps the answer to a long poll until its client leaves.
func buffering(w http.ResponseWriter, r *http.Request, next http.Handler) {
	if next.ServeHTTP(w, r); r.URL.Query().Get("wait") == "25" {
		<-r.Context().Done()
	}
}

// balancing gives every second request to another mailbox.
func balancing(other http.Handler) proxy {
	var count atomic.Int32
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if count.Add(1)%2 == 0 {
			next = other
		}
		next.ServeHTTP(w, r)
	}
}

// refusing answers some requests with a proxy's own page.
func refusing(status int, refuses func(*http.Request) bool) proxy {
	return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if refuses(r) {
			answering(status, "<html>")(w, r, next)
		} else {
			next.ServeHTTP(w, r)
		}
	}
}

func TestEachFaultIsFoundByItsOwnCheckAndNoOther(t *testing.T) {
	const silence = 200 * time.Millisecond
	for _, fault := range []struct {
		name, problem, words string
		change               func(*deployment)
	}{
		{"no site", "FAIL site", "404", func(d *deployment) { d.path = "/other/" }},
		{"another site", "FAIL site", "not the page of Sealed Move", func(d *deployment) { d.on("/", answering(200, "<html>It works")) }},
		{"WASM missing", "FAIL site", "app.wasm.gz cannot be had", func(d *deployment) { delete(d.files, assets+"app.wasm.gz") }},
		{"bot missing", "FAIL site", "bot.wasm.gz cannot be had", func(d *deployment) { delete(d.files, assets+"bot.wasm.gz") }},
		{"WASM cut short", "FAIL site", "unexpected EOF", func(d *deployment) { d.files[assets+"app.wasm.gz"].Data = gzipped(program)[:30] }},
		{"WASM packed twice", "FAIL site", "does not unpack", func(d *deployment) { d.files[assets+"app.wasm.gz"].Data = gzipped(string(gzipped(program))) }},
		{"WASM of another version", "FAIL site", "the page expects", func(d *deployment) { d.files[assets+"app.wasm.gz"].Data = gzipped(program + "!") }},
		{"page for a missing file", "FAIL site", "a page comes in its place", func(d *deployment) { d.on("/manifest", answering(200, "<html>")) }},
		{"wrong type", "FAIL site", "Content-Type: text/css", func(d *deployment) { d.on("/"+assets+"app.css", setting("Content-Type", "text/plain")) }},
		{"old service worker", "FAIL site", "not of the page's version", func(d *deployment) { d.files["sw.js"].Data = []byte(`"assets/old/"`) }},

		{"unknown authority", "FAIL https", "fullchain.pem", func(d *deployment) { d.settings.roots = nil }},

		{"policy forbids WASM", "FAIL headers", "wasm-unsafe-eval", func(d *deployment) {
			d.on("/", setting("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"))
		}},
		{"policy forbids the mailbox", "FAIL headers", "forbids the app calling the mailbox.", func(d *deployment) {
			d.apart = true
			d.on("/", setting("Content-Security-Policy", "frame-ancestors 'none'", "connect-src 'self'"))
		}},
		{"no policy header", "warn headers", "in a frame", func(d *deployment) { d.on("/", setting("Content-Security-Policy")) }},
		{"worker cached for a year", "FAIL headers", "sw.js may be cached", func(d *deployment) { d.on("/sw.js", setting("Cache-Control", "max-age=31536000")) }},
		{"assets not cached", "warn headers", "immutable", func(d *deployment) { d.on("/assets/", setting("Cache-Control")) }},
		{"mail may be cached", "warn headers", "no-store", func(d *deployment) { d.on("/api/", setting("Cache-Control")) }},
		{"CORS twice", "FAIL headers", `"*, *"`, func(d *deployment) {
			d.apart = true
			d.on("/api/", setting("Access-Control-Allow-Origin", "*", "*"))
		}},
		{"no preflight", "FAIL headers", "OPTIONS", func(d *deployment) {
			d.apart = true
			d.on("/api/", refusing(405, func(r *http.Request) bool { return r.Method == http.MethodOptions }))
		}},

		{"no mailbox", "FAIL mailbox", "MAILBOX=URL", func(d *deployment) { d.on("/api/", answering(200, "<html>")) }},
		{"store down", "FAIL mailbox", "REDIS_URL", func(d *deployment) { d.on("/api/", answering(503, `{"error":"no store"}`)) }},
		{"instances share no store", "FAIL mailbox", "same REDIS_URL", func(d *deployment) { d.on("/api/mail/", balancing(d.newMailbox(functions.Config{}))) }},
		{"small bodies only", "FAIL mailbox", "client_max_body_size", func(d *deployment) {
			d.on("/api/", refusing(413, func(r *http.Request) bool { return r.ContentLength > 64<<10 }))
		}},
		{"the mailbox's own warning", "warn mailbox", `may evict\n\x1b[2J\u202e`, func(d *deployment) {
			d.on("/api/health", answering(200, `{"status":"ok","warnings":["Redis may evict\n\u001b[2J\u202e"]}`))
		}},

		{"proxy not trusted", "FAIL address", "charged to 10.0.0.2", func(d *deployment) { d.config.TrustedProxies = 0 }},
		{"too many proxies trusted", "FAIL address", "believes an X-Forwarded-For", func(d *deployment) { d.config.TrustedProxies = 3 }},

		{"UDP blocked", "FAIL stun", "no answer came", func(d *deployment) {
			d.settings.ice, d.config.STUN = silence, []string{"stun:" + d.socket().LocalAddr().String()}
			d.config.OwnICE = func(string) (stun, turn []string) { return nil, nil }
		}},
		{"no STUN", "warn stun", "STUN_URLS", func(d *deployment) { d.config.OwnICE = func(string) (stun, turn []string) { return nil, nil } }},

		{"another secret", "FAIL turn", "the same secret", func(d *deployment) { d.config.TURNSecret = "another" }},
		{"relay silent", "FAIL turn", "no answer came", func(d *deployment) {
			d.settings.ice, d.config.TURN = silence, []string{"turn:" + d.socket().LocalAddr().String()}
			d.config.OwnICE = func(string) (stun, turn []string) { return nil, nil }
		}},
		{"relay full", "warn turn", "at a quota", func(d *deployment) { d.full = true }},
		{"relay refuses loopback", "warn turn", "rightly refuses", func(d *deployment) { d.refusesPeers = true }},

		{"no push key", "warn push", "-data DIR", func(d *deployment) { d.config.PushKey = "" }},
		{"wrong push key", "FAIL push", "P-256", func(d *deployment) { d.on("/api/push", answering(200, `{"key":"AAAA"}`)) }},
		{"two push keys", "FAIL push", "different keys", func(d *deployment) {
			d.on("/api/push", balancing(d.newMailbox(functions.Config{PushKey: functions.NewPushKey()})))
		}},

		{"proxy times out", "FAIL polls", "proxy_read_timeout", func(d *deployment) { d.on("/api/", timingOut) }},
		{"proxy caches", "FAIL polls", "something caches it", func(d *deployment) { d.on("/api/", caching()) }},
		{"proxy buffers", "FAIL polls", "has no answer", func(d *deployment) {
			d.settings.wake = silence
			d.on("/api/", buffering)
		}},
		{"proxy drops the query", "FAIL polls", "$is_args$args", func(d *deployment) {
			d.settings.wait = longestWait // An answer at once is early even on a busy machine.
			d.on("/api/", func(w http.ResponseWriter, r *http.Request, next http.Handler) {
				r.URL.RawQuery = ""
				next.ServeHTTP(w, r)
			})
		}},
		{"proxy lacks a route", "FAIL polls", "api/wait cannot be read", func(d *deployment) { d.on("/api/wait", answering(404, "<html>")) }},
	} {
		t.Run(fault.name, func(t *testing.T) {
			t.Parallel()
			report, problems := diagnose(t, fault.change)
			assert.Equal(t, []string{fault.problem}, problems, report)
			assert.Contains(t, report, fault.words)
		})
	}
}

func TestARelayWhosePortsAreClosedCarriesNothing(t *testing.T) {
	t.Parallel()
	d := newDeployment(t)
	hole := d.socket()
	err := (&exam{settings: settings{ice: 100 * time.Millisecond}}).withinLimit(t.Context(), func(ctx context.Context) error {
		return carry(ctx, d.socket(), elsewhere{d.socket(), hole.LocalAddr()})
	})
	assert.Contains(t, judgeRelay("turn:a.test", hole.LocalAddr(), false, err).remedy, "range of UDP ports")

	private := &net.UDPAddr{IP: net.IPv4(10, 0, 0, 5)}
	assert.Contains(t, judgeRelay("turn:a.test", private, true, errors.New("refused")).remedy, "its public address")
}

// elsewhere is a socket that is announced at an address that does not lead to it.
type elsewhere struct {
	net.PacketConn
	announced net.Addr
}

func (e elsewhere) LocalAddr() net.Addr { return e.announced }

func TestAMailboxOfTheFirstReleaseOnlyWarns(t *testing.T) {
	t.Parallel()
	report, problems := diagnose(t, func(d *deployment) { d.on("/api/", refusingAsTheFirstRelease) })
	assert.Equal(t, []string{"warn mailbox", "warn push", "warn polls"}, problems, report)
	assert.Contains(t, report, "ok    polls    api/mail/BOX")
}

func refusingAsTheFirstRelease(w http.ResponseWriter, r *http.Request, next http.Handler) {
	if !regexp.MustCompile(`^/api/(mail/|ice$|health$)`).MatchString(r.URL.Path) {
		r.URL.Path = "/api/unknown"
	}
	next.ServeHTTP(w, r)
}

func TestAMailboxCanBeCheckedAlone(t *testing.T) {
	t.Parallel()
	report, problems := diagnose(t, func(d *deployment) { d.path += "api" })
	assert.Empty(t, problems, report)
	assert.Contains(t, report, "skip  site")
	assert.Contains(t, report, "CORS")
}

func TestWhoseAddressIsCharged(t *testing.T) {
	for _, c := range []struct {
		name, charged, local, remote, seenAs string
		want                                 grade
	}{
		{"behind a NAT", "198.51.100.7/32", "192.168.1.5", "192.0.2.1", "198.51.100.7", passed},
		{"behind a NAT, with no STUN", "198.51.100.7/32", "192.168.1.5", "192.0.2.1", "", passed},
		{"over IPv6, with STUN over IPv4", "2001:db8:1:2::/64", "2001:db8:1:2::9", "2001:db8::1", "198.51.100.7", passed},
		{"a proxy on the server", "127.0.0.1/32", "192.168.1.5", "192.0.2.1", "198.51.100.7", failed},
		{"the same over IPv6", "::/64", "192.168.1.5", "192.0.2.1", "", failed},
		{"a cloud's balancer", "100.64.3.3/32", "192.168.1.5", "192.0.2.1", "", failed},
		{"a CDN", "192.0.2.200/32", "192.168.1.5", "192.0.2.1", "198.51.100.7", warned},
		{"the host's own router", "192.168.1.1/32", "192.168.1.5", "192.0.2.1", "192.168.1.1", warned},
	} {
		seenAs, _ := netip.ParseAddr(c.seenAs)
		got := charge{netip.MustParsePrefix(c.charged), answer{local: netip.MustParseAddr(c.local), remote: netip.MustParseAddr(c.remote)}}
		assert.Equal(t, c.want, judgeCharge(got, []netip.Addr{seenAs}).grade, c.name)
	}
}

func TestACertificateNearItsEndAndPlainHTTPWarn(t *testing.T) {
	now := time.Now()
	for _, c := range []struct {
		lifetime, left time.Duration
		want           grade
	}{{90 * day, 29 * day, passed}, {90 * day, 10 * day, warned}, {6 * day, 2 * day, passed}, {6 * day, day, warned}, {365 * day, 30 * day, passed}} {
		certificate := &x509.Certificate{NotBefore: now.Add(c.left - c.lifetime), NotAfter: now.Add(c.left)}
		assert.Equal(t, c.want, judgeConnection(answer{url: &url.URL{Scheme: "https"}, certificate: certificate}, now).grade, c)
	}
	assert.Equal(t, warned, judgeConnection(answer{url: &url.URL{Scheme: "http", Host: "192.168.1.5:8080"}}, now).grade)
	assert.Equal(t, passed, judgeConnection(answer{url: &url.URL{Scheme: "http", Host: "localhost:8080"}}, now).grade)
}

func TestEachFaultOfACertificateHasItsRemedy(t *testing.T) {
	server := httptest.NewUnstartedServer(nil)
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	roots := x509.NewCertPool()
	roots.AddCert(server.Certificate())
	for remedy, config := range map[string]*tls.Config{
		"Renew":                       {RootCAs: roots, Time: func() time.Time { return server.Certificate().NotAfter.Add(day) }},
		"a name that the certificate": {RootCAs: roots, ServerName: "other.test"},
	} {
		_, err := tls.Dial("tcp", server.Listener.Addr().String(), config)
		require.True(t, isTLSFault(err), err)
		assert.Contains(t, explainTLS("a.test", err).remedy, remedy)
	}
}

func TestWhichSourcesAllowAMailbox(t *testing.T) {
	site, mailbox := &url.URL{Scheme: "https", Host: "site.test"}, &url.URL{Scheme: "https", Host: "mail.club.test"}
	for source, want := range map[string]bool{
		"*": true, "https:": true, "mail.club.test": true, "https://*.club.test": true, "https://mail.club.test:443/api/": true, "mail.club.test:*": true,
		"'self'": false, "'none'": false, "wss:": false, "club.test": false, "https://mail.club.test:8443": false, "wss://mail.club.test": false,
	} {
		assert.Equal(t, want, sourceAllows(source, site, mailbox), source)
	}
}

func TestTheCommandLine(t *testing.T) {
	for _, args := range []string{"", "ftp://a.invalid", "https://", "https://me:password@a.invalid", "-wait 26s a.invalid", "-wait 0s a.invalid"} {
		assert.ErrorIs(t, Run(t.Context(), strings.Fields(args), cli.Streams{Out: io.Discard}), cli.ErrUsage, args)
	}
	target, err := parseTarget("chess.invalid#/join/secret")
	require.NoError(t, err)
	assert.Equal(t, "https://chess.invalid/", target.String())

	plain := httptest.NewServer(http.NotFoundHandler())
	defer plain.Close()
	assert.EqualError(t, Run(t.Context(), []string{plain.URL}, cli.Streams{Out: io.Discard}), "failed: site")
	assert.EqualError(t, Run(t.Context(), []string{plain.Listener.Addr().String()}, cli.Streams{Out: io.Discard}), "failed: https")
	assert.Less(t, len(printable(strings.Repeat("\x1b", 1<<20))), 1000)
}
