package serve

import (
	"context"
	"flag"
	"io"
	"net/netip"

	"sealedmove/functions"
)

// iceFlags are the settings of the STUN and TURN server that runs beside the mailbox.
type iceFlags struct{}

func addICEFlags(*flag.FlagSet) *iceFlags { return new(iceFlags) }

// start opens the UDP side of a site that listens at site, and names it in config. domain is the
// site's public name, or empty. Notes for the host go to notes.
func (*iceFlags) start(_ context.Context, site netip.AddrPort, domain string, config *functions.Config, notes io.Writer) (stop func(), err error) {
	return func() {}, nil
}
