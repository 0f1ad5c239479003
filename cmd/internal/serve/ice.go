package serve

import (
	"context"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"sealedmove/cmd/internal/cli"
	"sealedmove/cmd/internal/iceserver"
	"sealedmove/functions"
)

// iceFlags are the settings of the STUN and TURN server that runs beside the mailbox.
type iceFlags struct {
	// udp is not valid unless -udp gave an address.
	udp       netip.AddrPort
	off, turn bool
	publicIP  netip.Addr
	ports     iceserver.Ports
	allowed   []netip.Prefix
}

func addICEFlags(flags *flag.FlagSet) *iceFlags {
	f := new(iceFlags)
	flags.Func("udp", "answer STUN and TURN at `IP:PORT`, such as :3478 behind a proxy, or off (default: as -addr)", f.setUDP)
	flags.Func("public-ip", "the `IP` at which players reach STUN and TURN (default: the site's host, and for -turn this machine's or -domain's)", f.setPublicIP)
	flags.BoolVar(&f.turn, "turn", false, "relay by TURN for players whose networks forbid a direct link")
	flags.Func("turn-ports", "relay from the UDP ports `FIRST-LAST` (default: any)", func(text string) (err error) {
		f.ports, err = iceserver.ParsePorts(text)
		return err
	})
	flags.Func("turn-allow", "also relay to these private `RANGES`, such as 10.1.0.0/16, separated by commas", f.setAllowed)
	return f
}

func (f *iceFlags) setUDP(text string) (err error) {
	if f.off = text == "off"; f.off {
		return nil
	}
	if strings.HasPrefix(text, ":") {
		text = "[::]" + text
	}
	if f.udp, err = netip.ParseAddrPort(text); err != nil {
		return errors.New("it is none of IP:PORT, :PORT and off")
	}
	return nil
}

func (f *iceFlags) setPublicIP(text string) error {
	address, err := netip.ParseAddr(text)
	if f.publicIP = address.Unmap(); err != nil || !f.publicIP.IsGlobalUnicast() && !f.publicIP.IsLoopback() {
		return errors.New("it is not the IP address of a machine")
	}
	return nil
}

func (f *iceFlags) setAllowed(text string) error {
	for part := range strings.SplitSeq(text, ",") {
		prefix, err := netip.ParsePrefix(strings.TrimSpace(part))
		if err != nil {
			return fmt.Errorf("%q is not a range such as 10.1.0.0/16", part)
		}
		f.allowed = append(f.allowed, prefix)
	}
	return nil
}

// start opens the UDP side of a site that listens at site, and names it in config. domain is the
// site's public name, or empty. Notes for the host go to notes.
func (f *iceFlags) start(ctx context.Context, site netip.AddrPort, domain string, config *functions.Config, notes io.Writer) (stop func(), err error) {
	// A proxy passes no UDP, and may be on another machine, so only the host knows where players reach this one.
	proxied := config.TrustedProxies > 0
	address := netip.AddrPortFrom(site.Addr().Unmap(), site.Port())
	if f.udp.IsValid() {
		address = f.udp
	}
	if err := f.check(address, proxied, config); err != nil {
		return nil, fmt.Errorf("%w: %w", cli.ErrUsage, err)
	}
	if f.off {
		return func() {}, nil
	}
	if proxied && !f.udp.IsValid() {
		if len(config.STUN) == 0 {
			fmt.Fprintln(notes, "No STUN behind a proxy: for direct games between networks, add -udp :3478 and open that UDP port.")
		}
		return func() {}, nil
	}

	var relay *iceserver.Relay
	if f.turn {
		relay = &iceserver.Relay{Secret: rand.Text(), Address: f.publicIP, Ports: f.ports, Allowed: f.allowed, Quotas: iceserver.DefaultQuotas()}
		if !f.publicIP.IsValid() {
			if relay.Address, err = findPublicIP(ctx, address.Addr(), machineAddresses(), domain); err != nil {
				return nil, err
			}
		}
	}
	server, err := iceserver.Listen(ctx, address, relay)
	if err != nil && (f.turn || f.udp.IsValid()) {
		return nil, fmt.Errorf("%w; pick another address with -udp", err)
	}
	if err != nil {
		fmt.Fprintf(notes, "No STUN: %v. Games between networks go through the mailbox; -udp picks another port.\n", err)
		return func() {}, nil
	}
	if f.turn {
		config.TURNSecret = relay.Secret
		fmt.Fprintf(notes, "TURN answers on UDP port %d, and relays from %s.\n", server.Address().Port(), relay.Address)
	}
	config.OwnICE = f.urls(server.Address(), proxied)
	return func() { _ = server.Close() }, nil
}

