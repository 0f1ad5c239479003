package functions

import (
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"sealedmove/functions/internal/ice"
)

func (h *Handler) ice(r *http.Request) reply {
	if refusal, refused := h.charge(r, h.limits.requests, 1); refused {
		return refusal
	}
	stun, turn := h.iceURLs(r)
	servers := []ice.Server{}
	if len(stun) > 0 {
		servers = append(servers, ice.Server{URLs: stun})
	}
	if len(turn) > 0 && h.config.TURNUsername != "" {
		servers = append(servers, ice.Server{URLs: turn, Username: h.config.TURNUsername, Credential: h.config.TURNPassword})
	} else if len(turn) > 0 {
		servers = append(servers, ice.Signed(turn, h.config.TURNSecret, h.client(r), time.Now()))
	}
	if h.turnAPI != nil {
		issued, _ := h.turnAPI.Servers(r.Context(), time.Now()) // The log and /api/health tell of a failure.
		servers = append(servers, issued...)
	}
	return success(ice.Settings{Servers: servers})
}

// iceURLs prefers the servers that the host has named to those that run beside the mailbox.
func (h *Handler) iceURLs(r *http.Request) (stun, turn []string) {
	if h.config.OwnICE != nil {
		stun, turn = h.config.OwnICE((&url.URL{Host: r.Host}).Hostname())
	}
	if len(h.config.STUN) > 0 {
		stun = usableURLs(h.config.STUN)
	}
	if len(h.config.TURN) > 0 {
		turn = usableURLs(h.config.TURN)
	}
	return stun, turn
}

func usableURLs(urls []string) []string {
	return slices.DeleteFunc(slices.Clone(urls), func(url string) bool { return !ice.Usable(url) })
}

// checkICE allows one source of TURN credentials, and wants it whole.
func (c *Config) checkICE() error {
	named, fixed, api := len(c.TURN) > 0, c.TURNUsername != "", c.TURNAPIURL != ""
	// With OwnICE, the secret may be meant for the server that runs beside the mailbox.
	secretForNamed := c.TURNSecret != "" && c.OwnICE == nil
	switch {
	case fixed != (c.TURNPassword != ""):
		return errors.New("TURN_USERNAME and TURN_PASSWORD need each other")
	case api != (c.TURNAPIToken != ""):
		return errors.New("TURN_API_URL and TURN_API_TOKEN need each other")
	case api && (named || fixed || secretForNamed):
		return errors.New("TURN_API_URL gives both servers and credentials: unset TURN_URLS, TURN_SECRET, TURN_USERNAME and TURN_PASSWORD")
	case fixed && secretForNamed:
		return errors.New("TURN_SECRET and TURN_USERNAME are two kinds of credentials: choose one")
	case named && !fixed && c.TURNSecret == "":
		return errors.New("TURN_URLS needs TURN_SECRET, the TURN server's shared secret, or else TURN_USERNAME and TURN_PASSWORD")
	case !named && secretForNamed:
		return errors.New("TURN_SECRET is set, but TURN_URLS names no server")
	case !named && fixed:
		return errors.New("TURN_USERNAME is set, but TURN_URLS names no server")
	case api && !keepsSecrets(c.TURNAPIURL):
		return errors.New("TURN_API_URL is not an https:// URL: plain http is only for a loopback address")
	case strings.ContainsFunc(c.TURNAPIToken, func(r rune) bool { return r <= ' ' || r > '~' }):
		return errors.New("TURN_API_TOKEN has a space, a line break or another character that no token has")
	}
	return errors.Join(checkICEURLs("STUN_URLS", "stun", c.STUN), checkICEURLs("TURN_URLS", "turn", c.TURN))
}

// keepsSecrets reports whether a request to the URL has TLS, or stays on this machine.
func keepsSecrets(text string) bool {
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" {
		return false
	}
	ip, _ := netip.ParseAddr(address.Hostname())
	return address.Scheme == "https" || (address.Scheme == "http" && ip.IsLoopback())
}

// checkICEURLs refuses what is plainly no URL of its kind. A finer fault only gets a warning, so that a mailbox that has run with it still starts.
func checkICEURLs(setting, scheme string, urls []string) error {
	for _, url := range urls {
		got, host, _ := strings.Cut(url, ":")
		if (got != scheme && got != scheme+"s") || host == "" || strings.ContainsAny(host, "/@") {
			return fmt.Errorf("%s: %q is not of the form %s:HOST:PORT", setting, url, scheme)
		}
	}
	return nil
}
