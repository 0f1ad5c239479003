package p2p

import (
	"context"
	"errors"

	"sealedmove/p2p/internal/journal"
	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/node"
)

// Host offers a game. It returns once the terms are posted and stored, so the invite works even
// if this device sleeps while it is shared. ctx bounds the call; the peer runs until Close.
func Host(ctx context.Context, config Config, terms Terms, name string) (*Peer, error) {
	offered := terms.withNonce(randomSecret())
	if err := offered.Validate(); err != nil {
		return nil, err
	}
	s := newSession(journal.Identity{Invite: randomSecret(), Seed: randomHash(), Serverless: config.Mailbox == ""})
	if s.identity.Serverless && terms.Variant.Seats() > 2 {
		return nil, errors.New("a game of four needs a mailbox")
	}
	if s.identity.Serverless && offered.OverDays() {
		return nil, errors.New("a game over days needs a mailbox")
	}
	if s.identity.Serverless && terms.Strangers {
		return nil, errors.New("a game between strangers needs a mailbox, since codes show the players' addresses")
	}
	s.lobby.Host(offered, name)
	messages := s.lobby.Take()
	if !s.identity.Serverless {
		if err := (mail.Client{URL: config.Mailbox}).PostWith(ctx, s.lobbyBox.Name, s.lobbyBox.Seal(messages)[0], mail.PostOptions{Lasting: offered.OverDays()}); err != nil {
			return nil, err
		}
	}
	if err := s.save(ctx, config.Store, newClock(nil), journal.Entry{Messages: messages}); err != nil {
		return nil, err
	}
	return start(config, s, "")
}

// Visit reads an invite's terms, and takes no seat until Join. If the store has the game already, it resumes it.
func Visit(ctx context.Context, config Config, invite Invite) (*Peer, error) {
	secret, err := invite.secret()
	if err != nil {
		return nil, err
	}
	if p, err := Resume(ctx, config, idOf(secret)); !errors.Is(err, ErrUnknownGame) {
		return p, err
	}
	s := newSession(journal.Identity{Invite: secret, Seed: randomHash()})
	page, err := mail.Client{URL: config.Mailbox}.Read(ctx, s.lobbyBox.Name, "", 0)
	if err != nil {
		return nil, err
	}
	s.receive(node.Mailbox, page.Frames)
	switch {
	case s.failure != nil:
		return nil, s.failure
	case s.lobby.Terms() == nil:
		return nil, ErrExpired
	}
	return start(config, s, page.Cursor)
}

// Resume goes on with a stored game. Any other peer that holds it becomes Displaced.
func Resume(ctx context.Context, config Config, id ID) (*Peer, error) {
	s, err := takeOver(ctx, config.Store, id)
	if err != nil {
		return nil, err
	}
	return resume(config, s)
}

// Attend is Resume for a game that no other peer holds. It stores nothing until there is news, so
// that the journal of a game over days does not grow with every look. Should another peer hold the game
// after all, the one that stores second becomes Displaced.
func Attend(ctx context.Context, config Config, id ID) (*Peer, error) {
	s, err := load(ctx, config.Store, id)
	if err != nil {
		return nil, err
	}
	if !s.overDays() {
		return Resume(ctx, config, id) // A live game tells the others of a restart by the journal's length.
	}
	return resume(config, s)
}

func resume(config Config, s *session) (*Peer, error) {
	p, err := start(config, s, "")
	if err == nil {
		p.post(p.repeatLobby)
	}
	return p, err
}
