package rtc

import "time"

// pathEvery is how often a link looks which pair of candidates it uses, since ICE may move to a better one.
const pathEvery = 2 * time.Second

// Path is the way that a link's packets take.
type Path uint8

// The paths. A link that has no TURN server at either end is Straight without a look.
const (
	UnknownPath Path = iota
	Straight
	ThroughTURN
)

// Path returns what the link last saw, and has it look again when that is due.
func (l *Link) Path() Path {
	l.mu.Lock()
	defer l.mu.Unlock()
	if ReachWith(l.options.Servers) < Relay && l.otherReach < Relay {
		return Straight
	}
	if now := l.Age(); l.answered && !l.looking && (l.path == UnknownPath || now-l.looked >= pathEvery) {
		l.looking, l.looked = true, now
		go func() {
			path := selectedPath(l.connection)
			l.mu.Lock()
			defer l.mu.Unlock()
			if l.looking = false; path != UnknownPath {
				l.path = path
			}
		}()
	}
	return l.path
}

// MayHoldTURN reports whether the link was given a TURN server. It keeps its allocation there until it is closed, used or not.
func (l *Link) MayHoldTURN() bool { return ReachWith(l.options.Servers) == Relay }
