package rtc

import (
	"slices"
	"strings"

	"sealedmove/p2p/internal/mail"
)

// Reach is how far the candidates of a description lead. Each value leads further than the one before.
type Reach uint8

// The kinds of candidate.
const (
	Nowhere Reach = iota
	// Local is the device's own address.
	Local
	// Public is its address as a STUN server sees it.
	Public
	// Relay is an allocation on a TURN server.
	Relay
)

func reachOf(sdp string) Reach {
	switch {
	case strings.Contains(sdp, " typ relay"):
		return Relay
	case strings.Contains(sdp, " typ srflx"):
		return Public
	case strings.Contains(sdp, "a=candidate:"):
		return Local
	}
	return Nowhere
}

// ReachWith is the best that a device can get from the servers.
func ReachWith(servers []mail.ICEServer) Reach {
	best := Local
	for _, server := range servers {
		for _, url := range server.URLs {
			if strings.HasPrefix(url, "turn") {
				return Relay
			}
			best = Public
		}
	}
	return best
}

// WithoutTURN returns only the STUN servers. A TURN server over UDP is one of those too.
func WithoutTURN(servers []mail.ICEServer) []mail.ICEServer {
	var urls []string
	for _, server := range servers {
		for _, url := range server.URLs {
			address, query, _ := strings.Cut(url, "?")
			if host, isTURN := strings.CutPrefix(address, "turn:"); isTURN && query != "transport=tcp" {
				url = "stun:" + host
			}
			if !strings.HasPrefix(url, "turn") && !slices.Contains(urls, url) {
				urls = append(urls, url)
			}
		}
	}
	if urls == nil {
		return []mail.ICEServer{}
	}
	return []mail.ICEServer{{URLs: urls}}
}

// Reach returns how far this side's candidates lead, and the other's.
func (l *Link) Reach() (own, other Reach) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.ownReach, l.otherReach
}
