package doctor

import (
	"context"
	"net"
	"net/netip"
	"slices"
	"strings"
)

const trustProxies = "Set TRUSTED_PROXIES to the number of proxies in front of the mailbox, and have each append to X-Forwarded-For. " +
	"In nginx: proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;"

var (
	// madeUp is an address for documentation, which no client has. It is only ever written in a header.
	madeUp = netip.MustParseAddr("203.0.113.77")
	// otherLoopback tells this program from a proxy on the same machine, which connects from 127.0.0.1.
	otherLoopback = &net.TCPAddr{IP: net.IPv4(127, 0, 0, 2)}
	// carrierRange is private to a provider or a cloud, which netip does not know.
	carrierRange = netip.MustParsePrefix("100.64.0.0/10")
)

// charge is whose budget a request spent: one address, or an IPv6 /64.
type charge struct {
	to netip.Prefix
	answer
}

func (c charge) String() string { return strings.TrimSuffix(c.to.String(), "/32") }

func (e *exam) askCharge(ctx context.Context, through client, forwardedFor string) (charge, error) {
	r := e.mailbox().request("address?fresh=" + newBox())
	if forwardedFor != "" {
		r.header.Set("X-Forwarded-For", forwardedFor)
	}
	reply, got, err := ask[struct{ Address string }](ctx, through, r)
	if err != nil {
		return charge{answer: got}, err
	}
	if !strings.Contains(reply.Address, "/") {
		reply.Address += "/32"
	}
	to, err := netip.ParsePrefix(reply.Address)
	if err != nil {
		return charge{answer: got}, errNotTheMailbox
	}
	return charge{to, got}, nil
}

// checkAddress finds out whether each player has a budget of their own, and cannot pick another.
func (e *exam) checkAddress(ctx context.Context) []finding {
	// With many entries it shows also when several proxies too many are trusted.
	claimed, err := e.askCharge(ctx, e.client, strings.Repeat(madeUp.String()+", ", 7)+madeUp.String())
	var own charge
	if err == nil {
		own, err = e.askCharge(ctx, e.client, "")
	}
	switch {
	case claimed.isFromOlderMailbox():
		return []finding{skip("This mailbox is too old to say whose budget a request spends.")}
	case err != nil:
		return []finding{fail("api/address cannot be read: %v.", err).fix(passAllRoutes)}
	case claimed.to.Contains(madeUp):
		return []finding{fail("The mailbox believes an X-Forwarded-For that the client wrote, so anyone can escape its limits, or spend another player's budget.").
			fix("With no proxy, leave TRUSTED_PROXIES unset. Otherwise: " + trustProxies)}
	}
	if own.local.IsLoopback() && own.to.Contains(own.local) {
		apart := newClient(e.roots, otherLoopback)
		defer apart.transport.CloseIdleConnections()
		if own, err = e.askCharge(ctx, apart, ""); err != nil {
			return []finding{skip("On this machine a player cannot be told from a proxy. Run doctor from another one.")}
		}
	}
	var public []netip.Addr
	for _, bound := range e.stun() {
		public = append(public, bound.seenAs)
	}
	return []finding{judgeCharge(own, public)}
}

// judgeCharge compares the address that is charged with those that this machine is known by: its end of the
// connection, and what STUN servers have seen.
func judgeCharge(c charge, seenAs []netip.Addr) finding {

	charged := c.to.Addr()
	known := slices.DeleteFunc(append(seenAs, c.local), func(own netip.Addr) bool { return !isPublic(own) || own.Is4() != charged.Is4() })
	homeNetwork, _ := c.local.Prefix(24)
	switch {
	case c.to.Contains(c.local) || slices.ContainsFunc(known, c.to.Contains):
		return pass("Requests are charged to this machine's address, %s, and a made-up X-Forwarded-For is ignored.", c)
	case !isPublic(charged) && isPublic(c.remote) && c.local.Is4() && homeNetwork.Contains(charged):
		return warn("Requests are charged to %s, on this machine's own network. That is either its router, which does no harm, or a proxy, so that all players share one budget.", c).
			fix("Run doctor from another network.")
	case !isPublic(charged):
		return fail("Requests are charged to %s, which is not this machine, so all players share one budget.", c).fix(trustProxies)
	case len(known) > 0:
		return warn("Requests are charged to %s, but this machine is seen as %s. Unless it has both addresses, many players share one budget.", c, known[0]).fix(trustProxies)
	}
	return pass("Requests are charged to %s, which should be this machine's public address, and a made-up X-Forwarded-For is ignored.", c)
}

func isPublic(address netip.Addr) bool {
	// The mailbox writes ::1 as ::/64, which is no global address either.
	return address.IsGlobalUnicast() && !address.IsPrivate() && !carrierRange.Contains(address)
}
