package iceserver

import (
	"bytes"
	"errors"
	"net"
	"net/netip"
	"slices"
	"sync"
)

const (
	// maxPacket is the most that pion relays.
	maxPacket = 1600
	// queueLength is how many packets may wait for pion. More are lost, as in a socket's buffer.
	queueLength = 64
)

// allocation is one client's port on the relay, as pion's socket towards its peers.
//
// A packet for another allocation is handed over in memory. So two players meet even if the
// machine cannot reach its own public address, or a firewall closes the relay's ports, and nothing
// at all is ever sent to this machine.
type allocation struct {
	net.PacketConn
	all     *allocations
	name    string
	address netip.AddrPort
	arrived chan packet
	closed  chan struct{}
	// client is under the lock of all, and asked under that of the client's front.
	client netip.AddrPort
	asked  net.IP

	mu    sync.Mutex
	peers []netip.Addr
}

type packet struct {
	from netip.AddrPort
	data []byte
}

func newAllocation(all *allocations, socket *net.UDPConn, name string) *allocation {
	a := &allocation{PacketConn: socket, all: all, name: name, arrived: make(chan packet, queueLength), closed: make(chan struct{}),
		address: netip.AddrPortFrom(all.Address, addrPortOf(socket.LocalAddr()).Port())}
	go a.listen()
	return a
}

func (a *allocation) addPeer(host netip.Addr) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.peers) < maxPeers && !slices.Contains(a.peers, host) {
		a.peers = append(a.peers, host)
	}
	return slices.Contains(a.peers, host)
}

// talksTo reports whether packets may pass between the socket and a peer.
func (a *allocation) talksTo(peer netip.AddrPort) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return peer.Addr() != a.address.Addr() && peer.Port() >= lowestPeerPort && slices.Contains(a.peers, peer.Addr())
}

// listen charges only for the client's own peers, so that an outsider cannot use up its quota.
func (a *allocation) listen() {
	defer close(a.closed)
	buffer := make([]byte, maxPacket)
	for {
		size, from, err := a.PacketConn.ReadFrom(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil && a.talksTo(addrPortOf(from)) && a.all.charge(a.name, size) {
			a.deliver(addrPortOf(from), buffer[:size])
		}
	}
}

func (a *allocation) deliver(from netip.AddrPort, data []byte) {
	select {
	case a.arrived <- packet{from, bytes.Clone(data)}:
	default:
	}
}

func (a *allocation) ReadFrom(buffer []byte) (int, net.Addr, error) {
	select {
	case next := <-a.arrived:
		return copy(buffer, next.data), net.UDPAddrFromAddrPort(next.from), nil
	case <-a.closed:
		return 0, nil, net.ErrClosed
	}
}

// WriteTo drops what it may not send, as a network does.
func (a *allocation) WriteTo(data []byte, to net.Addr) (int, error) {
	peer := addrPortOf(to)
	if other := a.all.at(peer.Port()); other != nil && other.address == peer {
		if a.all.charge(a.name, len(data)) {
			other.deliver(a.address, data)
		}
	} else if a.talksTo(peer) && a.all.charge(a.name, len(data)) {
		return a.PacketConn.WriteTo(data, to)
	}
	return len(data), nil
}

func (a *allocation) Close() error {
	a.all.remove(a)
	return a.PacketConn.Close()
}
