//go:build networks && linux

package e2e

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/functions"
	"sealedmove/web/internal/browser"
)

// routeTaken is an Options.Script. Its route() names the kinds of candidate that the link uses.
const routeTaken = `
	const connections = [], create = RTCPeerConnection.prototype.createDataChannel;
	RTCPeerConnection.prototype.createDataChannel = function (...args) { connections.push(this); return create.apply(this, args) };
	window.route = async () => {
		const stats = await connections.findLast((connection) => connection.connectionState === "connected").getStats();
		const pair = stats.get([...stats.values()].find(({ type }) => type === "transport").selectedCandidatePairId);
		return stats.get(pair.localCandidateId).candidateType + " to " + stats.get(pair.remoteCandidateId).candidateType;
	};`

// serverAddress is the tests' own namespace, as every device sees it.
const serverAddress = "10.0.1.1"

func shell(t *testing.T, script string, args ...any) {
	t.Helper()
	output, err := exec.Command("sh", "-ec", fmt.Sprintf(script, args...)).CombinedOutput()
	require.NoError(t, err, "%s", output)
}

func background(t *testing.T, process *exec.Cmd) {
	t.Helper()
	require.NoError(t, process.Start())
	t.Cleanup(func() {
		_ = process.Process.Kill()
		_ = process.Wait()
	})
}

// newDevice starts a Chromium in a network namespace of its own, at 10.0.N.2. It reaches the tests'
// namespace, and no other device.
func newDevice(t *testing.T, n int) *browser.Page {
	device := newMachine(t)
	shell(t, `ip link add device%[1]d type veth peer name eth0 netns %[2]d
		ip address add 10.0.%[1]d.1/24 dev device%[1]d; ip link set device%[1]d up
		%[3]s sh -ec 'ip address add 10.0.%[1]d.2/24 dev eth0; ip link set eth0 up
			ip route add default via 10.0.%[1]d.1'
		ip rule add iif device%[1]d blackhole`, n, device.pid, device.enter())
	t.Cleanup(func() { shell(t, "ip rule delete iif device%[1]d blackhole; ip link delete device%[1]d", n) })
	return startChromium(t, device.enter(), serverAddress)
}

// startChromium starts one through a prefix such as nsenter, with home.test at site. As players' browsers do,
// and those of the other tests do not, it hides its addresses behind multicast DNS.
func startChromium(t *testing.T, enter, site string) *browser.Page {
	chromium, err := browser.Find()
	require.NoError(t, err)
	wrapper := filepath.Join(t.TempDir(), "chromium")
	require.NoError(t, os.WriteFile(wrapper, fmt.Appendf(nil, `#!/bin/sh
		for flag; do shift; case $flag in --host-resolver-rules=* | --disable-features=*) ;; *) set -- "$@" "$flag" ;; esac; done
		exec %s '%s' '--host-resolver-rules=MAP home.test %s, MAP home.test. %[3]s, MAP * ~NOTFOUND, EXCLUDE %[3]s, EXCLUDE *.local' "$@"`, enter, chromium, site), 0o700))
	t.Setenv("CHROME", wrapper)
	defer t.Setenv("CHROME", chromium)
	return browser.New(t, browser.Options{Still: true, Profile: profileFolder(t), Script: routeTaken})
}

// serveDevices serves the site at home.test, with a mailbox if it has a config. Once stop is
// called, no request is answered.
func serveDevices(t *testing.T, config *functions.Config) (site string, stop func()) {
	routes := http.NewServeMux()
	routes.Handle("/", siteFiles())
	if config != nil {
		mailbox, err := functions.NewHandler(*config)
		require.NoError(t, err)
		t.Cleanup(func() { _ = mailbox.Close() })
		routes.Handle("/api/", mailbox)
	}
	listener, err := net.Listen("tcp", serverAddress+":0")
	require.NoError(t, err)
	server := &http.Server{Handler: routes}
	go func() { _ = server.Serve(listener) }()
	stop = func() { _ = server.Close() }
	t.Cleanup(stop)
	return "http://home.test:" + strconv.Itoa(listener.Addr().(*net.TCPAddr).Port) + "/", stop
}

func TestNetworksThatOnlyCoturnJoins(t *testing.T) {
	const secret = "a secret of the mailbox and coturn"
	white, black := newDevice(t, 1), newDevice(t, 2)
	folder := t.TempDir()
	background(t, exec.Command("turnserver", "-n", "--no-cli", "--no-tls", "--no-dtls", "--realm=home.test",
		"--listening-ip="+serverAddress, "--relay-ip="+serverAddress, "--use-auth-secret", "--static-auth-secret="+secret,
		"--db="+folder+"/db", "--pidfile="+folder+"/pid", "--log-file=stdout"))
	white.Until("coturn", func() bool {
		connection, err := net.Dial("tcp", serverAddress+":3478")
		return err == nil && connection.Close() == nil
	})
	site, stop := serveDevices(t, &functions.Config{
		STUN: []string{"stun:" + serverAddress + ":3478"}, TURN: []string{"turn:" + serverAddress + ":3478"}, TURNSecret: secret,
	})

	startGame(white, black, site, "minutes=30")
	awaitDetails(throughTURN, "No direct path was found", white, black)
	stop()
	route := browser.Eval[string](white, "route()")
	t.Log("White's link runs from", route)
	assert.Contains(t, route, "relay")
	playRounds(white, black, 1, shortMate...)
	assertResult(t, "white", "checkmate", white, black)
}

