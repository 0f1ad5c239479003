package doctor

import (
	"context"
	"net/netip"
)

// binding is what came of asking one STUN server.
type binding struct {
	// seenAs is the zero Addr if it gave no answer.
	seenAs  netip.Addr
	finding finding
}

func (e *exam) bindAll(ctx context.Context) []binding {
	servers, _ := e.servers() // checkSTUN reports the error.
	return sideBySide(servers.stun, func(server iceServer) binding { return e.bind(ctx, server) })
}

func (e *exam) bind(ctx context.Context, server iceServer) binding {
	if e.misnamed(server) {
		return binding{finding: misnamedFinding(server)}
	}
	var seenAs netip.Addr
	err := e.withinLimit(ctx, func(ctx context.Context) error {
		client, err := e.connect(ctx, server)
		if err != nil {
			return err
		}
		mapped, err := client.SendBindingRequestTo(client.server)
		if err == nil {
			seenAs = addressOf(mapped)
		}
		return err
	})
	if err != nil {
		return binding{finding: fail("%s does not work, so most games between networks go through the mailbox: %v.", server.url, err).
			fix("Let that UDP port in at the firewall and the router. If the name leads to a CDN or another machine, give serve this one's address with -public-ip.")}
	}
	if isPublic(e.mailbox().health.remote) && !isPublic(seenAs) {
		return binding{seenAs, warn("%s sees this machine as %s, which other networks cannot reach.", server.url, seenAs).
			fix("Run doctor from another network. If it stays so, let UDP reach the server with its sender's address, as a container's host network does.")}
	}
	return binding{seenAs, pass("%s answers, and sees this machine as %s.", server.url, seenAs)}
}

func (e *exam) checkSTUN(context.Context) []finding {
	servers, err := e.servers()
	switch {
	case err != nil:
		return []finding{fail("api/ice cannot be read: %v.", err).fix("See the mailbox's log. " + passAllRoutes)}
	case len(servers.stun) == 0 && len(servers.turn) > 0:
		return []finding{skip("Only TURN is offered, which also tells players their addresses.")}
	case len(servers.stun) == 0:
		return []finding{warn("No STUN server is offered, so most games between networks go through the mailbox.").
			fix("'sealedmove serve' runs its own, and says at its start if it cannot; behind a proxy it needs -udp :3478. Or name one in STUN_URLS.")}
	}
	var findings []finding
	for _, bound := range e.stun() {
		findings = append(findings, bound.finding)
	}
	return findings
}
