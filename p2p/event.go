package p2p

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"sealedmove/p2p/internal/event"
	"sealedmove/p2p/internal/mail"
	"sealedmove/p2p/internal/pairing"
	"sealedmove/p2p/internal/wire"
)

// The longest name of an event in characters, its most players, and the most rounds of a Swiss.
const (
	MaxEventName   = event.MaxName
	MaxEntrants    = event.MaxEntrants
	MaxSwissRounds = event.MaxSwissRounds
)

// EventKey is the secret of an event. Its link is the site's address, "#/event/" and the key. Whoever has it can follow the event, and enter.
type EventKey string

var errBadEventKey = errors.New("the event's link is broken or cut short")

// ParseEventKey reads a key, or a link that holds one.
func ParseEventKey(text string) (EventKey, error) {
	if _, fragment, isLink := strings.Cut(text, "/event/"); isLink {
		text = fragment
	}
	invite, err := ParseInvite(text)
	if err != nil {
		return "", errBadEventKey
	}
	return EventKey(invite), nil
}

// ID is what the event's keys in a Store start with, as a game's do.
func (k EventKey) ID() ID { return "event-" + Invite(k).ID() }

// EventFormat is how an event is paired.
type EventFormat uint8

// The formats.
const (
	Swiss      = EventFormat(event.Swiss)
	RoundRobin = EventFormat(event.RoundRobin)
)

// EventPlan is what an organiser announces.
type EventPlan struct {
	Name string
	// Terms are those of every game. The pairing gives the seats.
	Terms  Terms
	Format EventFormat
	// Rounds counts only in a Swiss.
	Rounds int
}

// Event is this device's part in a club event, as organiser, entrant, both or neither. Its methods may be called
// from any goroutine, and all but View and Changes may wait for the store. Several may share one store.
type Event struct {
	config  Config
	key     EventKey
	ctx     context.Context
	cancel  context.CancelFunc
	view    atomic.Pointer[EventView]
	changes chan struct{}
	box     wire.Box
	courier *mail.Courier

	mu     sync.Mutex
	member *event.Member
	eventPages
	eventMail
	// boards holds what is known of each beside the event's own messages.
	boards map[event.Place]*boardNotes
	// trouble is what last went wrong in work that nobody had asked for.
	trouble error
}

func newEvent(config Config, secret wire.Secret, seed wire.Hash) *Event {
	e := &Event{config: config, key: EventKey(inviteOf(secret)), changes: make(chan struct{}, 1), box: wire.NewBox(secret),
		member: event.NewMember(event.New(secret), wire.Ed25519(), seed), boards: map[event.Place]*boardNotes{}}
	e.ctx, e.cancel = context.WithCancel(context.Background())
	e.member.Breathe = breather()
	e.seed, e.missing = seed, map[wire.Signature]wire.Message{}
	return e
}

// breather returns a function that pauses after each frame's worth of work, in which a browser draws and takes input.
func breather() func() {
	const work, idle = 12 * time.Millisecond, 100 * time.Millisecond
	var began, last time.Time
	return func() {
		switch now := time.Now(); {
		case now.Sub(last) > idle:
			began = now
		case now.Sub(began) > work:
			time.Sleep(time.Millisecond)
			began = time.Now()
		}
		last = time.Now()
	}
}

// Organise announces an event. It returns once that is posted and stored. ctx bounds the call; the event runs until Close.
func Organise(ctx context.Context, config Config, plan EventPlan) (*Event, error) {
	seed := randomHash()
	secret, charter, err := event.Found(wire.Ed25519(), seed, event.Charter{
		Name: plan.Name, Format: event.Format(plan.Format), Rounds: plan.Rounds, Terms: plan.Terms.withNonce(randomSecret())})
	if err != nil {
		return nil, err
	}
	e, first := newEvent(config, secret, seed), []wire.Message{charter}
	err = mail.Client{URL: config.Mailbox}.PostWith(ctx, e.box.Name, e.box.Seal(first)[0], mail.PostOptions{Lasting: true, Keep: eventBoxBytes})
	if err == nil {
		err = e.sign(func() ([]wire.Message, error) { return first, nil })
	}
	if err != nil {
		e.cancel()
		return nil, err
	}
	e.outbox = nil
	return e.start(), nil
}

