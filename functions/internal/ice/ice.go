// Package ice describes STUN and TURN servers to players, and gets their credentials: by signing them with a
// shared secret, or from a vendor's API. It speaks neither protocol.
package ice

import (
	"crypto/hmac"
	"crypto/sha1" // TURN's shared-secret scheme prescribes HMAC-SHA1
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Lifetime is how long credentials last. It outlasts a game with the longest preset clock. A link that
// a TURN server drops later than that reconnects with fresh credentials.
const Lifetime = 4 * time.Hour

// Settings has the form of the browser's RTCConfiguration.
type Settings struct {
	Servers []Server `json:"iceServers"`
}

// Server has the form of the browser's RTCIceServer.
type Server struct {
	URLs       []string `json:"urls"`
	Username   string   `json:"username,omitempty"`
	Credential string   `json:"credential,omitempty"`
}

// Signed returns a TURN server with a client's credentials, in the scheme of coturn's use-auth-secret.
// The username is EXPIRY:NAME, and the server counts its quota by NAME. So that is the same for all
// requests of one client. It is keyed, since a plain digest of an address is undone by trying them all.
func Signed(urls []string, secret, client string, now time.Time) Server {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte("sealedmove turn name " + client))
	username := strconv.FormatInt(now.Add(Lifetime).Unix(), 10) + ":" + hex.EncodeToString(mac.Sum(nil)[:12])
	return Server{URLs: urls, Username: username, Credential: password(secret, username)}
}

func password(secret, username string) string {
	mac := hmac.New(sha1.New, []byte(secret))
	mac.Write([]byte(username))
	return base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

var serverURL = regexp.MustCompile(`^(?:stun|turn)s?:(?:[\w.-]+|\[[[:xdigit:]:.]+\])(?::(\d+))?(\?transport=(?:udp|tcp))?$`)

// Usable reports whether a URL has a form of RFC 7064 or 7065. One that has not makes a browser or pion refuse the whole list.
func Usable(url string) bool {
	parts := serverURL.FindStringSubmatch(url)
	if parts == nil {
		return false
	}
	port, transport := parts[1], parts[2]
	if number, err := strconv.ParseUint(port, 10, 16); port != "" && (err != nil || number == 0) {
		return false
	}
	return transport == "" || isTURN(url)
}

func isTURN(url string) bool { return strings.HasPrefix(url, "turn") }