// check refuses flags that could not do what they say, for a server at address.
func (f *iceFlags) check(address netip.AddrPort, proxied bool, config *functions.Config) error {
	closed := address.Addr().IsLoopback() && !f.publicIP.IsLoopback() || proxied && !f.udp.IsValid()
	switch port := address.Port(); {
	case !f.turn && (f.ports != iceserver.Ports{} || f.allowed != nil):
		return errors.New("-turn-ports and -turn-allow need -turn")
	case !f.turn && !f.publicIP.IsValid():
	case f.off:
		return errors.New("-turn and -public-ip do not go with -udp off")
	case closed:
		return errors.New("-turn and -public-ip need a UDP port that players reach, which loopback and a proxy do not give: use -addr :8080, or behind a proxy add -udp :3478")
	case !f.turn:
	case len(config.TURN) > 0 || config.TURNAPIURL != "":
		return errors.New("-turn and TURN_URLS or TURN_API_URL are two relays: choose one")
	case port != 0 && port < 1024 && !slices.Contains([]uint16{53, 80, 443}, port):
		return fmt.Errorf("-turn: Chromium uses no relay on port %d: add -udp :3478", port)
	}
	return nil
}

// findPublicIP prefers IPv4, which every player has. Behind a cloud's NAT only the domain knows the address.
func findPublicIP(ctx context.Context, bound netip.Addr, machine []netip.Addr, domain string) (netip.Addr, error) {
	const remedy = "give it with -public-ip"
	known := slices.DeleteFunc(machine, netip.Addr.Is6)
	if !bound.IsUnspecified() {
		known = []netip.Addr{bound}
	}
	if i := slices.IndexFunc(known, iceserver.IsPublic); i >= 0 {
		return known[i], nil
	}
	if domain == "" {
		return netip.Addr{}, errors.New("-turn needs this machine's public address, and it listens on no public IPv4 one: " + remedy)
	}
	named, err := net.DefaultResolver.LookupNetIP(ctx, "ip", domain)
	if err != nil {
		return netip.Addr{}, fmt.Errorf("-turn needs this machine's public address: %w; %s", err, remedy)
	}
	if named = slices.DeleteFunc(named, func(a netip.Addr) bool { return !iceserver.IsPublic(a) }); len(named) == 0 {
		return netip.Addr{}, fmt.Errorf("-turn needs this machine's public address, and here %s has none: %s", domain, remedy)
	}
	return slices.MinFunc(named, func(a, b netip.Addr) int { return a.Unmap().BitLen() - b.Unmap().BitLen() }).Unmap(), nil
}

// urls names the server at bound by the host at which a player found the site, unless that cannot lead there.
func (f *iceFlags) urls(bound netip.AddrPort, proxied bool) func(host string) (stun, turn []string) {
	return func(host string) (stun, turn []string) {
		literal, _ := netip.ParseAddr(host)
		switch local := host == "localhost" || literal.IsLoopback(); {
		case f.publicIP.IsValid():
			host = f.publicIP.String()
		case host == "", local && proxied, !local && bound.Addr().IsLoopback():
			return nil, nil
		}
		server := net.JoinHostPort(host, strconv.Itoa(int(bound.Port())))
		if f.turn {
			turn = []string{"turn:" + server + "?transport=udp"}
		}
		return []string{"stun:" + server}, turn
	}
}
