//go:build networks && linux

package e2e

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"sealedmove/web/internal/browser"
)

// siteAddress is where home.test is, on an internet that consists of the tests' own namespace.
const siteAddress = "203.0.113.3"

// machine is a network namespace, by the process that holds it.
type machine struct {
	t   *testing.T
	pid int
}

func newMachine(t *testing.T) machine {
	require.NotEmpty(t, os.Getenv("SEALEDMOVE_TEST_ISOLATED"), "these tests change routes, and so run only in a namespace of their own")
	holder := exec.Command("sleep", "infinity")
	holder.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	background(t, holder)
	m := machine{t, holder.Process.Pid}
	m.run("ip link set lo up")
	return m
}

// enter is the prefix that runs a command on the machine.
func (m machine) enter() string { return "nsenter -n -t " + strconv.Itoa(m.pid) }

func (m machine) command(args ...string) *exec.Cmd {
	return exec.Command("nsenter", append(strings.Fields(m.enter())[1:], args...)...)
}

func (m machine) run(script string, args ...any) string {
	m.t.Helper()
	output, err := m.command("sh", "-ec", fmt.Sprintf(script, args...)).CombinedOutput()
	require.NoError(m.t, err, "%s", output)
	return string(output)
}

// The main thread stays in the tests' own namespace, which others find by the process's id.
func init() { runtime.LockOSThread() }

// on makes sockets that belong to a machine. Its thread ends with it.
func on[Socket any](m machine, open func() (Socket, error)) (socket Socket, err error) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread()
		var namespace *os.File
		if namespace, err = os.Open(fmt.Sprintf("/proc/%d/ns/net", m.pid)); err != nil {
			return
		}
		defer func() { _ = namespace.Close() }()
		if err = unix.Setns(int(namespace.Fd()), unix.CLONE_NEWNET); err == nil {
			socket, err = open()
		}
	}()
	<-done
	return socket, err
}

// newUplinked returns a machine whose interface wan has the address, and whose gateway is the internet.
func newUplinked(t *testing.T, address, gateway string) machine {
	m := newMachine(t)
	shell(t, `echo 1 > /proc/sys/net/ipv4/ip_forward
		ip link add to%[1]d type veth peer name wan netns %[1]d; ip address add %[2]s/29 dev to%[1]d; ip link set to%[1]d up`, m.pid, gateway)
	t.Cleanup(func() { shell(t, "ip link delete to%d", m.pid) })
	m.run("ip address add %s/29 dev wan; ip link set wan up; ip route add default via %s", address, gateway)
	return m
}

// behind returns a machine at NETWORK.2, for which m is the router.
func (m machine) behind(network string) machine {
	inner := newMachine(m.t)
	m.run(`echo 1 > /proc/sys/net/ipv4/ip_forward
		ip link add lan type veth peer name eth0 netns %d; ip address add %s.1/24 dev lan; ip link set lan up`, inner.pid, network)
	inner.run("ip address add %[1]s.2/24 dev eth0; ip link set eth0 up; ip route add default via %[1]s.1", network)
	return inner
}

// newServer has two public addresses, of which the site's is not the one that it sends from by itself.
func newServer(t *testing.T) machine {
	server := newUplinked(t, "203.0.113.2", "203.0.113.1")
	server.run("ip address add %s/29 dev wan", siteAddress)
	return server
}

// newCloudServer has only a private address. A NAT passes it one port, and does not turn its own packets back to it.
func newCloudServer(t *testing.T, port int) machine {
	gateway := newUplinked(t, siteAddress, "203.0.113.1")
	gateway.run(`nft 'table ip cloud {
		chain in { type nat hook prerouting priority dstnat; iif wan meta l4proto { tcp, udp } th dport %d dnat to 172.16.0.2; }
		chain out { type nat hook postrouting priority srcnat; oif wan masquerade; }; }'`, port)
	return gateway.behind("172.16.0")
}

// nat is how a home's router translates, and what it drops on the way out.
type nat struct{ masquerade, filter string }

var (
	// usualNAT keeps a device's port, and lets in only those whom the device has sent to.
	usualNAT = nat{}
	// symmetricNAT has a new port for each destination, so what STUN tells is of no use to a peer.
	symmetricNAT = nat{masquerade: "fully-random"}
	// noUDP is a firewall.
	noUDP = nat{filter: "meta l4proto udp drop;"}
	// slowSTUN loses the first two requests, so the answer comes after the description has gone.
	slowSTUN = nat{filter: "udp dport 8080 numgen inc mod 1000000 < 2 drop;"}
)

func homeAddress(n int) string { return "198.51.100." + strconv.Itoa(8*n+2) }

// newHome returns a device behind a router of its own, which has homeAddress(n).
func newHome(t *testing.T, n int, kind nat) machine {
	router := newUplinked(t, homeAddress(n), "198.51.100."+strconv.Itoa(8*n+1))
	router.run(`nft 'table ip home {
		chain out { type nat hook postrouting priority srcnat; oif wan masquerade %s; }
		chain own { type filter hook input priority filter; iif wan drop; }
		chain through { type filter hook forward priority filter; iif wan ct state new drop; %s }; }'`, kind.masquerade, kind.filter)
	return router.behind("192.168." + strconv.Itoa(n))
}

func (m machine) chromium() *browser.Page { return startChromium(m.t, m.enter(), siteAddress) }

func twoHomes(t *testing.T, kind nat) (white, black *browser.Page) {
	return newHome(t, 1, kind).chromium(), newHome(t, 2, kind).chromium()
}

// serve runs the real program on a port of every address. Once kill is called, it answers nothing.
func (m machine) serve(program string, port int, flags ...string) (site string, kill func()) {
	process := m.command(append([]string{program, "serve", "-site", siteFolder, "-addr", ":" + strconv.Itoa(port)}, flags...)...)
	process.Stderr = m.t.Output()
	printed, err := process.StdoutPipe()
	require.NoError(m.t, err)
	background(m.t, process)
	_, err = bufio.NewReader(printed).ReadString('\n')
	require.NoError(m.t, err, "serve did not start")
	return "http://home.test:" + strconv.Itoa(port) + "/", func() { require.NoError(m.t, process.Process.Kill()) }
}

// relayPorts is for -turn-ports. No other socket of a test's server is in that range.
const relayPorts = "20000-20099"

func (m machine) allocations() int {
	return strings.Count(m.run("ss -Huan 'sport >= :20000 and sport <= :20099'"), "\n")
}
