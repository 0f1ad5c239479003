package games

import (
	"context"
	"errors"
	"slices"
	"time"

	"sealedmove/app/internal/data/alerts"
	"sealedmove/app/internal/data/filing"
	"sealedmove/app/internal/data/friends"
	"sealedmove/app/internal/data/notify"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/table"
	"sealedmove/engine"
	"sealedmove/p2p"
)

// This file joins the games to the people: results for the friends' book, challenges, and notifications.

// lookAgain is how often deadlines and challenges are looked at when nothing else happens.
const lookAgain = time.Minute

// accompany follows a game until its session stops.
func (o *Owner) accompany(game *held) {
	var noted table.Result
	for ticks := time.Tick(lookAgain); !game.session.Stopped(); {
		select {
		case <-game.due:
		case <-ticks:
		}
		state := game.session.State()
		view, newResult := game.session.Peer.View(), state.Result != nil && (state.Result.Outcome != noted.Outcome || state.Result.Standing != noted.Standing)
		if newResult && view.Event != "" {
			o.Events.Review(view.Event, view.ID)
		}
		if newResult && o.meet(state, view) {
			noted = *state.Result
		} else if state.Result == nil {
			noted = table.Result{}
		}
		if state.Days > 0 {
			game.session.RunErrands(func() { alerts.FollowGame(o.Notifier, game.session.Peer, game.session.State()) })
		}
		if _, open := o.Friends.Challenged(state.ID); open {
			poke(o.friendsDue)
		}
	}
}

// meet notes a result with each opponent who is no guest, and reports whether that is done.
func (o *Owner) meet(state table.State, view p2p.View) (done bool) {
	done = true
	for seat := range state.Others(func(seat table.Seat) bool { return seat.Contact != "" && seat.Contact != state.Mine().Contact }).All() {
		player := state.Seats[seat]
		played := friends.Played{Game: state.Variant().ID, Result: resultAgainst(state, seat)}
		known := o.Friends.Find(player.Contact)
		// A guest is nobody to be friends with, and without a mailbox no offer could pass.
		if earlier, noted := known.Games[state.ID]; state.Mine().Contact == "" || view.Serverless && known.Met == 0 || noted && earlier == played {
			continue
		}
		done = o.Friends.Meet(player.Contact, player.Name, state.ID, played) == nil && done
	}
	return done
}

// resultAgainst counts a game of four between two of its players only if one of them won, or it was drawn.
func resultAgainst(state table.State, seat engine.Seat) friends.Result {
	outcome := state.Result.Outcome
	switch mine, theirs := outcome.Winners.Has(state.Me), outcome.Winners.Has(seat); {
	case outcome.Draw() || mine && theirs:
		return friends.Drawn
	case mine:
		return friends.Won
	case theirs:
		return friends.Lost
	}
	return friends.Void
}

func (o *Owner) alertAll() {
	for _, session := range o.sessions() {
		session.ExpectErrands()
	}
	poke(o.friendsDue)
}

func (o *Owner) friendsChanged() {
	o.watchers.Notify()
	poke(o.friendsDue)
}

// keepFriends follows the challenges, the cards and the badge.
func (o *Owner) keepFriends() {
	for ticks := time.Tick(lookAgain); ; {
		select {
		case <-o.friendsDue:
		case <-ticks:
			o.watchers.Notify() // A challenge may have expired, and deadlines have come nearer.
		}
		for _, person := range o.Friends.People() {
			for _, challenge := range person.Sent.Challenges {
				o.followChallenge(person, challenge)
			}
			alerts.FollowFriend(o.Notifier, &o.Friends, o.Friends.Find(person.Contact), o.takeAnnouncement(person))
		}
		o.Notifier.Badge(len(o.YourMove()) + len(o.challengeCalls()))
	}
}

// takeAnnouncement returns the kind with which to notify a friend of a challenge, once its letter is in the mailbox.
func (o *Owner) takeAnnouncement(friend friends.Person) (kind notify.Kind) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if id, due := o.unannounced[friend.Contact]; due && friend.HasPosted(id) {
		delete(o.unannounced, friend.Contact)
		return notify.Challenge
	}
	return 0
}

// Challenge offers a game to a friend.
func (o *Owner) Challenge(contact table.Contact, terms p2p.Terms, name string) (filing.Ref, error) {
	if err := o.Friends.Find(contact).MayChallenge(); err != nil {
		return filing.Ref{}, err
	}
	session, err := o.host(terms, name, false)
	if err != nil {
		return filing.Ref{}, err
	}
	o.mu.Lock()
	o.unannounced[contact] = session.Ref().ID
	o.mu.Unlock()
	if err := o.Friends.Challenge(contact, friends.NewChallenge(session.Peer.View().Invite, terms, time.Now())); err != nil {
		_ = session.Cancel() // Nobody knows of it.
		return filing.Ref{}, err
	}
	return session.Ref(), nil
}

// followChallenge takes a challenge out of the letter once it is accepted or withdrawn, and gives up one that has lapsed.
func (o *Owner) followChallenge(friend friends.Person, challenge friends.Challenge) {
	id, lapse := challenge.ID(), friends.Lapse("")
	if slices.Contains(friend.Received.Declined, id) {
		lapse = friends.Declined
	} else if challenge.Expired(time.Now()) {
		lapse = friends.Expired
	}
	session := o.Running(id)
	if session == nil {
		if !filing.IsWaiting(filing.Ref{Kind: filing.Online, ID: id}) {
			_ = o.Friends.EndChallenge(friend.Contact, id, "") // This and the next are tried again at the next change.
		}
		return
	}
	switch view := session.Peer.View(); {
	case view.Phase != p2p.Waiting:
		_ = o.Friends.EndChallenge(friend.Contact, id, "")
	case lapse == "" || view.Terms.Days > 0 && !view.Days.Read:
	case o.Friends.EndChallenge(friend.Contact, id, lapse) == nil && len(view.Guests) == 0:
		_ = session.Cancel()
	}
}

// challengeCalls returns a call for each challenge that waits for the player's answer.
func (o *Owner) challengeCalls() (calls []table.Call) {
	for _, person := range o.Friends.People() {
		for _, challenge := range person.Challenges(time.Now()) {
			calls = append(calls, table.Call{ID: challenge.ID(), Need: table.Challenged, Unseen: true, Who: person.Called()})
		}
	}
	return calls
}

var errWithdrawn = errors.New("the challenge has been withdrawn")

// Accept takes a seat at a friend's challenge, and returns the link to its game. If the invite holds more than the
// challenge has shown, it takes none yet, and the link leads to the invitation.
func (o *Owner) Accept(contact table.Contact, challenge friends.Challenge) (href string, err error) {
	session, err := o.Visit(context.Background(), challenge.Invite)
	if errors.Is(err, p2p.ErrCancelled) || errors.Is(err, p2p.ErrFull) {
		return "", errors.Join(errWithdrawn, o.Friends.Answer(contact, challenge.ID(), true))
	}
	if err != nil {
		return "", err
	}
	if !challenge.Describes(session.Peer.View().Terms) {
		return "#/join/" + string(challenge.Invite), o.Friends.Answer(contact, challenge.ID(), true)
	}
	if err := session.Peer.Join(settings.Get().Name); err != nil {
		return "", err
	}
	return session.Ref().Href(), o.Friends.Answer(contact, challenge.ID(), true)
}

// Block blocks a person, who can then notify the player no more either.
func (o *Owner) Block(contact table.Contact) error {
	err := o.Friends.Block(contact, true)
	if err == nil {
		alerts.Silence(o.Notifier, contact)
	}
	return err
}
