package iceserver

import (
	"encoding/binary"
	"net"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pion/logging"
	"github.com/pion/turn/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const secret = "a secret"

var loopback = netip.MustParseAddr("127.0.0.1")

func start(t *testing.T, relay *Relay) *Server {
	server, err := Listen(t.Context(), netip.AddrPortFrom(loopback, 0), relay)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, server.Close()) })
	return server
}

func startRelay(t *testing.T, quotas Quotas) *Server {
	return start(t, &Relay{Secret: secret, Address: loopback, Quotas: quotas})
}

func newSocket(t *testing.T) *net.UDPConn {
	socket, err := listenUDP(t.Context(), netip.AddrPortFrom(loopback, 0))
	require.NoError(t, err)
	t.Cleanup(func() { _ = socket.Close() })
	return socket
}

func connect(t *testing.T, server *Server, socket net.PacketConn, username, password string) *turn.Client {
	address := server.Address().String()
	client, err := turn.NewClient(&turn.ClientConfig{STUNServerAddr: address, TURNServerAddr: address, Conn: socket,
		Username: username, Password: password, LoggerFactory: &logging.DefaultLoggerFactory{}})
	require.NoError(t, err)
	require.NoError(t, client.Listen())
	t.Cleanup(client.Close)
	return client
}

func allocate(t *testing.T, server *Server, signedWith, name string, lasts time.Duration) (net.PacketConn, error) {
	username, password, err := turn.GenerateLongTermTURNRESTCredentials(signedWith, name, lasts)
	require.NoError(t, err)
	relayed, err := connect(t, server, newSocket(t), username, password).Allocate()
	if err == nil {
		t.Cleanup(func() { _ = relayed.Close() })
	}
	return relayed, err
}

func read(t *testing.T, socket net.PacketConn) (data []byte, from net.Addr) {
	require.NoError(t, socket.SetReadDeadline(time.Now().Add(time.Minute)))
	data = make([]byte, maxPacket)
	size, from, err := socket.ReadFrom(data)
	require.NoError(t, err)
	return data[:size], from
}

// header is the shortest STUN message of a type.
func header(messageType uint16) []byte {
	return append(binary.BigEndian.AppendUint16(nil, messageType), "\x00\x00\x21\x12\xa4\x42transaction!"...)
}

const binding, allocateRequest, bindingAnswer, sendIndication = 0x0001, 0x0003, 0x0101, 0x0016

func TestSTUNTellsAClientItsAddress(t *testing.T) {
	socket := newSocket(t)
	seen, err := connect(t, start(t, nil), socket, "", "").SendBindingRequest()
	require.NoError(t, err)
	assert.Equal(t, socket.LocalAddr().String(), seen.String())
}

func TestOnlyRequestsAreAnsweredAndBriefly(t *testing.T) {
	firstAnswer := func(server *Server, packets ...[]byte) []byte {
		socket := newSocket(t)
		for _, packet := range packets {
			_, err := socket.WriteToUDPAddrPort(packet, server.Address())
			require.NoError(t, err)
		}
		answer, _ := read(t, socket)
		return answer
	}
	answer := firstAnswer(start(t, nil), nil, []byte("GET / HTTP/1.1 and so on"), make([]byte, 2*maxPacket),
		header(allocateRequest), header(bindingAnswer), header(sendIndication), header(binding))
	assert.Equal(t, header(bindingAnswer)[:2], answer[:2])
	assert.Len(t, answer, 40)
	assert.LessOrEqual(t, len(firstAnswer(startRelay(t, DefaultQuotas()), header(allocateRequest))), 80)
}

func TestANetworksRequestsAreLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := front{requests: newBuckets[netip.Prefix](requestsPerSecond, requestBurst), held: newAllocations(Relay{})}
		admitted := func(messageType uint16) (count int) {
			for port := range uint16(2 * requestBurst) {
				if f.admits(header(messageType), netip.AddrPortFrom(loopback, port)) {
					count++
				}
			}
			return count
		}
		assert.Equal(t, requestBurst, admitted(binding))
		time.Sleep(time.Second)
		assert.Equal(t, requestsPerSecond, admitted(allocateRequest))
	})
}

