package alerts

import (
	"bytes"
	"context"

	"sealedmove/app/internal/data/friends"
	"sealedmove/app/internal/data/notify"
	"sealedmove/app/internal/data/table"
)

// FriendTopic is that of the notifications from a friend.
func FriendTopic(contact table.Contact) notify.Topic {
	return notify.Topic("friend-" + contact[:min(len(contact), 24)])
}

// FollowFriend keeps the player's card with a friend up to date. With a kind above zero it notifies the friend too. It blocks.
func FollowFriend(notifier *notify.Notifier, book *friends.Book, friend friends.Person, kind notify.Kind) {
	if friend.Relation() != friends.Friend {
		return
	}
	e := open(notifier, FriendTopic(friend.Contact), friend.Sent.Card, friend.Received.Card)
	if e.own.Address != nil {
		_ = notifier.Describe(context.Background(), e.topic, notify.Subject{Name: friend.Called(), Path: "#/"})
	}
	if kind > 0 {
		e.send(friend.Received.Card, kind)
	}
	if card := e.own.encode(); !bytes.Equal(card, friend.Sent.Card) {
		_ = book.SetCard(friend.Contact, card) // It is tried again at the next change.
	}
}

// Silence ends a former friend's way to notify the player. They hold an address, so the subscription must change.
func Silence(notifier *notify.Notifier, contact table.Contact) {
	topic := FriendTopic(contact)
	if address := notifier.Address(topic); address != nil {
		_ = notifier.Forget(context.Background(), topic) // What is left of it gives only a general notification.
		_ = notifier.Renew(context.Background(), address)
	}
}
