package rtc

import (
	"bytes"
	"encoding/hex"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"sealedmove/p2p/internal/wire"
)

// maxCandidates keeps a code short. A device seldom has more useful addresses on one network.
const maxCandidates = 4

// Compact is the part of a description that two devices on one network need: about a fifth of the whole.
type Compact struct {
	fragment, password string
	fingerprint        wire.Hash
	// role is the DTLS role, as an index into roles.
	role       uint8
	candidates []candidate
}

var roles = [...]string{"actpass", "active", "passive"}

// candidate has an IP address of 4 or 16 bytes, or the 16 bytes of the random name behind which browsers hide one.
type candidate struct {
	named   bool
	address []byte
	port    uint16
}

// Shrink takes the essentials from a description.
func Shrink(sdp string) (Compact, error) {
	var c Compact
	for line := range strings.Lines(sdp) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ":")
		switch name {
		case "a=ice-ufrag":
			c.fragment = value
		case "a=ice-pwd":
			c.password = value
		case "a=setup":
			c.role = uint8(max(slices.Index(roles[:], value), 0))
		case "a=fingerprint":
			sum, err := hex.DecodeString(strings.ReplaceAll(strings.TrimPrefix(value, "sha-256 "), ":", ""))
			if err == nil && len(sum) == len(c.fingerprint) {
				c.fingerprint = wire.Hash(sum)
			}
		case "a=candidate":
			if found, ok := parseCandidate(strings.Fields(value)); ok {
				c.candidates = append(c.candidates, found)
			}
		}
	}
	if len(c.candidates) == 0 || c.fingerprint == (wire.Hash{}) {
		return Compact{}, errors.New("this device has no network address to offer")
	}
	// IPv4 first: it is the shortest, and the surest on a home network.
	slices.SortStableFunc(c.candidates, func(a, b candidate) int { return len(a.address) - len(b.address) })
	c.candidates = c.candidates[:min(len(c.candidates), maxCandidates)]
	return c, nil
}

// parseCandidate reads: foundation, component, transport, priority, address, port, "typ", type.
func parseCandidate(fields []string) (candidate, bool) {
	if len(fields) < 8 || fields[1] != "1" || !strings.EqualFold(fields[2], "udp") {
		return candidate{}, false
	}
	port, err := strconv.ParseUint(fields[5], 10, 16)
	if err != nil {
		return candidate{}, false
	}
	if ip, err := netip.ParseAddr(fields[4]); err == nil {
		return candidate{address: ip.AsSlice(), port: uint16(port)}, true
	}
	name, err := hex.DecodeString(strings.ReplaceAll(strings.TrimSuffix(fields[4], ".local"), "-", ""))
	return candidate{true, name, uint16(port)}, err == nil && len(name) == 16
}

// Password is random for each attempt at a link.
func (c Compact) Password() string { return c.password }

// Answering turns an offer into the answer to another offer. The two sides' fingerprints settle their
// DTLS roles, and ICE settles for itself that both mean to control.
func (c Compact) Answering(offer Compact) Compact {
	const active, passive = 1, 2
	if c.role = passive; bytes.Compare(c.fingerprint[:], offer.fingerprint[:]) < 0 {
		c.role = active
	}
	return c
}

// Append encodes c.
func (c Compact) Append(w wire.Writer) wire.Writer {
	w = w.Text(c.fragment).Text(c.password).Fixed(c.fingerprint[:]).U8(c.role).U8(uint8(len(c.candidates)))
	for _, found := range c.candidates {
		w = w.Bool(found.named).Bytes(found.address).U16(found.port)
	}
	return w
}

// ReadCompact decodes a compact description.
func ReadCompact(r *wire.Reader) Compact {
	c := Compact{fragment: r.Text(), password: r.Text(), fingerprint: r.Hash(), role: r.U8()}
	r.Require(int(c.role) < len(roles) && !strings.ContainsAny(c.fragment+c.password, " \r\n"))
	for range r.U8() {
		found := candidate{r.Bool(), r.Bytes(), r.U16()}
		r.Require(len(found.address) == 16 || len(found.address) == 4 && !found.named)
		c.candidates = append(c.candidates, found)
	}
	return c
}

// SDP writes a whole description again. c comes from Shrink, or from a reader that closed without error.
func (c Compact) SDP() string {
	lines := []string{
		"v=0", "o=- 1 1 IN IP4 0.0.0.0", "s=-", "t=0 0", "a=group:BUNDLE 0",
		"m=application 9 UDP/DTLS/SCTP webrtc-datachannel", "c=IN IP4 0.0.0.0", "a=mid:0", "a=sctp-port:5000",
		"a=ice-ufrag:" + c.fragment, "a=ice-pwd:" + c.password, "a=setup:" + roles[c.role],
		"a=fingerprint:sha-256 " + strings.ReplaceAll(fmt.Sprintf("% X", c.fingerprint[:]), " ", ":"),
	}
	for i, found := range c.candidates {
		a := found.address
		ip, _ := netip.AddrFromSlice(a)
		host := ip.String()
		if found.named {
			host = fmt.Sprintf("%x-%x-%x-%x-%x.local", a[:4], a[4:6], a[6:8], a[8:10], a[10:])
		}
		const hostPriority = 2122260223
		lines = append(lines, fmt.Sprintf("a=candidate:%d 1 udp %d %s %d typ host", i+1, hostPriority-256*i, host, found.port))
	}
	return strings.Join(lines, "\r\n") + "\r\n"
}
