//go:build networks && linux

package e2e

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"sealedmove/web/internal/browser"
)

// assertStraight checks that each browser sends to the other's router, with no relay at either end.
func assertStraight(t *testing.T, white, black *browser.Page) {
	t.Helper()
	awaitLink("direct", white, black)
	for i, player := range []*browser.Page{black, white} {
		assert.Regexp(t, `^(host|srflx|prflx) to (srflx|prflx)$`, browser.Eval[string](player, "route()"))
		assert.Contains(t, browser.Eval[string](player, "connections.at(-1).remoteDescription.sdp"), homeAddress(i+1))
	}
}

func playToMate(t *testing.T, white, black *browser.Page) {
	t.Helper()
	playRounds(white, black, 1, shortMate...)
	assertResult(t, "white", "checkmate", white, black)
}

func TestNetworksTwoNATsPlayDirectlyWithADefaultServe(t *testing.T) {
	program := buildProgram(t, "cmd/sealedmove")
	for name, kind := range map[string]nat{"usual": usualNAT, "slow STUN": slowSTUN} {
		t.Run(name, func(t *testing.T) {
			site, kill := newServer(t).serve(program, 8080)
			white, black := twoHomes(t, kind)
			startGame(white, black, site, "minutes=30")
			assertStraight(t, white, black)
			assert.Equal(t, 1, browser.Eval[int](white, "connections.length"), "the first try succeeds")
			kill()
			playToMate(t, white, black)
		})
	}
}

func TestNetworksThatForbidALinkPlayThroughTheMailboxAndSayWhy(t *testing.T) {
	program := buildProgram(t, "cmd/sealedmove")
	for name, c := range map[string]struct {
		kind  nat
		flags []string
		why   string
	}{
		"symmetric": {symmetricNAT, nil, "Your two networks let no direct link through, and this site has no relay"},
		"firewall":  {noUDP, nil, "This site's STUN server did not answer"},
		"no-stun":   {usualNAT, []string{"-udp", "off"}, "This site names no STUN server"},
	} {
		t.Run(name, func(t *testing.T) {
			site, _ := newServer(t).serve(program, 8080, c.flags...)
			white, black := twoHomes(t, c.kind)
			startGame(white, black, site, "minutes=30")
			awaitDetails(throughMailbox, c.why, white, black)
			playToMate(t, white, black)
			assert.False(t, browser.Eval[bool](white, `connections.some((link) => link.connectionState == "connected")`))
		})
	}
}

func TestNetworksSymmetricNATsPlayThroughTURN(t *testing.T) {
	program := buildProgram(t, "cmd/sealedmove")
	for name, start := range map[string]func(*testing.T) (machine, int, []string){
		"public address": func(t *testing.T) (machine, int, []string) { return newServer(t), 8080, nil },
		"behind a cloud's NAT": func(t *testing.T) (machine, int, []string) {
			return newCloudServer(t, 443), 443, []string{"-public-ip", siteAddress}
		},
	} {
		t.Run(name, func(t *testing.T) {
			server, port, flags := start(t)
			site, _ := server.serve(program, port, append(flags, "-turn", "-turn-ports", relayPorts)...)
			white, black := twoHomes(t, symmetricNAT)
			startGame(white, black, site, "minutes=30")
			awaitDetails(throughTURN, "No direct path was found", white, black)
			t.Log("White's link runs from", browser.Eval[string](white, "route()"))
			assert.Contains(t, browser.Eval[string](white, "route()"), "relay")
			server.run(`nft 'table ip mailbox { chain shut { type filter hook input priority filter; tcp dport %d drop; }; }'`, port)
			playToMate(t, white, black)

			assert.Equal(t, 2, server.allocations())
			white.Close() // A browser that is killed gives nothing back.
			black.Until("the one who stays gives its allocation back", func() bool { return server.allocations() == 1 })
		})
	}
}

func TestNetworksFirefoxPlaysThroughTURN(t *testing.T) {
	site, _ := newCloudServer(t, 443).serve(buildProgram(t, "cmd/sealedmove"), 443, "-turn", "-public-ip", siteAddress)
	white := newHome(t, 1, symmetricNAT).chromium()
	black := startFirefoxOn(newHome(t, 2, symmetricNAT), siteAddress, white)
	black.call("WebDriver:Navigate", object{"url": invite(white, site, "minutes=30")})
	black.click("button:enabled", "Join game")
	awaitDetails(throughTURN, "No direct path was found", white)
	black.click("button.play-link", "relayed")
	black.waitFor(".play-connection p", throughTURN)
}

