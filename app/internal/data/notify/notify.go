// Package notify tells a player of a move, a challenge, a deadline or a result while the app is closed or hidden.
//
// A device hands an Address to the other player, who seals a Kind to it and has the mailbox push that. The device's
// service worker words the notification from what this device has stored with Describe.
//
// The methods that take a context block, so they must not be called from an event handler. The others do not block.
// All are harmless where the browser or the mailbox has no push, and natively.
package notify

import (
	"context"
	"sync"

	"sealedmove/app/internal/data/watch"
)

// Topic names a game or a friend on this device, in 1 to 32 bytes. It never leaves the device.
type Topic string

const maxTopicBytes = 32

func (t Topic) valid() bool { return t != "" && len(t) <= maxTopicBytes }

// Kind is what has happened. The numbers are in pushes, and in web/js/sw-push.js.
type Kind uint8

// The kinds of notification.
const (
	YourMove Kind = iota + 1
	Challenge
	DeadlineNear
	Result
)

// Permission says whether this device shows notifications.
type Permission uint8

const (
	// Unavailable means that the browser has no push, or that the mailbox was found to have no key.
	Unavailable Permission = iota
	// Unasked means that Ask will show the browser's question.
	Unasked
	// Granted means that notifications are on.
	Granted
	// Denied can only be changed in the browser's settings.
	Denied
	// Off is the player's choice in the app, which Ask takes back.
	Off
)

// Notifier is this tab's hold on the device's subscription. The app has one.
type Notifier struct {
	watchers watch.List
	// working lets one change of the subscription run at a time in this tab.
	working sync.Mutex
	// badging keeps the writes of the badge in order.
	badging sync.Mutex

	mu    sync.Mutex
	state state
	badge int
}

// state is all that Permission and Address answer from.
type state struct {
	// allowed is the browser's answer: Unavailable, Unasked, Granted or Denied.
	allowed Permission
	off     bool
	// serverKey is the mailbox's public key, or empty if it has none. It counts only once keyKnown is set.
	serverKey string
	keyKnown  bool
	// subscription is zero if the browser has none.
	subscription subscription
	secret       string
}

func (s state) permission() Permission {
	switch {
	case s.allowed == Unavailable, s.keyKnown && s.serverKey == "":
		return Unavailable
	case s.off && s.allowed != Denied:
		return Off
	}
	return s.allowed
}

// New returns a notifier that does nothing until it is started or asked.
func New() *Notifier { return &Notifier{} }

func (n *Notifier) now() state {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.state
}

// set changes the state, and tells the watchers if they could see the difference.
func (n *Notifier) set(change func(*state)) {
	n.mu.Lock()
	before := n.state
	change(&n.state)
	after := n.state
	n.mu.Unlock()
	if before.permission() != after.permission() || before.subscription != after.subscription {
		n.watchers.Notify()
	}
}

// Watch has changed called after each change of the permission or the subscription, until stop is called. It must not block.
func (n *Notifier) Watch(changed func()) (stop func()) { return n.watchers.Add(changed) }

// Permission says whether notifications are on. It takes the mailbox to have a key until it has heard otherwise; see Prepare.
func (n *Notifier) Permission() Permission { return n.now().permission() }

// Address returns what another player needs to notify this device of a topic, or nil if there is no subscription.
// It is nil for a moment after Start too. The bytes stay the same until the subscription changes.
func (n *Notifier) Address(topic Topic) Address {
	s := n.now()
	if s.permission() != Granted || s.subscription == (subscription{}) || !topic.valid() {
		return nil
	}
	return newAddress(s.subscription, topicKey(s.secret, topic))
}

// Prepare asks the mailbox whether it has a key, unless that is known. A screen calls it before it offers
// notifications, so that the offer is not made in vain and Ask can put the browser's question at once.
func (n *Notifier) Prepare(ctx context.Context) error {
	if s := n.now(); s.keyKnown || s.allowed == Unavailable {
		return nil
	}
	return n.learnKey(ctx)
}

func (n *Notifier) learnKey(ctx context.Context) error {
	key, err := fetchServerKey(ctx)
	if err == nil {
		n.set(func(s *state) { s.serverKey, s.keyKnown = key, true })
	}
	return err
}
