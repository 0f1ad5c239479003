// Package iceserver answers STUN, and relays by TURN, on one UDP port. pion/turn speaks the
// protocols. This package gives it sockets that keep to the quotas, and that reach only the public
// internet and each other. It logs nothing, since all that it could name is a player's address.
package iceserver

import (
	"context"
	"errors"
	"net/netip"
	"syscall"
	"time"

	"github.com/pion/logging"
	"github.com/pion/turn/v5"
)

// realm is short because every refusal repeats it.
const realm = "move"

// allocationLifetime is how long the allocation of a page that has vanished is held. Browsers renew theirs in time.
const allocationLifetime = 3 * time.Minute

// Server runs until it is closed.
type Server struct {
	pion    *turn.Server
	address netip.AddrPort
}

// Listen answers STUN at address, and TURN too unless relay is nil. The address [::] stands for all
// of the machine's, of both families.
func Listen(ctx context.Context, address netip.AddrPort, relay *Relay) (*Server, error) {
	quiet := &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}
	config := turn.ServerConfig{Realm: realm, LoggerFactory: quiet, AllocationLifetime: allocationLifetime}
	var each turn.PacketConnConfig
	var held *allocations
	if relay != nil {
		held = newAllocations(*relay)
		each.RelayAddressGenerator, each.PermissionHandler = held, held.permit
		config.AuthHandler = turn.LongTermTURNRESTAuthHandler(relay.Secret, quiet.NewLogger("turn"))
		config.QuotaHandler, config.EventHandler.OnAllocationCreated = held.hasRoom, held.assign
		// Players who come over IPv6 then get an IPv4 relay too, and so can meet those who have no IPv6.
		config.StrictAddressFamily = relay.Address.Is4()
	}

	hosts := []netip.Addr{address.Addr()}
	if address.Addr() == netip.IPv6Unspecified() {
		hosts = []netip.Addr{netip.IPv4Unspecified(), netip.IPv6Unspecified()}
	}
	port := address.Port()
	for _, host := range hosts {
		front, err := openFront(ctx, netip.AddrPortFrom(host, port), held)
		if errors.Is(err, syscall.EAFNOSUPPORT) && len(config.PacketConnConfigs) > 0 {
			break // The machine has no IPv6.
		}
		if err != nil {
			for _, opened := range config.PacketConnConfigs {
				err = errors.Join(err, opened.PacketConn.Close())
			}
			return nil, err
		}
		each.PacketConn, port = front, addrPortOf(front.LocalAddr()).Port()
		config.PacketConnConfigs = append(config.PacketConnConfigs, each)
	}
	pion, err := turn.NewServer(config)
	return &Server{pion, netip.AddrPortFrom(address.Addr(), port)}, err
}

// Address is the one that Listen was given, with the port that the system chose in place of 0.
func (s *Server) Address() netip.AddrPort { return s.address }

// Close ends the server and its allocations.
func (s *Server) Close() error { return s.pion.Close() }
