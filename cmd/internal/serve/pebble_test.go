package serve

import (
	"crypto/rand"
	"crypto/x509"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"
	"github.com/stretchr/testify/require"
)

// pebble is Let's Encrypt's test authority, on loopback. It validates for real, and finds every name at 127.0.0.1.
type pebble struct {
	directory string
	// name is new for each authority, since the library remembers a failure by its name for the whole process.
	name string
	// directoryRoots vouch for the directory, and issuedRoots for what it issues.
	directoryRoots, issuedRoots *x509.CertPool
	// port443 and port80 are where it looks for the challenges.
	port443, port80  *forwardedPort
	accounts, orders atomic.Int32
}

func startPebble(t *testing.T, lifetime time.Duration) *pebble {
	t.Helper()
	t.Setenv("PEBBLE_VA_NOSLEEP", "1")
	t.Setenv("PEBBLE_WFE_NONCEREJECT", "0")
	t.Setenv("PEBBLE_AUTHZREUSE", "0")
	p := &pebble{directoryRoots: x509.NewCertPool(), issuedRoots: x509.NewCertPool(), port443: openPort(t), port80: openPort(t)}
	quiet, store := log.New(io.Discard, "", 0), db.NewMemoryStore()
	issuer := ca.New(quiet, store, "", "ecdsa", 0, 1, map[string]ca.Profile{"default": {ValidityPeriod: uint64(lifetime.Seconds())}})
	validator := va.New(quiet, p.port80.number, p.port443.number, false, startDNS(t), store)
	front := wfe.New(quiet, store, validator, issuer, []string{"pebble.test"}, false, false, 0, 0)
	routes := front.Handler()
	var lastValidation atomic.Pointer[string]
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/sign-me-up":
			p.accounts.Add(1)
		case "/order-plz":
			p.orders.Add(1)
			// Even with PEBBLE_AUTHZREUSE=0, one order in a hundred would reuse a validation that still holds.
			if id := lastValidation.Swap(nil); id != nil {
				validation := store.GetAuthorizationByID(*id)
				validation.Lock()
				validation.ExpiresDate = time.Time{}
				validation.Unlock()
			}
		}
		if id, found := strings.CutPrefix(r.URL.Path, "/authZ/"); found {
			lastValidation.Store(&id)
		}
		routes.ServeHTTP(w, r)
	}))
	server.Config.ErrorLog = quiet
	server.StartTLS()
	t.Cleanup(server.Close)
	p.directory = server.URL + wfe.DirectoryPath
	p.name = strings.ToLower(rand.Text()) + ".test"
	p.directoryRoots.AddCert(server.Certificate())
	p.issuedRoots.AddCert(issuer.GetRootCert(0).Cert)
	return p
}

func listenOnLoopback(t *testing.T) net.Listener {
	t.Helper()
	listener, err := listen(t.Context(), "127.0.0.1:0", "")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func startDNS(t *testing.T) string {
	t.Helper()
	server := &dns.Server{Listener: listenOnLoopback(t), Handler: dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) {
		reply := new(dns.Msg).SetReply(query)
		if question := query.Question[0]; question.Qtype == dns.TypeA {
			reply.Answer = []dns.RR{&dns.A{Hdr: dns.RR_Header{Name: question.Name, Rrtype: dns.TypeA, Class: dns.ClassINET}, A: net.IPv4(127, 0, 0, 1)}}
		}
		_ = w.WriteMsg(reply)
	})}
	go func() { _ = server.ActivateAndServe() }()
	return server.Listener.Addr().String()
}

// forwardedPort is a router's port, whose number is known before the server behind it has one.
// It hangs up while it leads nowhere.
type forwardedPort struct {
	number int
	target atomic.Pointer[string]
}

func openPort(t *testing.T) *forwardedPort {
	t.Helper()
	listener := listenOnLoopback(t)
	port := &forwardedPort{number: int(addressOf(listener).Port())}
	go func() {
		for outer, err := listener.Accept(); err == nil; outer, err = listener.Accept() {
			go port.forward(outer)
		}
	}()
	return port
}

func (p *forwardedPort) forward(outer net.Conn) {
	defer func() { _ = outer.Close() }()
	target := p.target.Load()
	if target == nil {
		return
	}
	inner, err := net.Dial("tcp", *target)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(inner, outer)
		_ = inner.Close()
	}()
	_, _ = io.Copy(outer, inner)
}
