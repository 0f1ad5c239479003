package functions

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha1" // TURN's shared-secret scheme prescribes HMAC-SHA1
	"encoding/base64"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

// turnLifetime outlasts a game with the longest preset clock. A link that a TURN server drops
// later than that reconnects with fresh credentials.
const turnLifetime = 4 * time.Hour

// iceSettings has the form of the browser's RTCConfiguration.
type iceSettings struct {
	Servers []iceServer `json:"iceServers"`
}

type iceServer struct {
	URLs       []string `json:"urls"`
	Username   string   `json:"username,omitempty"`
	Credential string   `json:"credential,omitempty"`
}

func (h *Handler) ice(r *http.Request) reply {
	if refusal, refused := h.charge(r, h.limits.requests, 1); refused {
		return refusal
	}
	stun, turn := h.iceURLs(r)
	settings := iceSettings{Servers: []iceServer{}}
	if len(stun) > 0 {
		settings.Servers = append(settings.Servers, iceServer{URLs: stun})
	}
	if len(turn) > 0 {
		// The random part gives each client its own quota on the TURN server.
		username := strconv.FormatInt(time.Now().Add(turnLifetime).Unix(), 10) + ":" + rand.Text()
		settings.Servers = append(settings.Servers, iceServer{
			URLs: turn, Username: username, Credential: turnCredential(h.config.TURNSecret, username),
		})
	}
	return success(settings)
}

// iceURLs prefers the servers that the host has named to those that run beside the mailbox.
func (h *Handler) iceURLs(r *http.Request) (stun, turn []string) {
	if h.config.OwnICE != nil {
		stun, turn = h.config.OwnICE((&url.URL{Host: r.Host}).Hostname())
	}
	if len(h.config.STUN) > 0 {
		stun = h.config.STUN
	}
	if len(h.config.TURN) > 0 {
		turn = h.config.TURN
	}
	return stun, turn
}

// turnCredential is the password that coturn's use-auth-secret expects for a username.
func turnCredential(secret, username string) string {
	mac := hmac.New(sha1.New, []byte(secret))
	mac.Write([]byte(username))
	return base64.StdEncoding.EncodeToString(mac.Sum(nil))
}
