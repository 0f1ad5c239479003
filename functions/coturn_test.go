//go:build unix

package functions

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pion/logging"
	"github.com/pion/turn/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// turnSecret is that of the manual's configuration.
const turnSecret = "SECRET"

func listenUDP(t *testing.T) net.PacketConn {
	t.Helper()
	socket, err := net.ListenPacket("udp4", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	return socket
}

// allocate gets fresh credentials from a mailbox as the player at that address, and with them an allocation.
func allocate(t *testing.T, h *Handler, player string) (*turn.Client, error) {
	t.Helper()
	server := serversIn(t, callFrom(h, player, "", "/api/ice").Body.String())[0]
	client, err := turn.NewClient(&turn.ClientConfig{
		TURNServerAddr: strings.TrimPrefix(server.URLs[0], "turn:"), Username: server.Username, Password: server.Credential, Conn: listenUDP(t),
	})
	require.NoError(t, err)
	require.NoError(t, client.Listen())
	t.Cleanup(client.Close)
	relay, err := client.Allocate()
	if err == nil {
		t.Cleanup(func() { _ = relay.Close() })
	}
	return client, err
}

// assertQuotaByAddress fills one address's quota through two instances of a mailbox. It returns the client of another address.
func assertQuotaByAddress(t *testing.T, turnServer string, quota int) *turn.Client {
	t.Helper()
	config := Config{TURN: []string{"turn:" + turnServer}, TURNSecret: turnSecret}
	instances := []*Handler{open(t, config), open(t, config)}
	for i := range quota {
		_, err := allocate(t, instances[i%2], "192.0.2.1:9")
		require.NoError(t, err, "allocation %d", i+1)
	}
	_, err := allocate(t, instances[0], "192.0.2.1:10")
	require.ErrorContains(t, err, "486", "Allocation Quota Reached")
	other, err := allocate(t, instances[0], "192.0.2.2:9")
	require.NoError(t, err)
	return other
}

// The stand-in counts as get_real_username in coturn's userdb.c does: pion's handler gives the name after the expiry.
func TestATURNQuotaHoldsForAnAddress(t *testing.T) {
	const quota = 4
	var mu sync.Mutex
	allocations, socket := map[string]int{}, listenUDP(t)
	server, err := turn.NewServer(turn.ServerConfig{
		Realm:       "test",
		AuthHandler: turn.LongTermTURNRESTAuthHandler(turnSecret, logging.NewDefaultLoggerFactory().NewLogger("turn")),
		QuotaHandler: func(name, _ string, _ net.Addr) bool {
			mu.Lock()
			defer mu.Unlock()
			allocations[name]++
			return allocations[name] <= quota
		},
		PacketConnConfigs: []turn.PacketConnConfig{{
			PacketConn: socket, RelayAddressGenerator: &turn.RelayAddressGeneratorNone{Address: "127.0.0.1"},
		}},
	})
	require.NoError(t, err)
	t.Cleanup(func() { _ = server.Close() })
	assertQuotaByAddress(t, socket.LocalAddr().String(), quota)
}

// startCoturn runs the manual's configuration on loopback, and returns its address.
func startCoturn(t *testing.T) string {
	t.Helper()
	if _, err := exec.LookPath("turnserver"); err != nil && os.Getenv("CI") != "true" {
		t.Skip("turnserver is not on PATH: install it (apt-get install coturn, brew install coturn)")
	}
	folder, spare := t.TempDir(), listenUDP(t)
	address, configuration := spare.LocalAddr().String(), filepath.Join(folder, "turnserver.conf")
	require.NoError(t, spare.Close())
	require.NoError(t, os.WriteFile(configuration, []byte(documented(t, "turn-services.md", "coturn")), 0o600))
	server := exec.CommandContext(t.Context(), "turnserver", "-c", configuration, "--listening-ip=127.0.0.1", "--relay-ip=127.0.0.1",
		"--listening-port="+strings.TrimPrefix(address, "127.0.0.1:"), "--db="+folder+"/db", "--pidfile="+folder+"/pid", "--log-file=stdout")
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	require.Eventually(t, func() bool {
		connection, err := net.Dial("tcp", address)
		return err == nil && connection.Close() == nil
	}, patience, 20*time.Millisecond)
	return address
}

func TestLongCoturnWithTheManualsConfiguration(t *testing.T) {
	client := assertQuotaByAddress(t, startCoturn(t), 256)
	assert.ErrorContains(t, client.CreatePermission(listenUDP(t).LocalAddr()), "403", "a peer on the server's own machine is forbidden")
}
