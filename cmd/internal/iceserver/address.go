package iceserver

import (
	"context"
	"net"
	"net/netip"
	"slices"
)

// notPublic are the ranges that netip takes for global unicast, but that lead to no stranger's device.
// The ranges for documentation are not among them: no real network routes those, and tests use them as their internet.
var notPublic = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),      // this network
	netip.MustParsePrefix("100.64.0.0/10"),  // carriers' NAT, and VPNs
	netip.MustParsePrefix("192.0.0.0/24"),   // protocols' own
	netip.MustParsePrefix("192.88.99.0/24"), // 6to4's relays
	netip.MustParsePrefix("198.18.0.0/15"),  // benchmarks, and local proxies
	netip.MustParsePrefix("240.0.0.0/4"),    // reserved
	netip.MustParsePrefix("2001::/23"),      // protocols' own, with Teredo, which can wrap any IPv4 address
	netip.MustParsePrefix("2002::/16"),      // 6to4, which can too
}

// globalIPv6 leaves out NAT64 and the other ways to write an IPv4 address as IPv6.
var globalIPv6 = netip.MustParsePrefix("2000::/3")

// IsPublic reports whether an address is one of the public internet.
func IsPublic(address netip.Addr) bool {
	address = address.Unmap()
	return address.IsGlobalUnicast() && !address.IsPrivate() && (address.Is4() || globalIPv6.Contains(address)) && !within(notPublic, address)
}

func within(ranges []netip.Prefix, address netip.Addr) bool {
	return slices.ContainsFunc(ranges, func(prefix netip.Prefix) bool { return prefix.Contains(address) })
}

// ownAddresses are those of this machine's interfaces.
func ownAddresses() ([]netip.Addr, error) {
	found, err := net.InterfaceAddrs()
	var own []netip.Addr
	for _, address := range found {
		if prefix, err := netip.ParsePrefix(address.String()); err == nil {
			own = append(own, prefix.Addr())
		}
	}
	return own, err
}

// networkOf is what a quota counts as one client: an IPv4 address, or an IPv6 /64.
func networkOf(address netip.Addr) netip.Prefix {
	network, _ := address.Prefix(min(address.BitLen(), 64)) // The length fits the address.
	return network
}

func addrPortOf(address net.Addr) netip.AddrPort {
	udp := address.(*net.UDPAddr).AddrPort()
	return netip.AddrPortFrom(udp.Addr().Unmap(), udp.Port())
}

func networkName(address netip.Addr) string {
	if address.Is4() {
		return "udp4"
	}
	return "udp6"
}

func listenUDP(ctx context.Context, address netip.AddrPort) (*net.UDPConn, error) {
	socket, err := new(net.ListenConfig).ListenPacket(ctx, networkName(address.Addr()), address.String())
	if err != nil {
		return nil, err
	}
	return socket.(*net.UDPConn), nil
}
