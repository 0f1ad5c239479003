package doctor

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/andybalholm/brotli"
)

const (
	// patience is how long a request may take, beyond what it is asked to wait.
	patience = 15 * time.Second
	// largestBody is several times the unpacked app.
	largestBody = 64 << 20
)

var errTooSlow = errors.New("no whole answer came")

// client asks as a browser does. It uses no HTTP proxy, which would hide this machine's address.
type client struct{ transport *http.Transport }

// newClient connects from the given address, or from any if that is nil.
func newClient(roots *x509.CertPool, from net.Addr) client {
	return client{&http.Transport{
		DialContext:       (&net.Dialer{LocalAddr: from}).DialContext,
		TLSClientConfig:   &tls.Config{RootCAs: roots},
		ForceAttemptHTTP2: true,
	}}
}

type request struct {
	// method is GET if empty.
	method string
	url    *url.URL
	header http.Header
	body   []byte
	// extra is added to the usual patience.
	extra time.Duration
	// follow allows redirects, which a site may send and a mailbox may not.
	follow bool
}

type answer struct {
	// url is where any redirects ended.
	url    *url.URL
	status int
	header http.Header
	// body is free of its Content-Encoding.
	body []byte
	// certificate is nil over plain HTTP.
	certificate *x509.Certificate
	// local and remote are the two ends of the connection.
	local, remote netip.Addr
}

// send returns an error, with the answer, for any status but a success.
func (c client) send(ctx context.Context, r request) (answer, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, patience+r.extra, fmt.Errorf("%w within %s", errTooSlow, patience+r.extra))
	defer cancel()
	got := answer{url: r.url}
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(info httptrace.GotConnInfo) {
		got.local, got.remote = addressOf(info.Conn.LocalAddr()), addressOf(info.Conn.RemoteAddr())
	}})
	sent, err := http.NewRequestWithContext(ctx, cmp.Or(r.method, http.MethodGet), r.url.String(), bytes.NewReader(r.body))
	if err != nil {
		return got, err
	}
	if r.header != nil {
		sent.Header = r.header.Clone()
	}
	sent.Header.Set("User-Agent", "sealedmove-doctor")
	sent.Header.Set("Accept-Encoding", "gzip")
	if isSecure(r.url) {
		sent.Header.Set("Accept-Encoding", "gzip, br")
	}
	browser := http.Client{Transport: c.transport}
	if !r.follow {
		browser.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	}
	response, err := browser.Do(sent)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return got, failure.Err // The callers name the URL more briefly.
	}
	defer func() { _ = response.Body.Close() }()
	got.url, got.status, got.header = response.Request.URL, response.StatusCode, response.Header
	if response.TLS != nil {
		got.certificate = response.TLS.PeerCertificates[0]
	}
	got.body, err = unpack(response.Body, response.Header.Get("Content-Encoding"))
	if got.status/100 != 2 {
		return got, got.refusal()
	}
	return got, err
}

func unpack(body io.Reader, coding string) ([]byte, error) {
	switch strings.ToLower(coding) {
	case "", "identity":
	case "br":
		body = brotli.NewReader(body)
	case "gzip":
		var err error
		if body, err = gzip.NewReader(body); err != nil {
			return nil, err
		}
	default:
		return nil, fmt.Errorf("the Content-Encoding is %.40q, which was not asked for", coding)
	}
	content, err := io.ReadAll(io.LimitReader(body, largestBody+1))
	if len(content) > largestBody {
		return nil, fmt.Errorf("the answer is over %d MiB", largestBody>>20)
	}
	return content, err
}

func (a answer) refusal() error {
	status := strings.TrimSpace(fmt.Sprintf("the answer is %d %s", a.status, http.StatusText(a.status)))
	if cause := a.mailboxCause(); cause != "" {
		return fmt.Errorf("%s, %.200q", status, cause)
	}
	if location := a.header.Get("Location"); location != "" {
		return fmt.Errorf("%s, to %.200q", status, location)
	}
	return errors.New(status)
}

// mailboxCause is empty unless the mailbox itself has refused, and not something in front of it.
func (a answer) mailboxCause() string {
	var refusal struct{ Error string }
	_ = json.Unmarshal(a.body, &refusal) // Other text has no cause.
	return refusal.Error
}

// isFromOlderMailbox reports that the mailbox got the request, and does not know its route.
func (a answer) isFromOlderMailbox() bool {
	return a.status == http.StatusNotFound && a.mailboxCause() != ""
}

func addressOf(end net.Addr) netip.Addr {
	parsed, _ := netip.ParseAddrPort(end.String()) // TCP and UDP addresses have this form.
	return parsed.Addr().Unmap().WithZone("")
}

// isSecure reports whether a browser gives a page at this address all its features.
func isSecure(address *url.URL) bool {
	return address.Scheme == "https" || isLoopback(address.Hostname())
}

func isLoopback(host string) bool {
	address, _ := netip.ParseAddr(host)
	return address.IsLoopback() || host == "localhost" || strings.HasSuffix(host, ".localhost")
}

// originOf is as a browser writes it.
func originOf(address *url.URL) string {
	usualPort := map[string]string{"http": ":80", "https": ":443"}[address.Scheme]
	return address.Scheme + "://" + strings.TrimSuffix(strings.ToLower(address.Host), usualPort)
}
