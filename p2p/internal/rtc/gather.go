package rtc

import (
	"context"
	"errors"
	"time"

	"github.com/pion/webrtc/v4"
)

// A description is sent whole, with its candidates. Browsers search on for many seconds if one
// server or one network interface is dead, so the search is cut short.
const (
	// settleTime is left, after the first candidate of the best kind, for those of other interfaces.
	settleTime = 200 * time.Millisecond
	// hastyTime takes its place where the servers are not waited for. A browser with none needs about as long.
	hastyTime = 100 * time.Millisecond
	// gatherLimit ends a patient wait for the servers, and barrenLimit that of a device with no candidate at all.
	gatherLimit, barrenLimit = 2 * time.Second, 20 * time.Second
)

// search decides when a description has enough candidates.
type search struct {
	// best is the kind of candidate that is waited for.
	best          Reach
	settle, limit time.Duration
}

func newSearch(options Options) search {
	if best := ReachWith(options.Servers); options.Patient || best == Local {
		return search{best, settleTime, gatherLimit}
	}
	return search{Local, hastyTime, gatherLimit}
}

func (s *search) enough(sdp string, elapsed time.Duration) bool {
	reach := reachOf(sdp)
	if reach == Nowhere {
		return elapsed >= barrenLimit
	}
	if reach >= s.best {
		s.limit = min(s.limit, elapsed+s.settle)
	}
	return elapsed >= s.limit
}

// gather sets the local description, and returns it with its candidates.
func (l *Link) gather(ctx context.Context, description webrtc.SessionDescription) (string, error) {
	changed := make(chan struct{}, 1)
	onGathering(l.connection, func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	})
	if err := l.connection.SetLocalDescription(description); err != nil {
		return "", err
	}
	looks := time.NewTicker(hastyTime / 4)
	defer looks.Stop()
	for search, began := newSearch(l.options), time.Now(); ; {
		// Read first, so that a complete search is never paired with an earlier description.
		complete := l.connection.ICEGatheringState() == webrtc.ICEGatheringStateComplete
		local := l.connection.LocalDescription()
		if local == nil {
			return "", errors.New("it gives no description")
		}
		if complete || search.enough(local.SDP, time.Since(began)) {
			l.mu.Lock()
			l.ownReach = reachOf(local.SDP)
			l.mu.Unlock()
			return local.SDP, nil
		}
		select {
		case <-changed:
		case <-looks.C:
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}
