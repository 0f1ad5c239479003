package narrate

import (
	"sealedmove/app/internal/data/table"
	"sealedmove/p2p"
)

var routes = [...]string{
	table.Direct:       "Moves go straight between your devices, so each of you can learn the other's IP address.",
	table.Relayed:      "Moves go through this site's mailbox, which cannot read them. That is a little slower, and the game is the same.",
	table.Mailed:       "Moves wait in this site's mailbox, which cannot read them.",
	table.Connecting:   "Their device has not been heard yet.",
	table.Reconnecting: "Their device has not been heard for a while. This page keeps trying.",
	table.Gone:         "Their device is no longer connected.",
}

const turnRoute = "Moves go through this site's relay (TURN), which cannot read them. You can still learn each other's IP address."

var detours = [...]string{
	p2p.OverDays:        "In a game over days, you need not be online together.",
	p2p.AmongStrangers:  "You met in the open lobby, where IP addresses stay hidden. A direct link would show them.",
	p2p.AddressHidden:   "You have chosen to hide your IP address, which a direct link would show.",
	p2p.NoWebRTC:        "This browser has no WebRTC, which a direct link needs. A setting or an extension may have switched it off.",
	p2p.OtherDeclines:   "Their device makes no direct link: they hide their IP address, or their browser has no WebRTC.",
	p2p.ThroughTURN:     "No direct path was found between your two networks.",
	p2p.StillTrying:     "A direct link is still being tried.",
	p2p.WebRTCFails:     "This browser's WebRTC did not start, or found no address to offer. A VPN or a privacy setting can cause that.",
	p2p.OtherSilent:     "Their browser has sent no address for a direct link.",
	p2p.ServersUnknown:  "This site did not answer when asked for its STUN server, which devices on different networks need to find each other.",
	p2p.NoSTUN:          "This site names no STUN server, which devices on different networks need to find each other. Its host can add one.",
	p2p.STUNSilent:      "This site's STUN server did not answer, so this device does not know its public address. A firewall here or at the site may block UDP.",
	p2p.OtherSTUNSilent: "Their device got no public address from this site's STUN server. Their network may block UDP.",
	p2p.NoTURN:          "Your two networks let no direct link through, and this site has no relay (TURN). Its host can add one.",
	p2p.TURNSilent:      "No direct link got through, and this site's relay (TURN) gave this device no place. It may be full, or out of reach.",
	p2p.TURNFails:       "No link got through, not even by this site's relay (TURN). Their network may block UDP.",
}

// Route says which way a seat's moves take.
func Route(seat table.Seat) string {
	if seat.Detour == p2p.ThroughTURN {
		return turnRoute
	}
	return routes[seat.Link]
}

// Detour says why that way is not direct. It is empty for a direct link, and for a seat that is not reached.
func Detour(seat table.Seat) string {
	if seat.Detour >= p2p.WebRTCFails {
		return detours[seat.Detour] + " This page tries again from time to time."
	}
	return detours[seat.Detour]
}
