package push

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
)

// vendorOrigin matches the push services of Chrome, Firefox, Safari and Edge. The last two spread over subdomains.
var vendorOrigin = regexp.MustCompile(
	`^https://(fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com|([a-z0-9-]+\.)+(push\.apple\.com|notify\.windows\.com))$`)

var windowsOrigin = regexp.MustCompile(`\.notify\.windows\.com$`)

// Hosts are the origins that may be pushed to. With none, they are the browser vendors'.
type Hosts []string

// Check says which entry is not an origin, or has no TLS although it is not on this machine.
func (h Hosts) Check() error {
	for _, entry := range h {
		address, err := url.Parse(entry)
		if err != nil || address.Hostname() == "" || originOf(address) != entry {
			return fmt.Errorf("%q is not of the form https://HOST or https://HOST:PORT", entry)
		}
		ip, _ := netip.ParseAddr(address.Hostname())
		if address.Scheme != "https" && (address.Scheme != "http" || !ip.IsLoopback()) {
			return fmt.Errorf("%q must use https: plain http is only for a loopback address", entry)
		}
	}
	return nil
}

// Admit reports whether an endpoint may be pushed to. It gives a digest by which to count the
// endpoint's rate, which does not change with a query that the service would ignore.
func (h Hosts) Admit(endpoint string) (digest string, ok bool) {
	address, err := url.Parse(endpoint)
	if err != nil || address.User != nil {
		return "", false
	}
	origin := originOf(address)
	if listed := slices.Contains(h, origin) || (len(h) == 0 && vendorOrigin.MatchString(origin)); !listed {
		return "", false
	}
	name := origin + address.Path
	if windowsOrigin.MatchString(origin) {
		name += address.Query().Get("token")
	}
	sum := sha256.Sum256([]byte(name))
	return hex.EncodeToString(sum[:16]), true
}

func originOf(address *url.URL) string { return address.Scheme + "://" + address.Host }
