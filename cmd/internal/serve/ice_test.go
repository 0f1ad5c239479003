package serve

import (
	"encoding/json"
	"flag"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"github.com/pion/logging"
	"github.com/pion/turn/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/functions"
)

func parseICE(args string) (*iceFlags, error) {
	flags := flag.NewFlagSet("serve", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	ice := addICEFlags(flags)
	return ice, flags.Parse(strings.Fields(args))
}

func startICE(t *testing.T, site, args string, config *functions.Config) (notes string, err error) {
	ice, err := parseICE(args)
	if err != nil {
		return "", err
	}
	var printed strings.Builder
	stop, err := ice.start(t.Context(), netip.MustParseAddrPort(site), "", config, &printed)
	if err == nil {
		t.Cleanup(stop)
	}
	return printed.String(), err
}

func loopbackUDP(t *testing.T) net.PacketConn {
	socket, err := net.ListenPacket("udp4", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	return socket
}

func TestTheRelayTakesTheMailboxsCredentials(t *testing.T) {
	var config functions.Config
	_, err := startICE(t, "127.0.0.1:0", "-turn -public-ip 127.0.0.1", &config)
	require.NoError(t, err)
	mailbox, err := functions.NewHandler(config)
	require.NoError(t, err)
	defer func() { _ = mailbox.Close() }()
	answer := httptest.NewRecorder()
	mailbox.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/api/ice", nil))
	var named struct {
		IceServers [2]struct {
			URLs                 [1]string
			Username, Credential string
		}
	}
	require.NoError(t, json.Unmarshal(answer.Body.Bytes(), &named))
	server, relay := strings.TrimPrefix(named.IceServers[0].URLs[0], "stun:"), named.IceServers[1]
	assert.Equal(t, "turn:"+server+"?transport=udp", relay.URLs[0])

	client, err := turn.NewClient(&turn.ClientConfig{TURNServerAddr: server, Conn: loopbackUDP(t),
		Username: relay.Username, Password: relay.Credential, LoggerFactory: &logging.DefaultLoggerFactory{}})
	require.NoError(t, err)
	defer client.Close()
	require.NoError(t, client.Listen())
	relayed, err := client.Allocate()
	require.NoError(t, err)
	assert.NoError(t, relayed.Close())
}

func TestATakenUDPPortStopsOnlyAHostWhoAskedForIt(t *testing.T) {
	taken := loopbackUDP(t).LocalAddr().String()
	var config functions.Config
	notes, err := startICE(t, taken, "", &config)
	require.NoError(t, err)
	assert.Contains(t, notes, "No STUN: listen udp4 "+taken)
	assert.Nil(t, config.OwnICE)
	for _, args := range []string{"-udp " + taken, "-turn -public-ip 127.0.0.1"} {
		_, err = startICE(t, taken, args, &config)
		assert.ErrorContains(t, err, "pick another address with -udp")
	}
}

func TestBehindAProxySTUNNeedsItsFlag(t *testing.T) {
	config := functions.Config{TrustedProxies: 1}
	notes, err := startICE(t, "127.0.0.1:0", "", &config)
	require.NoError(t, err)
	assert.Contains(t, notes, "add -udp :3478")
	assert.Nil(t, config.OwnICE)
	_, err = startICE(t, "127.0.0.1:0", "-udp 127.0.0.1:0", &config)
	require.NoError(t, err)
	assert.NotNil(t, config.OwnICE)
}

func TestAServerIsNamedOnlyToThoseWhoCanReachIt(t *testing.T) {
	for _, c := range []struct {
		args, bound, host string
		proxied           bool
		want              string
	}{
		{bound: "[::]:443", host: "chess.example", want: "stun:chess.example:443"},
		{bound: "[::]:8080", host: "2001:db8::1", want: "stun:[2001:db8::1]:8080"},
		{bound: "[::]:8080", host: ""},
		{bound: "127.0.0.1:8080", host: "127.0.0.1", want: "stun:127.0.0.1:8080"},
		{bound: "127.0.0.1:8080", host: "chess.example"},
		{bound: "[::]:3478", host: "chess.example", proxied: true, want: "stun:chess.example:3478"},
		{bound: "[::]:3478", host: "localhost", proxied: true},
		{args: "-public-ip 203.0.113.1", bound: "[::]:3478", host: "127.0.0.1", proxied: true, want: "stun:203.0.113.1:3478"},
	} {
		ice, err := parseICE(c.args)
		require.NoError(t, err)
		stun, relay := ice.urls(netip.MustParseAddrPort(c.bound), c.proxied)(c.host)
		assert.Equal(t, c.want, strings.Join(stun, " "), "%+v", c)
		assert.Empty(t, relay)
	}
}

func TestWrongICEFlagsNameTheirCause(t *testing.T) {
	for args, cause := range map[string]string{
		"-udp 3478":                      "none of IP:PORT",
		"-public-ip chess.example":       "not the IP address",
		"-public-ip 0.0.0.0":             "not the IP address",
		"-turn -turn-ports 5000":         "not a range",
		"-turn -turn-allow 10.0.0.1":     "not a range",
		"-turn-ports 5000-6000":          "need -turn",
		"-turn -udp off":                 "do not go with -udp off",
		"-turn":                          "need a UDP port that players reach",
		"-public-ip 203.0.113.1":         "need a UDP port that players reach",
		"-turn -udp :81":                 "no relay on port 81",
		"-turn -udp 192.168.255.254:443": "give it with -public-ip",
	} {
		_, err := startICE(t, "127.0.0.1:0", args, new(functions.Config))
		assert.ErrorContains(t, err, cause, args)
	}
	_, err := startICE(t, "127.0.0.1:0", "-turn -public-ip 127.0.0.1", &functions.Config{TURN: []string{"turn:relay.example"}})
	assert.ErrorContains(t, err, "two relays")
}

func TestTheRelaysAddressIsTheMachinesOrElseTheDomains(t *testing.T) {
	find := func(bound, domain string, machine ...string) string {
		var own []netip.Addr
		for _, address := range machine {
			own = append(own, netip.MustParseAddr(address))
		}
		found, err := findPublicIP(t.Context(), netip.MustParseAddr(bound), own, domain)
		if err != nil {
			return err.Error()
		}
		return found.String()
	}
	assert.Equal(t, "203.0.113.1", find("::", "", "10.0.0.2", "2001:db8::1", "203.0.113.1"))
	assert.Equal(t, "203.0.113.2", find("203.0.113.2", "", "203.0.113.1", "203.0.113.2"))
	assert.Contains(t, find("::", "", "10.0.0.2", "2001:db8::1"), "give it with -public-ip")
	// An address resolves to itself, with no question to a name server.
	assert.Equal(t, "203.0.113.9", find("::", "203.0.113.9", "10.0.0.2"))
	assert.Contains(t, find("::", "127.0.1.1", "10.0.0.2"), "here 127.0.1.1 has none")
}
