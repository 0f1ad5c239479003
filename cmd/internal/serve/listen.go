package serve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/netip"
	"syscall"
)

// listen opens the port that the named flag gives, and says what to do if it is refused.
func listen(ctx context.Context, address, flagName string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return nil, explainListening(err, flagName)
	}
	return listener, nil
}

func explainListening(err error, flagName string) error {
	switch {
	case errors.Is(err, syscall.EADDRINUSE):
		return fmt.Errorf("%w; stop the program that has the port, or pick another port with %s", err, flagName)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%w; a port below 1024 needs a privilege: on Linux, grant it with "+
			"'sudo setcap cap_net_bind_service=+ep PATH/TO/sealedmove', or in a systemd unit with AmbientCapabilities=CAP_NET_BIND_SERVICE", err)
	}
	return err
}

func addressOf(listener net.Listener) netip.AddrPort {
	return listener.Addr().(*net.TCPAddr).AddrPort()
}