func TestTwoAllocationsReachEachOther(t *testing.T) {
	server := startRelay(t, DefaultQuotas())
	var ends [2]net.PacketConn
	for i := range ends {
		var err error
		ends[i], err = allocate(t, server, secret, "club", time.Hour)
		require.NoError(t, err)
	}
	// Each end's first packet gets it the permission for the other's.
	_, err := ends[1].WriteTo([]byte("early"), ends[0].LocalAddr())
	require.NoError(t, err)
	_, err = ends[0].WriteTo([]byte("e4"), ends[1].LocalAddr())
	require.NoError(t, err)
	data, from := read(t, ends[1])
	assert.Equal(t, "e4", string(data))
	assert.Equal(t, ends[0].LocalAddr().String(), from.String())
}

func TestCredentialsMustBeSignedAndFresh(t *testing.T) {
	server := startRelay(t, DefaultQuotas())
	_, err := allocate(t, server, "another secret", "club", time.Hour)
	require.ErrorContains(t, err, "401")
	_, err = allocate(t, server, secret, "club", -time.Minute)
	assert.ErrorContains(t, err, "401")
}

func TestAnAllocationThatIsGivenBackMakesRoom(t *testing.T) {
	quotas := DefaultQuotas()
	quotas.ClientAllocations = 1
	server := startRelay(t, quotas)
	first, err := allocate(t, server, secret, "club", time.Hour)
	require.NoError(t, err)
	_, err = allocate(t, server, secret, "another name", time.Hour)
	require.ErrorContains(t, err, "486")
	require.NoError(t, first.Close())
	_, err = allocate(t, server, secret, "club", time.Hour)
	assert.NoError(t, err)
}

func TestAllocationsAreCountedByNameByNetworkAndInAll(t *testing.T) {
	all := newAllocations(Relay{Quotas: Quotas{ClientAllocations: 2, TotalAllocations: 4}})
	admit := func(name, address string) bool {
		client := netip.MustParseAddrPort(address)
		room := all.hasRoom(name, realm, net.UDPAddrFromAddrPort(client))
		if room {
			all.byPort[uint16(len(all.byPort))] = &allocation{name: name, client: client}
		}
		return room
	}
	assert.True(t, admit("a", "[2001:db8::1]:1"))
	assert.True(t, admit("a", "[2001:db8::2]:1"))
	assert.False(t, admit("a", "192.0.2.1:1"), "the name")
	assert.False(t, admit("b", "[2001:db8::3]:1"), "the network")
	assert.True(t, admit("b", "192.0.2.1:1"))
	assert.True(t, admit("c", "192.0.2.2:1"))
	assert.False(t, admit("d", "192.0.2.3:1"), "the total")
}

func TestBytesBeyondTheQuotasAreDropped(t *testing.T) {
	for name, quotas := range map[string]Quotas{
		"a client's": {ClientBytesPerSecond: 10_000, TotalBytesPerSecond: 1e6},
		"the total":  {ClientBytesPerSecond: 1e6, TotalBytesPerSecond: 10_000},
	} {
		synctest.Test(t, func(t *testing.T) {
			all := newAllocations(Relay{Address: loopback, Quotas: quotas})
			receiver := &allocation{address: netip.AddrPortFrom(loopback, 5000), arrived: make(chan packet, queueLength)}
			all.byPort[5000] = receiver
			for _, passed := range []int{10, 20} {
				for range 30 {
					_, err := (&allocation{all: all, name: "club"}).WriteTo(make([]byte, 972), net.UDPAddrFromAddrPort(receiver.address))
					require.NoError(t, err)
				}
				assert.Len(t, receiver.arrived, passed, name)
				time.Sleep(time.Second)
			}
		})
	}
}

func TestAnAllocationNamesOnlySoManyPeers(t *testing.T) {
	var held allocation
	peer := func(n int) netip.Addr { return netip.AddrFrom4([4]byte{192, 0, 2, byte(n)}) }
	for n := range maxPeers {
		assert.True(t, held.addPeer(peer(n)))
	}
	assert.False(t, held.addPeer(peer(maxPeers)))
	assert.True(t, held.addPeer(peer(0)), "a permission is renewed")
}
