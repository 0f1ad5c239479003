package doctor

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"strconv"
	"strings"

	"github.com/pion/logging"
	"github.com/pion/stun/v4"
	"github.com/pion/turn/v5"
)

// mostServers caps the URLs of each kind that are tried.
const mostServers = 8

// iceServer is one URL that the mailbox gives to players.
type iceServer struct{ url, username, password string }

type iceServers struct{ stun, turn []iceServer }

func (e *exam) fetchServers(ctx context.Context) (iceServers, error) {
	reply, _, err := ask[struct {
		ICEServers []struct {
			URLs                 []string
			Username, Credential string
		}
	}](ctx, e.client, e.mailbox().request("ice"))
	var found iceServers
	for _, entry := range reply.ICEServers {
		for _, address := range entry.URLs {
			kind := &found.stun
			if strings.HasPrefix(address, "turn") {
				kind = &found.turn
			}
			if len(*kind) < mostServers {
				*kind = append(*kind, iceServer{address, entry.Username, entry.Credential})
			}
		}
	}
	return found, err
}

// iceClient has one socket to a STUN or TURN server.
type iceClient struct {
	*turn.Client
	server net.Addr
}

// connect returns a client that is closed when ctx ends.
func (e *exam) connect(ctx context.Context, to iceServer) (iceClient, error) {
	socket, server, err := e.dial(ctx, to.url)
	if err != nil {
		return iceClient{}, err
	}
	client, err := turn.NewClient(&turn.ClientConfig{
		TURNServerAddr: server.String(), Conn: socket, Username: to.username, Password: to.password,
		// Browsers ask for no family, and so get IPv4.
		RequestedAddressFamily: turn.RequestedAddressFamilyIPv4,
		LoggerFactory:          &logging.DefaultLoggerFactory{Writer: io.Discard},
	})
	if err == nil {
		err = client.Listen()
	}
	if err != nil {
		return iceClient{}, errors.Join(err, socket.Close())
	}
	context.AfterFunc(ctx, func() {
		_ = socket.Close()
		client.Close()
	})
	return iceClient{client, server}, nil
}

func (e *exam) dial(ctx context.Context, address string) (net.PacketConn, net.Addr, error) {
	uri, err := stun.ParseURI(address)
	if err != nil {
		return nil, nil, fmt.Errorf("browsers refuse this URL: %w", err)
	}
	place := net.JoinHostPort(uri.Host, strconv.Itoa(uri.Port))
	if uri.Proto == stun.ProtoTypeUDP {
		server, err := net.ResolveUDPAddr("udp", place)
		if err != nil {
			return nil, nil, err
		}
		socket, err := net.ListenUDP("udp", nil)
		return socket, server, err
	}
	dial := new(net.Dialer).DialContext
	if uri.IsSecure() {
		dial = (&tls.Dialer{Config: &tls.Config{RootCAs: e.roots}}).DialContext
	}
	stream, err := dial(ctx, "tcp", place)
	if err != nil {
		return nil, nil, err
	}
	return turn.NewSTUNConn(stream), stream.RemoteAddr(), nil
}

// withinLimit gives one server its time, and words the error of one that stays silent.
func (e *exam) withinLimit(ctx context.Context, try func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, e.ice)
	defer cancel()
	err := try(ctx)
	if err != nil && ctx.Err() != nil && !errors.Is(err, errNotCarried) {
		return fmt.Errorf("no answer came within %s", e.ice)
	}
	return err
}

// misnamed reports a server that players elsewhere would look for on their own devices.
func (e *exam) misnamed(server iceServer) bool {
	uri, err := stun.ParseURI(server.url)
	return err == nil && isLoopback(uri.Host) && !e.mailbox().health.remote.IsLoopback()
}

func misnamedFinding(server iceServer) finding {
	return fail("Players are sent to %s, which is their own device.", server.url).
		fix("Have the proxy pass the Host header on (in nginx: proxy_set_header Host $http_host;), or give the public name in STUN_URLS and TURN_URLS.")
}
