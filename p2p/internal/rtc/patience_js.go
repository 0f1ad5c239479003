package rtc

import (
	"strconv"
	"strings"
	"syscall/js"
	"time"

	"github.com/pion/webrtc/v4"
)

// KeepTrying keeps a link open for five minutes while a person carries its description to the other side. It blocks.
//
// Firefox gives up after five seconds in which it has no address to try, and it has none for another
// Firefox, which answers to its hidden name only once it has that description. So it gets decoys, at
// a multicast address that is reserved for experiments and never leaves the local network.
func (l *Link) KeepTrying() {
	const every, longest, firstPort = 3 * time.Second, 5 * time.Minute, 50000
	if !strings.Contains(js.Global().Get("navigator").Get("userAgent").String(), "Firefox/") {
		return
	}
	for n := range int(longest / every) {
		if state := l.connection.ICEConnectionState(); state != webrtc.ICEConnectionStateNew && state != webrtc.ICEConnectionStateChecking {
			return
		}
		decoy := map[string]any{"candidate": "candidate:9 1 udp 1 224.0.0.254 " + strconv.Itoa(firstPort+n) + " typ host", "sdpMid": "0"}
		ignore := js.Global().Get("Boolean") // If the decoy is refused, the link fails and the player is told.
		l.connection.JSValue().Call("addIceCandidate", decoy).Call("catch", ignore)
		time.Sleep(every)
	}
}
