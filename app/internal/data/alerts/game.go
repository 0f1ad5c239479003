package alerts

import (
	"context"
	"encoding/json"
	"maps"
	"strconv"
	"time"

	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/notify"
	"sealedmove/app/internal/data/store"
	"sealedmove/app/internal/data/table"
	"sealedmove/engine"
	"sealedmove/p2p"
)

// news is one thing to notify a player of. Its stamp tells it from the same kind at another time.
type news struct {
	kind  notify.Kind
	stamp string
}

// isNear reports whether the last quarter of the time, or its last day, has begun.
func isNear(view p2p.View, deadline, now time.Time) bool {
	return !deadline.IsZero() && deadline.Sub(now) <= min(view.Terms.Grace()/4, 24*time.Hour)
}

// newsFor returns what another seat should know of a game, if anything.
func newsFor(view p2p.View, seat engine.Seat, now time.Time) (news, bool) {
	player := view.Seats[seat]
	due := strconv.Itoa(view.Round) + " " + strconv.FormatInt(player.Deadline.Unix(), 10)
	switch {
	case view.Phase == p2p.Over && view.Seats[view.Seat].WantsRematch:
		return news{notify.Challenge, "rematch"}, !player.WantsRematch
	case view.Phase == p2p.Over:
		return news{notify.Result, "result"}, view.Standing != p2p.Agreed // A player who has countersigned knows it.
	case isNear(view, player.Deadline, now):
		return news{notify.DeadlineNear, "near " + due}, true
	}
	return news{notify.YourMove, "move " + due}, player.Awaited
}

// told is the stamp of the last news that each player has had from this device, in its stored form.
type told struct {
	Version int               `json:"version"`
	Stamps  map[string]string `json:"stamps"`
}

func readTold(data []byte) (t told) {
	if json.Unmarshal(data, &t) != nil || t.Stamps == nil {
		return told{1, map[string]string{}}
	}
	return t
}

// GameTopic is that of a game's notifications.
func GameTopic(id table.ID) notify.Topic { return notify.Topic(id) }

// FollowGame does what a game over days calls for just now. It blocks, and must not run twice at once for a game.
func FollowGame(notifier *notify.Notifier, peer *p2p.Peer, state table.State) {
	view, now := peer.View(), time.Now()
	if !view.Days.Read || view.Days.Unsent || table.ID(view.ID) != state.ID || state.Phase >= table.Off {
		return // Nobody is called before the box holds what they are called for.
	}
	ref := filing.Ref{Kind: filing.Online, ID: state.ID}
	cards, due := [][]byte{[]byte(view.Days.HostCard)}, map[string]news{}
	to := map[string][]byte{"host": []byte(view.Days.HostCard)}
	if len(view.Lobby) == view.Terms.Variant.Seats() {
		due["host"] = news{notify.YourMove, "joined"}
	}
	for seat, player := range view.Seats {
		if name := strconv.Itoa(seat); engine.Seat(seat) != view.Seat {
			cards, to[name] = append(cards, []byte(player.Card)), []byte(player.Card)
			if latest, matters := newsFor(view, engine.Seat(seat), now); matters {
				due[name] = latest
			}
		}
	}
	e := open(notifier, GameTopic(state.ID), []byte(view.Days.Card), cards...)
	if e.own.Address != nil {
		subject := notify.Subject{Game: state.Variant().Name, Path: ref.Href()}
		if view.Game != nil {
			subject.Name = state.Opponents()
		}
		_ = notifier.Describe(context.Background(), e.topic, subject) // Without it the notification is a general one.
	}
	maps.DeleteFunc(due, func(name string, _ news) bool { return !e.reaches(to[name]) })
	if e.own.Address != nil && state.MyMove() && isNear(view, state.Mine().Deadline, now) {
		due["self"] = news{notify.DeadlineNear, "near " + strconv.Itoa(view.Round)}
	}
	tell(e, ref.Prefix()+"told", due, to)
	if card := p2p.Card(e.own.encode()); card != view.Days.Card {
		_ = peer.SetCard(card) // It is tried again at the next change.
	}
}

// tell sends the news that has not been sent.
func tell(e *exchange, key string, due map[string]news, to map[string][]byte) {
	if len(due) == 0 {
		return
	}
	data, _ := store.Get(key) // At worst somebody is told twice.
	t, changed := readTold(data), false
	for name, latest := range due {
		switch {
		case t.Stamps[name] == latest.stamp:
			continue
		case name == "self":
			e.notifier.Remind(e.topic, latest.kind)
		case !e.send(to[name], latest.kind):
			continue
		}
		t.Stamps[name], changed = latest.stamp, true
	}
	if changed {
		data, _ = json.Marshal(t)
		_ = store.Put(store.Entry{Key: key, Value: data})
	}
}