// OpenEvent follows an event until Close, from what the store has of it. It stores nothing until the player enters.
func OpenEvent(config Config, key EventKey) (*Event, error) {
	secret, err := Invite(key).secret()
	if err != nil {
		return nil, errBadEventKey
	}
	e := newEvent(config, secret, randomHash())
	if err := e.readPages(); err != nil {
		e.cancel()
		return nil, err
	}
	return e.start(), nil
}

// View returns the event as it stands.
func (e *Event) View() EventView { return *e.view.Load() }

// Changes has a value whenever View may have changed, and is closed by Close. It serves one reader.
func (e *Event) Changes() <-chan struct{} { return e.changes }

// Close stops following the event, which stays in the store.
func (e *Event) Close() {
	e.courier.Close(lastWords)
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.ctx.Err() == nil {
		e.cancel()
		close(e.changes)
	}
}

// step makes a change, does what follows from it, and then sends and shows the outcome.
func (e *Event) step(change func() error) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.ctx.Err() != nil {
		return errors.New("the event is closed")
	}
	err := change()
	if e.read {
		if e.trouble = errors.Join(e.answerWishes(), e.attendBoards(), e.saveHeard()); errors.Is(e.trouble, ErrStorage) {
			e.stepAfter(slowTick)
		}
	}
	e.send()
	e.publish()
	return err
}

func (e *Event) quietly(change func()) {
	_ = e.step(func() error { // It fails only once the event is closed.
		change()
		return nil
	})
}

// stepAfter asks for a step in which nothing has changed but the time. One at a time is enough.
func (e *Event) stepAfter(wait time.Duration) {
	if !e.waking {
		e.waking = true
		time.AfterFunc(wait, func() { e.quietly(func() { e.waking = false }) })
	}
}

// act signs what the player asks for. It needs the box to have been read, so that a round is paired with all who have entered.
func (e *Event) act(build func() ([]wire.Message, error)) error {
	return e.step(func() error {
		if !e.read {
			return errors.Join(errors.New("the event's news has not been read yet"), e.mailboxErr)
		}
		return e.sign(build)
	})
}

func (e *Event) answerWishes() error {
	for {
		if decree, _ := e.member.Answer(); decree == nil {
			return nil
		}
		if err := e.sign(func() ([]wire.Message, error) { return e.member.Answer() }); err != nil {
			return err
		}
	}
}

// Enter asks for a place, under a name that is cut to MaxName. The organiser's device grants it by itself.
func (e *Event) Enter(name string) error {
	return e.act(func() ([]wire.Message, error) { return e.member.Ask(event.In, name) })
}

// Withdraw asks not to be paired again. A game that is under way goes on, and the player may enter again.
func (e *Event) Withdraw() error {
	return e.act(func() ([]wire.Message, error) { return e.member.Ask(event.Out, "") })
}

// StartRound pairs the round with that number, from 1, unless it has begun. It and the methods after it are the organiser's.
func (e *Event) StartRound(number int) error {
	return e.act(func() ([]wire.Message, error) { return e.member.StartRound(number) })
}

// Rule gives a score to a board whose end is not proved. With noShow, whoever loses did not come, and is withdrawn.
func (e *Event) Rule(place BoardPlace, score Score, noShow bool) error {
	return e.act(func() ([]wire.Message, error) {
		return e.member.Rule(event.Place(place), event.Ruling{Score: event.Score(score), NoShow: noShow})
	})
}

// Remove takes an entrant out for good. Their results stand.
func (e *Event) Remove(entrant EntrantNumber) error {
	return e.act(func() ([]wire.Message, error) { return e.member.Remove(pairing.Number(entrant)) })
}

// Finish ends the event, which it can after any round whose games all have a score.
func (e *Event) Finish() error {
	return e.act(func() ([]wire.Message, error) { return e.member.Close() })
}
