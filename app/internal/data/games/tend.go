package games

import (
	"context"
	"maps"
	"slices"
	"time"

	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/online"
	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/store"
	"sealedmove/app/internal/data/table"
)

const (
	// firstRollCall is how long a new tab waits for the others to say what they hold.
	firstRollCall = 600 * time.Millisecond
	rollCall      = 2 * time.Second
	// mostConnected bounds the live games that are connected unasked. Those in play come first. A game over days may owe a reveal, so each is connected.
	mostConnected = 64
	// linger is how long a finished game stays connected off the screen, for the last signatures
	// and for an offer of a rematch.
	linger = 10 * time.Minute
	// passing is that time for an invite that was only looked at.
	passing = 15 * time.Second
)

func (o *Owner) sweep() {
	for _, ref := range filing.Expired(time.Now()) {
		_ = o.forget(ref) // What cannot be deleted now is deleted the next time.
		o.Refresh()
	}
}

// tend connects each open game that no tab holds, and lets go of what is no longer needed.
func (o *Owner) tend() {
	o.callRoll()
	answered := time.After(firstRollCall)
	o.attendAll()
	go o.Events.Refresh()
	if store.HasPrefix("") {
		store.Protect()
	}
	<-answered
	// Later on a game must go unheld twice running, since a tab may be slow to answer.
	for before := o.unheld(); ; time.Sleep(rollCall) {
		now := o.unheld()
		for _, id := range now {
			if slices.Contains(before, id) && slices.Contains(o.unheld(), id) {
				o.takeUp(id)
			}
		}
		before = now
		o.release()
		o.callRoll()
	}
}

// unheld returns the games that this tab should connect. A tab that shows a game takes it from one that does not.
func (o *Owner) unheld() (ids []table.ID) {
	o.mu.Lock()
	defer o.mu.Unlock()
	taken, shown := map[table.ID]bool{}, map[table.ID]bool{}
	connected := 0
	for _, game := range o.online {
		id := game.session.Ref().ID
		shown[id] = shown[id] || game.shown > 0
		if !game.session.Stopped() {
			if taken[id] = true; game.session.Peer.View().Terms.Days == 0 {
				connected++
			}
		}
	}
	for _, other := range o.others {
		for _, game := range other.games {
			taken[game.ID] = taken[game.ID] || game.Shown || !shown[game.ID]
		}
	}
	var live []table.ID
	for _, inPlay := range []bool{true, false} {
		for _, entry := range o.list {
			switch {
			case entry.Ref().Kind != filing.Online || entry.InPlay != inPlay || taken[entry.ID] || o.tried[entry.ID]:
			case entry.Days > 0:
				ids = append(ids, entry.ID)
			default:
				live = append(live, entry.ID)
			}
		}
	}
	return append(live[:min(len(live), max(mostConnected-connected, 0))], ids...)
}

func (o *Owner) takeUp(id table.ID) {
	o.mu.Lock()
	o.tried[id] = true
	o.mu.Unlock()
	_, _ = o.Resume(context.Background(), id) // The game's own screen says why it cannot be opened.
	platform.Yield()
}

// release closes the sessions in which nobody waits for the player, and drops the local games that are stored.
func (o *Owner) release() {
	var idle []*online.Session
	o.tell(func() {
		o.online = slices.DeleteFunc(o.online, func(game *held) bool {
			if game.shown > 0 {
				return false
			}
			outdated := !game.session.Stopped() && game.session.Outdated()
			if outdated {
				delete(o.tried, game.session.Ref().ID) // It is connected again as the settings now ask.
			} else if !game.spent() {
				return false
			}
			idle = append(idle, game.session)
			return true
		})
		maps.DeleteFunc(o.local, func(_ table.ID, game *heldLocal) bool { return !game.shown && game.table.Stored() })
	})
	for _, session := range idle {
		session.Close()
	}
}

func (h *held) spent() bool {
	wait := passing
	switch state := h.session.State(); {
	case h.session.Stopped() && h.latest.Need != table.CalledOff:
	case state.Phase.Open(), state.Mine().RematchOffer, state.Days > 0 && state.Phase == table.Over:
		h.idleSince = time.Now()
	case state.Phase == table.Over, h.latest.Need == table.CalledOff:
		wait = linger
	}
	return time.Since(h.idleSince) > wait
}
