package rtc

import (
	"errors"
	"strings"

	"github.com/pion/webrtc/v4"
)

// maxDescriptions is one for each kind of candidate, which is the most that an honest peer sends.
const maxDescriptions = 3

// Accept takes the other side's description. The first completes an offered link, and a later one adds its new candidates.
func (l *Link) Accept(sdp string) error {
	l.accepting.Lock()
	defer l.accepting.Unlock()
	if len(l.accepted) == 0 {
		return l.setRemote(webrtc.SDPTypeAnswer, sdp)
	}
	if len(l.accepted) == maxDescriptions {
		return errors.New("the link has had all of its descriptions")
	}
	known := strings.Join(l.accepted, "")
	l.noteRemote(sdp)
	var refused error
	for line := range strings.Lines(sdp) {
		if strings.HasPrefix(line, "a=candidate:") && !strings.Contains(known, line) {
			candidate := webrtc.ICECandidateInit{Candidate: strings.TrimSpace(line[len("a="):]), SDPMLineIndex: new(uint16(0))}
			refused = errors.Join(refused, l.connection.AddICECandidate(candidate))
		}
	}
	return refused
}

func (l *Link) setRemote(kind webrtc.SDPType, sdp string) error {
	err := l.connection.SetRemoteDescription(webrtc.SessionDescription{Type: kind, SDP: sdp})
	if err == nil {
		l.noteRemote(sdp)
	}
	return err
}

func (l *Link) noteRemote(sdp string) {
	l.accepted = append(l.accepted, sdp)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.described, l.otherReach = true, max(l.otherReach, reachOf(sdp))
}

// Described reports whether the other side's description has come.
func (l *Link) Described() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.described
}

// Grown returns this side's description if a slow server has made it reach further since it was last returned.
// An offer grows only after its answer, so that a reader of both never takes the second for the offer.
func (l *Link) Grown() (sdp string, grown bool) {
	if own, _ := l.Reach(); own >= ReachWith(l.options.Servers) || !l.Described() {
		return "", false
	}
	local := l.connection.LocalDescription()
	l.mu.Lock()
	defer l.mu.Unlock()
	if local == nil || reachOf(local.SDP) <= l.ownReach {
		return "", false
	}
	l.ownReach = reachOf(local.SDP)
	return local.SDP, true
}
