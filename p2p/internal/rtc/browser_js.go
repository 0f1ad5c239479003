package rtc

import (
	"syscall/js"

	"github.com/pion/webrtc/v4"
)

// Available reports whether this device has WebRTC. Some browsers and extensions remove it.
func Available() bool { return js.Global().Get("RTCPeerConnection").Type() == js.TypeFunction }

func newConnection(config webrtc.Configuration, _ bool) (*webrtc.PeerConnection, error) {
	return webrtc.NewPeerConnection(config)
}

// onGathering does not listen for candidates, whose parser would add to the download.
func onGathering(connection *webrtc.PeerConnection, changed func()) {
	connection.OnICEGatheringStateChange(changed)
}

// selectedPath reads the statistics, which every browser has. It blocks until they come.
func selectedPath(connection *webrtc.PeerConnection) Path {
	found := make(chan Path, 1)
	read := js.FuncOf(func(_ js.Value, args []js.Value) any {
		found <- pathIn(args[0])
		return nil
	})
	defer read.Release()
	noStatistics := js.Global().Get("Boolean")
	connection.JSValue().Call("getStats").Call("catch", noStatistics).Call("then", read)
	return <-found
}

// pathIn finds the selected pair, which Firefox marks and the others name in their transport.
func pathIn(statistics js.Value) Path {
	if statistics.Type() != js.TypeObject {
		return UnknownPath
	}
	entries := js.Global().Get("Array").Call("from", statistics.Call("values"))
	for i := range entries.Length() {
		pair := entries.Index(i)
		if !pair.Get("selected").Truthy() {
			if pair = statistics.Call("get", pair.Get("selectedCandidatePairId")); !pair.Truthy() {
				continue
			}
		}
		for _, end := range []string{"localCandidateId", "remoteCandidateId"} {
			// Chromium may call its own relayed candidate peer-reflexive, but still gives its relayProtocol.
			if candidate := statistics.Call("get", pair.Get(end)); candidate.Truthy() &&
				(candidate.Get("candidateType").String() == "relay" || candidate.Get("relayProtocol").Truthy()) {
				return ThroughTURN
			}
		}
		return Straight
	}
	return UnknownPath
}