func TestNetworksCodesOverPlainHTTPAtHome(t *testing.T) {
	black := newDevice(t, 1)
	shell(t, "ip route add default via 10.0.1.2") // Browsers offer only the address of the default route.
	site, _ := serveDevices(t, nil)
	playByCodes(t, startChromium(t, "", serverAddress), black, site)
	assert.Contains(t, browser.Eval[string](black, "connections.at(-1).remoteDescription.sdp"), ".local ")
}

func TestNetworksFirefoxAgainstChromium(t *testing.T) {
	white := newDevice(t, 1)
	shell(t, "ip route add default via 10.0.1.2")
	site, stop := serveDevices(t, &functions.Config{})
	black := startFirefox(t, white)
	play := func(round int, moves [2]string) {
		awaitRound(round, white)
		lockIn(white, moves[0])
		black.waitFor(".play:has([data-player=white].sealed) "+boardAt(round), "")
		black.click(browser.Square(moves[1][:2]), "")
		black.waitFor("[aria-selected=true]", "")
		black.click(browser.Square(moves[1][2:]), "")
		black.click("button:enabled", "Lock in")
	}

	black.call("WebDriver:Navigate", object{"url": invite(white, site, "minutes=30")})
	black.click("button:enabled", "Join game")
	awaitLink("direct", white)
	play(1, shortMate[0])
	black.waitFor(boardAt(2), "")

	// Firefox resumes from its own storage, and links up again.
	black.call("WebDriver:Refresh", object{})
	black.waitFor(".play-link", "direct")
	awaitLink("direct", white)
	stop()
	t.Log("Chromium's link runs from", browser.Eval[string](white, "route()"))
	play(2, shortMate[1])
	assertResult(t, "white", "checkmate", white)
	black.waitFor(".play-result[data-result=white][data-reason=checkmate]", "")
	black.shot("online-firefox")
}

// People take a minute to pass a code on, and a browser may stop looking for the other side long before that.
func TestNetworksAReplyThatTakesAMinute(t *testing.T) {
	white := newDevice(t, 1)
	shell(t, "ip route add default via 10.0.1.2")
	site, _ := serveDevices(t, nil)
	offer := func() string {
		white.Open(site + "#/new/friend?seat=0&minutes=")
		white.Press("Connect by codes")
		return white.Value("Code")
	}

	firefox := startFirefox(t, white)
	firefox.call("WebDriver:Navigate", object{"url": offer()})
	reply := firefox.value("Reply")
	time.Sleep(time.Minute)
	pasteCode(white, "Your friend's reply", reply)
	firefox.click("button:enabled", "Join game")
	awaitRound(1, white)

	white.Load("about:blank")
	chromium := startChromium(t, "", serverAddress).Open(offer())
	reply = chromium.Value("Reply")
	time.Sleep(time.Minute)
	pasteCode(white, "Your friend's reply", reply)
	chromium.Press("Join game")
	awaitRound(1, white, chromium)

	codes := bothOffer(white, chromium)
	pasteCode(white, "Your friend's reply", codes[1])
	time.Sleep(time.Minute)
	pasteCode(chromium, "Your friend's reply", codes[0])
	awaitLink("direct", white, chromium)
}

func TestNetworksFirefoxToFirefoxWithAReplyThatTakesAMinute(t *testing.T) {
	device := newDevice(t, 1)
	shell(t, "ip route add default via 10.0.1.2")
	site, _ := serveDevices(t, nil)
	white, black := startFirefox(t, device), startFirefox(t, device)
	white.call("WebDriver:Navigate", object{"url": site + "#/new/friend?seat=0&minutes="})
	white.waitFor("button", "Create invite")
	white.call("WebDriver:ExecuteScript", object{"args": []string{}, "script": `document.querySelector(".online-other").scrollIntoView({ block: "center" })`})
	white.click("button", "Connect by codes")
	black.call("WebDriver:Navigate", object{"url": white.value("Code")})
	reply := black.value("Reply")
	time.Sleep(time.Minute)
	white.call("WebDriver:Navigate", object{"url": reply})
	black.click("button:enabled", "Join game")
	white.waitFor(".play-link", "direct")
}