func TestNetworksFirefoxTakesLateCandidatesAndGivesItsAllocationBack(t *testing.T) {
	server := newServer(t)
	site, _ := server.serve(buildProgram(t, "cmd/sealedmove"), 8080, "-turn", "-turn-ports", relayPorts)
	white := newHome(t, 1, slowSTUN).chromium()
	black := startFirefoxOn(newHome(t, 2, slowSTUN), siteAddress, white)
	black.call("WebDriver:Navigate", object{"url": invite(white, site, "minutes=30")})
	black.click("button:enabled", "Join game")
	white.Wait(`connections[0]?.connectionState == "connected"`)
	white.Wait(`connections.length == 2 && connections[0].connectionState == "closed"`)
	white.Until("no allocation is left", func() bool { return server.allocations() == 0 })
	black.waitFor(".play-link", "direct")
}

func TestNetworksADirectLinkGivesItsAllocationsBack(t *testing.T) {
	server := newServer(t)
	site, kill := server.serve(buildProgram(t, "cmd/sealedmove"), 8080, "-turn", "-turn-ports", relayPorts)
	white, black := twoHomes(t, usualNAT)
	startGame(white, black, site, "minutes=30")
	white.Wait(`connections[0].localDescription?.sdp.includes("typ relay")`)
	white.Until("no allocation is left", func() bool { return server.allocations() == 0 })
	assertStraight(t, white, black)
	assert.Equal(t, 2, browser.Eval[int](white, "connections.length"))
	kill()
	playToMate(t, white, black)
}

// gatherKinds is a function body that promises the kinds of candidate that the site's servers give.
const gatherKinds = `
	const link = new RTCPeerConnection(await (await fetch("/api/ice")).json()), kinds = new Set();
	link.createDataChannel("");
	await link.setLocalDescription();
	await new Promise((done) => link.onicecandidate = ({ candidate }) => candidate ? kinds.add(candidate.type) : done());
	link.close();
	return ["srflx", "relay"].filter((kind) => kinds.has(kind)).join(" ");`

func TestNetworksBrowsersAcceptTheUsualPortsAndIPv6(t *testing.T) {
	program, server, home := buildProgram(t, "cmd/sealedmove"), newServer(t), newHome(t, 1, usualNAT)
	// IPv6 has a wire of its own, and again two addresses at the server.
	server.run(`ip link add six type veth peer name six netns %d; ip link set six up
		ip address add 2001:db8::3/64 dev six nodad preferred_lft 0; ip address add 2001:db8::2/64 dev six nodad`, home.pid)
	chromium := home.chromium()
	firefox := startFirefoxOn(home, siteAddress, chromium)
	check := func(site string) {
		chromium.Load(site + "api/health")
		assert.Equal(t, "srflx relay", browser.Eval[string](chromium, "(async () => {"+gatherKinds+"})()"), "Chromium at %s", site)
		firefox.call("WebDriver:Navigate", object{"url": site})
		var kinds struct{ Value string }
		require.NoError(t, json.Unmarshal(firefox.call("WebDriver:ExecuteScript", object{"args": []string{}, "script": "return (async () => {" + gatherKinds + "})()"}), &kinds))
		assert.Equal(t, "srflx relay", kinds.Value, "Firefox at %s", site)
	}
	for _, port := range []int{80, 443, 3478, 8080, 8443} {
		site, _ := server.serve(program, port, "-turn")
		check(site)
	}

	home.run(`ip link set six up; ip address add 2001:db8::9/64 dev six nodad; ip -6 route add default via 2001:db8::2
		nft 'table ip only6 { chain shut { type filter hook output priority filter; oif eth0 drop; }; }'`)
	chromium = startChromium(t, home.enter(), "[2001:db8::3]")
	firefox = startFirefoxOn(home, "2001:db8::3", chromium)
	check("http://home.test:8080/")
}

func TestNetworksDoctorFindsTheServersOfServe(t *testing.T) {
	program := buildProgram(t, "cmd/sealedmove")
	newCloudServer(t, 8080).serve(program, 8080, "-turn", "-public-ip", siteAddress)
	printed, err := newHome(t, 1, symmetricNAT).command(program, "doctor", "http://"+siteAddress+":8080/").CombinedOutput()
	require.NoError(t, err, "%s", printed)
	assert.Contains(t, string(printed), "carries a packet between two allocations at "+siteAddress)
}
