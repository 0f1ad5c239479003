package games

import (
	"cmp"
	"slices"

	"sealedmove/app/internal/data/online"
	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/table"
	"sealedmove/p2p"
)

// glance is what the player would notice of a game.
type glance struct {
	id     table.ID
	phase  table.Phase
	guests int
	need   table.Need
	round  int
}

func glanceAt(state table.State, view p2p.View) glance {
	return glance{state.ID, state.Phase, len(view.Guests), state.Need(), view.Round}
}

// call returns what a game needs of the player: what the others wait for, or else news.
func (h *held) call(state table.State, view p2p.View) table.Call {
	call := table.Call{ID: state.ID, Need: state.Need(), Step: view.Round, Game: state.Variant().Name, Who: state.Opponents()}
	call.Fresh = state.Phase == table.Playing && (h.seen.id != state.ID || h.seen.phase == table.Gathering || h.seen.phase == table.Starting)
	switch {
	case call.Need != table.NoNeed:
	case call.Fresh:
		call.Need = table.Begun
	case state.Phase == table.Over && h.seen.phase != table.Over && !state.Result.Filing:
		call.Need = table.Ended
	case state.Phase == table.Off && h.seen.phase.Open() && h.session.Leaving() == online.Staying:
		call.Need = table.CalledOff
	case state.Phase == table.Gathering && view.Hosting && len(view.Guests) > h.seen.guests:
		call.Need, call.Step, call.Who = table.Joined, len(view.Guests), view.Lobby[len(view.Guests)]
	}
	call.Unseen = call.Need != h.seen.need || call.Step != h.seen.round || call.Fresh
	if state.Days > 0 {
		// The home page lists what such games need. They call only with news, and take nobody from a screen.
		if call.Fresh = false; !call.Unseen {
			call.Need = table.NoNeed
		}
	}
	return call
}

// Calls returns the games that need the player and are on no screen, the most urgent first.
func (o *Owner) Calls() []table.Call {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.DeleteFunc(o.calls(), func(call table.Call) bool { return o.dismissed[call.ID] == call })
}

// Dismiss leaves the present calls out of Calls. A game calls again when it needs something else.
func (o *Owner) Dismiss() {
	defer o.watchers.Notify()
	o.mu.Lock()
	defer o.mu.Unlock()
	clear(o.dismissed)
	for _, call := range o.calls() {
		o.dismissed[call.ID] = call
	}
}

// calls needs the lock. A game that another tab shows calls here too, since that tab may be hidden.
func (o *Owner) calls() (calls []table.Call) {
	shown := map[table.ID]bool{}
	for _, game := range o.online {
		shown[game.session.Ref().ID] = shown[game.session.Ref().ID] || game.shown > 0
	}
	holdings := slices.Clone(o.told)
	for _, other := range o.others {
		holdings = append(holdings, other.games...)
	}
	for _, game := range holdings {
		if game.Need != table.NoNeed && !shown[game.ID] {
			calls, shown[game.ID] = append(calls, game.Call), true
		}
	}
	calls = append(calls, o.challengeCalls()...)
	slices.SortFunc(calls, func(a, b table.Call) int { return cmp.Or(cmp.Compare(b.Need, a.Need), cmp.Compare(a.ID, b.ID)) })
	return calls
}

// review follows each change of a session, or of who shows it. It needs the lock.
func (h *held) review() {
	state, view := h.session.State(), h.session.Peer.View()
	if h.shown > 0 || state.Days > 0 && !h.caughtUp && state.Phase != table.Off {
		h.seen = glanceAt(state, view)
	}
	if h.shown > 0 && !platform.Hidden() {
		h.session.MarkSeen()
	}
	h.caughtUp, h.delivery = h.caughtUp || view.Days.Read, state.Delivery
	if state.Days > 0 && !h.session.MailFiled() && !h.session.Stopped() {
		h.delivery = max(h.delivery, table.Checking)
	}
	h.latest, h.live = holding{h.call(state, view), h.shown > 0}, isLive(state, view)
}

// tell makes a change under the lock, and passes on to the watchers and the other tabs what matters to them.
func (o *Owner) tell(change func()) {
	var holdings []holding
	live, delivery := false, table.Delivered
	o.mu.Lock()
	change()
	for _, game := range o.online {
		if !game.session.Stopped() || game.latest.Need == table.CalledOff {
			holdings, live, delivery = append(holdings, game.latest), live || game.live, max(delivery, game.delivery)
		}
	}
	heldChanged, deliveryChanged := !slices.Equal(holdings, o.told) || live != o.toldLive, delivery != o.delivery
	o.told, o.toldLive, o.delivery = holdings, live, delivery
	starting := o.isStarting()
	o.mu.Unlock()
	if heldChanged && starting {
		o.sendSoon(false)
	} else if heldChanged {
		o.send(message{})
	}
	if heldChanged || deliveryChanged {
		o.watchers.Notify()
	}
}
