package doctor

import (
	"bytes"
	"context"
	"errors"
	"net"
	"time"

	"github.com/pion/stun/v4"
)

var errNotCarried = errors.New("a packet from one allocation does not reach the other")

// checkTURN tries the URLs in turn, since all allocations count towards one quota.
func (e *exam) checkTURN(ctx context.Context) []finding {
	servers, err := e.servers()
	if err != nil {
		return []finding{skip("This needs api/ice.")}
	}
	var findings []finding
	for _, server := range servers.turn {
		findings = append(findings, e.checkRelay(ctx, server))
	}
	return orElse(findings, skip("No relay is offered, so a game that cannot be direct goes through the mailbox. 'serve -turn' adds one."))
}

func (e *exam) checkRelay(ctx context.Context, server iceServer) finding {
	if e.misnamed(server) {
		return misnamedFinding(server)
	}
	var relayed net.Addr
	err := e.withinLimit(ctx, func(ctx context.Context) error {
		var ends [2]net.PacketConn
		var clients [2]iceClient
		for i := range ends {
			var err error
			if clients[i], err = e.connect(ctx, server); err != nil {
				return err
			}
			if ends[i], err = clients[i].AllocateWithContext(ctx); err != nil {
				return err
			}
			defer func() { _ = ends[i].Close() }()
		}
		relayed = ends[0].LocalAddr()
		for i, client := range clients {
			if err := client.CreatePermission(ends[1-i].LocalAddr()); err != nil {
				return err
			}
		}
		return carry(ctx, ends[0], ends[1])
	})
	return judgeRelay(server.url, relayed, isPublic(e.mailbox().health.remote), err)
}

// carry sends a packet again and again, since UDP may lose one.
func carry(ctx context.Context, from, to net.PacketConn) error {
	packet, received := randomBytes(64), make([]byte, 1500)
	for ctx.Err() == nil {
		if _, err := from.WriteTo(packet, to.LocalAddr()); err != nil && ctx.Err() == nil {
			return err
		}
		if err := to.SetReadDeadline(time.Now().Add(250 * time.Millisecond)); err != nil {
			return err
		}
		if size, _, err := to.ReadFrom(received); err == nil && bytes.Equal(received[:size], packet) {
			return nil
		}
	}
	return errNotCarried
}

// judgeRelay words the outcome. relayed is nil unless both allocations were made.
func judgeRelay(name string, relayed net.Addr, siteIsPublic bool, err error) finding {
	var code stun.ErrorCode
	if refusal, ok := errors.AsType[*stun.TurnError](err); ok {
		code = refusal.ErrorCodeAttr.Code
	}
	if relayed == nil {
		remedy := "Check that the relay runs, and let that port in at the firewall and the router."
		switch code {
		case stun.CodeUnauthorized, stun.CodeBadRequest, stun.CodeWrongCredentials:
			remedy = "It refuses the mailbox's credentials. Give both the same secret (TURN_SECRET, and coturn's static-auth-secret), and check both clocks."
		case stun.CodeAllocQuotaReached, stun.CodeInsufficientCapacity:
			return warn("%s is at a quota, and has no room for two more allocations: %v.", name, err).fix("Try again later. If it stays so, raise the relay's quotas.")
		}
		return fail("%s gives no allocation: %v.", name, err).fix(remedy)
	}
	address := addressOf(relayed)
	switch {
	case siteIsPublic && !isPublic(address):
		return fail("%s relays at %s, which other networks cannot reach.", name, address).
			fix("Tell the relay its public address: -public-ip, or coturn's external-ip.")
	case code == stun.CodeForbidden && !isPublic(address):
		return warn("%s takes the credentials, but no packet could be tried: it relays at %s, and rightly refuses peers at private and loopback addresses.", name, address).
			fix("None for a trial. For players elsewhere, give the relay a public address (-public-ip); for players on this network, allow its range (-turn-allow).")
	case code == stun.CodeForbidden:
		return fail("%s refuses its own address, %s, as a peer, so two players who both need it cannot meet.", name, address).
			fix("Allow that address as a peer. In coturn that is allowed-peer-ip.")
	case err != nil:
		return fail("%s gives allocations at %s, but %v.", name, address, err).
			fix("Check that this is the relay's public address (-public-ip), and let its range of UDP ports (-turn-ports) in at the firewall.")
	}
	return pass("%s takes the credentials, and carries a packet between two allocations at %s.", name, address)
}
