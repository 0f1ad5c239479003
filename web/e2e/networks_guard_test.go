//go:build networks && linux

package e2e

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"net/netip"
	"testing"
	"time"

	"github.com/pion/logging"
	"github.com/pion/turn/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (m machine) listenUDP(address string) net.PacketConn {
	socket, err := on(m, func() (net.PacketConn, error) { return net.ListenPacket("udp4", address) })
	require.NoError(m.t, err)
	m.t.Cleanup(func() { _ = socket.Close() })
	return socket
}

// allocate gets a relayed socket as a player does, with the credentials of /api/ice.
func (m machine) allocate(server string) net.PacketConn {
	web := http.Client{Transport: &http.Transport{DisableKeepAlives: true, DialContext: func(_ context.Context, network, address string) (net.Conn, error) {
		return on(m, func() (net.Conn, error) { return net.Dial(network, address) })
	}}}
	answer, err := web.Get("http://" + server + "/api/ice")
	require.NoError(m.t, err)
	defer func() { _ = answer.Body.Close() }()
	var named struct {
		IceServers [2]struct{ Username, Credential string }
	}
	require.NoError(m.t, json.NewDecoder(answer.Body).Decode(&named))
	client, err := turn.NewClient(&turn.ClientConfig{TURNServerAddr: server, Conn: m.listenUDP(":0"),
		Username: named.IceServers[1].Username, Password: named.IceServers[1].Credential, LoggerFactory: &logging.DefaultLoggerFactory{}})
	require.NoError(m.t, err)
	require.NoError(m.t, client.Listen())
	m.t.Cleanup(client.Close)
	relayed, err := client.Allocate()
	require.NoError(m.t, err)
	m.t.Cleanup(func() { _ = relayed.Close() })
	return relayed
}

func sendTo(from net.PacketConn, to, text string) error {
	_, err := from.WriteTo([]byte(text), net.UDPAddrFromAddrPort(netip.MustParseAddrPort(to)))
	return err
}

func nextPacket(t *testing.T, socket net.PacketConn) (text, from string) {
	t.Helper()
	require.NoError(t, socket.SetReadDeadline(time.Now().Add(time.Minute)))
	buffer := make([]byte, 100)
	size, sender, err := socket.ReadFrom(buffer)
	require.NoError(t, err)
	return string(buffer[:size]), sender.String()
}

func TestNetworksTheRelayReachesOnlyPublicPeers(t *testing.T) {
	server, stranger := newServer(t), newUplinked(t, "192.0.2.2", "192.0.2.1")
	neighbour := server.behind("10.9.0")
	for _, address := range []string{"100.64.7.7", "169.254.7.7", "10.8.0.2"} {
		neighbour.run("ip address add %s/32 dev eth0", address)
		server.run("ip route add %s/32 dev lan", address)
	}
	server.serve(buildProgram(t, "cmd/sealedmove"), 8080, "-turn", "-turn-allow", "10.8.0.0/16")
	relayed := newHome(t, 1, usualNAT).allocate(siteAddress + ":8080")

	// The relay's own address and the stranger's get a permission, and then only some ports are reached.
	services := map[string]struct {
		on      machine
		refused bool
	}{
		"10.9.0.2:7001": {neighbour, true}, "100.64.7.7:7002": {neighbour, true}, "169.254.7.7:7003": {neighbour, true},
		"127.0.0.1:7004": {server, true}, siteAddress + ":7005": {server, true}, "203.0.113.2:7006": {server, false}, "192.0.2.2:53": {stranger, false},
	}
	listeners := map[string]net.PacketConn{}
	for address, service := range services {
		listeners[address] = service.on.listenUDP(address)
		if err := sendTo(relayed, address, "through the relay"); service.refused {
			assert.ErrorContains(t, err, "403", address)
		} else {
			assert.NoError(t, err, address)
		}
	}

	for address, host := range map[string]machine{"192.0.2.2:7007": stranger, "10.8.0.2:7008": neighbour} {
		peer := host.listenUDP(address)
		require.NoError(t, sendTo(relayed, address, "there"))
		text, from := nextPacket(t, peer)
		assert.Equal(t, [2]string{"there", relayed.LocalAddr().String()}, [2]string{text, from})
		require.NoError(t, sendTo(peer, from, "and back"))
		text, from = nextPacket(t, relayed)
		assert.Equal(t, [2]string{"and back", address}, [2]string{text, from})
	}

	// The relay has by now dealt with the earlier packets, so one that it had sent would be ahead of these.
	own := server.listenUDP(":0")
	for address, listener := range listeners {
		require.NoError(t, sendTo(own, address, "from the machine itself"))
		text, _ := nextPacket(t, listener)
		assert.Equal(t, "from the machine itself", text, address)
	}
}
