package iceserver

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// Relay holds the settings of TURN.
type Relay struct {
	// Secret signs the credentials, which are those of coturn's use-auth-secret: the username is EXPIRY:NAME.
	Secret string
	// Address is where the world reaches this machine, which behind a NAT is none of its own.
	Address netip.Addr
	// Ports are those of the allocations. Without them the system picks.
	Ports Ports
	// Allowed are ranges that peers may be in although they are not public.
	Allowed []netip.Prefix
	Quotas  Quotas
}

// Quotas limit what a relay's users take. A client is a NAME and, for allocations, also a network.
type Quotas struct {
	ClientAllocations, TotalAllocations int
	// A second's worth of bytes can go at once.
	ClientBytesPerSecond, TotalBytesPerSecond int
}

// DefaultQuotas let a club of 64 behind one address have three links each, or a browser its 64 games.
func DefaultQuotas() Quotas {
	return Quotas{ClientAllocations: 200, TotalAllocations: 2000, ClientBytesPerSecond: 500_000, TotalBytesPerSecond: 5_000_000}
}

// lowestPeerPort keeps the relay from DNS, NTP and the like. No browser listens below it.
const lowestPeerPort = 1024

// reaches reports whether packets may pass between an allocation's socket and a host. own are the
// machine's addresses, whose other services a firewall may be hiding.
func (r Relay) reaches(host netip.Addr, own []netip.Addr) bool {
	host = host.Unmap()
	isOwn := host == r.Address || slices.Contains(own, host)
	return !isOwn && (IsPublic(host) || host.IsGlobalUnicast() && within(r.Allowed, host))
}

// Ports is a range of UDP ports, with both ends.
type Ports struct{ First, Last uint16 }

// ParsePorts reads FIRST-LAST.
func ParsePorts(text string) (Ports, error) {
	firstText, lastText, _ := strings.Cut(text, "-")
	first, firstErr := strconv.ParseUint(firstText, 10, 16)
	last, lastErr := strconv.ParseUint(lastText, 10, 16)
	if errors.Join(firstErr, lastErr) != nil || first < lowestPeerPort || last <= first {
		return Ports{}, fmt.Errorf("it is not a range of two or more ports from %d to 65535, such as 50000-51999", lowestPeerPort)
	}
	return Ports{uint16(first), uint16(last)}, nil
}
