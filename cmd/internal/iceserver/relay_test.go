package iceserver

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWhomARelayReaches(t *testing.T) {
	relay := Relay{Address: netip.MustParseAddr("203.0.113.1")}
	own := []netip.Addr{netip.MustParseAddr("203.0.113.2"), netip.MustParseAddr("2001:db8::2"), netip.MustParseAddr("10.1.0.1")}
	check := func(want bool, kind, hosts string) {
		for host := range strings.FieldsSeq(hosts) {
			assert.Equal(t, want, relay.reaches(netip.MustParseAddr(host), own), "%s: %s", kind, host)
		}
	}
	check(true, "public", "198.51.100.7 ::ffff:198.51.100.7 2001:db8::7 172.32.0.1 100.128.0.1")
	never := map[string]string{
		"own":         "203.0.113.1 ::ffff:203.0.113.1 203.0.113.2 2001:db8::2 10.1.0.1",
		"loopback":    "127.0.0.1 127.9.9.9 ::1 ::ffff:127.0.0.1",
		"link-local":  "169.254.7.7 ::ffff:169.254.7.7 fe80::7",
		"unspecified": "0.0.0.0 :: ::ffff:0.0.0.0",
		"multicast":   "224.0.0.251 239.1.1.1 255.255.255.255 ff02::1 ff0e::1",
	}
	for kind, hosts := range never {
		check(false, kind, hosts)
	}
	check(false, "private", "10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 ::ffff:10.1.2.3 fc00::7 fd12::7 fec0::7")
	check(false, "carriers' NAT", "100.64.0.1 100.127.255.255 ::ffff:100.64.0.1")
	check(false, "reserved", "0.1.2.3 192.0.0.8 192.88.99.1 198.18.0.1 198.19.255.255 240.0.0.1 100::1")
	check(false, "IPv4 inside IPv6", "::10.1.2.3 64:ff9b::10.1.2.3 64:ff9b:1::1 2002:a01:203:: 2001::a01:203")
	assert.False(t, relay.reaches(netip.Addr{}, own))

	relay.Allowed = []netip.Prefix{netip.MustParsePrefix("10.1.0.0/16")}
	check(true, "allowed", "10.1.2.3 ::ffff:10.1.2.3")
	check(false, "beside the allowed", "10.2.0.1")
	relay.Allowed = []netip.Prefix{netip.MustParsePrefix("0.0.0.0/0"), netip.MustParsePrefix("::/0")}
	for kind, hosts := range never {
		check(false, kind, hosts)
	}
}

func TestARangeOfPorts(t *testing.T) {
	ports, err := ParsePorts("1024-65535")
	require.NoError(t, err)
	assert.Equal(t, Ports{1024, 65535}, ports)
	for _, text := range []string{"", "5000", "5000-5000", "6000-5000", "53-5000", "5000-70000", "a-b"} {
		_, err := ParsePorts(text)
		assert.ErrorContains(t, err, "such as 50000-51999", text)
	}
}

func TestAClientIsAnIPv4AddressOrAnIPv6Network(t *testing.T) {
	assert.Equal(t, "192.0.2.7/32", networkOf(netip.MustParseAddr("192.0.2.7")).String())
	assert.Equal(t, "2001:db8:0:1::/64", networkOf(netip.MustParseAddr("2001:db8:0:1:2:3:4:5")).String())
}
