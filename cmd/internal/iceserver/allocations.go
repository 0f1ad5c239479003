package iceserver

import (
	"context"
	"errors"
	"math/rand/v2"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/pion/turn/v5"
	"golang.org/x/time/rate"
)

// maxPeers bounds the hosts that one allocation may name. A browser names one for each of the other side's addresses.
const maxPeers = 32

var errUnsupported = errors.New("this relay gives only UDP ports of its own choice and family")

// allocations are all that a relay holds. They make pion's sockets, and answer its questions about quotas and peers.
type allocations struct {
	Relay
	clientBytes *buckets[string]
	totalBytes  *rate.Limiter

	mu       sync.Mutex
	byPort   map[uint16]*allocation
	byClient map[netip.AddrPort]*allocation
}

func newAllocations(relay Relay) *allocations {
	client, total := relay.Quotas.ClientBytesPerSecond, relay.Quotas.TotalBytesPerSecond
	return &allocations{Relay: relay,
		clientBytes: newBuckets[string](rate.Limit(client), client), totalBytes: rate.NewLimiter(rate.Limit(total), total),
		byPort: map[uint16]*allocation{}, byClient: map[netip.AddrPort]*allocation{}}
}

func (all *allocations) of(client netip.AddrPort) *allocation {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.byClient[client]
}

func (all *allocations) at(port uint16) *allocation {
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.byPort[port]
}

// hasRoom counts by network as well as by name, since credentials can be fetched at one address and used at another.
func (all *allocations) hasRoom(name, _ string, client net.Addr) bool {
	all.mu.Lock()
	defer all.mu.Unlock()
	network, ofName, ofNetwork := networkOf(addrPortOf(client).Addr()), 0, 0
	for _, held := range all.byPort {
		if held.name == name {
			ofName++
		}
		if networkOf(held.client.Addr()) == network {
			ofNetwork++
		}
	}
	return max(ofName, ofNetwork) < all.Quotas.ClientAllocations && len(all.byPort) < all.Quotas.TotalAllocations
}

func (all *allocations) charge(name string, bytes int) bool {
	const headers = 28 // IPv4's and UDP's, so that an empty packet is not free
	return all.clientBytes.take(name, bytes+headers) && all.totalBytes.AllowN(time.Now(), bytes+headers)
}

// permit grants the relay's own address, at which a packet reaches only another allocation.
func (all *allocations) permit(client net.Addr, peer net.IP) bool {
	host, _ := netip.AddrFromSlice(peer)
	host = host.Unmap()
	own, err := ownAddresses()
	if err != nil || host != all.Address && !all.reaches(host, own) {
		return false
	}
	held := all.of(addrPortOf(client))
	return held != nil && held.addPeer(host)
}

// AllocatePacketConn implements turn.RelayAddressGenerator. pion asks with no user when a client wants an even port.
func (all *allocations) AllocatePacketConn(wish turn.AllocateListenerConfig) (net.PacketConn, net.Addr, error) {
	if wish.UserID == "" || wish.RequestedPort != 0 || wish.Network != networkName(all.Address) {
		return nil, nil, errUnsupported
	}
	socket, err := all.openSocket()
	if err != nil {
		return nil, nil, err
	}
	held := newAllocation(all, socket, wish.UserID)
	all.mu.Lock()
	defer all.mu.Unlock()
	all.byPort[held.address.Port()] = held
	return held, net.UDPAddrFromAddrPort(held.address), nil
}

// openSocket binds the relay's address if the machine has it, so that peers hear from the address that they were told.
func (all *allocations) openSocket() (socket *net.UDPConn, err error) {
	own, err := ownAddresses()
	if err != nil {
		return nil, err
	}
	host := netip.IPv6Unspecified()
	if slices.Contains(own, all.Address) {
		host = all.Address
	} else if all.Address.Is4() {
		host = netip.IPv4Unspecified()
	}
	count := int(all.Ports.Last-all.Ports.First) + 1
	start := rand.N(count)
	for tried := range count {
		port := all.Ports.First + uint16((start+tried)%count)
		if all.at(port) != nil {
			err = errors.New("every port of the relay is taken")
		} else if socket, err = listenUDP(context.Background(), netip.AddrPortFrom(host, port)); err == nil {
			break
		}
	}
	return socket, err
}

// assign learns whose allocation the socket that pion has just been given is.
func (all *allocations) assign(client, _ net.Addr, _, _, _ string, relayed net.Addr, _ int) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if held := all.byPort[addrPortOf(relayed).Port()]; held != nil {
		held.client = addrPortOf(client)
		all.byClient[held.client] = held
	}
}

func (all *allocations) remove(held *allocation) {
	all.mu.Lock()
	defer all.mu.Unlock()
	delete(all.byPort, held.address.Port())
	if all.byClient[held.client] == held {
		delete(all.byClient, held.client)
	}
}

// Validate implements turn.RelayAddressGenerator.
func (*allocations) Validate() error { return nil }

// AllocateListener implements turn.RelayAddressGenerator, and refuses TCP.
func (*allocations) AllocateListener(turn.AllocateListenerConfig) (net.Listener, net.Addr, error) {
	return nil, nil, errUnsupported
}

// AllocateConn implements turn.RelayAddressGenerator, and refuses TCP.
func (*allocations) AllocateConn(turn.AllocateConnConfig) (net.Conn, error) {
	return nil, errUnsupported
}
