package games

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/table"
)

// Only one tab at a time can play a game. The store enforces that, and these messages keep tabs from
// taking games from each other without need: each says what it holds, at every change and when asked.
const tabChannel = "sealedmove-tabs"

type tabID string

// holding is an online game that a tab is connected to.
type holding struct {
	table.Call
	Shown bool
}

type message struct {
	From  tabID
	Games []holding
	// Asks is a roll call, which every tab answers.
	Asks bool
	// Relisted says that the stored list has changed, and Events that the list of events has.
	Relisted, Events bool
	// Taken is a local game that the tab has opened, and Forgotten a game that it has deleted.
	Taken     table.ID
	Forgotten *filing.Ref
}

type otherTab struct {
	games []holding
	// silent is set from a roll call until the tab is heard again.
	silent bool
}

func (o *Owner) send(m message) {
	o.mu.Lock()
	m.From, m.Games = o.tab, o.told
	o.mu.Unlock()
	text, _ := json.Marshal(m) // Strings, integers and booleans cannot fail.
	platform.Broadcast(tabChannel, string(text))
}

// sendSoon is send for news that may come dozens of times in a row, and need not be heard at once.
func (o *Owner) sendSoon(relisted bool) {
	const gathering = 100 * time.Millisecond
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.gathered == nil {
		o.gathered = &message{}
		time.AfterFunc(gathering, func() {
			o.mu.Lock()
			m := *o.gathered
			o.gathered = nil
			o.mu.Unlock()
			o.send(m)
		})
	}
	o.gathered.Relisted = o.gathered.Relisted || relisted
}

// hear answers at once, inside the event, because a hidden tab's timers run late.
func (o *Owner) hear(text string) {
	var m message
	if strings.Contains(text, string(o.tab)) || json.Unmarshal([]byte(text), &m) != nil { // A tab hears itself too.
		return
	}
	o.mu.Lock()
	changed := !slices.Equal(o.others[m.From].games, m.Games)
	o.others[m.From] = otherTab{games: m.Games}
	for _, game := range m.Games {
		delete(o.tried, game.ID)
	}
	o.mu.Unlock()
	if m.Asks {
		o.send(message{})
	}
	if m.Relisted {
		o.Refresh()
	}
	if m.Events {
		go o.Events.Refresh()
	}
	if m.Taken != "" {
		o.flushLocal()
	}
	if m.Forgotten != nil {
		go o.followDeletion(*m.Forgotten)
	}
	if changed {
		o.watchers.Notify()
	}
}

// followDeletion stops a game that another tab has deleted, and deletes what this one wrote meanwhile.
func (o *Owner) followDeletion(ref filing.Ref) {
	o.flushLocal()
	if o.Running(ref.ID) != nil {
		_ = o.drop(ref) // The other tab reports a store that fails.
		o.listChanged()
	}
}

// callRoll forgets the tabs that did not answer the last roll call, and asks again.
func (o *Owner) callRoll() {
	o.mu.Lock()
	lost := false
	for id, other := range o.others {
		if other.silent {
			lost = lost || len(other.games) > 0
			delete(o.others, id)
		} else {
			o.others[id] = otherTab{other.games, true}
		}
	}
	o.mu.Unlock()
	o.send(message{Asks: true})
	if lost {
		o.watchers.Notify()
	}
}
