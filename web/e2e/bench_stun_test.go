//go:build !js

package e2e

import (
	"net"
	"net/http"
	"testing"

	"github.com/pion/turn/v5"
	"github.com/stretchr/testify/require"

	"sealedmove/functions"
	"sealedmove/web/internal/browser"
)

// BenchmarkOnlineJoinWithSTUN reports the median time from Join game to both boards, with no STUN
// server, with one that answers, and with one that a firewall has silenced.
func BenchmarkOnlineJoinWithSTUN(b *testing.B) {
	var sockets [2]net.PacketConn
	for i := range sockets {
		var err error
		sockets[i], err = net.ListenPacket("udp4", "127.0.0.1:0")
		require.NoError(b, err)
		b.Cleanup(func() { _ = sockets[i].Close() })
	}
	_, err := turn.NewServer(turn.ServerConfig{PacketConnConfigs: []turn.PacketConnConfig{{PacketConn: sockets[0]}}})
	require.NoError(b, err)
	host, guest := newRivals(b, "")
	players := []*browser.Page{host, guest}
	servers := map[string][]string{"none": nil, "answering": {"stun:" + sockets[0].LocalAddr().String()}, "silent": {"stun:" + sockets[1].LocalAddr().String()}}
	joins := map[string][]float64{}
	for b.Loop() {
		for name, stun := range servers {
			mailbox, err := functions.NewHandler(functions.Config{STUN: stun})
			require.NoError(b, err)
			b.Cleanup(func() { _ = mailbox.Close() })
			routes := http.NewServeMux()
			routes.Handle("/", siteFiles())
			routes.Handle("/api/", mailbox)
			guest.Open(invite(host, serve(b, routes), "")).WaitText("Join game")
			joins[name] = append(joins[name], untilAllShow(players, ".play:has(.play-seat.thinking)", func() float64 { return timedPress(guest, "Join game") }))
			awaitLink("direct", players...)
		}
	}
	b.ReportMetric(0, "ns/op")
	for name, times := range joins {
		b.ReportMetric(median(times), name+"-ms")
	}
}
