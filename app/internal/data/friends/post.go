package friends

import (
	"time"

	"sealedmove/app/internal/data/identity"
	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/table"
	"sealedmove/p2p"
)

const (
	// mostStrangers are listened to at once, for an offer to stay friends: the last met.
	mostStrangers = 12
	// A letter is posted again after renewAfter, since its box lasts for 30 days.
	renewAfter = 10 * 24 * time.Hour
)

// post is this tab's exchange of letters. Each tab has its own, and they agree through the store.
type post struct {
	connections *p2p.Connections
	lines       map[table.Contact]*line
}

// line is the exchange with one person.
type line struct {
	*p2p.Penfriend
	// written is the number of the last letter that this tab has given to it.
	written int64
}

// Sending reports whether a letter has not reached the mailbox yet.
func (b *Book) Sending() bool {
	for _, p := range b.People() {
		if p.unposted() {
			return true
		}
	}
	return false
}

// correspond opens and closes lines to suit the people, and posts the letters that are due. Only load calls it.
func (b *Book) correspond(people []Person) (failure error) {
	if b.connections == nil {
		return nil
	}
	now, strangers, lines := time.Now(), 0, map[table.Contact]*line{}
	for _, p := range people {
		listens := !p.Dismissed && p.recent(now) && !p.Blocked && strangers < mostStrangers
		if !p.Sent.Friend && !p.unposted() && !listens {
			continue
		}
		if !p.Sent.Friend {
			strangers++
		}
		l := b.lines[p.Contact]
		if l == nil {
			var err error
			if l, err = b.open(p.Contact); err != nil {
				failure = err
				continue
			}
		}
		lines[p.Contact] = l
		delete(b.lines, p.Contact)
		if l.written < p.Sent.Number && p.needsPosting(now) {
			l.written = p.Sent.Number
			_ = l.Write(p.Sent.encode()) // The limits keep it small.
		}
	}
	for _, unwanted := range b.lines {
		unwanted.Close()
	}
	b.lines = lines
	return failure
}

// needsPosting is also true, once in a visit, of a letter that is unanswered, since the mailbox may have lost it.
func (p Person) needsPosting(now time.Time) bool {
	waits := p.Relation() == Offered || len(p.Sent.Challenges) > 0 || len(p.Sent.Declined) > 0 || p.Sent.Friend && p.Received.Number < p.Sent.Number
	return p.unposted() || waits || now.Sub(time.UnixMilli(p.PostedAt)).Abs() > renewAfter
}

func (b *Book) open(contact table.Contact) (*line, error) {
	own, err := identity.Get()
	if err != nil {
		return nil, err
	}
	l := &line{}
	config := p2p.Config{Mailbox: platform.Mailbox(), Connections: b.connections, Identity: own}
	l.Penfriend, err = p2p.NewPenfriend(config, p2p.Contact(contact), p2p.PenfriendHandlers{
		Letter: func(data []byte) { go b.read(contact, data) },
		Posted: func() { go b.notePosted(contact, l.written) },
	})
	return l, err
}

// read leaves a letter that cannot be stored in its box, where the next visit finds it.
func (b *Book) read(contact table.Contact, data []byte) {
	letter, sound := readLetter(data)
	if !sound || letter.Number <= b.Find(contact).Received.Number {
		return
	}
	_ = b.set(contact, func(p *Person) {
		if p.Blocked || p.Dismissed {
			return
		}
		p.receive(letter)
	})
}

func (b *Book) notePosted(contact table.Contact, number int64) {
	_ = b.set(contact, func(p *Person) { // If this fails the letter is posted again.
		if now := time.Now(); p.Posted < number || now.Sub(time.UnixMilli(p.PostedAt)).Abs() > renewAfter {
			p.Posted, p.PostedAt = max(p.Posted, number), now.UnixMilli()
		}
	})
}
