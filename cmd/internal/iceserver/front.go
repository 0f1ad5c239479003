package iceserver

import (
	"context"
	"encoding/binary"
	"errors"
	"net"
	"net/netip"
	"sync"

	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"
)

// The requests that one network may make. They bound what a forged sender can have sent to a victim,
// and leave room for a hall whose games all begin at once.
const requestsPerSecond, requestBurst = 50, 1000

// front is the socket that clients talk to. It drops requests beyond their rate, and answers from
// the address that was asked, as a NAT lets in no other.
type front struct {
	*net.UDPConn
	ipv4     bool
	requests *buckets[netip.Prefix]
	// held is nil in a server without TURN.
	held *allocations
	// control is ReadFrom's buffer for the address that was asked.
	control []byte

	mu sync.Mutex
	// latest is the sender of the packet that pion is handling, and latestAsked where it was sent.
	latest      netip.AddrPort
	latestAsked net.IP
}

func openFront(ctx context.Context, address netip.AddrPort, held *allocations) (*front, error) {
	socket, err := listenUDP(ctx, address)
	if err != nil {
		return nil, err
	}
	f := &front{UDPConn: socket, ipv4: address.Addr().Is4(), held: held,
		requests: newBuckets[netip.Prefix](requestsPerSecond, requestBurst)}
	// Windows refuses these, and picks the address of an answer itself.
	if f.ipv4 {
		f.control = ipv4.NewControlMessage(ipv4.FlagDst)
		_ = ipv4.NewPacketConn(socket).SetControlMessage(ipv4.FlagDst, true)
	} else {
		f.control = ipv6.NewControlMessage(ipv6.FlagDst)
		_ = ipv6.NewPacketConn(socket).SetControlMessage(ipv6.FlagDst, true)
	}
	return f, nil
}

func (f *front) ReadFrom(buffer []byte) (int, net.Addr, error) {
	for {
		size, controlSize, _, client, err := f.ReadMsgUDPAddrPort(buffer, f.control)
		if errors.Is(err, net.ErrClosed) {
			return 0, nil, err
		}
		// pion would stop for good at an error, and Windows reports one for a packet that is too long.
		if err == nil && f.admits(buffer[:size], client) {
			f.remember(client, f.destination(f.control[:controlSize]))
			return size, net.UDPAddrFromAddrPort(client), nil
		}
	}
}

// admits lets through the data of a client who holds an allocation, which has quotas of its own.
func (f *front) admits(packet []byte, client netip.AddrPort) bool {
	switch kindOf(packet) {
	case bindingRequest:
		return f.requests.take(networkOf(client.Addr()), 1)
	case otherRequest:
		return f.held != nil && f.requests.take(networkOf(client.Addr()), 1)
	default:
		return f.allocationOf(client) != nil
	}
}

func (f *front) allocationOf(client netip.AddrPort) *allocation {
	if f.held == nil {
		return nil
	}
	return f.held.of(client)
}

func (f *front) destination(control []byte) net.IP {
	if f.ipv4 {
		var message ipv4.ControlMessage
		_ = message.Parse(control) // Without a destination, the system picks the answer's address.
		return message.Dst
	}
	var message ipv6.ControlMessage
	_ = message.Parse(control)
	return message.Dst
}

func (f *front) remember(client netip.AddrPort, asked net.IP) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.latest, f.latestAsked = client, asked
}

func (f *front) WriteTo(packet []byte, to net.Addr) (int, error) {
	client := addrPortOf(to)
	source := f.sourceFor(client)
	control := (&ipv6.ControlMessage{Src: source}).Marshal()
	if f.ipv4 {
		control = (&ipv4.ControlMessage{Src: source}).Marshal()
	}
	size, _, err := f.WriteMsgUDPAddrPort(packet, control, client)
	return size, err
}

// sourceFor relies on pion, which answers a request before it reads the next. What it relays comes
// at any time, so an allocation keeps the address that its own answer came from.
func (f *front) sourceFor(client netip.AddrPort) net.IP {
	f.mu.Lock()
	defer f.mu.Unlock()
	held := f.allocationOf(client)
	if client == f.latest {
		if held != nil && held.asked == nil {
			held.asked = f.latestAsked
		}
		return f.latestAsked
	}
	if held != nil {
		return held.asked
	}
	return nil
}

type packetKind uint8

const (
	notARequest packetKind = iota
	bindingRequest
	otherRequest
)

// kindOf reads a STUN header's type, in which a request has the two top bits and the two class bits clear.
func kindOf(packet []byte) packetKind {
	const headerSize, notRequestBits, binding = 20, 0xc110, 0x0001
	if len(packet) < headerSize {
		return notARequest
	}
	switch messageType := binary.BigEndian.Uint16(packet); {
	case messageType == binding:
		return bindingRequest
	case messageType&notRequestBits == 0:
		return otherRequest
	}
	return notARequest
}
