package serve

import (
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"

	"github.com/caddyserver/certmagic"
	"rsc.io/qr"
)

// announce prints where the site is. Beyond loopback it adds the addresses that other devices can
// use, and a QR code of the likeliest.
func announce(w io.Writer, scheme string, bound netip.AddrPort, machine []netip.Addr) {
	link := func(host netip.Addr) string {
		return scheme + "://" + netip.AddrPortFrom(host, bound.Port()).String() + "/"
	}
	own := bound.Addr().Unmap()
	shared := []netip.Addr{own}
	switch {
	case own.IsLoopback():
		shared = nil
	case own.IsUnspecified():
		own, shared = netip.AddrFrom4([4]byte{127, 0, 0, 1}), machine
	}
	fmt.Fprintln(w, "Sealed Move is at", link(own))
	if len(shared) == 0 {
		return
	}
	// An invite repeats the address of the page that made it, and 127.0.0.1 leads a friend nowhere.
	fmt.Fprintln(w, "To play across your network, open it on every device, this one too, at")
	for _, host := range shared {
		fmt.Fprintln(w, " ", link(host))
	}
	if code, err := qr.Encode(link(shared[0]), qr.L); err == nil {
		printQR(w, code)
	}
}

// announceDomain prints where the site of -domain is, and what the host agrees to. plain may be nil.
func announceDomain(w io.Writer, origin string, plain net.Listener, directory, folder string) {
	fmt.Fprintf(w, "Sealed Move is at %s/\n", origin)
	if plain != nil {
		fmt.Fprintf(w, "Plain HTTP on port %d leads there.\n", addressOf(plain).Port())
	}
	authority := "the authority at " + directory
	if directory == certmagic.LetsEncryptProductionCA {
		authority = "Let's Encrypt (https://letsencrypt.org/repository/)"
	}
	fmt.Fprintf(w, "With -domain you accept the terms of service of %s.\n", authority)
	fmt.Fprintf(w, "The account and the certificates are kept in %s.\n", folder)
	fmt.Fprintf(w, "Once it has its certificate, check it with: sealedmove doctor %s/\n", origin)
}

// printQR draws two rows of modules in each line, black on white whatever the terminal's theme.
func printQR(w io.Writer, code *qr.Code) {
	const margin = 4
	blocks := map[[2]bool]rune{{false, false}: ' ', {true, false}: '▀', {false, true}: '▄', {true, true}: '█'}
	for y := -margin; y < code.Size+margin; y += 2 {
		var line strings.Builder
		for x := -margin; x < code.Size+margin; x++ {
			line.WriteRune(blocks[[2]bool{code.Black(x, y), code.Black(x, y+1)}])
		}
		fmt.Fprintf(w, "\x1b[30;107m%s\x1b[0m\n", line.String())
	}
}

// machineAddresses lists the addresses of the interfaces that are in use, the likeliest to be on
// the home network first.
func machineAddresses() []netip.Addr {
	var found []netip.Addr
	interfaces, _ := net.Interfaces() // without them there is only less to print
	for _, device := range interfaces {
		addresses, err := device.Addrs()
		if err != nil || device.Flags&net.FlagRunning == 0 {
			continue
		}
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil && prefix.Addr().IsGlobalUnicast() {
				found = append(found, prefix.Addr())
			}
		}
	}
	slices.SortStableFunc(found, func(a, b netip.Addr) int { return homeRank(a) - homeRank(b) })
	return found
}

// homeRank prefers the range of home routers to those that containers and VPNs tend to use.
func homeRank(address netip.Addr) int {
	switch {
	case !address.Is4():
		return 3
	case !address.IsPrivate():
		return 2
	case address.As4()[0] != 192:
		return 1
	}
	return 0
}
