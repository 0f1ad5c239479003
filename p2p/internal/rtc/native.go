//go:build !js

package rtc

import (
	"net"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"
)

// Available reports whether this device has WebRTC.
func Available() bool { return true }

func newConnection(config webrtc.Configuration, loopback bool) (*webrtc.PeerConnection, error) {
	// A failed attempt is no error of the program: the game goes through the mailbox.
	settings := webrtc.SettingEngine{LoggerFactory: &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}}
	settings.SetIncludeLoopbackCandidate(true)
	if loopback {
		settings.SetIPFilter(net.IP.IsLoopback)
		settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	}
	return webrtc.NewAPI(webrtc.WithSettingEngine(settings)).NewPeerConnection(config)
}

func onGathering(connection *webrtc.PeerConnection, changed func()) {
	connection.OnICEGatheringStateChange(func(webrtc.ICEGatheringState) { changed() })
}

// KeepTrying is needed only in a browser.
func (*Link) KeepTrying() {}

func selectedPath(connection *webrtc.PeerConnection) Path {
	switch pair, err := connection.SCTP().Transport().ICETransport().GetSelectedCandidatePair(); {
	case err != nil || pair == nil:
		return UnknownPath
	case pair.Local.Typ == webrtc.ICECandidateTypeRelay || pair.Remote.Typ == webrtc.ICECandidateTypeRelay:
		return ThroughTURN
	}
	return Straight
}
