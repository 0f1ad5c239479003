package rtc

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"sealedmove/p2p/internal/mail"
)

func TestTheSearchForCandidatesEndsOnceItHasWhatItCanGet(t *testing.T) {
	const ms = time.Millisecond
	stun, turn := mail.ICEServer{URLs: []string{"stun:home.test"}}, mail.ICEServer{URLs: []string{"turns:home.test"}}
	for name, c := range map[string]struct {
		servers []mail.ICEServer
		found   map[time.Duration]string
		ends    time.Duration
	}{
		"no server":               {nil, map[time.Duration]string{0: "host"}, 200 * ms},
		"STUN":                    {[]mail.ICEServer{stun}, map[time.Duration]string{0: "host", 100 * ms: "srflx"}, 300 * ms},
		"TURN":                    {[]mail.ICEServer{turn, stun}, map[time.Duration]string{0: "host", 100 * ms: "srflx", 600 * ms: "relay"}, 800 * ms},
		"a dead server":           {[]mail.ICEServer{stun}, map[time.Duration]string{0: "host"}, gatherLimit},
		"at first, a dead server": {[]mail.ICEServer{stun, turn}, map[time.Duration]string{0: "host"}, 100 * ms},
		"a slow device":           {nil, map[time.Duration]string{5000 * ms: "host"}, 5000 * ms},
		"no network":              {nil, nil, barrenLimit},
	} {
		search, sdp, elapsed := newSearch(Options{Servers: c.servers, Patient: !strings.HasPrefix(name, "at first")}), "", time.Duration(0)
		for ; ; elapsed += 50 * ms {
			if kind, found := c.found[elapsed]; found {
				sdp += "a=candidate:1 1 udp 1 192.0.2.1 9 typ " + kind + "\r\n"
			}
			if search.enough(sdp, elapsed) {
				break
			}
		}
		assert.Equal(t, c.ends, elapsed, name)
	}
}
