package friends

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"sealedmove/app/internal/data/platform"
	"sealedmove/app/internal/data/settings"
	"sealedmove/app/internal/data/store"
	"sealedmove/app/internal/data/table"
	"sealedmove/app/internal/data/watch"
	"sealedmove/p2p"
)

const (
	prefix = "friends/"
	// channel tells the other tabs that the stored people have changed.
	channel = "sealedmove-friends"
)

// Book holds the people. The store is their one home: a change is made there, on the condition that no other tab
// was first, and then read back. Methods that change something block. Its zero value is ready.
type Book struct {
	watchers watch.List
	// loading keeps an older reading from replacing a newer one.
	loading sync.Mutex

	mu     sync.Mutex
	people []Person
	err    error
	post
}

// Start reads the people, and from then on their letters. It blocks.
func (b *Book) Start(connections *p2p.Connections) {
	b.mu.Lock()
	b.connections = connections
	b.mu.Unlock()
	platform.Hear(channel, func(string) { go b.load() })
	b.load()
	for _, p := range b.People() {
		if p.Relation() == Stranger && !p.recent(time.Now()) && !p.unposted() {
			_ = store.Delete(prefix + string(p.Contact)) // Or else the next time.
		}
	}
}

// Watch calls changed, which must not block, when the people have changed.
func (b *Book) Watch(changed func()) (stop func()) { return b.watchers.Add(changed) }

// People returns all of them, the last met first. The caller must not change them.
func (b *Book) People() []Person {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.people
}

// Err says why the people cannot be read, or cannot be written to.
func (b *Book) Err() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.err
}

// Find returns a person, or one with only the contact set.
func (b *Book) Find(contact table.Contact) Person {
	for _, p := range b.People() {
		if p.Contact == contact {
			return p
		}
	}
	return Person{Contact: contact}
}

var errUnreadable = errors.New("a friend was saved by a newer version of Sealed Move, or is damaged")

func decode(data []byte) (p Person, err error) {
	if json.Unmarshal(data, &p) != nil || p.Version != version {
		return Person{}, errUnreadable
	}
	return p, nil
}

func (b *Book) load() {
	b.loading.Lock()
	defer b.loading.Unlock()
	entries, err := store.List(prefix)
	if err != nil {
		b.publish(b.People(), err)
		return
	}
	var people []Person
	for _, entry := range entries {
		p, unreadable := decode(entry.Value)
		if err = cmp.Or(err, unreadable); unreadable == nil {
			people = append(people, p)
		}
	}
	slices.SortStableFunc(people, func(a, b Person) int { return cmp.Compare(b.Met, a.Met) })
	b.publish(people, cmp.Or(b.correspond(people), err))
}

func (b *Book) publish(people []Person, err error) {
	b.mu.Lock()
	b.people, b.err = people, err
	b.mu.Unlock()
	b.watchers.Notify()
}

// change applies an edit to a person. One that changes what the player has to say to them makes a new letter.
func (b *Book) change(contact table.Contact, edit func(*Person) error) error {
	key := prefix + string(contact)
	for {
		held, err := store.Get(key)
		p := Person{Version: version, Contact: contact, Games: map[table.ID]Played{}}
		if held != nil {
			p, err = decode(held)
		}
		said := p.Sent.encode()
		if err == nil {
			err = edit(&p)
		}
		if err != nil || p.Met == 0 { // Only a game or Notice brings a person in.
			return err
		}
		if !bytes.Equal(said, p.Sent.encode()) {
			p.Sent.Version, p.Sent.Number = version, max(p.Sent.Number+1, time.Now().UnixMilli())
			p.Sent.Name = settings.Get().Name
		}
		data, _ := json.Marshal(p) // Strings, numbers and bytes cannot fail.
		if bytes.Equal(data, held) {
			return nil
		}
		err = store.Apply(store.Change{If: store.Entry{Key: key, Value: held}, Put: []store.Entry{{Key: key, Value: data}}})
		if err == nil {
			b.load()
			platform.Broadcast(channel, "")
		}
		if !errors.Is(err, store.ErrChanged) {
			return err
		}
	}
}

// set is change for an edit that cannot be refused.
func (b *Book) set(contact table.Contact, edit func(*Person)) error {
	return b.change(contact, func(p *Person) error {
		edit(p)
		return nil
	})
}
