package friends

import (
	"errors"
	"slices"
	"strconv"
	"time"

	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/table"
)

// MaxFriends counts the offers that the player has made too.
const MaxFriends = 100

// Meet notes a finished game with a person. Noting it again corrects its result.
func (b *Book) Meet(contact table.Contact, name string, id table.ID, played Played) error {
	return b.set(contact, func(p *Person) {
		if _, known := p.Games[id]; !known {
			p.Met, p.Dismissed = time.Now().UnixMilli(), false
			if name != "" {
				p.Name = name
			}
		}
		p.Games[id] = played
	})
}

// Notice brings in a person whom the player knows only from an offer in the lobby, so that they can be blocked.
func (b *Book) Notice(contact table.Contact, name string) error {
	return b.set(contact, func(p *Person) {
		if p.Met == 0 {
			p.Met, p.Name, p.Dismissed = time.Now().UnixMilli(), name, true
		}
	})
}

// Befriend offers to stay friends, or accepts the offer.
func (b *Book) Befriend(contact table.Contact) error {
	others := slices.DeleteFunc(slices.Clone(b.People()), func(p Person) bool { return !p.Sent.Friend || p.Contact == contact })
	if len(others) >= MaxFriends {
		return errors.New("a device can have " + strconv.Itoa(MaxFriends) + " friends: remove one first")
	}
	return b.set(contact, func(p *Person) { p.Sent.Friend, p.Dismissed, p.Blocked = true, false, false })
}

// Remove ends a friendship for both, takes an offer back, or declines one.
func (b *Book) Remove(contact table.Contact) error { return b.set(contact, (*Person).dismiss) }

func (p *Person) dismiss() {
	p.Sent.Friend, p.Sent.Card, p.Dismissed, p.Lapse = false, nil, true, ""
	for i := range p.Sent.Challenges {
		p.Sent.Challenges[i].Expires = 0 // Their games are given up.
	}
}

// Block is Remove for good: nothing that the person writes is read again. They learn no more than of a removal.
func (b *Book) Block(contact table.Contact, blocked bool) error {
	return b.set(contact, func(p *Person) {
		p.dismiss()
		p.Blocked = blocked
	})
}

// Rename gives a person a name of the player's choosing. The empty one brings back their own.
func (b *Book) Rename(contact table.Contact, nickname string) error {
	return b.set(contact, func(p *Person) { p.Nickname = settings.CleanName(nickname) })
}

// MayChallenge says why a person cannot be challenged.
func (p Person) MayChallenge() error {
	switch {
	case p.Relation() != Friend:
		return errors.New("only a friend can be challenged")
	case len(p.Sent.Challenges) >= MaxChallenges:
		return errors.New(strconv.Itoa(MaxChallenges) + " challenges to this friend are open: withdraw one first")
	}
	return nil
}

// Challenge sends a challenge.
func (b *Book) Challenge(contact table.Contact, challenge Challenge) error {
	return b.change(contact, func(p *Person) error {
		err := p.MayChallenge()
		p.Sent.Challenges, p.Lapse = append(p.Sent.Challenges, challenge), ""
		return err
	})
}

// Challenged returns the friend to whom a game is an open challenge.
func (b *Book) Challenged(id table.ID) (friend Person, found bool) {
	for _, p := range b.People() {
		if p.Sent.challenges(id) {
			return p, true
		}
	}
	return friend, false
}

// EndChallenge takes one of the player's challenges out of the letter, and notes why if it has lapsed.
func (b *Book) EndChallenge(contact table.Contact, id table.ID, lapse Lapse) error {
	return b.set(contact, func(p *Person) {
		if p.Sent.challenges(id) {
			p.Lapse = lapse
		}
		p.Sent.Challenges = slices.DeleteFunc(p.Sent.Challenges, func(c Challenge) bool { return c.ID() == id })
	})
}

// ClearLapse notes that the player has seen it.
func (b *Book) ClearLapse(contact table.Contact) error {
	return b.set(contact, func(p *Person) { p.Lapse = "" })
}

// Answer notes that the player has accepted a friend's challenge, or declines it.
func (b *Book) Answer(contact table.Contact, id table.ID, accepted bool) error {
	return b.set(contact, func(p *Person) {
		switch {
		case slices.Contains(p.Accepted, id) || slices.Contains(p.Sent.Declined, id):
		case accepted:
			p.Accepted = append(p.Accepted, id)
		default:
			p.Sent.Declined = append(p.Sent.Declined, id)
		}
	})
}

// SetCard tells a friend how to notify the player.
func (b *Book) SetCard(contact table.Contact, card []byte) error {
	return b.set(contact, func(p *Person) {
		if p.Sent.Friend {
			p.Sent.Card = card
		}
	})
}
