package p2p

import (
	"sealedmove/engine"
	"sealedmove/p2p/internal/rtc"
)

// Detour is why a seat's messages do not go straight from device to device, as far as this device knows.
type Detour uint8

// The detours. Up to OtherDeclines no link is tried. From WebRTCFails on, the last try failed and more will follow.
const (
	NoDetour Detour = iota
	// OverDays is a game whose players need not be there together.
	OverDays
	// AmongStrangers is a game whose terms hide all addresses.
	AmongStrangers
	// AddressHidden is Config.RelayOnly.
	AddressHidden
	// NoWebRTC is this device's lack.
	NoWebRTC
	// OtherDeclines means that the other device hides its address or has no WebRTC. It does not say which.
	OtherDeclines
	// ThroughTURN is a link that a TURN server carries. It needs no mailbox, and so is Direct.
	ThroughTURN
	// StillTrying means that no try has failed yet.
	StillTrying
	// WebRTCFails means that this device's WebRTC did not start, or found no address.
	WebRTCFails
	// OtherSilent means that the other device's offer or answer has not come, or has no address.
	OtherSilent
	// ServersUnknown means that the mailbox did not answer when asked for its STUN and TURN servers.
	ServersUnknown
	// NoSTUN means that the mailbox names no server, and the devices' own addresses gave no link.
	NoSTUN
	// STUNSilent means that no server told this device its public address.
	STUNSilent
	// OtherSTUNSilent means that the other device sent no public address.
	OtherSTUNSilent
	// NoTURN means that both public addresses gave no link, and the mailbox names no TURN server.
	NoTURN
	// TURNSilent means that the TURN server gave this device no allocation.
	TURNSilent
	// TURNFails means that there was no link in spite of an allocation.
	TURNFails
)

func (p *Peer) detourTo(seat engine.Seat) Detour {
	s, l := p.session, &p.links[seat]
	switch counts, _ := l.counts(); {
	case counts && l.current.Path() == rtc.ThroughTURN:
		return ThroughTURN
	case counts || s.identity.Serverless:
		return NoDetour
	case s.node.OverDays():
		return OverDays
	case s.node.Record.Setup.Terms.Strangers:
		return AmongStrangers
	case p.config.RelayOnly:
		return AddressHidden
	case !rtc.Available():
		return NoWebRTC
	case s.node.Declines(seat):
		return OtherDeclines
	}
	return max(l.failure, StillTrying)
}

// try is what is known of an attempt that has given no link.
type try struct {
	// serversKnown means that the mailbox answered, and offered is the best that its servers could give.
	serversKnown        bool
	offered, own, other rtc.Reach
}

// failure names the first thing that was missing.
func (t try) failure() Detour {
	switch {
	case t.own == rtc.Nowhere:
		return WebRTCFails
	case t.other == rtc.Nowhere:
		return OtherSilent
	case !t.serversKnown:
		return ServersUnknown
	case t.offered == rtc.Local:
		return NoSTUN
	case t.own == rtc.Local:
		return STUNSilent
	case t.own == rtc.Relay:
		return TURNFails
	case t.offered == rtc.Relay:
		return TURNSilent
	case t.other == rtc.Local:
		return OtherSTUNSilent
	}
	return NoTURN
}
